"""Which Yang dice each roll of elemental dice leaves, as a table to draw from."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from builder.diagnostics import WrongCall
from builder.systems.harmony.model.elements import CYCLE
from builder.systems.harmony.rules.mechanics.mechanic import ROLLS_KEPT, SCORES_KEPT
from builder.systems.harmony.rules.mechanics.with_elements import DiceWithElements, Throw
from builder.systems.harmony.sim.codes import BITS_AN_ELEMENT, ELEMENT_COUNT, dice_of_element
from builder.systems.harmony.sim.records.tables import GUIDE_SIZE, MAX_WAYS_LEFT, DiceLeft

_BITS_LEFT = BITS_AN_ELEMENT * ELEMENT_COUNT
_MORE_THAN_ANY_POINTS = 64
_GUIDE_MARKS = np.arange(GUIDE_SIZE) / GUIDE_SIZE


class RollLeft(NamedTuple):
    """One roll's part of a DiceLeft."""

    upto: Any
    guide: Any
    left: Any
    means: Any


def as_one_number(yang_left: Sequence[Any], counted: Sequence[str] = CYCLE) -> Any:
    """Put how many dice of each counted element are left into one number, or into an array of them."""
    return sum(yang_left[at] << BITS_AN_ELEMENT * at for at, element in enumerate(CYCLE) if element in counted)


@lru_cache(maxsize=ROLLS_KEPT)
def roll_left(mechanic: DiceWithElements, throw: Throw, counted: tuple[str, ...]) -> RollLeft:
    distinct, places = _counted_endings(mechanic, _without_rerolls(throw), counted)
    chances = np.bincount(places, _chance_of_each_ending(mechanic, throw))
    can_happen = chances > 0
    chances = chances[can_happen]
    left = distinct[can_happen]
    elements: Any = np.arange(ELEMENT_COUNT)[:, None]
    means = (chances * dice_of_element(left, elements)).sum(axis=1)
    sums = np.cumsum(chances)
    upto = sums / sums[-1]
    return RollLeft(upto, guide_to(upto).astype(np.int32), left, means)


def _without_rerolls(throw: Throw) -> Throw:
    """Give the roll that can end in the same ways as this one, though not as often."""
    return throw._replace(twist=throw.twist._replace(rerolls=0))


@lru_cache(maxsize=SCORES_KEPT)
def _counted_endings(mechanic: DiceWithElements, throw: Throw, counted: tuple[str, ...]) -> tuple[Any, Any]:
    """Merge the endings that differ only in elements that are not counted.

    Give the dice that each merged ending leaves, and the place among those of each of `_distinct_endings`.
    """
    uncounted = [element for element in CYCLE if element not in counted]
    uncounted_bits = as_one_number([(1 << BITS_AN_ELEMENT) - 1] * ELEMENT_COUNT, uncounted)
    merged, places = np.unique(_distinct_endings(mechanic, throw) & ~uncounted_bits, return_inverse=True)
    return (merged % (1 << _BITS_LEFT)).astype(np.int16), places


@lru_cache(maxsize=ROLLS_KEPT)
def _distinct_endings(mechanic: DiceWithElements, throw: Throw) -> Any:
    distinct, _ = _sorted_endings(mechanic, throw)
    return distinct


@lru_cache(maxsize=ROLLS_KEPT)
def _chance_of_each_ending(mechanic: DiceWithElements, throw: Throw) -> Any:
    _, places = _sorted_endings(mechanic, _without_rerolls(throw))
    return np.bincount(places, mechanic.endings(throw).chances.ravel())


@lru_cache(maxsize=SCORES_KEPT)
def _sorted_endings(mechanic: DiceWithElements, throw: Throw) -> tuple[Any, Any]:
    """List a roll's different endings, each as one number that holds its points and all the dice left.

    Give also the place among them of each pair of hands.
    """
    roll = mechanic.endings(throw)
    # In the order of the roll's Odds: by Yang's points, and then from Yin's most to their fewest.
    rank = np.int32(_MORE_THAN_ANY_POINTS) * (roll.successes + 1) - roll.gm_points - 1
    endings = (rank << _BITS_LEFT) + as_one_number(roll.left)
    return np.unique(endings.astype(np.int32).ravel(), return_inverse=True)


def guide_to(upto: Any) -> Any:
    """Find where to start looking in rising chances, for a random number in each equal part of the way from 0 to 1."""
    return np.searchsorted(upto, _GUIDE_MARKS, side="right")


def add_dice_left(table: DiceLeft, number: int, rolls: Sequence[RollLeft], filled: int) -> int:
    """Add the rolls of the odds of that number, after the places that are `filled`. Return how many are filled then.

    There are two rolls for each number of dice, from 0: without a Key word, and with one.
    """
    *starts, end = accumulate((len(roll.left) for roll in rolls), initial=filled)
    if end > MAX_WAYS_LEFT:
        raise WrongCall('a simulated party has too many sorts of roll for "per" to count so many elements')
    uptos, guides, lefts, means = zip(*rolls, strict=True)
    rows = len(rolls) // 2
    np.concatenate(uptos, out=table.upto[filled:end])
    np.concatenate(lefts, out=table.left[filled:end])
    table.guide[number, :rows] = (np.array(guides) + np.array(starts)[:, None]).reshape(rows, 2, -1)
    table.means[number, :rows] = np.reshape(means, (rows, 2, -1))
    return end
