"""How likely each ending of one fight is, at each value of `slips`.

Few simulated fights end exactly as a record does. So the endings are sorted into cells that each hold a fair share of
them, and a record is as likely as its cell. That loses a little of what it says, and adds no bias.
"""

from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple

import numpy as np

from builder.simulation.calibration.fights import SIMULATED_SLIPS, Outcome, Outcomes

SLIPS = np.arange(101) / 100  # the values that a fit chooses from
WON, DOWN, ROUNDS, TOLL = range(len(Outcome._fields))
_SMALLEST_CELL = 0.04  # of all fights, unless it is for a loss or for someone going down
_DEGREE = 4  # of the curve through a cell's simulated shares
_LEAST_CHANCE = 0.001  # so that no one record can rule a value out
_UNHEARD_OF = 0.0002  # of all fights, at every value together
_TOLL_ROUNDING = 0.01  # by which a record's toll may be out


class _Cell(NamedTuple):
    """The endings whose figures are all above `low`, and not above `high`."""

    low: tuple[float, ...]
    high: tuple[float, ...]

    def holds(self, outcome: Outcome) -> bool:
        sides = zip(self.low, outcome, self.high, strict=True)
        return all(value is None or low < value <= high for low, value, high in sides)

    def halves(self, figure: int, at: float) -> tuple["_Cell", "_Cell"]:
        below = self._replace(high=(*self.high[:figure], at, *self.high[figure + 1 :]))
        above = self._replace(low=(*self.low[:figure], at, *self.low[figure + 1 :]))
        return below, above


class Standing(NamedTuple):
    """Where a record's figure stands among simulated ones: `rank` runs from -½, below all, to ½, above all."""

    rank: float
    variance: float  # of the rank of a simulated fight


class FightModel:
    def __init__(self, simulated: Sequence[Outcomes]) -> None:
        """Take the outcomes for each of SIMULATED_SLIPS."""
        endings = sorted({outcome for outcomes in simulated for outcome, _ in outcomes})
        columns = {outcome: at for at, outcome in enumerate(endings)}
        counts = np.zeros((len(simulated), len(endings)))
        for row, outcomes in enumerate(simulated):
            for outcome, count in outcomes:
                counts[row, columns[outcome]] += count
        self._endings = np.array(endings, dtype=float)
        self._shares = counts / counts.sum(axis=1, keepdims=True)
        self._pooled = self._shares.mean(axis=0)
        self._curves: dict[tuple[int, ...], dict[_Cell, Any]] = {}
        self._spreads: dict[tuple[int, float], tuple[Any, Any]] = {}

    def log_chances(self, outcome: Outcome) -> Any:
        """Give the logarithm of the chance of such an ending, at each of SLIPS."""
        root = next(curve for cell, curve in self._curves_for(outcome).items() if cell.holds(outcome))
        return np.log(root**2 + _LEAST_CHANCE)

    def information(self, outcome: Outcome) -> float:
        """Work out how much a record with these figures can say about `slips`: Fisher's measure, over most values."""
        low, high = 10, 90
        moved = sum((root[high] - root[low]) ** 2 for root in self._curves_for(outcome).values())
        return float(4 * moved / (SLIPS[high] - SLIPS[low]) ** 2)

    def is_unheard_of(self, outcome: Outcome) -> bool:
        """Tell whether hardly any simulated fight goes as far as this one in some figure, however it is played."""
        for figure, value in enumerate(outcome):
            if value is None:
                continue
            values = self._endings[:, figure]
            slack = _TOLL_ROUNDING if figure == TOLL else 0
            as_low = self._pooled[values <= value + slack].sum()
            as_high = self._pooled[values >= value - slack].sum()
            if min(as_low, as_high) < _UNHEARD_OF:
                return True
        return False

    def standing(self, figure: int, value: float, slips: float) -> Standing:
        values, shares = self._spread(figure, slips)
        ranks = np.cumsum(shares) - shares / 2 - 0.5
        return Standing(rank=float(np.interp(value, values, ranks)), variance=float(shares @ ranks**2))

    def usual_range(self, figure: int, slips: float) -> tuple[float, float]:
        """Give the values between which at least 8 fights in 10 end."""
        values, shares = self._spread(figure, slips)
        low, high = np.searchsorted(np.cumsum(shares), (0.1, 0.9))
        return float(values[low]), float(values[high])

    def _spread(self, figure: int, slips: float) -> tuple[Any, Any]:
        """List a figure's values in order, and the share of fights with each."""
        if (figure, slips) not in self._spreads:
            weights = np.array([np.interp(slips, SIMULATED_SLIPS, one) for one in np.eye(len(SIMULATED_SLIPS))])
            values, places = np.unique(self._endings[:, figure], return_inverse=True)
            self._spreads[figure, slips] = values, np.bincount(places, weights=weights @ self._shares)
        return self._spreads[figure, slips]

    def _curves_for(self, outcome: Outcome) -> dict[_Cell, Any]:
        """Give each cell with the square root of its chance at each of SLIPS, for records with these figures.

        The root of a share is about as uncertain as any other's, so a plain curve through the roots evens out luck.
        """
        known = tuple(figure for figure, value in enumerate(outcome) if value is not None)
        if known not in self._curves:
            cells = self._cells(known)
            roots = np.sqrt([self._shares[:, self._inside(cell)].sum(axis=1) for cell in cells])
            polynomials = np.polynomial.polynomial.polyfit(SIMULATED_SLIPS, roots.T, _DEGREE)
            curves = np.polynomial.polynomial.polyval(SLIPS, polynomials).clip(min=0)
            # Unless the chances add up to 1 at every value, each record would favour those where they add up to most.
            curves /= np.sqrt(np.square(curves).sum(axis=0))
            self._curves[known] = dict(zip(cells, curves, strict=True))
        return self._curves[known]

    def _cells(self, known: tuple[int, ...]) -> list[_Cell]:
        cells = [_Cell(low=(-inf,) * len(Outcome._fields), high=(inf,) * len(Outcome._fields))]
        for figure in (WON, DOWN):
            if figure in known:
                cells = [half for cell in cells for half in cell.halves(figure, at=0.5)]
        amounts = [figure for figure in (TOLL, ROUNDS) if figure in known]
        return [part for cell in cells for part in self._divided(cell, amounts)]

    def _divided(self, cell: _Cell, figures: list[int]) -> list[_Cell]:
        """Halve a cell by each of some figures in turn, for as long as the halves are large enough."""
        for figure in figures:
            middle = self._middle(cell, figure)
            if middle is not None:
                in_turn = [*(other for other in figures if other != figure), figure]
                return [part for half in cell.halves(figure, middle) for part in self._divided(half, in_turn)]
        return [cell]

    def _middle(self, cell: _Cell, figure: int) -> float | None:
        """Find where to halve a cell. It is midway between two values, so that a rounded record falls on its side."""
        inside = self._inside(cell)
        values, places = np.unique(self._endings[inside, figure], return_inverse=True)
        if len(values) < 2:
            return None
        below = np.cumsum(np.bincount(places, weights=self._pooled[inside]))
        smaller_half = np.minimum(below, below[-1] - below)[:-1]
        best = int(smaller_half.argmax())
        if smaller_half[best] < _SMALLEST_CELL:
            return None
        return float(values[best] + values[best + 1]) / 2

    def _inside(self, cell: _Cell) -> Any:
        return ((self._endings > cell.low) & (self._endings <= cell.high)).all(axis=1)
