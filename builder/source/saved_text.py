"""From places in a file as it is read, to places in it as it is saved, and edits at those places."""

import re
from bisect import bisect_right
from typing import Any, NamedTuple

from builder.source.files import normalised
from builder.source.pasted import without_fences

Place = tuple[int, int]  # a line and a column, counted from 1
Position = tuple[int, int]  # a row and a column, counted from 0


class Edit(NamedTuple):
    start: Position
    end: Position
    text: str


def as_read(saved: str) -> str:
    return "\n".join(without_fences(normalised(saved).split("\n")))


def lines_of(saved: str) -> list[str]:
    """Split a text into lines, each with its ending."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", saved)


def line_ending(lines: list[str]) -> str:
    endings = (line[len(line.rstrip("\r\n")) :] for line in lines)
    return next(filter(None, endings), "\n")


def place_of(mark: Any) -> Place:
    return mark.line + 1, mark.column + 1


def index_of(line: str, column: int) -> int:
    """Find a column in a line as it is saved.

    Columns are counted with accents joined to their letters, which the file's may not be.
    """
    line = line.rstrip("\r\n")
    if normalised(line) == line:
        return min(column - 1, len(line))
    return bisect_right(range(len(line) + 1), column - 1, key=lambda end: len(normalised(line[:end]))) - 1


def edited(saved: str, edits: list[Edit]) -> str:
    """Apply edits to a file's text as it is saved, with its own line endings, byte-order mark and accents."""
    text = saved.removeprefix("\ufeff")
    lines = lines_of(text)
    ending = line_ending(lines)
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line))

    def offset_of(position: Position) -> int:
        row, column = position
        return starts[row] + index_of(lines[row], column + 1)

    byte_order_mark = saved.removesuffix(text)
    pieces = [byte_order_mark]
    done = 0
    for edit in edits:
        start = offset_of(edit.start)
        end = offset_of(edit.end)
        pieces += [text[done:start], edit.text.replace("\n", ending)]
        done = end
    return "".join([*pieces, text[done:]])
