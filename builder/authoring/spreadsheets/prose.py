"""Between a cell, where every line break shows, and Markdown, where one inside a paragraph is only a space."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from builder.source.markdown.dialect import dialect

_LETTER = re.compile(r"[^\W\d_]")


class _Break(NamedTuple):
    """The end of a line inside a paragraph. The next line's own words start at `indent`, after any ">"."""

    row: int
    shows: bool
    indent: int


def from_cell(cell: str) -> str:
    """A backslash ends each line that Markdown would run on. Lists, tables and blank lines need none."""
    if "\n" not in cell:
        return _escaped(cell)
    lines = [line.rstrip() for line in cell.split("\n")]
    for end in _breaks("\n".join(lines)):
        if not end.shows:
            lines[end.row] += "\\"
    return "\n".join(lines)


def as_cell(text: str) -> str:
    """The cell has the lines that the card has."""
    text = text.expandtabs(4)
    ends, parts, start = {end.row: end for end in _breaks(text)}, [], 0
    for row, line in enumerate(text.split("\n")):
        end = ends.get(row)
        # Without its backslash, a line of signs alone could become a rule or a list.
        if end and end.shows and _LETTER.search(line):
            line = line.removesuffix("\\")
        runs_on = end is not None and not end.shows
        parts += [line[start:].rstrip(), " " if runs_on else "\n"]
        start = end.indent if end and runs_on else 0
    return "".join(parts[:-1])


def _escaped(cell: str) -> str:
    """A cell such as "-", ">5" or "1." is not meant as a list or a quotation."""
    if _LETTER.search(cell) or not re.match(r"[-+*#](?: |$)|>|[-*_]{3}|[0-9]+[.)](?: |$)", cell):
        return cell
    return re.sub("[^0-9]", r"\\\g<0>", cell, count=1)


def _breaks(text: str) -> Iterator[_Break]:
    if "\n" not in text:
        return
    parser, lines = dialect(False), text.split("\n")
    for token in parser.parse(text):
        if token.type != "inline" or not token.map or "\n" not in token.content:
            continue
        words = token.content.split("\n")
        first = token.map[1] - len(words)
        # Inline tokens have no positions, so each line is given its number. A break inside code or a link has no token.
        numbered = "\n".join(f"{at} {line}" for at, line in enumerate(words))
        for one, following in pairwise(parser.parseInline(numbered)[0].children or ()):
            if one.type in ("softbreak", "hardbreak"):
                at = int(following.content.partition(" ")[0])
                indent = len(lines[first + at].rstrip()) - len(words[at].strip())
                yield _Break(first + at - 1, one.type == "hardbreak", max(indent, 0))
