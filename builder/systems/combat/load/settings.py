"""Reads combat's keys of game.yaml, and shows them to the core."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

import msgspec

from builder.diagnostics import Report
from builder.model.kinds import Kind
from builder.model.names import Names
from builder.model.rules import Rules
from builder.schema.record import Record
from builder.systems.combat.load.rules import RulesReader
from builder.systems.combat.model.game import COMBAT
from builder.systems.combat.model.settings import BalanceSettings, CombatSettings


class GameCombat(Rules[CombatSettings]):
    @property
    def keys(self) -> tuple[str, ...]:
        return (COMBAT,)

    def exported(self, for_players: bool) -> dict[str, Any]:
        """Give players neither the rules nor the party, which may name the GM's fields, moves and entries."""
        if for_players:
            return {"balance": self.settings.balance}
        return {**self.settings.typed, "party": self.settings.party, "balance": self.settings.balance}

    @property
    def references(self) -> tuple[str, ...]:
        return self.settings.party

    @property
    def playtest_schema(self) -> str:
        return "combat-playtests"

    def naming(self, names: Mapping[str, str]) -> Self:
        renamed = {address: f"{address.partition('/')[0]}/{name}" for address, name in names.items()}
        party = tuple(renamed.get(address, address) for address in self.settings.party)
        return type(self)(replace(self.settings, party=party))


def settings_from(record: Record, kinds: Mapping[str, Kind], entries: Names, report: Report) -> CombatSettings:
    """Read the settings. The party is left empty, until its names have been resolved."""
    reader = RulesReader(record, kinds, entries, report)
    return CombatSettings(
        fighting=reader.rules(),
        party=(),
        balance=_balance(record, report),
        actions=reader.actions,
        fits=reader.fits(),
        typed=dict(record.kept().get(COMBAT, {})),
    )


def _balance(record: Record, report: Report) -> BalanceSettings:
    stated = dict(record.kept().get("balance", {}))
    for key in stated.keys() - set(BalanceSettings.__struct_fields__):
        message = f'"{key}" is for Hexwright\'s own encounter rules, and this game has "combat"'
        hint = 'name the party under "combat"' if key == "party" else "remove it"
        report.error("conflicting-settings", record.places.key_span("balance", key), message, hint)
        record.drop(("balance", key))
    if stated.get("table") == "skilled":
        message = 'there are no skilled tactics in a game with "combat"'
        span = record.places.span("balance", "table")
        report.error("conflicting-settings", span, message, "choose plain or practised")
        del stated["table"]
    return msgspec.convert(stated, BalanceSettings)
