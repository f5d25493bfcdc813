"""A parser rule that keeps the words of a row with more cells than its table has columns."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table

# Not an escaped bar, nor the one in [[Rope|some words]].
_CELL = re.compile(r"(?:\[\[[^\[\]\n]{1,600}\]\]|\\\||[^|])*")


def tables_plugin(parser: MarkdownIt) -> None:
    parser.enable("table")
    parser.block.ruler.at("table", _whole_table, {"alt": ["paragraph", "reference"]})


def _whole_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    first = len(state.tokens)
    if not table(state, start, end, silent):
        return False
    rows: dict[int, list[int]] = {}
    for at in range(first, len(state.tokens)):
        if state.tokens[at].type == "inline":
            rows.setdefault((state.tokens[at].map or [0])[0], []).append(at)
    for row, places in rows.items():
        line = state.src[state.bMarks[row] + state.tShift[row] : state.eMarks[row]]
        if "[[" in line or line.strip(" |").count("|") >= len(places):
            cells = _cells(line)
            cells[len(places) - 1 :] = [" | ".join(filter(None, cells[len(places) - 1 :]))]
            for at, cell in zip(places, [*cells, *[""] * len(places)], strict=False):
                state.tokens[at].content = cell
    return True


def _cells(line: str) -> list[str]:
    cells, at = [], int(line.startswith("|"))
    while at < len(line) and (cell := _CELL.match(line, at)):
        cells.append(cell[0].strip().replace("\\|", "|"))
        at = cell.end() + 1
    return cells
