"""One action of the GM's: what it costs each side, and what it does."""

from builder.sim.codes import (
    ATTACKED,
    DOWN,
    EVENT,
    EVERYONE,
    GAIN,
    HURT,
    NO_FACET,
    NO_MOMENT,
    NOBODY,
    UNLIMITED,
    all_below,
    only,
)
from builder.sim.compiling import inlined
from builder.sim.records.fight import Fight
from builder.sim.records.setup import Setup
from builder.sim.steps.effects import bonus, discount, use_up_waiting
from builder.sim.steps.log import log


@inlined
def budget(setup: Setup, fight: Fight) -> int:
    return fight.challenge if setup.gm_pays else UNLIMITED


@inlined
def come_to_act(fight: Fight) -> None:
    fight.richest = max(fight.richest, fight.challenge)


@inlined
def pass_turn(setup: Setup, fight: Fight) -> None:
    log(setup, fight, EVENT.gm_passes, NOBODY, 0)


@inlined
def take_action(setup: Setup, fight: Fight, action: int, target: int) -> None:
    fight.action, fight.target = action, target
    if setup.gm_pays:
        fight.challenge -= setup.cost[action]
    log(setup, fight, EVENT.gm_acts, target, 0)


@inlined
def attacked(setup: Setup, fight: Fight) -> int:
    """The members at whom the action in hand is aimed."""
    return all_below(setup.party) if fight.target == EVERYONE else only(fight.target)


@inlined
def defence_cost(setup: Setup, fight: Fight) -> int:
    cost = int(setup.cost[fight.action])
    return max(0, cost - discount(setup, fight, GAIN.cheaper_defence, ATTACKED, attacked(setup, fight), cost))


@inlined
def defend(setup: Setup, fight: Fight, cost: int) -> None:
    fight.pool -= cost
    log(setup, fight, EVENT.defended, NOBODY, cost)


@inlined
def would_fall(setup: Setup, fight: Fight, who: int, damage: int, drain: int) -> bool:
    return bool((setup.health > 0 and fight.health[who] <= damage) or (setup.magic > 0 and fight.magic[who] <= drain))


@inlined
def hit(setup: Setup, fight: Fight, who: int) -> int:
    """Returns the moment that follows for the one who is hit."""
    action = fight.action
    prevented = bonus(setup, fight, GAIN.prevent_damage, ATTACKED, only(who), NO_FACET)
    damage, drain = max(0, setup.damage[action] - prevented), setup.drain[action]
    falls = would_fall(setup, fight, who, damage, drain)
    fight.health[who] = max(0, fight.health[who] - damage)
    fight.magic[who] = max(0, fight.magic[who] - drain)
    fight.blocked[who] |= setup.block[action]
    log(setup, fight, EVENT.hit, who, 0)
    if not falls:
        return HURT if damage or drain else NO_MOMENT
    fight.stands[who], fight.fallen = 0, who
    fight.standing -= 1
    fight.income -= setup.income[who]
    log(setup, fight, EVENT.falls, who, 0)
    return DOWN


@inlined
def end_action(setup: Setup, fight: Fight) -> None:
    if fight.any_waiting:
        use_up_waiting(setup, fight, ATTACKED, attacked(setup, fight), NO_FACET)
