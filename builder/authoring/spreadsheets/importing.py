"""`import`: check the rows as part of the game, and only then write them as YAML."""

from collections import defaultdict
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from builder.authoring.spreadsheets.columns import sheet_schema
from builder.authoring.spreadsheets.exporting import typed_records
from builder.authoring.spreadsheets.files import read_sheet
from builder.authoring.spreadsheets.prose import as_cell, from_cell
from builder.authoring.spreadsheets.table import Table
from builder.authoring.writing import write_whole
from builder.diagnostics import Outcome, Report, WrongCall
from builder.load.game import Incoming
from builder.load.kinds import schema_of
from builder.load.schema.record import Record
from builder.load.schema.schemas import Schema
from builder.load.schema.typed import read_record
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.names import portable, slug
from builder.pipeline.checking import check, passes, read_and_lint
from builder.pipeline.choosing import choose_kind
from builder.source.files import MAX_BYTES, inside

REPLACED = ".replaced"


class Imported(NamedTuple):
    """`dropped` were in the file that was replaced, and are not in the spreadsheet."""

    outcome: Outcome
    entries: int = 0
    dropped: tuple[Entry, ...] = ()


def import_sheet(path: Path, kind_name: str, folder: Path, sheet: str | None, replace: bool) -> Imported:
    if not path.is_file():
        raise WrongCall(f'there is no file "{path}"')
    before = check(folder)
    if (game := before.read) is None:
        return Imported(Outcome(False, before.diagnostics))
    kind, report = choose_kind(game, kind_name), Report()
    schema = schema_of(kind)
    table = Table(path.name, sheet_schema(kind), game)
    cells = read_sheet(path, sheet, table.score, report)
    nodes = table.nodes(cells, report) if cells else []
    if not nodes and not report.has_errors:
        raise WrongCall(f'"{path.name}" has no entries below its headings')
    records = [read_record(node, schema, kind.one, Report()) for node in nodes]
    if replace:
        _keep_wrapping(records, typed_records(game, kind), kind.id)
    entries = [record.kept() for record in records]
    superseded = _superseded(game, kind.id, entries) if replace else []
    target = superseded[0] if len(superseded) == 1 else f"{kind.id}/{portable(slug(path.stem)) or 'imported'}.yaml"
    if (game.folder / target).exists() and not replace:
        raise WrongCall(f"{target} is there already; add --replace to replace it, or rename the spreadsheet")
    if not inside(game.folder, game.folder / target):
        raise WrongCall(f"{target} would be outside the game")
    read_and_lint(game.folder, report, incoming=Incoming(kind.id, nodes, {*superseded, target}))
    found = tuple(table.placed(one) for one in report.diagnostics if one not in before.diagnostics)
    if not passes(found, strict=False):
        return Imported(Outcome(False, found))
    content = as_yaml([_short(entry, schema) for entry in entries]).encode()
    if len(content) > MAX_BYTES:
        return Imported(Outcome(False, (*found, table.too_large())))
    _keep_copies(game.folder, {*superseded, target})
    write_whole(game.folder / target, content)
    for name in set(superseded) - {target}:
        (game.folder / name).unlink()
    return Imported(Outcome(True, found, (target,)), len(entries), _dropped(game, kind.id, entries, target))


def _id_of(entry: dict[str, Any]) -> str:
    return slug(entry.get("id") or entry.get("name", ""))


def _keep_wrapping(records: list[Record], old: dict[str, Record], kind: str) -> None:
    """A text that has not been edited since its export keeps the lines in which it was typed."""
    for record in records:
        if before := old.get(f"{kind}/{_id_of(record.kept())}"):
            typed = {from_cell(as_cell(text).strip()): text for _, text in before.prose}
            for path, text in record.prose:
                if text in typed and record.get(path) == text:
                    record.put(path, typed[text])


def _superseded(game: Game, kind: str, entries: list[dict[str, Any]]) -> list[str]:
    """The files of which the spreadsheet has every entry."""
    ids, by_file = set(map(_id_of, entries)), defaultdict(set)
    for entry in game.of(kind) if kind not in game.unread else ():
        by_file[game.origin(entry).span().file].add(entry.id)
    return [name for name, held in by_file.items() if held <= ids]


def _dropped(game: Game, kind: str, entries: list[dict[str, Any]], target: str) -> tuple[Entry, ...]:
    """Entries with mistakes in them count too."""
    ids = set(map(_id_of, entries))
    old = (entry for entry in (*game.entries.values(), *game.hidden.values()) if entry.kind == kind)
    return tuple(entry for entry in old if entry.id not in ids and game.origin(entry).span().file == target)


def _keep_copies(folder: Path, names: set[str]) -> None:
    home = next(path for number in count(1) if not (path := folder / REPLACED / str(number)).exists())
    for name in names:
        if (folder / name).exists():
            write_whole(home / name, (folder / name).read_bytes())


def _short(value: Any, schema: Schema) -> Any:
    """In the short forms that an author would type."""
    if isinstance(value, list):
        return [_short(inner, schema["items"]) for inner in value]
    if not isinstance(value, dict):
        return value
    if list(value) == [schema.get("x-short")]:
        return value[schema["x-short"]]
    order = sorted(value, key=lambda key: key != "name")
    return {
        key: _short(value[key], schema.get("properties", {}).get(key) or schema["additionalProperties"])
        for key in order
    }


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, style="|" if "\n" in data else None)

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


_Dumper.add_representer(str, _Dumper.represent_str)


def as_yaml(entries: list[dict[str, Any]]) -> str:
    return "\n".join(
        yaml.dump([entry], Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=10**6) for entry in entries
    )
