"""What weighing finds about a foe, and about a whole bestiary."""

from dataclasses import dataclass
from math import floor, log10
from typing import Literal, NamedTuple

from builder.model import Frozen
from builder.simulation.bands import RATINGS
from builder.systems.combat.model.results import Figures

COUNTED_RATINGS = RATINGS[1:]  # nobody asks how many foes are trivial
# Why no number of a foe gives some rating: one is harder than that, the most are easier, or one more leaps over it.
Lack = Literal["one is too many", "none is enough", "passed over"]


class Band(Frozen, frozen=True, kw_only=True):
    """The numbers of a foe that give one rating. `figures` are those of the fewest."""

    rating: str
    fewest: int
    most: int | None  # None if every greater number that was tried has this rating too
    figures: Figures

    def in_words(self, limit: int) -> str:
        """Write its numbers, such as "2", "3–5" or "6+". `limit` is the most that were tried."""
        if self.rating == RATINGS[-1]:
            return f"{self.fewest}+"
        most = self.most or limit
        return f"{self.fewest}–{most}" if most > self.fewest else str(most)


class Strength(Frozen, frozen=True, kw_only=True):
    """How many of the party one foe is a match for, where the fight turns deadly.

    With a `bound`, the search ended before it found that point, and the truth is less or more than `value`.
    """

    value: float
    bound: Literal["", "less", "more"] = ""

    @property
    def in_words(self) -> str:
        """The value to two figures, such as "0.85", "12" or "<0.20"."""
        sign = {"less": "<", "more": ">"}.get(self.bound, "")
        rough = float(f"{self.value:.2g}")
        places = max(0, 1 - floor(log10(rough)))
        return f"{sign}{rough:.{places}f}"


class Weight(Frozen, frozen=True, kw_only=True):
    """A foe's bands, from one foe upward. It has no name, so that twins share one in the cache."""

    bands: tuple[Band, ...]
    strength: Strength

    def band(self, rating: str) -> Band | None:
        return next((band for band in self.bands if band.rating == rating), None)

    def count(self, rating: str) -> int | None:
        """Give the fewest of this foe that make a fight of that rating, if any number does."""
        band = self.band(rating)
        return band.fewest if band else None

    def lack(self, rating: str) -> Lack | None:
        if self.band(rating):
            return None
        place = RATINGS.index(rating)
        if place < RATINGS.index(self.bands[0].rating):
            return "one is too many"
        if place > RATINGS.index(self.bands[-1].rating):
            return "none is enough"
        return "passed over"

    @property
    def is_drawn_out(self) -> bool:
        """Whether its hardest rating comes more from fights that never end than from fights that are lost."""
        figures = self.bands[-1].figures
        not_won = 1 - figures.win.value
        return figures.stalemate.low > 0.01 and figures.stalemate.value > not_won / 2


class RankedFoe(NamedTuple):
    address: str
    name: str
    weight: Weight


class Unweighed(NamedTuple):
    """A foe that has no counts. `reason` is empty if it simply has no action."""

    address: str
    name: str
    reason: str = ""


@dataclass(frozen=True, kw_only=True)
class Ranking:
    """A bestiary, the strongest first. `limit` is the most of one foe that were tried."""

    foes: tuple[RankedFoe, ...] = ()
    unweighed: tuple[Unweighed, ...] = ()
    limit: int = 0
