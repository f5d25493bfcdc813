"""Random numbers that depend only on the seed, the fight, the round and what they are for.

So results are the same on any number of cores, and two versions of a fight meet the same dice.
"""

import numpy as np

from builder.simulation import streams
from builder.systems.harmony.model.balance import MAX_PARTY
from builder.systems.harmony.sim.jit import compiled, inlined
from builder.systems.harmony.sim.records.fight import Fight
from builder.systems.harmony.sim.records.plan import Context
from builder.systems.harmony.sim.records.setup import Setup
from builder.systems.harmony.sim.records.tables import GUIDE_SIZE

compiled(streams.mix)  # for the next two to call
stream_for = compiled(streams.stream_for)
number_from = compiled(streams.number_from)

_NUMBERS_A_ROUND = 1024
_FIRST_FOR_ITEMS = 64
_FIRST_FOR_GM = 512
_FIRST_FOR_HARM = 640


@inlined
def _draw(fight: Fight, place: int) -> float:
    return float(number_from(fight.stream, fight.round_number * _NUMBERS_A_ROUND + place))


@inlined
def for_slip(fight: Fight) -> float:
    return _draw(fight, _FIRST_FOR_GM - 1)


@inlined
def for_gm_action(fight: Fight, turn: int) -> float:
    return _draw(fight, _FIRST_FOR_GM + 2 * turn)


@inlined
def for_gm_target(fight: Fight, turn: int) -> float:
    return _draw(fight, _FIRST_FOR_GM + 2 * turn + 1)


@inlined
def for_item(fight: Fight, turn: int, who: int) -> float:
    return _draw(fight, _FIRST_FOR_ITEMS + turn * MAX_PARTY + who)


@compiled
def harm(setup: Setup, fight: Fight, turn: int, track: int) -> int:
    """Roll the damage of the action in hand, or if `track` is 1, its drain."""
    chance = _draw(fight, _FIRST_FOR_HARM + 2 * turn + track)
    amount = 0
    while setup.harm_upto[fight.action, track, amount] <= chance:
        amount += 1
    return amount


@compiled
def dice_left(context: Context, who: int, lap: int) -> int:
    """Find which Yang dice the next `throw` will leave."""
    plan, fight, table = context.plan, context.fight, context.tables.dice_left
    if plan.rolled < plan.roll_count:
        return int(plan.left[plan.rolled, fight.table, fight.dice, fight.key])
    chance = _draw(fight, who + lap * MAX_PARTY)
    place = np.int64(table.guide[fight.table, fight.dice, fight.key, int(chance * GUIDE_SIZE)])
    while table.upto[place] <= chance:
        place += 1
    return int(table.left[place])


@inlined
def throw(context: Context, who: int, lap: int) -> tuple[int, int, int]:
    """Throw the dice in hand, for their successes, Edges and GM's points: as scripted, or by their exact odds."""
    plan, fight = context.plan, context.fight
    dice, key = fight.dice, fight.key
    if plan.rolled < plan.roll_count:
        scripted = (plan.rolled, fight.table, dice, key)
        plan.rolled += 1
        return plan.successes[scripted], plan.edges[scripted], plan.gm_points[scripted]
    odds = context.tables.odds[fight.table]
    chance = _draw(fight, who + lap * MAX_PARTY)
    outcome = np.int64(odds.guide[dice, key, int(chance * GUIDE_SIZE)])
    while odds.upto[dice, key, outcome] <= chance:
        outcome += 1
    drawn = (dice, key, outcome)
    return odds.successes[drawn], odds.edges[drawn], odds.gm_points[drawn]
