"""`import` and `export` for playtests. A record has no name, so only what it says can tell that it is there twice."""

import json
from collections import Counter, defaultdict
from pathlib import Path

from builder.authoring.spreadsheets.files import read_sheet
from builder.authoring.spreadsheets.table import Table
from builder.authoring.spreadsheets.trees import as_node
from builder.authoring.spreadsheets.yaml_files import as_yaml, replace_files
from builder.diagnostics import Outcome, Report, Span, WrongCall, closest, listing
from builder.load.playtests import playtest_files, playtest_schema, read_playtest_files, read_playtest_nodes
from builder.model.game import Game
from builder.model.names import portable, slug
from builder.model.playtests import PLAYTESTS
from builder.pipeline.checking import check
from builder.schema.record import Record
from builder.schema.schemas import Schema
from builder.source.files import MAX_BYTES, inside


class _PlaytestTable(Table):
    main_key = "rounds"  # which every system's records have

    def report_unknown_heading(self, heading: str, span: Span, report: Report) -> None:
        """Report a column that matches no key. No record is printed, so it cannot give a secret away."""
        if closest(heading, self.schema["properties"], cutoff=0.8):
            super().report_unknown_heading(heading, span, report)
            return
        message = f'no key is called "{heading}", so it is kept under "fields"'
        report.warn("extra-column", span, message, f"calibrate reads only {listing(self.schema['properties'])}")


def schema_for_sheet(game: Game) -> Schema:
    schema = playtest_schema(game.rules, game.kinds)
    if schema is None:
        raise WrongCall("this game has no rules for fights, so it has no playtests")
    return schema


def every_playtest(game: Game) -> list[Record]:
    """Read the game's records, and refuse if a mistake would lose a part of one."""
    report = Report()
    records = read_playtest_files(game.folder, playtest_files(game), schema_for_sheet(game), report)
    for found in report.diagnostics:
        if found.severity == "error":
            raise WrongCall(f"first mend the playtest at {found.span.file}:{found.span.line}: {found.message}")
    return records


def import_playtests(path: Path, game: Game, sheet: str | None, replace: bool) -> tuple[Outcome, int]:
    """Write a spreadsheet's rows to a file in playtests/, and count them."""
    schema = schema_for_sheet(game)
    report = Report()
    table = _PlaytestTable(path.name, schema, game)
    cells = read_sheet(path, sheet, table.score, report)
    rows = [row for row in table.read(cells, report) if not row.is_left_out] if cells else []
    if not rows and not report.has_errors:
        raise WrongCall(f'"{path.name}" shows no playtests below its headings')
    target = f"{PLAYTESTS}/{portable(slug(path.stem)) or 'imported'}.yaml"
    if not inside(game.folder, game.folder / target):
        raise WrongCall(f"{target} would be outside the game")
    if (game.folder / target).exists() and not replace:
        raise WrongCall(f"{target} is there already; add --replace to replace it, or rename the spreadsheet")
    others = [record for record in every_playtest(game) if _file_of(record) != target]
    records = read_playtest_nodes([as_node(row.tree) for row in rows], schema, 0, report)
    superseded = _files_within(records, others)
    if superseded and not replace:
        raise WrongCall(
            f"this spreadsheet has every playtest of {listing(superseded)}, and each would then count twice; "
            "add --replace to replace those with the spreadsheet's"
        )
    _warn_of_repeats(records, [record for record in others if _file_of(record) not in superseded], report)
    content = as_yaml([record.kept() for record in records]).encode()
    if len(content) > MAX_BYTES:
        report.add(table.too_large())
    found = tuple(map(table.placed, report.diagnostics))
    if report.has_errors:
        return Outcome(ok=False, diagnostics=found), 0
    replace_files(game.folder, {target, *superseded}, {target: content})
    # A name that the game lacks stops nothing, so it is told where it can now be mended.
    about_names = [one for one in check(game.folder).diagnostics if one.span.file == target]
    return Outcome(ok=True, diagnostics=(*found, *about_names), files=(target,)), len(records)


def _file_of(record: Record) -> str:
    return record.places.span().file


def _content_of(record: Record) -> str:
    """Give what a record says, but for its notes, whose lines a spreadsheet may join."""
    values = {key: value for key, value in record.kept().items() if key not in ("text", "fields")}
    return json.dumps(values, sort_keys=True).casefold()


def _files_within(new: list[Record], old: list[Record]) -> list[str]:
    """List the files whose every record is among the new ones."""
    by_file = defaultdict[str, Counter[str]](Counter)
    for record in old:
        by_file[_file_of(record)][_content_of(record)] += 1
    incoming = Counter(map(_content_of, new))
    return [name for name, contents in by_file.items() if contents <= incoming]


def _warn_of_repeats(new: list[Record], old: list[Record], report: Report) -> None:
    places = {_content_of(record): record.places.span() for record in old}
    for record in new:
        if earlier := places.get(_content_of(record)):
            message = "the game has a playtest just like this row"
            hint = "if the two are one fight, delete one of them, or it will count twice"
            report.warn("repeated-playtest", record.places.span(), message, hint, also=earlier)
