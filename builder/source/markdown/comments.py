"""Takes out of a chapter what is not for its readers. This comes before parsing, so that no output can hold it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_OPENER = re.compile(
    r"""
    ^[ \t>]*(?P<fence>```+(?=[^`\n]*$)|~~~+)(?P<language>.*)$
    | (?P<ticks>`+)
    | \\[%<{`\\]
    | (?P<percent>(?<!\bd)(?<!\dd)%%)  # "d%%" is percentile dice
    | (?P<html><!--)
    | (?P<mdx>\{/\*)
    | (?P<liquid>\{%-?\ *comment\ *-?%\})
    | (?P<style>^<style\b[^<>]*>)
    | (?P<line>^import\ .{1,200}\ from\ ['"].*['"];?\ *$
        | ^(?:[-*]|1\.)\ .{0,80}\n\{:\ ?toc\} | ^\[(?:TOC|\[_TOC_\])\]$)  # the book has its own contents
    """,
    re.MULTILINE | re.VERBOSE,
)
_CLOSERS = {
    "percent": re.compile("%%"),
    "html": re.compile("-->"),
    "mdx": re.compile(r"\*/\}"),
    "liquid": re.compile(r"\{%-? *endcomment *-?%\}"),
    "style": re.compile("</style>"),
    "line": re.compile(""),
}
_LONGEST_CODE = 1000
_BEFORE_ON_LINE = re.compile(r"(?:\A|\n)([ \t>]*)\Z")
_AFTER_ON_LINE = re.compile(r"[ \t]*(?:\n|\Z)")


class Uncommented(NamedTuple):
    """`rows` has the row on which each line of `text` began. `unclosed` has the row and sign of each open comment."""

    text: str
    rows: tuple[int, ...]
    unclosed: tuple[tuple[int, str], ...]


def without_comments(text: str) -> Uncommented:
    unclosed: dict[str, re.Match[str]] = {}
    kept, rows = list[str](), [0]
    at = row = 0
    at_line_start = True
    for start, end in (*_comments(text, unclosed), (len(text), len(text))):
        if piece := text[at:start]:
            if at_line_start:
                rows[-1] = row
            rows += range(row + 1, row + 1 + piece.count("\n"))
            kept.append(piece)
            at_line_start = piece.endswith("\n")
        row += text.count("\n", at, end)
        at = end
    left_open = tuple((text.count("\n", 0, opener.start()), opener[0]) for opener in unclosed.values())
    return Uncommented("".join(kept), tuple(rows), left_open)


def _comments(text: str, unclosed: dict[str, re.Match[str]]) -> Iterator[tuple[int, int]]:
    at = last_end = 0
    after_settings = False
    while opener := _OPENER.search(text, at):
        sort, at = opener.lastgroup or "", opener.end()
        if opener["fence"]:
            closer = re.compile(rf"^[ \t>]*{opener['fence']}+[ \t]*$", re.MULTILINE).search(text, at)
            at = closer.end() if closer else len(text)
            # A Homebrewery file opens with its settings, and then its styles.
            language = opener["language"].strip()
            after_settings = language == ("css" if after_settings else "metadata")
            if closer and after_settings and not text[last_end : opener.start()].strip():
                yield opener.start(), (last_end := at)
        elif opener["ticks"]:
            rest = text[at : at + _LONGEST_CODE].partition("\n\n")[0]
            closer = re.search(rf"(?<!`){opener['ticks']}(?!`)", rest)
            at += closer.end() if closer else 0
        elif sort in _CLOSERS and sort not in unclosed:
            if closer := _CLOSERS[sort].search(text, at):
                start, at = _with_its_lines(text, opener.start(), closer.end())
                yield max(start, last_end), at
                last_end = at
            else:
                unclosed[sort] = opener


def _with_its_lines(text: str, start: int, end: int) -> tuple[int, int]:
    """An empty line in a comment's place would end the table or the paragraph around it."""
    before, after = _BEFORE_ON_LINE.search(text, max(0, start - 40), start), _AFTER_ON_LINE.match(text, end)
    return (before.start(1), after.end()) if before and after else (start, end)
