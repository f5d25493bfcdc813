"""The result of one Goal as JSON, as a row of CSV, and as the cells of a table."""

from typing import Any

from builder.simulation.figure_forms import as_row, intervals_of, values_of
from builder.simulation.wording import give_or_take
from builder.systems.harmony.balance.results import Result

FIGURES = ("win", "rounds", "toll", "down", "stalemate", "spent")
SHOWN = ("win", "rounds", "toll", "down", "spent")


def result_keys(result: Result) -> dict[str, Any]:
    """Give what was played, by whom and how."""
    return {key: getattr(result, key) for key in ("encounter", "goal", "party", "season", "tactics", "gm")}


def result_data(result: Result) -> dict[str, Any]:
    return {
        **result_keys(result),
        "fights": result.figures.fights,
        **values_of(result.figures, FIGURES),
        "rating": result.rating,
        "ratings": result.ratings,
        "intervals": intervals_of(result.figures, FIGURES),
    }


def result_row(result: Result) -> dict[str, Any]:
    row = as_row(result_data(result))
    # `spent` goes last, so that a spreadsheet which counts columns finds the others where they have always been.
    for key in ("spent", "spent_low", "spent_high"):
        row[key] = row.pop(key)
    return row


def result_cells(result: Result) -> list[str]:
    """Give the rating, and then each of the SHOWN figures."""
    figures = result.figures
    rating = "/".join(result.ratings)
    if figures.stalemate.value >= 0.1:
        rating += ", stalemate"
    return [rating, *(give_or_take(getattr(figures, name), share=name != "rounds") for name in SHOWN)]
