"""One action of the GM's: what it costs each side, and what it does."""

from builder.systems.harmony.sim.codes import (
    AIMED,
    ATTACKED,
    DOWN,
    EMPTY,
    EVENT,
    EVERYONE,
    GAIN,
    NO_FACET,
    NOBODY,
    NOTHING,
    UNLIMITED,
    all_below,
    only,
)
from builder.systems.harmony.sim.jit import compiled, inlined
from builder.systems.harmony.sim.records.fight import Fight, Occasion
from builder.systems.harmony.sim.records.setup import Action, Effect, Setup
from builder.systems.harmony.sim.steps import flower
from builder.systems.harmony.sim.steps.effects import (
    bonus,
    discount,
    fits,
    use_one_waiting,
    use_up_waiting,
    uses_at_work,
)
from builder.systems.harmony.sim.steps.harm import fall, take_harm
from builder.systems.harmony.sim.steps.log import log


@inlined
def budget(setup: Setup, fight: Fight) -> int:
    return fight.challenge if setup.rules.gm_pays else UNLIMITED


@inlined
def is_open_to_gm(setup: Setup, fight: Fight, number: int) -> bool:
    """Tell whether this phase has an action, and it has a use left."""
    stage = setup.stages[fight.stage]
    if number < stage.first_action or number >= stage.end_action:
        return False
    action = setup.actions[number]
    return bool(fight.taken[action.namesake] < action.uses)


@inlined
def lose_turn(setup: Setup, fight: Fight) -> None:
    fight.turns_lost -= 1
    log(setup, fight, EVENT.turn_lost, NOBODY, 0)


@inlined
def come_to_act(fight: Fight) -> None:
    fight.most_challenge = max(fight.most_challenge, fight.challenge)


@inlined
def pass_turn(setup: Setup, fight: Fight) -> None:
    log(setup, fight, EVENT.gm_passes, NOBODY, 0)


@inlined
def take_action(setup: Setup, fight: Fight, number: int, target: int) -> None:
    action = setup.actions[number]
    fight.action = number
    fight.target = target
    fight.damage = action.damage
    fight.drain = action.drain
    if setup.limits_actions:
        fight.taken[action.namesake] += 1
    if setup.rules.gm_pays:
        fight.challenge -= action.cost
    log(setup, fight, EVENT.gm_acts, target, 0)


@inlined
def action_in_hand(setup: Setup, fight: Fight) -> Action:
    return setup.actions[fight.action]


@compiled
def can_step_in(setup: Setup, fight: Fight, effect: Effect) -> bool:
    """Tell whether a `take_hit` lets its owner take the action in hand."""
    covers_target = fits(effect, Occasion(AIMED, only(fight.target), NO_FACET))
    return covers_target and fight.stands[effect.owner] != 0 and uses_at_work(setup, fight, effect) > 0


@compiled
def step_in(setup: Setup, fight: Fight, effect: Effect) -> None:
    use_one_waiting(fight, effect)
    log(setup, fight, EVENT.steps_in, effect.owner, fight.target)
    fight.target = effect.owner


@inlined
def attacked(setup: Setup, fight: Fight) -> int:
    """Give the set of members at whom the action in hand is aimed."""
    return all_below(setup.party_size) if fight.target == EVERYONE else only(fight.target)


@inlined
def attack_in_hand(setup: Setup, fight: Fight) -> Occasion:
    return Occasion(ATTACKED, attacked(setup, fight), NO_FACET)


@inlined
def defence_cost(setup: Setup, fight: Fight) -> int:
    cost = action_in_hand(setup, fight).cost
    saved = discount(setup, fight, GAIN.cheaper_defence, attack_in_hand(setup, fight), cost=cost)
    return max(0, cost - saved)


@inlined
def defend(setup: Setup, fight: Fight, cost: int) -> None:
    fight.pool -= cost
    log(setup, fight, EVENT.defended, NOBODY, cost)


@inlined
def sap(setup: Setup, fight: Fight) -> None:
    """Take the action's `sap` from the pool: once, however many it hits."""
    amount = action_in_hand(setup, fight).sap
    if amount:
        fight.pool = max(0, fight.pool - amount)
        log(setup, fight, EVENT.sapped, NOBODY, 0)


@inlined
def damage_prevented(setup: Setup, fight: Fight, who: int) -> int:
    return bonus(setup, fight, GAIN.prevent_damage, Occasion(ATTACKED, only(who), NO_FACET))


@inlined
def read_harm(setup: Setup, fight: Fight, damage: int, drain: int) -> None:
    """Note what the dice of the action in hand have rolled, which is the same for all whom it hits."""
    fight.damage = damage
    fight.drain = drain
    log(setup, fight, EVENT.harm_rolled, NOBODY, 0)


@inlined
def hit(setup: Setup, fight: Fight, who: int, item_slot: int) -> int:
    """Land the action in hand on one character, and return the moment that follows for them.

    Any dots go on the item in `item_slot`.
    """
    action = action_in_hand(setup, fight)
    damage = fight.damage
    if action.leaves_marks:
        damage += _leave_marks(setup, fight, action, who, item_slot)
    damage = max(0, damage - damage_prevented(setup, fight, who))
    fight.blocked[who] |= action.block
    moment = take_harm(setup, fight, who, damage, fight.drain)
    log(setup, fight, EVENT.hit, who, damage)
    if moment == DOWN:
        fall(setup, fight, who)
    return moment


@compiled
def _leave_marks(setup: Setup, fight: Fight, action: Action, who: int, item_slot: int) -> int:
    """Apply what outlasts an action's blow. Return the damage that is done for want of an empty hex or an item."""
    fight.penalty[who] = max(fight.penalty[who], action.penalty)
    fight.ongoing[who] = max(fight.ongoing[who], action.ongoing)
    fight.any_ongoing |= action.ongoing
    damage = 0
    if action.stir != EMPTY and not flower.stir(setup, fight, who, action.stir):
        damage += 1
    flower.calm(setup, fight, who, action.calm)
    if action.afflict != EMPTY and not flower.afflict(setup, fight, who, action.afflict):
        damage += 1
    if action.dots and not flower.dot(setup, fight, who, item_slot, action.dots):
        damage += 1
    return damage


@compiled
def suffer_ongoing(setup: Setup, fight: Fight, who: int) -> int:
    """Deal a character's ongoing damage, which nothing prevents, and return the moment that follows."""
    damage = fight.ongoing[who]
    moment = take_harm(setup, fight, who, damage, 0)
    log(setup, fight, EVENT.suffers, who, damage)
    if moment == DOWN:
        fall(setup, fight, who)
    return moment


@inlined
def end_action(setup: Setup, fight: Fight) -> None:
    if fight.waiter_count:
        use_up_waiting(setup, fight, attack_in_hand(setup, fight), spared_gain=NOTHING)


@inlined
def turn_to_fallen(fight: Fight, who: int) -> None:
    """Name the one, of those whom a blow has put down, who may now react to it."""
    fight.fallen = who
