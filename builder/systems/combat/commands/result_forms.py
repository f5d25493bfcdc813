"""The result of one fight as JSON, as a row of CSV, and as the cells of a table."""

from typing import Any

from builder.model.game import Game
from builder.simulation.figure_forms import as_row, intervals_of, values_of
from builder.simulation.wording import give_or_take
from builder.systems.combat.balance.lineups import foes_in_words, name_of
from builder.systems.combat.balance.results import Result

FIGURES = ("win", "rounds", "toll", "down", "stalemate")
SHOWN = ("win", "rounds", "toll", "down")


def result_keys(result: Result) -> dict[str, Any]:
    """Give what was played, by whom and how."""
    return {
        "encounter": result.encounter,
        "party": result.party,
        "tactics": result.tactics,
        "gm": result.gm,
        "members": result.members,
        "foes": result.foes,
    }


def result_data(result: Result) -> dict[str, Any]:
    return {
        **result_keys(result),
        "fights": result.figures.fights,
        **values_of(result.figures, FIGURES),
        "rating": result.rating,
        "ratings": result.ratings,
        "intervals": intervals_of(result.figures, FIGURES),
    }


def result_row(game: Game, result: Result) -> dict[str, Any]:
    members = ", ".join(name_of(game, address) for address in result.members)
    return as_row(result_data(result)) | {"members": members, "foes": foes_in_words(game, result.foes)}


def result_cells(result: Result) -> list[str]:
    """Give the rating, and then each of the SHOWN figures."""
    rating = "/".join(result.ratings)
    if result.is_endless:
        rating += ", stalemate"
    return [rating, *(give_or_take(getattr(result.figures, name), share=name != "rounds") for name in SHOWN)]


def play_in_words(result: Result) -> str:
    return result.tactics if result.gm == "typical" else f"{result.tactics}, {result.gm} GM"
