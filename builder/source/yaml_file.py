"""Reads a YAML file, going on past each line that can be mended so that one run shows every mistake."""

import re
from itertools import chain

from builder.diagnostics import Report
from builder.source.compose import YamlFault, compose
from builder.source.files import SourceFile
from builder.source.mend import Mend, mends, reindented
from builder.source.nodes import Node

# Each guess parses the file again, so the number of guesses shrinks as the file grows.
_PARSE_BUDGET = 10_000_000
_LONGEST_LINE = 5000
_MAX_GUESSES = 300
_SPECIAL_INDENT = re.compile(r"^ *[\xa0\u3000][\xa0\u3000 ]*(?:- |\w+:)", re.MULTILINE)
_GENERAL_HINT = (
    "check the indentation and the brackets here and just above; "
    'text with ": " or " #" in it needs quotes, or a line of its own below "text: |"'
)


def parse_yaml(file: SourceFile, report: Report) -> list[Node] | None:
    """The file's documents, or None if it is past reading."""
    return _Reader(file, report).read()


class _Reader:
    def __init__(self, file: SourceFile, report: Report) -> None:
        self.file, self.report = file, report
        self.lines = list(file.lines)
        self.mended: set[int] = set()
        self.guesses = min(_MAX_GUESSES, _PARSE_BUDGET // (len(file.text) + 1))

    def read(self) -> list[Node] | None:
        # YAML would take such spaces for part of a key, and so move the key to another level.
        for indent in _SPECIAL_INDENT.finditer(self.file.text):
            row = self.file.text.count("\n", 0, indent.start())
            self.accept(row, next(mends(self.lines[row])), "yaml-syntax")
        result = self.attempt(self.lines)
        while isinstance(result, YamlFault):
            mended = None if result.code == "too-large" else self.mend(result)
            if mended is None:
                self.give_up(result)
                return None
            result = mended
        return result

    def attempt(self, lines: list[str]) -> list[Node] | YamlFault:
        try:
            # Nodes point into the mended text, where their columns are true.
            text = "\n".join(lines)
            return compose(self.file if text == self.file.text else SourceFile(self.file.name, text), text)
        except YamlFault as fault:
            return fault

    def mend(self, fault: YamlFault) -> list[Node] | YamlFault | None:
        rows = [row for row in dict.fromkeys(fault.rows) if row < len(self.lines) and row not in self.mended]
        rows = [row for row in rows if len(self.lines[row]) <= _LONGEST_LINE]
        guesses = chain(
            ((row, mend) for row in rows for mend in mends(self.lines[row])),
            ((row, mend) for row in rows if row == fault.row for mend in reindented(self.lines[row])),
        )
        for row, mend in guesses:
            self.guesses -= 1
            if self.guesses < 0:
                break
            result = self.attempt([*self.lines[:row], mend.line, *self.lines[row + 1 :]])
            if not isinstance(result, YamlFault) or result.row > min(fault.row, row + 1) >= row:
                if isinstance(result, YamlFault) and result.problem == fault.problem and row != fault.row:
                    continue
                self.accept(row, mend, fault.code, fault.problem if fault.code == "cut-text" else "")
                return result
        return None

    def accept(self, row: int, mend: Mend, code: str, problem: str = "") -> None:
        line = self.lines[row].rstrip()
        column = next((at for at, (old, new) in enumerate(zip(line, mend.line, strict=False)) if old != new), 0)
        span = self.file.span(row, column, len(line) - column)
        self.report.error(code, span, problem or mend.cause, f"type it like this:\n{mend.line}")
        self.lines[row] = mend.line
        self.mended.add(row)

    def give_up(self, fault: YamlFault) -> None:
        ended = not self.file.line(fault.row).strip()
        span = self.file.span(fault.rows[1] if ended and len(fault.rows) > 1 else fault.row, fault.column)
        if fault.code == "too-large":
            self.report.error(fault.code, span, fault.problem, "write the entries out plainly, in several files")
        else:
            self.report.error(fault.code, span, f"YAML cannot read this: {fault.problem}", _GENERAL_HINT)
