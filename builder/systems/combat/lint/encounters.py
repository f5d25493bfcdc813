"""Warns of what would be printed of a fight, and is not what was played."""

from builder.diagnostics import Report, listing
from builder.model.game import Game
from builder.systems.combat.model.entries import Encounter
from builder.systems.combat.model.game import all_encounters


def check_draft_foes(game: Game, report: Report) -> None:
    """Warn of an encounter that a build would print without some of its foes. One that has none left is hidden."""
    for encounter in all_encounters(game):
        foes = [game.entries[address] for address in encounter.foes if address in game.entries]
        drafts = [foe.name for foe in foes if foe.draft]
        if not encounter.draft and 0 < len(drafts) < len(foes):
            message = f"{encounter.name} is built without {listing(drafts)}, as drafts are left out of builds"
            hint = 'add "draft: true" to this encounter too, until all of its foes are finished'
            report.warn("draft-foe", game.origin(encounter).span("foes"), message, hint)


def check_other_ratings(game: Game, report: Report) -> None:
    for entry in game.entries.values():
        if entry.stated_rating and not isinstance(entry, Encounter):
            message = 'nothing checks this rating, since a game with "combat" simulates single encounters only'
            hint = 'remove it, or keep it as your own judgement with "silence: [unchecked-rating]"'
            report.warn("unchecked-rating", game.origin(entry).span("rating"), message, hint)
