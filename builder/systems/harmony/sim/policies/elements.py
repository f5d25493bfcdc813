"""When a skilled character sets a die to an element: whenever that adds to the roll's mean lead over the GM."""

from typing import NamedTuple

from builder.systems.harmony.sim.codes import (
    ADVANCE,
    ANY_ROLL,
    CONTRIBUTE,
    ELEMENT_COUNT,
    GAIN,
    NO_ELEMENT,
    OPENING,
    has,
    only,
)
from builder.systems.harmony.sim.jit import compiled, inlined
from builder.systems.harmony.sim.records.fight import Occasion
from builder.systems.harmony.sim.records.plan import Context
from builder.systems.harmony.sim.records.setup import Effect
from builder.systems.harmony.sim.steps.actions import dice_due, table_for
from builder.systems.harmony.sim.steps.effects import attunements, bonus_for_each


class _Roll(NamedTuple):
    """A roll, before any die is set."""

    who: int
    table: int
    dice: int
    key: int


@inlined
def _worth_of_each(context: Context, who: int, occasion: Occasion, element: int) -> float:
    """Work out what effects give for each die of an element that is left."""
    setup, fight = context.setup, context.fight
    worth = float(bonus_for_each(setup, fight, GAIN.extra_successes, occasion, element))
    worth -= bonus_for_each(setup, fight, GAIN.fewer_successes, occasion, element)
    worth += bonus_for_each(setup, fight, GAIN.lower_difficulty, occasion, element)
    if occasion.moment != OPENING:
        worth += float(setup.members[who].after_roll_worth[element])
    return worth


@compiled
def _gain_by_setting(context: Context, roll: _Roll, occasion: Occasion, element: int) -> float:
    tables = context.tables
    attuned = tables.attuned[roll.table, element]
    gain: float = tables.odds[attuned].margin_by_key[roll.dice, roll.key]
    gain -= tables.odds[roll.table].margin_by_key[roll.dice, roll.key]
    if context.setup.counts_elements:
        means = tables.dice_left.means
        for counted in range(ELEMENT_COUNT):
            more_left = means[attuned, roll.dice, roll.key, counted] - means[roll.table, roll.dice, roll.key, counted]
            if more_left:
                gain += more_left * _worth_of_each(context, roll.who, occasion, counted)
    return float(gain)


@inlined
def best_to_set(context: Context, who: int, occasion: Occasion, among: int) -> int:
    """Pick the element that adds most to the roll in hand, or NO_ELEMENT if none adds anything."""
    fight = context.fight
    best, most = NO_ELEMENT, 0.0
    for element in range(ELEMENT_COUNT):
        if has(among, element):
            gain = _gain_by_setting(context, _Roll(who, fight.table, fight.dice, fight.key), occasion, element)
            if gain > most:
                best, most = element, gain
    return best


@compiled
def worth_of_attuning(context: Context, effect: Effect, occasion: Occasion) -> float:
    """Value an `attuned` for the roll that is about to be made, or else for the usual roll of someone who gains it."""
    setup, fight = context.setup, context.fight
    is_at_a_roll = occasion.moment & ANY_ROLL != 0
    gainers = occasion.members if is_at_a_roll else effect.covers
    who = 0
    while who < setup.party_size - 1 and not has(gainers, who):
        who += 1
    when = occasion if is_at_a_roll else Occasion(CONTRIBUTE | ADVANCE, only(who), setup.members[who].best_for_goal)
    if has(attunements(setup, fight, when), effect.names):
        return 0.0
    dice = min(dice_due(setup, fight, who, when), setup.rules.max_dice)
    roll = _Roll(who, table_for(setup, context.tables, fight, who, when), dice, 0)
    return max(0.0, _gain_by_setting(context, roll, when, effect.names))
