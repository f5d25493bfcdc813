"""From figures to one word."""

from builder.model.balance import RATINGS, Figures, JourneyFigures
from builder.model.settings import RatingLimits


def _rating(win: float, toll: float, down: float, limits: RatingLimits) -> str:
    if win < limits.deadly_win / 100:
        return "deadly"
    if win < limits.hard_win / 100 or down >= limits.hard_down / 100:
        return "hard"
    if toll >= limits.standard_toll / 100 or down >= limits.standard_down / 100:
        return "standard"
    return "easy" if toll >= limits.easy_toll / 100 else "trivial"


def rating(figures: Figures | JourneyFigures, limits: RatingLimits) -> str:
    return _rating(figures.win.value, figures.toll.value, figures.down.value, limits)


def possible_ratings(figures: Figures | JourneyFigures, limits: RatingLimits) -> tuple[str, ...]:
    """Every rating from the kind end of the intervals to the harsh one."""
    easiest = _rating(figures.win.high, figures.toll.low, figures.down.low, limits)
    hardest = _rating(figures.win.low, figures.toll.high, figures.down.high, limits)
    return RATINGS[RATINGS.index(easiest) : RATINGS.index(hardest) + 1]
