"""One sheet of an XLSX file, as rows of cells."""

import warnings
from collections.abc import Iterator
from datetime import date, time, timedelta
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.cell import coordinate_to_tuple

from builder.authoring.spreadsheets.formats.codes import UnknownFormat, shown_text
from builder.authoring.spreadsheets.formats.dates import shown_date
from builder.authoring.spreadsheets.formats.numbers import general, is_percent, shown_number
from builder.authoring.spreadsheets.marks import Run, marked_cell, run_of
from builder.authoring.spreadsheets.sheet import (
    MAX_COLUMNS,
    MAX_ROWS,
    Cell,
    Formatted,
    HeaderScore,
    Merge,
    Rows,
    Sheet,
    Unreadable,
    header_of,
    text_of,
)
from builder.diagnostics import Report, Span, WrongCall, listing
from builder.source.files import normalised

_MAX_UNPACKED = 60_000_000
_AS_TEXT = "format the column as text, and type the value again"
_NO_RESULT = Unreadable("holds a formula with no result", "open the workbook, mend or recalculate it, and save it")
_DATE = Unreadable(
    "was turned into a date",
    'format the column as text, and type the value ("1-3") again; if it is a date, choose a format such as yyyy-mm-dd',
)
# Excel picks these by itself when it takes "1-3" or "1/2/3" for a date, and shows them as each computer's region does.
_GUESSED_DATES = {BUILTIN_FORMATS[number] for number in (14, 16, 17, 22)}
# openpyxl's copy of the accounting format lacks its semicolons.
_CORRECTED = {BUILTIN_FORMATS[44]: '"$"#,##0.00;"$"(#,##0.00);"$"-'}


class _Layout(NamedTuple):
    """What openpyxl leaves out in read-only mode. Its other mode makes an object for each cell that a merge covers."""

    merges: list[Merge]
    hidden_rows: set[int]
    hidden_columns: set[int]
    rich_texts: dict[tuple[int, int], CellRichText]  # those that stand in their cells, and are not shared


def read_workbook(path: Path, name: str | None, score: HeaderScore, report: Report) -> Sheet | None:
    try:
        with ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED:
                report.error("too-large", Span(path.name), "this workbook unpacks to over 60 MB", "split it in two")
                return None
        with warnings.catch_warnings(action="ignore"):
            values = load_workbook(path, read_only=True, data_only=True, rich_text=True)
            formulas = load_workbook(path, read_only=True)
            sheets = {sheet.title: _sheet(sheet, formulas[sheet.title]) for sheet in values.worksheets}
            hidden = [sheet.title for sheet in values.worksheets if sheet.sheet_state != "visible"]
    except Exception:  # openpyxl raises whatever a damaged part leads to
        message = "this is not a workbook that can be read"
        report.error("bad-spreadsheet", Span(path.name), message, "save it again as XLSX")
        return None
    if name:
        return _only([title for title in sheets if title.casefold() == name.casefold()], sheets)
    with_entries = [title for title, sheet in sheets.items() if header_of(sheet.rows, score)[0]]
    for title in with_entries:
        if title in hidden:
            hint = f'to import it, add --sheet "{title}"'
            report.warn("left-out", Span(path.name), f'the sheet "{title}" is hidden, so it is left out', hint)
    shown = [title for title in sheets if title not in hidden]
    candidates = [title for title in shown if title in with_entries]
    return _only(candidates or shown[:1], sheets)


def _only(titles: list[str], sheets: dict[str, Sheet]) -> Sheet:
    if len(titles) != 1:
        raise WrongCall(f"say which sheet to import, with --sheet and one of {listing(sheets, 'or')}")
    return sheets[titles[0]]


def _sheet(values: Any, formulas: Any) -> Sheet:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs write wrong ones
    layout = _layout(values)
    rows = Rows()
    for saved, typed in islice(zip(values.iter_rows(), formulas.iter_rows(), strict=True), MAX_ROWS + 1):
        cells = enumerate(zip(saved[: MAX_COLUMNS + 1], typed, strict=False))
        rows.append([_marked(*both, rich=layout.rich_texts.get((len(rows), at))) for at, both in cells])
    return Sheet(
        rows,
        merges=tuple(layout.merges),
        hidden_rows=frozenset(layout.hidden_rows),
        hidden_columns=frozenset(layout.hidden_columns),
    )


