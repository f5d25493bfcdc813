"""Skilled tactics in the GM's turn: whether an action is worth stopping."""

from builder.sim.codes import ATTACKED, EVERYONE, GAIN, NO_FACET, has, only
from builder.sim.compiling import compiled
from builder.sim.policies.outlook import dice_blocked, needed, rounds_left
from builder.sim.records.fight import Fight
from builder.sim.records.plan import Plan
from builder.sim.records.setup import Setup
from builder.sim.steps.effects import bonus
from builder.sim.steps.gm import attacked, would_fall

_LOSING = 1000.0  # the price of the last character going down


@compiled
def defence_worth(setup: Setup, plan: Plan, fight: Fight) -> float:
    """What it is worth, in successes, to stop the action in hand."""
    left, damage, drain = rounds_left(setup, fight), setup.damage[fight.action], setup.drain[fight.action]
    ahead = max(left - plan.lookahead, 0.0)
    exposure = ahead * setup.harm_rate / fight.standing
    # Near the round limit, saving Health is no use if it stalls the fight.
    price = plan.harm_price if setup.max_rounds - fight.round_number > 1.5 * left else 0.0
    worth = 0.0
    for who in range(setup.party):
        if not (fight.stands[who] and has(attacked(setup, fight), who)):
            continue
        health, magic = fight.health[who], fight.magic[who]
        harm = min(damage, health) + min(drain, magic) * plan.drain_weight
        # Health that will not be needed before the end is cheap.
        stamina = (health - min(damage, health) / 2 if damage else magic - min(drain, magic) / 2) * plan.stamina
        worth += harm * (price + plan.pressure_price * exposure**2 / (exposure**2 + stamina**2 + 1e-9))
        if would_fall(setup, fight, who, damage, drain):
            losing = _LOSING if fight.standing == 1 else 0.0
            worth += plan.down_price + plan.absence_price * setup.income[who] * left + losing
            continue
        closer = setup.health_peril[max(0, health - damage)] - setup.health_peril[health]
        closer += setup.magic_peril[max(0, magic - drain)] - setup.magic_peril[magic]
        worth += plan.peril_price * closer * min(ahead, 4)
        worth += plan.block_price * dice_blocked(setup, fight, who) * setup.die_worth
    return worth


@compiled
def defends(setup: Setup, plan: Plan, fight: Fight, cost: int) -> bool:
    worth, damage = plan.defence_worth, setup.damage[fight.action]
    if setup.effects and fight.target != EVERYONE and damage:
        prevented = bonus(setup, fight, GAIN.prevent_damage, ATTACKED, only(fight.target), NO_FACET)
        worth *= 1 - min(prevented, damage) / (damage + setup.drain[fight.action])
    if worth <= 0:
        return False
    if cost == 0 or needed(setup, fight) + cost <= 0:
        return True
    # The last of the pool is dearer, as the next blow may be worse.
    return worth > cost + plan.cushion * max(0, min(cost, setup.dearest - fight.pool + cost))
