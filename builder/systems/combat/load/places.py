"""Finds where a part of the rules of combat was typed."""

from builder.diagnostics import Span
from builder.dice.notation.tree import Place
from builder.model.game import Game
from builder.source.nodes import Path
from builder.systems.combat.model.game import COMBAT

# A Place has words alone. By its first, this says which of them is a number.
_PLACE_IN_A_LIST = {"tracks": 1, "each_turn": 1, "after_side": 1, "moves": 3}


def path_of(place: Place) -> Path:
    """Give the path in game.yaml of the expression that has this place."""
    path: list[str | int] = list(place.path)
    at = _PLACE_IN_A_LIST.get(place.path[0], len(path))
    if at < len(path):
        path[at] = int(path[at])
    return (COMBAT, *path)


def span_of(place: Place, game: Game) -> Span:
    return game.origin().within(place.start, place.end, *path_of(place))
