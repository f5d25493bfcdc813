"""Each budget as a plot: a dot for each entry, over a band for the range."""

from math import ceil, floor, inf, log10
from typing import NamedTuple

from builder.lookup.budgets import standings
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.kinds import Budget, Kind

_TICKS = 5


class Dot(NamedTuple):
    """An entry on a plot.

    `x` and `y` run from 0 to 1, rightward and upward. An entry with no value to plot it against has no `x`.
    """

    entry: Entry
    value: float
    against: float | None
    is_within: bool
    x: float | None
    y: float


class Axis(NamedTuple):
    ticks: list[float]

    def share(self, value: float) -> float:
        return min(1, max(0, (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])))


class Plot(NamedTuple):
    """One budget's plot. Without an axis `across`, the entries stand in the order of their values."""

    kind: Kind
    budget: Budget
    dots: list[Dot]
    up: Axis
    across: Axis | None
    left_out: list[Entry]


def budget_plots(game: Game) -> list[Plot]:
    """Plot every budget. The plots are for the GM's eyes, as the rest of the balance page is."""
    if game.is_for_players:
        return []
    kinds = [kind for kind in game.kinds.values() if game.of(kind.id)]
    return [_plot(game, kind, budget) for kind in kinds for budget in kind.budgets]


def _plot(game: Game, kind: Kind, budget: Budget) -> Plot:
    every = standings(game, kind, budget)
    known = sorted(((one.value, one) for one in every if one.value is not None), key=lambda pair: pair[0])
    ends = [end for end in (budget.range.low, budget.range.high) if abs(end) != inf]
    up = _axis([*ends, *(value for value, _ in known)])
    stated = [one.against for _, one in known if one.against is not None]
    across = _axis(stated) if stated else None
    dots = []
    for at, (value, one) in enumerate(known):
        x: float | None = (at + 0.5) / len(known)
        if across:
            x = None if one.against is None else across.share(one.against)
        is_within = budget.range.holds(value)
        dots.append(Dot(one.entry, value, against=one.against, is_within=is_within, x=x, y=up.share(value)))
    left_out = [one.entry for one in every if one.value is None or (across and one.against is None)]
    return Plot(kind, budget, dots=dots, up=up, across=across, left_out=left_out)


def _axis(values: list[float]) -> Axis:
    """Make an axis that spans the values, with ticks at round numbers."""
    low = min(values)
    high = max(values)
    rough = (high - low) / _TICKS or 1
    unit = 10.0 ** floor(log10(rough))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
    first = floor(low / step)
    last = max(ceil(high / step), first + 1)
    return Axis([round(at * step, 9) for at in range(first, last + 1)])
