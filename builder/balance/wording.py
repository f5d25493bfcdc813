"""Figures in words."""

from fractions import Fraction

from builder.model.balance import Estimate, Result


def percent(chance: Fraction | float, digits: int = 0) -> str:
    """Never rounds a possibility to 0% or to 100%."""
    step, shown = 10**-digits, round(float(chance) * 100, digits)
    if 0 < chance < 1 and shown in (0, 100):
        return f"<{step:.{digits}f}%" if shown == 0 else f">{100 - step:.{digits}f}%"
    return f"{shown:.{digits}f}%"


def give_or_take(figure: Estimate, share: bool = True) -> str:
    """The figure, and the wider side of its 95% interval."""
    half = max(figure.high - figure.value, figure.value - figure.low)
    return (
        f"{percent(figure.value, 1)} ±{max(half * 100, 0.1):.1f}"
        if share
        else f"{figure.value:.2f} ±{max(half, 0.01):.2f}"
    )


def in_figures(result: Result) -> str:
    figures = result.figures
    return f"win {give_or_take(figures.win)}, toll {give_or_take(figures.toll)}, down {give_or_take(figures.down)}"
