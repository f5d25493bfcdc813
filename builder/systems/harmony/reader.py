"""How loading reads and checks Harmony's part of a game."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from builder.diagnostics import Report
from builder.load.entries.catalogue import Catalogue
from builder.load.entries.references import References
from builder.load.system_reader import SystemReader
from builder.model.game import Game
from builder.model.kinds import Kind
from builder.model.names import slug
from builder.model.rules import Rules
from builder.schema.record import Record
from builder.schema.referents import one_of
from builder.source.mend import quoted
from builder.systems.harmony.codes import ERRORS, WARNINGS
from builder.systems.harmony.kinds import KINDS
from builder.systems.harmony.legality.effects import check_gains_stated
from builder.systems.harmony.lint.effects import check_effects
from builder.systems.harmony.lint.never_given import check_never_given
from builder.systems.harmony.lint.numbers import check_numbers
from builder.systems.harmony.load.effects import assist_abilities, with_effects_read, with_encounter_read
from builder.systems.harmony.load.hexes import read_flower, read_list
from builder.systems.harmony.load.party import read_party, with_party_size
from builder.systems.harmony.load.rules import HarmonyRules
from builder.systems.harmony.load.settings import rules_from
from builder.systems.harmony.model.effects import HOLDS
from builder.systems.harmony.model.entries import Character, Class, Encounter, Power
from builder.systems.harmony.model.game import HARMONY, all_encounters, rules_of
from builder.systems.harmony.rules.flower import ROWS

_USES = re.compile(r"(?P<times>\w+)(?: times?)?(?: \w+ (?P<per>\w+))?")
_OPENING = ("encounters", "opening")


class HarmonyReader(SystemReader):
    name = HARMONY
    kinds = KINDS
    reserved_names: Mapping[str, str] = {"assists": "the abilities of Assist Pools"}
    errors = ERRORS
    warnings = WARNINGS

    def is_used_by(self, settings: Record) -> bool:
        """Say yes for every game. One with `rules: false` still has these kinds, such as items and characters."""
        return True

    def read_rules(
        self, settings: Record, kinds: Mapping[str, Kind], catalogue: Catalogue, report: Report
    ) -> HarmonyRules:
        has_encounters = kinds["encounters"].model is Encounter
        return HarmonyRules(rules_from(settings, catalogue, report, has_encounters=has_encounters))

    def resolve_rules(self, rules: Rules[Any], settings: Record, references: References) -> HarmonyRules:
        """Find the party that is named, and the Skill of the opening roll, which is Tactics unless one is stated."""
        assert isinstance(rules, HarmonyRules)
        for key, x_ref in (("facet", one_of("facets")), ("skill", "skills")):
            if settings.places.states(*_OPENING, key):
                settings.resolved_references.append(((*_OPENING, key), x_ref))
        if rules.opening_skill:
            skill = references.entry(rules.opening_skill, ["skills"], settings.places.span(*_OPENING, "skill"))
        else:
            found = references.names.find("Tactics", ["skills"])
            skill = found[0] if found else None
        rules = replace(rules, party=read_party(settings, references.report))
        return rules.with_opening_skill(skill.id if skill else None)

    def entry_data(self, data: dict[str, Any], kind: Kind, record: Record, references: References) -> dict[str, Any]:
        if kind.model is Character:
            return data | _hexes(kind, record, references)
        if issubclass(kind.model, Power):
            return _with_uses_read(with_effects_read(data, (), record, references))
        if kind.model is Encounter:
            return with_encounter_read(data, record, references)
        if kind.model is Class and "assist_pool" in data:
            abilities = [_assist_ability(one) for one in assist_abilities(data["assist_pool"], record, references)]
            return data | {"assist_pool": data["assist_pool"] | {"abilities": abilities}}
        return data

    def with_defaults(self, game: Game) -> Game:
        return with_party_size(game)

    def check(self, game: Game, report: Report) -> None:
        check_gains_stated(game, report)

    def lint(self, game: Game, report: Report) -> None:
        check_numbers(game, report)
        check_effects(game, report)
        check_never_given(game, report)

    def example_lines(self, game: Game) -> Mapping[str, list[str]]:
        rules = rules_of(game)
        facet = rules.facets.names[0] if rules.facets.names else "Daring"
        first_scenes = [f"  - {quoted(encounter.name)}" for encounter in all_encounters(game)[:1]]
        return {
            "goals": [f"  {quoted(goal)}: 4" for goal in rules.goals or ["Win"]],
            "actions": ["  - {name: Strike, cost: 2, damage: 2}"],
            "phases": ["  - {name: Cornered, after: 3, turns: 2}"],
            "scenes": ["  - {text: How it begins.}", *first_scenes],
            "effects": [f"  - {{extra_dice: 1, facet: {facet}}}"],
            "flower": [f"  - [{', '.join('.' * length)}]" for length in ROWS[rules.resonance.hexes]],
            "history": ["  - {arc: The First Story}"],
            "assist_pool": ["  name: The Outside Power"],
        }


def _hexes(kind: Kind, character: Record, references: References) -> dict[str, Any]:
    hexes: dict[str, Any] = {"flower": read_flower(character, references)}
    for holds in ("emotion", "affliction"):
        if not kind.declares(HOLDS[holds]):
            hexes[HOLDS[holds]] = read_list(holds, character, references)
    return hexes


def _with_uses_read(power: dict[str, Any]) -> dict[str, Any]:
    """Turn words such as "twice per arc" into a number and a period."""
    uses = _USES.fullmatch(str(power.get("uses", "")))
    if uses is None:
        return power
    times = {"once": 1, "twice": 2}.get(uses["times"]) or int(uses["times"])
    return power | {"uses": {"times": times, "per": uses["per"] or "encounter"}}


def _assist_ability(typed: dict[str, Any]) -> dict[str, Any]:
    cost = {"assist": typed["cost"], "action": typed.get("action", False)}
    return _with_uses_read(typed) | {"kind": "assists", "id": slug(typed["name"]), "cost": cost}
