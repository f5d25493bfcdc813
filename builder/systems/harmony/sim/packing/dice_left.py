"""Which Yang dice each roll of elemental dice leaves, as a table to draw from."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from builder.diagnostics import WrongCall
from builder.systems.harmony.model.elements import CYCLE
from builder.systems.harmony.rules.mechanics.mechanic import ROLLS_KEPT, EncounterDice, Twist
from builder.systems.harmony.rules.mechanics.with_elements import DiceWithElements, Throw
from builder.systems.harmony.sim.codes import BITS_AN_ELEMENT, ELEMENT_COUNT, dice_of_element
from builder.systems.harmony.sim.records.tables import GUIDE_SIZE, MAX_WAYS_LEFT, DiceLeft

_BITS_LEFT = BITS_AN_ELEMENT * ELEMENT_COUNT
_MORE_THAN_ANY_POINTS = 64


class RollLeft(NamedTuple):
    """One roll's part of a DiceLeft."""

    upto: Any
    guide: Any
    left: Any
    means: Any


def as_one_number(yang_left: Sequence[Any], counted: Sequence[str] = CYCLE) -> Any:
    """Put how many dice of each counted element are left into one number, or into an array of them."""
    return sum(yang_left[at] << BITS_AN_ELEMENT * at for at, element in enumerate(CYCLE) if element in counted)


@lru_cache(maxsize=128)
def dice_left_for(
    mechanic: EncounterDice, opposing: int, twist: Twist, counted: tuple[str, ...]
) -> dict[tuple[int, int], RollLeft]:
    """Work out what each roll leaves, by the dice that are due and whether a Key word is marked."""
    assert isinstance(mechanic, DiceWithElements)
    rolls = product(range(mechanic.max_dice + 1), (0, 1))
    return {
        (dice, key): _roll_left(mechanic, Throw(dice, opposing, bool(key), twist.for_yang_dice(dice)), counted)
        for dice, key in rolls
    }


@lru_cache(maxsize=ROLLS_KEPT)
def _every_ending(mechanic: DiceWithElements, throw: Throw) -> tuple[Any, Any]:
    """List a roll's endings, each as one number that holds its points and all the dice left, and give their chances."""
    roll = mechanic.endings(throw)
    # In the order of the roll's Odds: by Yang's points, and then from Yin's most to their fewest.
    rank = np.int64(_MORE_THAN_ANY_POINTS) * (roll.successes + 1) - roll.gm_points - 1
    ends = (rank << _BITS_LEFT) + as_one_number(roll.left)
    can_happen = roll.chances > 0
    return _merged(ends[can_happen].astype(np.int32), roll.chances[can_happen])


def _merged(ends: Any, chances: Any) -> tuple[Any, Any]:
    """Put endings in order, and add up the chances of those that are the same."""
    distinct, places = np.unique(ends, return_inverse=True)
    return distinct, np.bincount(places, chances)


@lru_cache(maxsize=ROLLS_KEPT)
def _roll_left(mechanic: DiceWithElements, throw: Throw, counted: tuple[str, ...]) -> RollLeft:
    ends, chances = _every_ending(mechanic, throw)
    uncounted = [element for element in CYCLE if element not in counted]
    uncounted_bits = as_one_number([(1 << BITS_AN_ELEMENT) - 1] * ELEMENT_COUNT, uncounted)
    distinct, chances = _merged(ends & ~uncounted_bits, chances)
    left = (distinct % (1 << _BITS_LEFT)).astype(np.int16)
    elements: Any = np.arange(ELEMENT_COUNT)[:, None]
    means = (chances * dice_of_element(left, elements)).sum(axis=1)
    sums = np.cumsum(chances)
    upto = sums / sums[-1]
    return RollLeft(upto, guide_to(upto).astype(np.int32), left, means)


def guide_to(upto: Any) -> Any:
    """Find where to start looking in rising chances, for a random number in each equal part of the way from 0 to 1."""
    return np.searchsorted(upto, np.arange(GUIDE_SIZE) / GUIDE_SIZE, side="right")


def add_dice_left(table: DiceLeft, number: int, rolls: dict[tuple[int, int], RollLeft], filled: int) -> int:
    """Add the rolls of the odds of that number, after the places that are `filled`. Return how many are filled then."""
    for (dice, key), roll in rolls.items():
        end = filled + len(roll.left)
        if end > MAX_WAYS_LEFT:
            raise WrongCall('a simulated party has too many sorts of roll for "per" to count so many elements')
        table.upto[filled:end] = roll.upto
        table.left[filled:end] = roll.left
        table.guide[number, dice, key] = filled + roll.guide
        table.means[number, dice, key] = roll.means
        filled = end
    return filled
