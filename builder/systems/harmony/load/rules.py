"""Harmony's settings, as the core sees them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

import msgspec
from msgspec import structs

from builder.model.rules import WordList
from builder.systems.harmony.model.conditions import CONDITIONS
from builder.systems.harmony.model.gains import GAINS
from builder.systems.harmony.model.settings import RuleSettings, RulesWithParty
from builder.systems.harmony.rules.mechanics.listed import MECHANICS
from builder.systems.harmony.rules.ruleset import ruleset_of


class HarmonyRules(RulesWithParty):
    @property
    def keys(self) -> tuple[str, ...]:
        return ("rules", *RuleSettings.__struct_encode_fields__)

    @property
    def word_lists(self) -> tuple[WordList, ...]:
        facets = WordList(id="facets", one="Facet", words=self.settings.facets.names, path=("facets", "names"))
        goals = WordList(id="goals", one="Goal", words=self.settings.goals, path=("encounters", "goals"))
        return facets, goals

    @property
    def playtest_schema(self) -> str:
        return "playtests" if self.settings.encounters else ""

    @property
    def labels(self) -> Mapping[str, str]:
        labels: dict[str, str] = {}
        for gain in GAINS.values():
            labels |= gain.lines
        for condition in CONDITIONS.values():
            labels |= condition.lines
        return labels

    @property
    def chapters(self) -> Mapping[str, bool]:
        settings = self.settings
        makes_characters = ruleset_of(settings).makes_characters
        return {
            "checks": bool(settings.rolls),
            "characters": makes_characters,
            "magic": bool(settings.magic),
            "encounters": bool(settings.encounters),
            "advancement": bool(settings.advancement),
            "reference": bool(settings.rolls),
            "glossary": makes_characters,
        }

    @property
    def quotable(self) -> Mapping[str, Any]:
        every = _flattened(msgspec.to_builtins(self.settings), prefix="")
        del every["own_rolls"]
        names = {roll.address: roll.name for roll in self.settings.own_rolls}
        every |= {key: names[every[key]] for key in ("checks", "encounters.dice") if every.get(key) in names}
        return {key: value for key, value in every.items() if value is not None}

    @property
    def not_in_errata(self) -> tuple[str, ...]:
        return "encounters.opening.skill", "balance."  # the one is an id, and the other no rule of play

    @property
    def roll_names(self) -> tuple[str, ...]:
        return tuple(MECHANICS)

    @property
    def rolls_in_use(self) -> tuple[str, ...]:
        return self.settings.rolls

    @property
    def diagrams(self) -> Mapping[str, str]:
        return {mechanic.diagram: name for name, mechanic in MECHANICS.items() if mechanic.diagram}

    @property
    def colours(self) -> Mapping[str, str]:
        return {face: colour for mechanic in MECHANICS.values() for face, colour in mechanic.face_colours.items()}

    @property
    def references(self) -> tuple[str, ...]:
        rolls = tuple(roll.address for roll in self.settings.own_rolls)
        return (*rolls, f"skills/{self.opening_skill}") if self.opening_skill else rolls

    def naming(self, names: Mapping[str, str]) -> Self:
        return self.with_opening_skill(names.get(f"skills/{self.opening_skill}", self.opening_skill))

    @property
    def opening_skill(self) -> str | None:
        encounters = self.settings.encounters
        return encounters.opening.skill if encounters and encounters.opening else None

    def with_opening_skill(self, skill: str | None) -> Self:
        encounters = self.settings.encounters
        if encounters is None or encounters.opening is None:
            return self
        encounters = structs.replace(encounters, opening=structs.replace(encounters.opening, skill=skill))
        return replace(self, settings=structs.replace(self.settings, encounters=encounters))


def _flattened(data: dict[str, Any], prefix: str) -> dict[str, Any]:
    """Join the keys of nested mappings with dots."""
    found: dict[str, Any] = {}
    for key, value in data.items():
        if isinstance(value, dict):
            found |= _flattened(value, f"{prefix}{key}.")
        else:
            found[prefix + key] = value
    return found