def _layout(sheet: Any) -> _Layout:
    layout = _Layout(merges=[], hidden_rows=set(), hidden_columns=set(), rich_texts={})
    row = -1
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            tag = element.tag.rpartition("}")[2]
            stated = element.attrib
            is_hidden = stated.get("hidden") in ("1", "true") or _has_no_size(stated)
            if tag == "mergeCell":
                layout.merges.append(_merge_of(stated["ref"]))
            elif tag == "col" and is_hidden:
                layout.hidden_columns.update(range(int(stated["min"]) - 1, min(int(stated["max"]), MAX_COLUMNS)))
            elif tag == "row":
                row = int(stated["r"]) - 1 if "r" in stated else row + 1
                if is_hidden:
                    layout.hidden_rows.add(row)
                layout.rich_texts.update(((row, at), text) for at, text in _rich_texts(element))
                element.clear()
    return layout


def _merge_of(reference: str) -> Merge:
    """Read a range of cells, such as "A1:B3"."""
    corners = reference.replace("$", "").split(":")
    row, column = coordinate_to_tuple(corners[0])
    last_row, last_column = coordinate_to_tuple(corners[-1])
    return Merge(row=row - 1, column=column - 1, last_row=last_row - 1, last_column=last_column - 1)


def _has_no_size(attributes: dict[str, str]) -> bool:
    return float(attributes.get("ht") or attributes.get("width") or 1) == 0


def _rich_texts(row: Any) -> Iterator[tuple[int, CellRichText]]:
    column = -1
    for cell in row:
        column = coordinate_to_tuple(cell.attrib["r"])[1] - 1 if "r" in cell.attrib else column + 1
        if (text := cell.find("{*}is[{*}r]")) is not None:
            yield column, CellRichText.from_tree(text)


def _marked(cell: Any, typed: Any, rich: CellRichText | None) -> Cell:
    """Read a cell with its bold, italics and strikes. A run of text has a font of its own, or else its cell's."""
    rich = rich or cell.value
    if isinstance(rich, CellRichText) and any(isinstance(part, TextBlock) for part in rich):
        runs = (_run(_plain(str(part)), part.font if isinstance(part, TextBlock) else cell.font) for part in rich)
        return marked_cell(tuple(runs))
    found = _cell(cell, typed)
    if text_of(found) and (isinstance(found, str) or cell.font.strike):
        return marked_cell((_run(text_of(found), cell.font),))
    return found


def _run(text: str, font: Any) -> Run:
    return run_of(text, bold=font.b, italic=font.i, struck=font.strike, height=font.vertAlign)


def _cell(cell: Any, typed: Any) -> Cell:
    value = cell.value
    if cell.data_type == "e" or (value is None and typed.data_type == "f" and cell.data_type != "str"):
        return _NO_RESULT
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    code = _CORRECTED.get(cell.number_format, cell.number_format)
    try:
        if isinstance(value, date | time | timedelta):
            if code in _GUESSED_DATES:
                return _DATE._replace(date=shown_date(value, "yyyy-mm-dd"))
            return Formatted(_DATE, shown_date(value, code))
        if isinstance(value, int | float):
            return _number(value, code)
        return shown_text(_plain(str(value)), code)
    except UnknownFormat:
        unknown = Unreadable(f"has a format that Hexwright cannot follow: {code}", _AS_TEXT)
        return Formatted(general(value), unknown) if isinstance(value, int | float) else unknown


def _number(value: float, code: str) -> Cell:
    shown = shown_number(value, code)
    # A cell typed as 50% holds 0.5, which is not the number that its author sees.
    number = f"{general(value * 100)}%" if is_percent(value, code) else general(value)
    return Formatted(number, shown)


@lru_cache(maxsize=64)  # thousands of cells may share one long text
def _plain(text: str) -> str:
    return normalised(text.replace("_x000D_", "\r").replace("_x000B_", "\n"))
