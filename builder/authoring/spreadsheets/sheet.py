"""What is read from a spreadsheet file, before any column has a meaning."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

MAX_ROWS, MAX_COLUMNS = 50_000, 4000
FIRST_ROWS = 50


class Unreadable(NamedTuple):
    """A cell whose text the spreadsheet has not kept. `date` is the date that it has become, if it has."""

    why: str
    hint: str
    date: str = ""


class Formatted(NamedTuple):
    """A workbook's number or date, with what its cell shows, such as "$1.50" for 1.5."""

    value: str | Unreadable
    shown: str | Unreadable


class Marked(NamedTuple):
    """A workbook's cell with bold, italic or struck-out text. `unstruck` is its plain text without the last."""

    plain: str
    markdown: str
    unstruck: str


Cell = str | Formatted | Marked | Unreadable
Rows = list[list[Cell]]
# The filled cells of one entry: by column, the row that holds the cell, which is further up for a merged one.
Sources = dict[int, int]
# How well a row would serve as the header; 0 if it cannot.
HeaderScore = Callable[[list[str]], int]


class Merge(NamedTuple):
    """Cells that show as one. Rows and columns count from 0."""

    row: int
    column: int
    last_row: int
    last_column: int


class Sheet(NamedTuple):
    """`separator` is what parts the cells of a CSV or TSV file."""

    rows: Rows
    merges: tuple[Merge, ...] = ()
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    separator: str = ""


def text_of(cell: Cell) -> str:
    """Give what the cell shows, as far as that is known."""
    if isinstance(cell, Marked):
        return cell.plain
    shown = cell.shown if isinstance(cell, Formatted) else cell
    return shown if isinstance(shown, str) else ""


def is_struck_out(cell: Cell) -> bool:
    return isinstance(cell, Marked) and not cell.unstruck.strip()


def header_of(rows: Rows, score: HeaderScore) -> tuple[int, int]:
    """Give the best score among the first rows, and the row that has it."""
    scores = [score(list(map(text_of, row))) for row in rows[:FIRST_ROWS]] or [0]
    return max(scores), scores.index(max(scores))


def entry_cells(sheet: Sheet, top: int) -> Iterator[Sources]:
    """Yield the filled cells of each row below the header.

    A cell that is merged down belongs to every row that it covers.
    """
    starting = defaultdict(list)
    for merge in sheet.merges:
        starting[merge.row].append(merge)
    above: dict[int, Merge] = {}
    for row in range(top + 1, len(sheet.rows)):
        above = {at: merge for at, merge in above.items() if merge.last_row >= row}
        own = {at: row for at, cell in enumerate(sheet.rows[row]) if _is_filled(cell) and at not in above}
        # A row with nothing of its own is only the lower half of a tall one.
        if own and sheet.rows[row] != sheet.rows[top]:
            yield own | {at: merge.row for at, merge in above.items()}
        for merge in starting[row]:
            if merge.column in own:
                above[merge.column] = merge


def _is_filled(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())
