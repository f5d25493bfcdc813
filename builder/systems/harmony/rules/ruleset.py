"""A game's settings, resolved into plain answers. The book, `odds`, the simulator and the browser all ask here."""

from functools import lru_cache

from builder.dice.mechanic import Mechanic
from builder.dice.own.mechanic import OwnRoll
from builder.simulation.tactics import Tactics
from builder.systems.harmony.model.entries import Class
from builder.systems.harmony.model.gains import Part
from builder.systems.harmony.model.settings import RuleSettings
from builder.systems.harmony.rules.mechanics.listed import MECHANICS
from builder.systems.harmony.rules.mechanics.mechanic import EncounterDice
from builder.systems.harmony.rules.mechanics.own import OwnEncounterRoll


class Ruleset:
    def __init__(self, settings: RuleSettings) -> None:
        self.settings = settings
        self.has_skills = settings.has_skills
        self.has_key = settings.has_key
        self.has_seasons = settings.advancement is not None
        self.grows_by_arc = settings.advancement == "spotlight"  # in Facets and Skills
        self._every: dict[str, Mechanic] = {name: mechanic(settings) for name, mechanic in MECHANICS.items()}
        for roll in settings.own_rolls:
            plays_encounters = settings.encounters is not None and settings.encounters.dice == roll.address
            self._every[roll.address] = OwnEncounterRoll(settings, roll) if plays_encounters else OwnRoll(roll)
        self.checks = self._every[settings.checks] if settings.checks else None
        self.mechanics = tuple(self._every[name] for name in settings.rolls)  # those in use, that for checks first
        self.banks_surplus = settings.encounters is not None and settings.encounters.surplus == "bank"

    def mechanic(self, name: str) -> Mechanic:
        """Find a mechanic, set to this game's numbers, whether or not the game uses it."""
        return self._every[name]

    def knows(self, name: str) -> bool:
        """Tell whether this is a roll of ours, or the address of a designer's that the settings name."""
        return name in self._every

    @property
    def encounter_dice(self) -> EncounterDice | None:
        dice = self._every[self.settings.encounters.dice] if self.settings.encounters else None
        return dice if isinstance(dice, EncounterDice) else None

    @property
    def facet_dice(self) -> list[EncounterDice]:
        """The mechanics in use that roll a Facet."""
        return [mechanic for mechanic in self.mechanics if isinstance(mechanic, EncounterDice)]

    @property
    def gm_pays(self) -> bool:
        """Whether there is a Challenge Pool."""
        return self.encounter_dice is not None and self.encounter_dice.gm_pays

    def season(self, stated: int) -> int:
        return self.settings.season(stated)

    @property
    def opening_skill(self) -> str | None:
        opening = self.settings.encounters.opening if self.settings.encounters else None
        return opening.skill if opening and self.has_skills else None

    def assist_track(self, class_: Class | None) -> int:
        """Count the boxes of a class's Assist Pool, or 0 if it has none."""
        if class_ is None or class_.assist_pool is None:
            return 0
        return class_.assist_pool.track or self.settings.classes.assist_pool

    def has(self, part: Part) -> bool:
        present = {
            "Health": self.settings.health > 0,
            "Magic": self.settings.magic > 0,
            "Edges": any(dice.has_edges for dice in self.facet_dice),
            "Key": self.has_key,
            "pool dice": any(dice.counts_high_faces for dice in self.facet_dice),
            "dice that can be rerolled": all(dice.can_reroll for dice in self.facet_dice),
            "elemental dice": "elemental" in self.settings.rolls,
            "resonance roll": self.settings.flower is not None,
            "flower": self.settings.flower is not None,
            "Challenge Pool": self.gm_pays,
            "Assist Pool": self.settings.classes.assist_pool > 0,
        }
        return present[part]

    @property
    def success_at(self) -> int:
        """The lowest face that is a success: in encounters, if their dice count high faces."""
        bars = [dice.success_at for dice in self.facet_dice if dice.success_at]
        return bars[-1] if bars else self.settings.pool.success_at

    @property
    def makes_characters(self) -> bool:
        """Whether our rules have anything to say on making one."""
        has = self.settings.characters
        parts = (self.settings.flower, self.settings.facets.names, has.skills, has.abilities, has.specialty)
        return bool(self.mechanics) and any(parts)

    @property
    def rest_health(self) -> int:
        """What a night's rest restores."""
        return min(self.settings.rest.health, self.settings.health)

    @property
    def table(self) -> Tactics:
        """The tactics that ratings are for."""
        return self.settings.balance.table

    def slips(self, tactics: Tactics) -> float:
        """Look up the chance that a round is played with plain tactics."""
        return {"plain": 1.0, "practised": self.settings.balance.slips, "skilled": 0.0}[tactics]

    def haste(self, tactics: Tactics) -> float:
        """Look up what the party would give of its chance to win, to finish a round sooner."""
        return self.settings.balance.haste if tactics == "practised" else 0.0

    # What the simulator lets a practised or skilled character spend in one encounter.

    @property
    def magic_to_spend(self) -> int:
        return min(self.settings.balance.magic, self.settings.magic)

    @property
    def keys_to_mark(self) -> int:
        return min(self.settings.balance.keys, self.settings.characters.key)

    @property
    def takes_edges(self) -> bool:
        """Whether a character takes Edges, each of which costs 1 Health."""
        dice = self.encounter_dice
        return self.settings.balance.edge and self.has("Health") and dice is not None and dice.has_edges


@lru_cache(maxsize=64)
def ruleset_of(settings: RuleSettings) -> Ruleset:
    return Ruleset(settings)
