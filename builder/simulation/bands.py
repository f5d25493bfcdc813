"""The bands that turn a fight's figures into a rating."""

from collections.abc import Sequence
from typing import Protocol

from builder.model import Frozen
from builder.simulation.intervals import Estimate, doubled, margin

RATINGS = ("trivial", "easy", "standard", "hard", "deadly")
WIDEST = 0.024  # either side of a figure that a rating goes by, with the usual number of fights


class RatingLimits(Frozen, frozen=True):
    """The figures at which one rating gives way to the next, in percent."""

    deadly_win: float = 75
    hard_win: float = 95
    hard_down: float = 25
    standard_toll: float = 20
    standard_down: float = 5
    easy_toll: float = 8


class RatedFigures(Protocol):
    """The figures that a rating goes by: how often the party wins, what it loses, and how often someone falls."""

    @property
    def win(self) -> Estimate: ...

    @property
    def toll(self) -> Estimate: ...

    @property
    def down(self) -> Estimate: ...


def _rating(win: float, toll: float, down: float, limits: RatingLimits) -> str:
    if win < limits.deadly_win / 100:
        return "deadly"
    if win < limits.hard_win / 100 or down >= limits.hard_down / 100:
        return "hard"
    if toll >= limits.standard_toll / 100 or down >= limits.standard_down / 100:
        return "standard"
    return "easy" if toll >= limits.easy_toll / 100 else "trivial"


def rating(figures: RatedFigures, limits: RatingLimits) -> str:
    return _rating(figures.win.value, figures.toll.value, figures.down.value, limits)


def reason_for_rating(word: str, figures: RatedFigures, limits: RatingLimits) -> tuple[str, float]:
    """Name the figure that gives a fight its rating, with the limit that it is past. A trivial one has "no_toll"."""
    if word == "deadly":
        return "win", limits.deadly_win
    if word == "hard" and figures.win.value < limits.hard_win / 100:
        return "win", limits.hard_win
    if word == "hard":
        return "down", limits.hard_down
    if word == "standard" and figures.toll.value >= limits.standard_toll / 100:
        return "toll", limits.standard_toll
    if word == "standard":
        return "down", limits.standard_down
    return "toll" if word == "easy" else "no_toll", limits.easy_toll


def possible_ratings(figures: RatedFigures, limits: RatingLimits) -> tuple[str, ...]:
    """List every rating that the intervals allow, easiest first."""
    easiest = _rating(figures.win.high, figures.toll.low, figures.down.low, limits)
    hardest = _rating(figures.win.low, figures.toll.high, figures.down.high, limits)
    return RATINGS[RATINGS.index(easiest) : RATINGS.index(hardest) + 1]


def outside_ratings(figures: RatedFigures, limits: RatingLimits) -> tuple[int, int]:
    """Give the places in RATINGS of the easiest and the hardest rating, by intervals that are twice as wide."""
    win = doubled(figures.win)
    toll = doubled(figures.toll)
    down = doubled(figures.down)
    at_best = _rating(win.high, toll.low, down.low, limits)
    at_worst = _rating(win.low, toll.high, down.high, limits)
    return RATINGS.index(at_best), RATINGS.index(at_worst)


def is_beyond_doubt(word: str, ways_to_win: Sequence[RatedFigures], limits: RatingLimits) -> bool:
    """Tell whether the easiest way to win has that rating at both ends of intervals that are twice as wide."""
    at_best, at_worst = zip(*(outside_ratings(figures, limits) for figures in ways_to_win), strict=True)
    return bool(min(at_best) == RATINGS.index(word) == min(at_worst))


def widest_margin(figures: RatedFigures) -> float:
    return max(margin(figure) for figure in (figures.win, figures.toll, figures.down))


def is_known_well(figures: RatedFigures, limits: RatingLimits) -> bool:
    """Tell whether figures are narrow enough to show, and more fights are very unlikely to change their rating."""
    easiest, hardest = outside_ratings(figures, limits)
    return easiest == hardest and widest_margin(figures) <= WIDEST
