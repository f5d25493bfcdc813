"""Reads a YAML file, going on past each line that can be mended so that one run shows every mistake."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from builder.diagnostics import Report
from builder.source.compose import YamlFault, compose
from builder.source.files import SourceFile
from builder.source.indents import OUT_OF_STEP, halfway, reindented
from builder.source.mend import Mend, mends
from builder.source.nodes import Node
from builder.source.pasted import FENCE, FENCE_HINT, FENCE_PROBLEM, respaced, without_fences

# Each guess parses the file again, so the number of guesses shrinks as the file grows.
_PARSE_BUDGET = 10_000_000
_LONGEST_LINE = 5000
_MAX_GUESSES = 600
_SPECIAL_INDENT = re.compile(r" *[\xa0\u3000][\xa0\u3000 ]*(?:- |\w+:)")
_GENERAL_HINT = (
    "check the indentation and the brackets here and just above; "
    'text with ": " or " #" in it needs quotes, or a line of its own below "text: |"'
)


def parse_yaml(file: SourceFile, report: Report) -> list[Node] | None:
    """The file's documents, or None if it is past reading."""
    return _Reader(file, report).read()


class _Tried(NamedTuple):
    row: int
    mend: Mend
    result: list[Node] | YamlFault


class _Reader:
    def __init__(self, file: SourceFile, report: Report) -> None:
        self.file, self.report = file, report
        self.lines = without_fences(file.lines)
        self.mended: set[int] = set()
        self.in_doubt = False  # whether a line could belong to either of two levels
        self.guesses = min(_MAX_GUESSES, _PARSE_BUDGET // (len(file.text) + 1))

    def read(self) -> list[Node] | None:
        # YAML would take such spaces for part of a key, and so move the key to another level.
        for row, line in enumerate(self.lines):
            if _SPECIAL_INDENT.match(line):
                self.accept(row, next(mends(line)), "yaml-syntax")
        result = self.attempt(self.lines)
        if isinstance(result, YamlFault) and result.code != "too-large":
            if (fence := next((row for row, line in enumerate(self.lines) if FENCE.fullmatch(line)), None)) is not None:
                span = self.file.span(fence, 0, len(self.lines[fence]))
                self.report.error("yaml-syntax", span, FENCE_PROBLEM, FENCE_HINT)
                return None
            result = self.respace(result)
        while isinstance(result, YamlFault):
            mended = None if result.code == "too-large" else self.mend(result)
            if mended is None:
                self.give_up(result)
                return None
            result = mended
        # Errors in a line that we put on the wrong level would be ours, and not the author's.
        return None if self.in_doubt else result

    def attempt(self, lines: list[str]) -> list[Node] | YamlFault:
        try:
            # Nodes point into the mended text, where their columns are true.
            text = "\n".join(lines)
            return compose(self.file if text == self.file.text else SourceFile(self.file.name, text), text)
        except YamlFault as fault:
            return fault

    def respace(self, fault: YamlFault) -> list[Node] | YamlFault:
        """Special spaces come in numbers, and mending only one of them may make matters worse."""
        found = dict(respaced(self.lines))
        if not found:
            return fault
        result = self.attempt([found[row].line if row in found else line for row, line in enumerate(self.lines)])
        if isinstance(result, YamlFault) and result.row <= fault.row:
            return fault
        for row, mend in found.items():
            self.accept(row, mend, "yaml-syntax")
        return result

    def mend(self, fault: YamlFault) -> list[Node] | YamlFault | None:
        rows = [row for row in dict.fromkeys(fault.rows) if self.may_mend(row)]
        retyped = ((row, mend) for row in rows for mend in mends(self.lines[row]))
        if found := next(self.helpful(fault, retyped), None):
            self.accept(found.row, found.mend, fault.code, fault.problem if fault.code == "cut-text" else "")
        elif found := self.best_move(fault):
            self.accept_move(fault, found)
        return found.result if found else None

    def may_mend(self, row: int) -> bool:
        return row < len(self.lines) and row not in self.mended and len(self.lines[row]) <= _LONGEST_LINE

    def helpful(self, fault: YamlFault, guesses: Iterable[tuple[int, Mend]]) -> Iterator[_Tried]:
        """The guesses with which YAML gets further."""
        for row, mend in guesses:
            self.guesses -= 1
            if self.guesses < 0:
                return
            result = self.attempt([*self.lines[:row], mend.line, *self.lines[row + 1 :]])
            if not isinstance(result, YamlFault) or _is_further(result, fault, row):
                yield _Tried(row, mend, result)

    def best_move(self, fault: YamlFault) -> _Tried | None:
        """The last resort: the line to indent otherwise, with which YAML gets furthest."""
        moves = [(row, mend) for row, mend in reindented(self.lines, fault.rows) if self.may_mend(row)]
        best, reached = None, fault.row
        for tried in self.helpful(fault, moves):
            if not isinstance(tried.result, YamlFault):
                return tried
            if tried.result.row > reached:
                best, reached = tried, tried.result.row
        return best

    def accept_move(self, fault: YamlFault, found: _Tried) -> None:
        other = halfway(self.lines, found.row, found.mend)
        if other and any(self.helpful(fault, [(found.row, other)])):
            side = "in" if len(other.line) > len(found.mend.line) else "out"
            hint = f"or, if it belongs one level further {side}:\n{other.line}"
            self.accept(found.row, found.mend, fault.code, OUT_OF_STEP, hint)
            self.in_doubt = True
        else:
            self.accept(found.row, found.mend, fault.code)

    def accept(self, row: int, mend: Mend, code: str, problem: str = "", *more_hints: str) -> None:
        line = self.lines[row].rstrip()
        changed = (at for at, (old, new) in enumerate(zip(self.lines[row], mend.line, strict=False)) if old != new)
        column = next(changed, 0) if mend.column is None else mend.column
        span = self.file.span(row, column, len(line) - column)
        self.report.error(code, span, problem or mend.cause, f"type it like this:\n{mend.line}", *more_hints)
        self.lines[row] = mend.line
        self.mended.add(row)

    def give_up(self, fault: YamlFault) -> None:
        ended = not self.file.line(fault.row).strip()
        span = self.file.span(fault.rows[1] if ended and len(fault.rows) > 1 else fault.row, fault.column)
        if fault.code == "too-large":
            self.report.error(fault.code, span, fault.problem, "write the entries out plainly, in several files")
        else:
            self.report.error(fault.code, span, f"YAML cannot read this: {fault.problem}", _GENERAL_HINT)


def _is_further(new: YamlFault, old: YamlFault, mended_row: int) -> bool:
    """Whether `new` is another mistake, below the line that was mended."""
    below = new.row > min(old.row, mended_row + 1) >= mended_row
    return below and (new.row, new.problem) != (old.row, old.problem)
