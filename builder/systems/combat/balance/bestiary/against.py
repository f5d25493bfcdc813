"""Holds the foes' strengths against one of their fields, such as a level, and finds those that are far from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import exp, log
from statistics import median
from typing import Literal, NamedTuple

from builder.systems.combat.balance.bestiary.weights import Strength

FEWEST_FOES = 5
_FEWEST_MEASURED = 3  # whose strength is more than a bound
FAR = 1.5  # times as strong, or as weak
_SPREADS = 2.5  # where all foes stray from the trend, one must stray by this many of their standard deviations
_MEDIAN_TO_DEVIATION = 1.4826
_LEAST_AGREEMENT = 0.3  # Goodman and Kruskal's gamma
_SHIFTS = (0, 0.05, 0.1, 0.2, 0.4, 1)  # of the range of the field; each bends the trend less than the one before
_MOST_FITTED = 300  # foes
_MOST_ANCHORS = 24  # foes; a line is tried through each pair of them
_MOST_PULL = log(3)
_DOUBT = 20  # this widens the margin by a third for 8 foes, and by 2% for 30
_LARGEST_LOG = 20  # keeps a steep line from overflowing

Verdict = Literal["stronger", "weaker", "fits"]


class Point(NamedTuple):
    stated: float  # in the field
    strength: Strength


class NoTrend(Exception):
    """These foes show no trend to hold any of them against. The message says why."""


@dataclass(frozen=True, kw_only=True)
class Trend:
    """The usual strength for each value of a field.

    The log of the strength is a straight line over the field, or if there is a `shift`, over log(field + shift).
    """

    slope: float
    intercept: float
    shift: float | None
    far: float = FAR  # how many times the usual strength a foe must have, or lack, to be named

    def usual(self, stated: float) -> float:
        height = self.intercept + self.slope * _scaled(stated, self.shift)
        return exp(min(max(height, -_LARGEST_LOG), _LARGEST_LOG))

    def times(self, point: Point) -> float:
        return point.strength.value / self.usual(point.stated)

    def straying(self, point: Point) -> float:
        """Give the least by which a foe is off the trend, as the log of a ratio. A bound may leave it on the trend."""
        above = log(self.times(point))
        if point.strength.bound == "less":
            return max(0, -above)
        if point.strength.bound == "more":
            return max(0, above)
        return abs(above)

    def verdict(self, point: Point) -> Verdict:
        """Judge a foe. One whose strength is only a bound is named only if the bound itself is far off."""
        times = self.times(point)
        if times >= self.far and point.strength.bound != "less":
            return "stronger"
        if times <= 1 / self.far and point.strength.bound != "more":
            return "weaker"
        return "fits"

    def nearest(self, strength: Strength, choices: Sequence[float]) -> float:
        """Pick the value of the field whose usual strength is nearest to this one."""
        return min(choices, key=lambda stated: abs(log(strength.value / self.usual(stated))))


def trend_of(points: Sequence[Point]) -> Trend:
    """Find the line through two foes that the most others lie close to, so that those far off do not bend it.

    Foes whose strength is only a bound count too. Without them, one misplaced foe could stand for all of its level.
    """
    _refuse_too_few(points)
    ordered = sorted(points, key=lambda point: (point.stated, point.strength.value))
    values = sorted({point.stated for point in points})
    if len(values) == 1:
        raise NoTrend("every foe has the same value in it")
    sample = _spread_out(ordered, _MOST_FITTED)
    if abs(_agreement(sample)) < _LEAST_AGREEMENT:
        raise NoTrend("it says almost nothing of how strong these foes are")
    # A level may be 0 or less, which has no log.
    least_shift = 0 if values[0] > 0 else values[1] - 2 * values[0]
    shifts = [least_shift + share * (values[-1] - values[0]) for share in _SHIFTS]
    pairs = _pairs(_spread_out(ordered, _MOST_ANCHORS)) or _pairs(sample)
    lines = (_line_through(*pair, shift) for shift in (None, *shifts) for pair in pairs)
    best = min(lines, key=lambda trend: _misfit(trend, sample))
    return replace(best, far=_margin(best, points))


def _refuse_too_few(points: Sequence[Point]) -> None:
    if len(points) < FEWEST_FOES:
        raise NoTrend(f"that takes {FEWEST_FOES} foes that have this field, and not {len(points)}")
    bounds = [point.strength.in_words for point in points if point.strength.bound]
    if len(points) - len(bounds) < _FEWEST_MEASURED:
        signs = " or ".join(sorted(set(bounds)))
        raise NoTrend(
            f"that takes {_FEWEST_MEASURED} foes whose strength was measured, and {len(bounds)} of these "
            f"{len(points)} are too weak or too strong for that ({signs})"
        )


def _scaled(stated: float, shift: float | None) -> float:
    return stated if shift is None else log(max(stated + shift, 1e-9))


def _pairs(points: Sequence[Point]) -> list[tuple[Point, Point]]:
    """List the pairs that say something of a slope. Two foes that are past the same end of the search do not."""
    pairs = []
    for one, other in combinations(points, 2):
        share_a_bound = one.strength.bound and one.strength.bound == other.strength.bound
        if one.stated != other.stated and not share_a_bound:
            pairs.append((one, other))
    return pairs


def _agreement(points: Sequence[Point]) -> float:
    """Give 1 if the higher value is the stronger foe in every pair, −1 if in none, and 0 if in half."""
    pairs = _pairs(points)
    slopes = [(one.strength.value - other.strength.value) / (one.stated - other.stated) for one, other in pairs]
    rising = sum(slope > 0 for slope in slopes)
    falling = sum(slope < 0 for slope in slopes)
    return (rising - falling) / len(slopes) if slopes else 0


def _line_through(one: Point, other: Point, shift: float | None) -> Trend:
    rise = log(other.strength.value / one.strength.value)
    slope = rise / (_scaled(other.stated, shift) - _scaled(one.stated, shift))
    return Trend(slope=slope, intercept=log(one.strength.value) - slope * _scaled(one.stated, shift), shift=shift)


def _misfit(trend: Trend, points: Sequence[Point]) -> float:
    """Add up how far the foes stray. Each counts only up to a limit, so a foe gains no pull by being further off."""
    return sum(min(trend.straying(point), _MOST_PULL) for point in points)


def _margin(trend: Trend, points: Sequence[Point]) -> float:
    """Find how many times off the trend a foe must be, to be named. The trend of a few foes is the less sure."""
    strayings = [trend.straying(point) for point in points if not point.strength.bound]
    deviation = _MEDIAN_TO_DEVIATION * median(strayings)
    return max(FAR * (1 + _DOUBT / len(points) ** 2), exp(_SPREADS * deviation))


def _spread_out(points: Sequence[Point], most: int) -> list[Point]:
    """Take about `most` of the foes, evenly from the first to the last."""
    if len(points) <= most:
        return list(points)
    return [*points[:: 1 + len(points) // most], points[-1]]
