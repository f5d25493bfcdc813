"""An edition: the game without what its readers must not see."""

from dataclasses import replace

from builder.diagnostics import WrongCall, suggest
from builder.model.game import Game

EDITIONS = ("full", "players")


def in_edition(game: Game, edition: str, drafts: bool = False) -> Game:
    if edition not in EDITIONS:
        raise WrongCall(f'there is no edition called "{edition}"; {suggest(edition, EDITIONS)}')
    shown = game.without(
        lambda entry: (entry.draft and not drafts) or (edition == "players" and entry.audience == "gm")
    )
    return replace(shown, edition=edition)
