"""Simulated figures in words."""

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


def in_figures(figures: RatedFigures) -> str:
    return f"win {give_or_take(figures.win)}, toll {give_or_take(figures.toll)}, down {give_or_take(figures.down)}"
