"""Harmony's part of game.yaml, with every default filled in. A part that the game leaves out is None or 0."""

from dataclasses import dataclass
from typing import Literal

from msgspec import field

from builder.model import Frozen
from builder.model.rolls import RollRules
from builder.model.rules import Rules
from builder.simulation.bands import RatingLimits
from builder.simulation.tactics import Tactics


class Opening(Frozen, frozen=True):
    facet: str = "Adaptability"
    skill: str | None = None


class EncounterRules(Frozen, frozen=True):
    dice: str = "pool"
    goals: tuple[str, ...] = ("Destroy", "Redirect", "Outlast")
    advances: int = 5
    surplus: Literal["lose", "bank"] = "lose"
    opening: Opening | None = Opening()


class FacetRules(Frozen, frozen=True):
    names: tuple[str, ...] = ("Daring", "Understanding", "Sensitivity", "Subtlety", "Adaptability")
    start: int = 1
    points: int = 5
    min: int = 1
    max: int | None = None


class FlowerRules(Frozen, frozen=True):
    hexes: int = 19
    adjacency: Literal["mutual", "connected"] = "mutual"
    spread: int = 2
    cost_at: int = 2
    surge: bool = False
    surge_at: int = 5
    dots: int = 1


class PoolRules(Frozen, frozen=True):
    success_at: int = 5
    edge_at: int = 1
    key_dice: int = 2


class ElementalRules(Frozen, frozen=True):
    qi: Literal["double", "shutout"] = "double"
    numbering: Literal["elimination", "generation"] = "elimination"
    max_dice: int = 5


class SpellCosts(Frozen, frozen=True):
    boon: str | int = "1"
    step: str | int = "2-3"
    small: str | int = "5-7"
    large: str | int = "7+"


class CharacterRules(Frozen, frozen=True):
    skills: int = 9
    abilities: int = 1
    specialty: bool = True
    spell_pieces: int = 6
    key: int = 5
    signature_spell: bool = True
    lesson: bool = True


class ClassRules(Frozen, frozen=True):
    skills: int = 5
    spell_pieces: int = 12
    abilities: int = 3
    seasons: int = 3
    assist_pool: int = 5


class RestRules(Frozen, frozen=True):
    health: int = 5


class BalanceRules(Frozen, frozen=True):
    table: Tactics = "practised"
    carries: bool = True
    haste: float = 0.01
    slips: float = 0.25
    magic: int = 3
    keys: int = 1
    edge: bool = True
    rounds: int = 30
    ratings: RatingLimits = RatingLimits()


class RuleSettings(Frozen, frozen=True):
    """All the settings that play depends on. Ask a Ruleset for what follows from them."""

    checks: str | None = "resonance"
    encounters: EncounterRules | None = EncounterRules()
    facets: FacetRules = FacetRules()
    health: int = 10
    magic: int = 10
    resonance: FlowerRules = field(default=FlowerRules(), name="flower")
    pool: PoolRules = PoolRules()
    elemental: ElementalRules = ElementalRules()
    spells: SpellCosts = SpellCosts()
    characters: CharacterRules = CharacterRules()
    classes: ClassRules = ClassRules()
    advancement: Literal["spotlight", "abilities"] | None = "spotlight"
    balance: BalanceRules = BalanceRules()
    rest: RestRules = RestRules()
    own_rolls: tuple[RollRules, ...] = ()  # those that `checks` and `encounters` name, by their addresses

    @property
    def flower(self) -> FlowerRules | None:
        """The flower's rules, if the game uses it."""
        return self.resonance if self.checks == "resonance" else None

    @property
    def rolls(self) -> tuple[str, ...]:
        """The rolls that the game uses, the one for checks first."""
        used = (self.checks, self.encounters.dice if self.encounters else None)
        return tuple(roll for roll in dict.fromkeys(used) if roll)

    @property
    def goals(self) -> tuple[str, ...]:
        return self.encounters.goals if self.encounters else ()

    @property
    def has_skills(self) -> bool:
        return self.characters.skills > 0

    @property
    def has_key(self) -> bool:
        return self.characters.key > 0

    def season(self, stated: int) -> int:
        """Give the Season that counts. Without advancement, a game never leaves its first."""
        return stated if self.advancement else 1


@dataclass(frozen=True)
class RulesWithParty(Rules[RuleSettings]):
    """The settings, and the ids under `balance.party`. Players see the settings, and a character may be the GM's."""

    party: tuple[str, ...] = ()
