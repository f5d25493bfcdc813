"""Reads playtests.yaml and the files in playtests/.

Nothing that is built depends on a record, so a mistake in one is only a warning to every command but those that use
records.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from builder.diagnostics import Report, Span
from builder.load.entries.catalogue import entries_in
from builder.load.entries.references import References
from builder.load.folder import is_a_playtest_file, list_files
from builder.model.game import Game
from builder.model.kinds import Kind
from builder.model.names import fold
from builder.model.playtests import PLAYTESTS, Playtest
from builder.model.rules import Rules
from builder.schema.record import Record
from builder.schema.schemas import Schema, schema_for
from builder.schema.typed import read_record
from builder.source.files import read_text
from builder.source.nodes import Node
from builder.source.yaml_file import read_yaml

MAX_PLAYTESTS = 5000


def playtest_schema(rules: Mapping[str, Rules[Any]], kinds: Mapping[str, Kind]) -> Schema | None:
    """Give the schema of a record, unless the game has no fights, or has a kind of its own called playtests."""
    names = [one.playtest_schema for one in rules.values() if one.playtest_schema]
    if not names or PLAYTESTS in kinds:
        return None
    return schema_for(names[-1])


def read_playtests(game: Game, report: Report) -> list[Playtest]:
    """Read a game's records in order to use them. Their mistakes are errors."""
    records = read_playtest_files(game.folder, playtest_files(game), playtest_schema(game.rules, game.kinds), report)
    return [Playtest(record.kept(), record.places) for record in records]


def playtest_files(game: Game) -> list[str]:
    return [name for name in list_files(game.folder, Report()) if is_a_playtest_file(name, game.kinds)]


def read_playtest_files(folder: Path, names: Iterable[str], schema: Schema | None, report: Report) -> list[Record]:
    records: list[Record] = []
    for name in names:
        if schema is None:
            hint = "this game has no rules for fights, so it has no use for records of them; move the file elsewhere"
            report.warn("unread-file", Span(name), "nothing reads this file", hint)
        else:
            records += _read_file(folder, name, schema, len(records), report)
    return records


def _read_file(folder: Path, name: str, schema: Schema, so_far: int, report: Report) -> list[Record]:
    def records_in(documents: list[Node], found: Report) -> list[Record]:
        nodes = [node for document in documents for node in entries_in(document, PLAYTESTS)]
        return read_playtest_nodes(nodes, schema, so_far, found)

    file = read_text(folder, name, report)
    if file is None:
        return []
    if _is_something_else(file.text, schema):
        hint = f"a record of a fight has the keys {', '.join(schema['required'])}; move other notes elsewhere"
        report.warn("unread-file", Span(name), "nothing reads this file, as it has no record of a fight", hint)
        return []
    return read_yaml(file, report, records_in) or []


def _is_something_else(text: str, schema: Schema) -> bool:
    """Tell whether a file has words and none of a record's keys, as an author's own notes of this name would."""
    has_words = re.search(r"^[^#\w\n]*\w", text, re.MULTILINE)
    has_keys = re.search(rf"\b(?:{'|'.join(schema['required'])})[\"']? *:", text, re.IGNORECASE)
    return bool(has_words) and not has_keys


def read_playtest_nodes(nodes: list[Node], schema: Schema, so_far: int, report: Report) -> list[Record]:
    """Read some more records, when `so_far` have been read."""
    room = MAX_PLAYTESTS - so_far
    if room < len(nodes):
        message = f"a game may have {MAX_PLAYTESTS:,} playtests at most"
        report.error("too-large", nodes[room].span, message, "move the oldest out of the game's folder")
        return []
    records = [read_record(node, schema, "playtest", report) for node in nodes]
    for record in records:
        _check_toll(record, report)
    return records


def _check_toll(record: Record, report: Report) -> None:
    """Refuse a toll such as 0.35, which is far likelier to mean 35% than a third of 1%."""
    toll = record.kept().get("toll", 0)
    typed = record.places.node(("toll",)).text or ""
    if 0 < toll < 1 and "%" not in typed:
        message = f'"toll" is a percentage, and {typed} could mean {toll * 100:g}% or {toll:g}%'
        report.error("wrong-form", record.places.span("toll"), message, f"type {toll * 100:g}%")
        record.drop(("toll",))


def check_playtests(names: list[str], game: Game, references: References) -> list[Record]:
    """Read the records of a game that is being loaded, and warn of their mistakes."""
    found = Report()
    records = read_playtest_files(game.folder, names, playtest_schema(game.rules, game.kinds), found)
    for one in found.diagnostics:
        warning = replace(one, severity="warning", code="bad-playtest") if one.severity == "error" else one
        references.report.add(warning)
    _check_names(records, game, references)
    return records


def _check_names(records: list[Record], game: Game, references: References) -> None:
    """Warn of the names that the game lacks. A record of another version may well have some."""
    found = Report()
    finder = replace(references, report=found, used=[])
    for record in records:
        if fold(record.kept().get("version", "")) not in ("", fold(game.settings.version)):
            continue
        for path, x_ref in record.references:
            if isinstance(typed := record.get(path), str):
                finder.target(typed, x_ref, record.places.span(*path))
    hint = 'if an earlier version of the game had it, give this record that "version"'
    for one in found.diagnostics:
        references.report.warn("unknown-in-playtest", one.span, one.message, *one.hints, hint)
