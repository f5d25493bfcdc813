"""The line that says what party a game's ratings are for."""

from builder.lookup.terms import Terms
from builder.model.game import Game
from builder.systems.harmony.model.entries import Character
from builder.systems.harmony.rules.party import lenders, party_ids


def party_line(game: Game, t: Terms) -> str:
    """Say who the party is, or what it carries. It names nobody whom this edition does not show."""
    ids = list(dict.fromkeys(party_ids(game)))
    shown = game.shown("characters", ids)
    if len(shown) < len(ids):
        return t("rated_for_unnamed")
    if shown:
        return t("rated_for_named", names=t.join([character.name for character in shown]))
    if any(map(_carries_anything, lenders(game))):
        return t("rated_for_carrying")
    return t("rated_for_empty_handed")


def _carries_anything(character: Character) -> bool:
    has_a_full_hex = any(hex_.holds != "empty" for hex_ in character.hexes)
    return bool(has_a_full_hex or character.items or character.emotions or character.afflictions)
