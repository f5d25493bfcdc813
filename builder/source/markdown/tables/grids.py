"""Reads pandoc's grid tables, whose cells are boxes drawn with +, - and |."""

import re
from itertools import pairwise
from textwrap import dedent

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from builder.source.markdown.nesting import line_at, may_nest
from builder.source.markdown.tables.cells import Cell, Table, alignment_of, by_column, push_table

_BORDER = re.compile(r"\+(?:[-=:]+\+)+")
_BAR = re.compile(r"(?<!\\)\|")
_Picture = list[list[str]]
_Box = tuple[int, int, int, int]  # top, left, bottom, right


def grid_tables_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("table", "grid_table", _grid_table)


def _grid_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not state.src.startswith("+", state.bMarks[start] + state.tShift[start]) or not may_nest(state):
        return False
    lines: list[str] = []
    for row in range(start, end):
        line = line_at(state, row).strip()
        if not line.startswith(("+", "|")) or not (lines or _BORDER.fullmatch(line)):
            break
        lines.append(line)
    if len(lines) < 3 or not _BORDER.fullmatch(lines[-1]):
        return False
    picture = _lined_up(lines)
    boxes = _boxes(picture)
    if boxes and not silent:
        push_table(state, _table(picture, boxes, start), start, end)
    return bool(boxes)


def _lined_up(lines: list[str]) -> _Picture:
    """An edit to a cell moves its bars. A line that still has all of them is put back in step with its border."""
    picture, corners = _Picture(), list[int]()
    for line in lines:
        columns = by_column(line)
        if _BORDER.fullmatch(line):
            corners = [at for at, sign in enumerate(line) if sign == "+"]
        elif len(columns) != corners[-1] + 1 and len(texts := _BAR.split(line)[1:-1]) == len(corners) - 1:
            columns = ["|"]
            for text, (left, right) in zip(texts, pairwise(corners), strict=True):
                columns += [text, *[""] * (right - left - 2), "|"]
        picture.append(columns)
    return picture


def _boxes(picture: _Picture) -> list[_Box]:
    """Find every cell, in reading order. There are none unless they fill the whole table."""
    height, width = len(picture), len(picture[0])
    if any(len(line) != width for line in picture):
        return []
    boxes: list[_Box] = []
    filled_to = [0] * (width - 1)  # for each column, the line that the cells found so far reach
    for top in range(height - 1):
        for left in range(width - 1):
            if filled_to[left] == top:
                box = _box_at(picture, top, left)
                if box is None:
                    return []
                boxes.append(box)
                filled_to[left : box[3]] = [box[2]] * (box[3] - left)
    return boxes


def _box_at(picture: _Picture, top: int, left: int) -> _Box | None:
    for right in range(left + 1, len(picture[top])):
        if picture[top][right] != "+":
            continue
        for bottom in range(top + 1, len(picture)):
            if picture[bottom][right] not in ("+", "|"):
                break
            if _BORDER.fullmatch("".join(picture[bottom][left : right + 1])):
                return top, left, bottom, right
    return None


def _table(picture: _Picture, boxes: list[_Box], start: int) -> Table:
    tops = {top: at for at, top in enumerate(sorted({box[0] for box in boxes} | {len(picture) - 1}))}
    lefts = {left: at for at, left in enumerate(sorted({box[1] for box in boxes} | {len(picture[0]) - 1}))}
    divider = next((top for top in tops if top and picture[top][1] in ":=" and "=" in picture[top]), 0)
    rows: list[list[Cell]] = [[] for _ in range(len(tops) - 1)]
    for top, left, bottom, right in boxes:
        text = dedent("\n".join("".join(line[left + 1 : right]).rstrip() for line in picture[top + 1 : bottom]))
        cell = Cell(text.strip(), start + top + 1, alignment_of("".join(picture[divider][left + 1 : right])))
        cell.columns = lefts.get(right, lefts[left] + 1) - lefts[left]
        cell.rows = tops.get(bottom, tops[top] + 1) - tops[top]
        rows[tops[top]].append(cell)
    return Table(rows[: tops[divider]], rows[tops[divider] :], stop=start + len(picture), has_blocks=True)
