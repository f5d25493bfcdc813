"""What the entries that `odds` and `roll` are told of do to one roll, added up."""

from fractions import Fraction
from typing import NamedTuple

from builder.systems.harmony.rules.mechanics.hands import FACES

_MOST_EXACT_THROWS = 16  # with more dice than this, a float no longer tells which fraction it stands for


class RollEffects(NamedTuple):
    """The gains of the same names, and the encounter's elements. `successes` is below 0 for a drawback.

    `per` pairs an element with the points for each die of it that is left. A `success_on` of 0 changes nothing.
    """

    extra_dice: int = 0
    fewer_dice: int = 0
    successes: int = 0
    safe_edges: int = 0
    reroll: int = 0
    exploding: bool = False
    success_on: int = 0
    attuned: str = ""
    weak_to: tuple[str, ...] = ()
    resists: tuple[str, ...] = ()
    per: tuple[tuple[str, int], ...] = ()
    wider: int = 0
    nudge: int = 0
    spare: int = 0

    def dice_from(self, dice: int) -> int:
        """Add dice and take them away. A drawback leaves one at least."""
        due = dice + self.extra_dice
        return max(min(due, 1), due - self.fewer_dice)


NO_ROLL_EFFECTS = RollEffects()


def as_fraction(chance: float, throws: int) -> Fraction | float:
    """Find the fraction that a chance stands for, where so many dice are thrown at most, if a float can tell it."""
    if throws > _MOST_EXACT_THROWS:
        return chance
    rolls = len(FACES) ** throws
    return Fraction(round(chance * rolls), rolls)
