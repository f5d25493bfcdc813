"""One sheet of an XLSX file, as rows of cells."""

import warnings
from datetime import date, time, timedelta
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.cell import coordinate_to_tuple

from builder.authoring.spreadsheets.formats.codes import UnknownFormat, shown_text
from builder.authoring.spreadsheets.formats.dates import shown_date
from builder.authoring.spreadsheets.formats.numbers import general, is_percent, shown_number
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


def read_workbook(path: Path, name: str | None, score: HeaderScore, report: Report) -> Sheet | None:
    try:
        with ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED:
                report.error("too-large", Span(path.name), "this workbook unpacks to over 60 MB", "split it in two")
                return None
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (load_workbook(path, read_only=True, data_only=saved) for saved in (True, False))
            sheets = {title: _rows(values[title], formulas[title]) for title in values.sheetnames}
            chosen = _choose(sheets, name, score)
            return Sheet(sheets[chosen], _merges(values[chosen]) if sheets[chosen] else ())
    except WrongCall:
        raise
    except Exception:  # openpyxl raises whatever a damaged part leads to
        message = "this is not a workbook that can be read"
        report.error("bad-spreadsheet", Span(path.name), message, "save it again as XLSX")
        return None


def _choose(sheets: dict[str, Rows], name: str | None, score: HeaderScore) -> str:
    if name:
        chosen = [title for title in sheets if title.casefold() == name.casefold()]
    else:
        chosen = [title for title, rows in sheets.items() if header_of(rows, score)[0]] or list(sheets)[:1]
    if len(chosen) != 1:
        raise WrongCall(f"say which sheet to import, with --sheet and one of {listing(sheets, 'or')}")
    return chosen[0]


def _rows(values: Any, formulas: Any) -> Rows:
    if not hasattr(values, "iter_rows"):  # a chart
        return []
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs write wrong ones
    rows = islice(zip(values.iter_rows(), formulas.iter_rows(), strict=True), MAX_ROWS + 1)
    return [list(map(_cell, saved[: MAX_COLUMNS + 1], typed)) for saved, typed in rows]


def _merges(sheet: Any) -> tuple[Merge, ...]:
    """openpyxl gives these only outside read-only mode, where it makes an object for every cell that they cover."""
    merges = []
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            if element.tag.endswith("}mergeCell"):
                corners = element.attrib["ref"].replace("$", "").split(":")
                merges.append(Merge(*(at - 1 for end in (0, -1) for at in coordinate_to_tuple(corners[end]))))
            element.clear()
    return tuple(merges)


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
            return _DATE if code in _GUESSED_DATES else Formatted(_DATE, shown_date(value, code))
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
    return shown if shown == number else Formatted(number, shown)


@lru_cache(maxsize=64)  # thousands of cells may share one long text
def _plain(text: str) -> str:
    return normalised(text.replace("_x000D_", "\r").replace("_x000B_", "\n"))
