"""From figures to one word."""

from builder.model.balance import RATINGS, Estimate, Figures, JourneyFigures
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


def is_beyond_doubt(word: str, goals: list[Figures], limits: RatingLimits) -> bool:
    """Tell whether the easiest of these Goals has that rating at both ends of intervals that are twice as wide."""
    at_best, at_worst = [], []
    for figures in goals:
        win, toll, down = _doubled(figures.win), _doubled(figures.toll), _doubled(figures.down)
        at_best.append(_rating(win.high, toll.low, down.low, limits))
        at_worst.append(_rating(win.low, toll.high, down.high, limits))
    return min(at_best, key=RATINGS.index) == word == min(at_worst, key=RATINGS.index)


def _doubled(figure: Estimate) -> Estimate:
    return Estimate(value=figure.value, low=2 * figure.low - figure.value, high=2 * figure.high - figure.value)
