"""Sets a book's long, narrow tables in columns, as a d100 table of names is. Each stays one table, in its order."""

import re
from collections.abc import Callable
from copy import deepcopy
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from builder.outputs.pdf.layout.tables import Measured, Parents, is_joined, letters_wide, measure_samples, span_page

_FEWEST_ROWS = 5  # in each column
_MOST_COLUMNS = 5
# On a page that has columns, a table of so many rows spans them, if it can have so many columns of its own there.
_ROWS_TO_SPAN, _FEWEST_TO_SPAN = 30, 3
_MOST_LETTERS = 45  # in a row; a longer one is not worth measuring
_MANY_ROWS = 40  # so many are set closer
_UNBROKEN = 0.92  # the share of a column's cells that must each fit one line
_NUMBER = re.compile(r"[0-9]{1,6}")
_GAP = 1.1  # in em of the table's type


def set_tables_in_columns(root: Element, lay_out: Callable[[Element], Any]) -> None:
    """Give columns to each table that has room for them. `lay_out` sets a trial document, to measure them in."""
    if root.find("body/section[@data-part]") is None:
        return
    parents = {child: parent for parent in root.iter() for child in parent}
    tables = [table for table in root.iter("table") if _is_long_and_narrow(table, parents[table])]
    if not tables:
        return
    # Each is measured in the frame that it would have, since that changes its styles.
    frames = {table: _frame_for(table) for table in tables}
    trial_parents: Parents = parents | frames | {frame: parents[table] for table, frame in frames.items()}
    samples = {table: _sample(table) for table in tables}
    for table, measured in measure_samples(root, samples, trial_parents, lay_out).items():
        rows = len(_rows(table))
        count = _column_count(rows, measured, measured.room)
        across_the_page = _column_count(rows, measured, measured.page)
        if rows >= _ROWS_TO_SPAN and across_the_page >= _FEWEST_TO_SPAN:
            count = across_the_page
            span_page(parents[table], parents[parents[table]])
        if count > 1:
            style = f"columns:{count};column-gap:{_GAP * measured.type_size:.2f}px"
            _put_in_frame(table, parents[table], frames[table], style)


def _column_count(rows: int, measured: Measured, room: float) -> int:
    """Count the columns that fit, or a few less if all are then equally long, as three are for 36 rows.

    An even number of rows in each is best, as a theme's stripes then run straight across.
    """
    gap = _GAP * measured.type_size
    fitting = int((room + gap) // (sum(measured.least) + gap))
    count = min(fitting, rows // _FEWEST_ROWS, _MOST_COLUMNS)
    equal = [fewer for fewer in range(count, _FEWEST_TO_SPAN - 1, -1) if rows % fewer == 0]
    return min(equal, key=lambda fewer: rows // fewer % 2, default=count)


def _rows(table: Element) -> list[Element]:
    return table.findall("tbody/tr")


def _is_long_and_narrow(table: Element, parent: Element) -> bool:
    is_an_authors = "table" in parent.get("class", "").split() or table.get("class") == "rolls"
    was_made_to_fit = "style" in table.attrib
    if not is_an_authors or was_made_to_fit or parent.get("data-place") == "narrow":
        return False
    rows = _rows(table)
    if len(rows) < 2 * _FEWEST_ROWS or len({len(row) for row in rows}) > 1 or _has_columns_already(rows):
        return False
    if any(inner.tag in ("img", "tfoot", "ul", "ol", "div") or is_joined(inner) for inner in table.iter()):
        return False
    return sum(len(_text(cell)) for cell in _usual_cells(rows)) <= _MOST_LETTERS


def _has_columns_already(rows: list[Element]) -> bool:
    """Tell whether the first column's numbers go on in another, as where 1 to 10 stand beside 11 to 20."""
    last_numbers = [number for cell in rows[-1][:1] for number in _NUMBER.findall(_text(cell))]
    first_numbers = [int(found[0]) for cell in rows[0][2:] if (found := _NUMBER.match(_text(cell)))]
    return bool(last_numbers) and int(last_numbers[-1]) + 1 in first_numbers


def _text(cell: Element) -> str:
    return " ".join("".join(cell.itertext()).split())


def _usual_cells(rows: list[Element]) -> list[Element]:
    """Pick each column's widest cell, but for the few that may take two lines."""
    ranked = (sorted(cells, key=lambda cell: letters_wide(_text(cell))) for cells in zip(*rows, strict=True))
    return [cells[int(len(cells) * _UNBROKEN)] for cells in ranked]


def _widest_word(cell: Element) -> float:
    return max(map(letters_wide, _text(cell).split()), default=0)


def _sample(table: Element) -> Element:
    """Copy a table's heading, with one row of the cells that must fit a line, and one of the longest words."""
    rows = _rows(table)
    sample = Element(table.tag, table.attrib)
    sample.extend(map(deepcopy, table.findall("thead")))
    body = SubElement(sample, "tbody")
    SubElement(body, "tr", style="white-space:nowrap").extend(map(deepcopy, _usual_cells(rows)))
    SubElement(body, "tr").extend(deepcopy(max(cells, key=_widest_word)) for cells in zip(*rows, strict=True))
    return sample


def _frame_for(table: Element) -> Element:
    is_long = len(_rows(table)) >= _MANY_ROWS
    return Element("div", {"class": "in-columns close" if is_long else "in-columns"})


def _put_in_frame(table: Element, parent: Element, frame: Element, style: str) -> None:
    parent[list(parent).index(table)] = frame
    frame.tail, table.tail = table.tail, None
    for caption in table.findall("caption"):
        table.remove(caption)
        caption.tag = "p"
        caption.set("class", "caption")
        frame.append(caption)
    SubElement(frame, "div", style=style).append(table)
