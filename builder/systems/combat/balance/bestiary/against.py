"""Holds the foes' strengths against one of their fields, such as a level, and finds those that are far from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import exp, log
from statistics import median
from typing import Literal, NamedTuple

from builder.systems.combat.balance.bestiary.weights import Strength

FEWEST_FOES = 5
FAR = 1.5  # times as strong, or as weak
_SPREADS = 2.5  # where all foes stray from the trend, one must stray by this many of their standard deviations
_MEDIAN_TO_DEVIATION = 1.4826
_LEAST_AGREEMENT = 0.3  # Goodman and Kruskal's gamma
_SHIFTS = (0, 0.05, 0.1, 0.2, 0.4, 1)  # of the range of the field; each bends the trend less than the one before
_MOST_FITTED = 300  # the fit looks at every pair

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
        return exp(self.intercept + self.slope * _scaled(stated, self.shift))

    def times(self, point: Point) -> float:
        return point.strength.value / self.usual(point.stated)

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
    """Fit a trend by medians (Theil and Sen's way), so that the foes which are far off do not bend it."""
    known = sorted((point.stated, log(point.strength.value)) for point in points if not point.strength.bound)
    if len(known) < FEWEST_FOES:
        raise NoTrend(f"that takes {FEWEST_FOES} foes that have both this field and a known strength")
    if known[0][0] == known[-1][0]:
        raise NoTrend("every foe has the same value in it")
    step = 1 + len(known) // _MOST_FITTED
    sample = known if step == 1 else [*known[::step], known[-1]]
    if abs(_agreement(sample)) < _LEAST_AGREEMENT:
        raise NoTrend("it says almost nothing of how strong these foes are")
    values = sorted({stated for stated, _ in known})
    # A level may be 0 or less, which has no log.
    least_shift = 0 if values[0] > 0 else values[1] - 2 * values[0]
    shifts = [least_shift + share * (values[-1] - values[0]) for share in _SHIFTS]
    fits = [_fit(sample, shift) for shift in (None, *shifts)]
    return min(fits, key=lambda trend: _straying(trend, known))


def _scaled(stated: float, shift: float | None) -> float:
    return stated if shift is None else log(max(stated + shift, 1e-9))


def _slopes(points: Sequence[tuple[float, float]]) -> list[float]:
    return [(y2 - y1) / (x2 - x1) for (x1, y1), (x2, y2) in combinations(points, 2) if x1 != x2]


def _agreement(points: Sequence[tuple[float, float]]) -> float:
    """Give 1 if the higher value is the stronger foe in every pair, −1 if in none, and 0 if in half."""
    slopes = _slopes(points)
    rising = sum(slope > 0 for slope in slopes)
    falling = sum(slope < 0 for slope in slopes)
    return (rising - falling) / len(slopes)


def _fit(points: Sequence[tuple[float, float]], shift: float | None) -> Trend:
    scaled = [(_scaled(stated, shift), strength) for stated, strength in points]
    slope = median(_slopes(scaled))
    intercept = median(y - slope * x for x, y in scaled)
    deviation = _MEDIAN_TO_DEVIATION * median(abs(y - intercept - slope * x) for x, y in scaled)
    return Trend(slope=slope, intercept=intercept, shift=shift, far=max(FAR, exp(_SPREADS * deviation)))


def _straying(trend: Trend, points: Sequence[tuple[float, float]]) -> float:
    return sum(abs(y - trend.intercept - trend.slope * _scaled(stated, trend.shift)) for stated, y in points)
