"""Figures in words."""

from collections.abc import Iterable

from builder.model.balance import AdventureResult, Estimate, Result
from builder.rules.chances import percent


def give_or_take(figure: Estimate, share: bool = True) -> str:
    """The figure, and the wider side of its 95% interval."""
    half = max(figure.high - figure.value, figure.value - figure.low)
    return (
        f"{percent(figure.value, 1)} ±{max(half * 100, 0.1):.1f}"
        if share
        else f"{figure.value:.2f} ±{max(half, 0.01):.2f}"
    )


def in_figures(result: Result | AdventureResult) -> str:
    figures = result.figures
    return f"win {give_or_take(figures.win)}, toll {give_or_take(figures.toll)}, down {give_or_take(figures.down)}"


def in_spread(results: Iterable[Result]) -> str:
    """A line for each of the tactics, in columns."""
    lines = []
    for result in results:
        figures = result.figures
        win, toll, down, spent = (
            percent(one.value) for one in (figures.win, figures.toll, figures.down, figures.spent)
        )
        shares = f"win {win:>4}, toll {toll:>3}, down {down:>4}, spent {spent:>3}"
        lines.append(f"{result.tactics:<9}  {result.rating:<8}  {figures.rounds.value:>4.1f} rounds, {shares}")
    return "\n".join(lines)


def in_points(worth: Estimate) -> str:
    """A worth, in hundredths of win - toll / 4."""
    return f"{100 * worth.value:z.1f} ±{max(100 * (worth.high - worth.value), 0.1):.1f}"
