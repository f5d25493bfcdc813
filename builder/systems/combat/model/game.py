"""Combat's part of a Game: its settings, and its encounters."""

from builder.model.game import Game
from builder.systems.combat.model.entries import Encounter
from builder.systems.combat.model.settings import CombatSettings

COMBAT = "combat"


def rules_of(game: Game) -> CombatSettings:
    settings: CombatSettings = game.rules[COMBAT].settings
    return settings


def all_encounters(game: Game) -> list[Encounter]:
    return game.all("encounters", Encounter)


def party_of(game: Game, encounter: Encounter) -> tuple[str, ...]:
    """Give the addresses of those who fight an encounter's foes."""
    return encounter.party or rules_of(game).party
