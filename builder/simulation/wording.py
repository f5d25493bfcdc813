"""Simulated figures in words."""

from collections.abc import Sequence
from decimal import Decimal

from builder.dice.chances import percent
from builder.simulation import intervals
from builder.simulation.bands import RatedFigures
from builder.simulation.intervals import Estimate


def give_or_take(figure: Estimate, share: bool = True) -> str:
    """Write a figure with the wider side of its 95% interval. A `share` is written in percent."""
    margin = intervals.margin(figure)
    if share:
        return f"{percent(figure.value, 1)} ±{max(margin * 100, 0.1):.1f}"
    return f"{figure.value:.2f} ±{max(margin, 0.01):.2f}"


def as_printed(figure: Estimate, share: bool = True) -> tuple[Decimal, Decimal]:
    """Give the ends of the interval that a reader of `give_or_take` sees. A `share` has them in percent."""
    value, margin = (Decimal(part.strip("<>%")) for part in give_or_take(figure, share).split(" ±"))
    return value - margin, value + margin


def rating_or_line(ratings: Sequence[str]) -> str:
    """Name the rating, or those at either end if the intervals allow several."""
    return ratings[0] if len(ratings) == 1 else f"on the line between {ratings[0]} and {ratings[-1]}"


def borderline_note(target: str) -> str:
    """Say, before `tune`'s proposals, that the intervals already allow the rating that is wanted."""
    return f'\nIt needs no change: check accepts "rating: {target}". A change can make it more surely {target}.'


def in_figures(figures: RatedFigures) -> str:
    return f"win {give_or_take(figures.win)}, toll {give_or_take(figures.toll)}, down {give_or_take(figures.down)}"
