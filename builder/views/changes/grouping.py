"""The differences under their headings."""

from collections.abc import Iterable

from builder.model.errata import RULES, Difference
from builder.model.game import Game
from builder.model.kinds import CHAPTERS, CORE
from builder.views.terms import Terms

_LABELS = {RULES: "changes_game", "facets": "facets", "goals": "goals", CHAPTERS: "rules", CORE: "rules"}


def grouped(differences: Iterable[Difference], game: Game, t: Terms) -> list[tuple[str, list[Difference]]]:
    groups: dict[str, list[Difference]] = {}
    for difference in differences:
        groups.setdefault(_heading(difference.kind, game, t), []).append(difference)
    return list(groups.items())


def _heading(kind: str, game: Game, t: Terms) -> str:
    if kind in game.kinds:
        return t.kinds(kind)
    # A kind that the game has lost is known only by its id.
    return t(_LABELS[kind]) if kind in _LABELS else kind.replace("-", " ").capitalize()
