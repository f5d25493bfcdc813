"""CSV, TSV and XLSX files, as rows of cells."""

import csv
import io
import warnings
from collections.abc import Callable
from datetime import date, time, timedelta
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from builder.diagnostics import Report, Span, WrongCall, listing
from builder.source.cells import as_text_cell, from_text_cell
from builder.source.files import MAX_BYTES, decode

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
MAX_ROWS, MAX_COLUMNS = 50_000, 4000
_MAX_UNPACKED = 60_000_000
_XLSX_CELL = 32_767
_FIRST_ROWS = 50


class Unreadable(NamedTuple):
    """A cell whose text the spreadsheet has not kept."""

    why: str
    hint: str


Rows = list[list[str | Unreadable]]
# How well a row would serve as the header; 0 if it cannot.
HeaderScore = Callable[[list[Any]], int]


def header_of(rows: Rows, score: HeaderScore) -> tuple[int, int]:
    """The best score among the first rows, and that row."""
    return max(
        ((score(row), at) for at, row in enumerate(rows[:_FIRST_ROWS])), key=lambda found: found[0], default=(0, 0)
    )


def read_rows(path: Path, sheet: str | None, score: HeaderScore, report: Report) -> Rows | None:
    if path.suffix.lower() not in SUFFIXES:
        raise WrongCall(f'"{path.name}" is not a CSV, TSV or XLSX file; save it as one of those')
    if path.stat().st_size > MAX_BYTES:
        report.error("too-large", Span(path.name), "a spreadsheet may have 5 MB at most", "split it in two")
        return None
    rows = _xlsx_rows(path, sheet, score, report) if path.suffix.lower() == ".xlsx" else _csv_rows(path, score, report)
    if rows and (len(rows) > MAX_ROWS or max(map(len, rows)) > MAX_COLUMNS):
        message = f"a spreadsheet may have {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns at most"
        report.error("too-large", Span(path.name), message, "split it in two")
        return None
    return rows


def _csv_rows(path: Path, score: HeaderScore, report: Report) -> Rows | None:
    file = decode(path.name, path.read_bytes(), report)
    if file is None:
        return None
    csv.field_size_limit(MAX_BYTES)

    def reader(separator: str, strict: bool = False) -> Any:
        return csv.reader(io.StringIO(file.text), delimiter=separator, skipinitialspace=True, strict=strict)

    # The separator is the one under which the header names the most of our keys.
    separators = "\t,;|" if path.suffix.lower() == ".tsv" else ",;\t|"
    separator = max(separators, key=lambda sign: header_of(list(islice(reader(sign), _FIRST_ROWS)), score)[0])
    rows: Rows = []
    try:
        for row in islice(reader(separator, strict=True), MAX_ROWS + 1):
            rows.append([from_text_cell(cell) for cell in row])
    except csv.Error:
        hint = 'close the quotation mark; inside a quoted cell, a quotation mark is typed twice ("")'
        report.error(
            "bad-spreadsheet",
            Span(path.name, len(rows) + 1, 1, 1),
            f"row {len(rows) + 1} has a stray quotation mark",
            hint,
        )
        return None
    return rows


def _xlsx_rows(path: Path, sheet: str | None, score: HeaderScore, report: Report) -> Rows | None:
    from openpyxl import load_workbook

    try:
        with ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED:
                report.error("too-large", Span(path.name), "this workbook unpacks to over 60 MB", "split it in two")
                return None
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (load_workbook(path, read_only=True, data_only=saved) for saved in (True, False))
            sheets = {name: _sheet_rows(values[name], formulas[name]) for name in values.sheetnames}
    except Exception:  # openpyxl raises whatever a damaged part leads to
        report.error(
            "bad-spreadsheet", Span(path.name), "this is not a workbook that can be read", "save it again as XLSX"
        )
        return None
    if sheet:
        chosen = [name for name in sheets if name.casefold() == sheet.casefold()]
    else:
        chosen = [name for name, rows in sheets.items() if header_of(rows, score)[0]] or list(sheets)[:1]
    if len(chosen) != 1:
        raise WrongCall(f"say which sheet to import, with --sheet and one of {listing(sheets, 'or')}")
    return sheets[chosen[0]]


def _sheet_rows(values: Any, formulas: Any) -> Rows:
    if not hasattr(values, "iter_rows"):  # a chart
        return []
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs write wrong ones
    rows = islice(zip(values.iter_rows(), formulas.iter_rows(), strict=True), MAX_ROWS + 1)
    return [list(map(_cell_text, saved[: MAX_COLUMNS + 1], typed)) for saved, typed in rows]


def _cell_text(cell: Any, typed: Any) -> str | Unreadable:
    value = cell.value
    if cell.data_type == "e" or (value is None and typed.data_type == "f" and cell.data_type != "str"):
        return Unreadable("holds a formula with no result", "open the workbook, mend or recalculate it, and save it")
    if isinstance(value, date | time | timedelta):
        return Unreadable("was turned into a date", 'format the column as text, and type the value ("1-3") again')
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        percent = "%" in cell.number_format
        return f"{value * (100 if percent else 1):.15g}{'%' * percent}"
    return "" if value is None else str(value).replace("_x000D_", "").replace("\r", "")


def as_file(rows: list[list[Any]], suffix: str, title: str) -> bytes:
    if suffix not in SUFFIXES:
        raise WrongCall("name a file that ends in .csv, .tsv or .xlsx")
    if suffix != ".xlsx":
        text = io.StringIO()
        csv.writer(text, delimiter="," if suffix == ".csv" else "\t").writerows(map(as_text_cell, row) for row in rows)
        return text.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses another encoding
    from openpyxl import Workbook

    if any(len(str(cell)) > _XLSX_CELL for row in rows for cell in row):
        raise WrongCall(f"a cell of an XLSX file holds {_XLSX_CELL:,} characters at most; export to CSV")
    book, out = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title[:31], "B2"
    for row in rows:
        sheet.append([None if cell == "" else cell for cell in row])
    for cell in (cell for cells in sheet.iter_rows() for cell in cells if isinstance(cell.value, str)):
        cell.data_type, cell.number_format = "s", "@"
    book.save(out)
    return out.getvalue()
