"""How loading reads and checks a game's combat."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from builder.diagnostics import Report
from builder.load.entries.catalogue import Catalogue
from builder.load.entries.references import References
from builder.load.system_reader import FieldUse, SystemReader
from builder.model.game import Game
from builder.model.kinds import Kind
from builder.model.names import Names
from builder.model.rules import Rules
from builder.schema.record import Record
from builder.source.mend import quoted
from builder.source.nodes import Places
from builder.systems.combat.codes import ERRORS, WARNINGS
from builder.systems.combat.kinds import KINDS
from builder.systems.combat.lint.encounters import check_draft_foes, check_other_ratings
from builder.systems.combat.lint.fighters import check_fighters
from builder.systems.combat.lint.rules import check_rules
from builder.systems.combat.load.counts import with_count_fields
from builder.systems.combat.load.field_uses import field_uses, outline_of
from builder.systems.combat.load.fields import can_fight
from builder.systems.combat.load.fighters import bestiary_of
from builder.systems.combat.load.foes import read_foes
from builder.systems.combat.load.settings import GameCombat, settings_from
from builder.systems.combat.model.entries import FIGHTER, Encounter
from builder.systems.combat.model.game import COMBAT, rules_of

_STARTS_COMBAT = re.compile(rf"^{COMBAT} *:", re.IGNORECASE | re.MULTILINE)


class CombatReader(SystemReader):
    name = COMBAT
    kinds = KINDS
    errors = ERRORS
    warnings = WARNINGS

    def is_used_by(self, settings: Record) -> bool:
        """Say yes even if the settings cannot be read, so that encounters are not checked as another system's."""
        places = settings.places
        if () in places.faulty and not settings.data:
            return _STARTS_COMBAT.search(places.node(()).file.text) is not None
        return (COMBAT,) in places.keys

    def roles_of(self, kind: Kind, settings: Record) -> tuple[str, ...]:
        return (FIGHTER,) if can_fight(kind, settings.kept().get(COMBAT, {})) else ()

    def read_rules(
        self, settings: Record, kinds: Mapping[str, Kind], catalogue: Catalogue, report: Report
    ) -> GameCombat:
        return GameCombat(settings_from(settings, kinds, Names(catalogue.stubs.values()), report))

    def resolve_rules(self, rules: Rules[Any], settings: Record, references: References) -> GameCombat:
        party = tuple(settings.kept().get(COMBAT, {}).get("party", ()))
        return GameCombat(replace(rules.settings, party=party))

    def with_defaults(self, game: Game) -> Game:
        return with_count_fields(game)

    def entry_data(self, data: dict[str, Any], kind: Kind, record: Record, references: References) -> dict[str, Any]:
        if kind.model is Encounter:
            return data | {"foes": read_foes(data["foes"], record, references)}
        return data

    def check(self, game: Game, report: Report) -> None:
        if game.has_sound_rules:
            check_fighters(game, report)

    def field_uses(self, game: Game, settings: Places) -> Iterable[FieldUse]:
        return field_uses(game, settings)

    def outline(self, game: Game) -> object:
        return outline_of(game)

    def example_lines(self, game: Game) -> Mapping[str, list[str]]:
        foes = [entry.name for entry in bestiary_of(game)[:1]]
        party = [game.entries[address].name for address in rules_of(game).party if address in game.entries]
        return {
            "foes": [f"  {quoted(name)}: 2" for name in foes or ["…"]],
            "party": [f"  - {quoted(name)}" for name in party],
        }

    def lint(self, game: Game, report: Report) -> None:
        if game.has_sound_rules:
            check_rules(game, report)
        check_draft_foes(game, report)
        check_other_ratings(game, report)
