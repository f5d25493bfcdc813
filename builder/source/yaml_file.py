"""Reads a YAML file, going on past each line that can be mended so that one run shows every mistake.

Several mends may give valid YAML. We take the one with which the entries make most sense.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from math import inf
from typing import NamedTuple, TypeVar

from builder.diagnostics import Diagnostic, Report
from builder.source.compose import YamlFault, compose
from builder.source.files import SourceFile
from builder.source.indents import OUT_OF_STEP, opposite_move, reindented
from builder.source.mend import JOIN_THEM, Mend, colours_quoted, mends
from builder.source.nodes import Node
from builder.source.pasted import FENCE, FENCE_HINT, FENCE_PROBLEM, respaced, without_fences
from builder.source.slips import NO_COMMA, dash_slips, slips

# Each guess parses the file again, so the number of guesses shrinks as the file grows.
_PARSE_BUDGET = 10_000_000
_LONGEST_LINE = 5000
_MAX_GUESSES = 3000
_JUDGING_BUDGET = 1_000_000  # letters; it is slower to judge entries than to parse them
_LOOK_BACK = 8
_MOST_RETRIED = 30
_LINES_IN_A_HINT = 3
# What a slip that leaves valid YAML is first taken for.
_SIGNS_OF_A_SLIP = ("unknown-key", "duplicate-key", "missing-key", "wrong-type", "unknown-choice", "cut-text")
_SPECIAL_INDENT = re.compile(r" *[\xa0\u3000][\xa0\u3000 ]*(?:- |\w+:)")
_GENERAL_HINT = (
    "check the indentation and the brackets here and just above; "
    'text with ": " or " #" in it needs quotes, or a line of its own below "text: |"'
)
T = TypeVar("T")


def parse_yaml(file: SourceFile, report: Report) -> list[Node] | None:
    """Give the file's documents, or None if it is past reading."""
    return _Reader(file, report, lambda documents, report: None).read()


def read_yaml(file: SourceFile, report: Report, interpret: Callable[[list[Node], Report], T]) -> T | None:
    """Give what `interpret` makes of the file's documents. It is also called on guesses, so it must change nothing."""
    reader = _Reader(file, report, interpret)
    documents = reader.read()
    if documents is None:
        return None
    found = Report()
    try:
        result = interpret(documents, found)
        if found.has_errors and (mended := reader.mend_valid_yaml(found.diagnostics)):
            found = Report()
            result = interpret(mended, found)
    finally:
        report.add(*found.diagnostics)
    return result


class _TriedGuess(NamedTuple):
    row: int
    mend: Mend
    result: list[Node] | YamlFault

    @property
    def reach(self) -> float:
        return self.result.row if isinstance(self.result, YamlFault) else inf


class _Reader:
    def __init__(self, file: SourceFile, report: Report, interpret: Callable[[list[Node], Report], object]) -> None:
        self.file = file
        self.report = report
        self.interpret = interpret
        self.letters_to_judge = _JUDGING_BUDGET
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
            fence = next((row for row, line in enumerate(self.lines) if FENCE.fullmatch(line)), None)
            if fence is not None:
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
        """Mend all special spaces at once, as they come in numbers and mending only one may make matters worse."""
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
        """Take the guess with which YAML gets furthest, and then the one that leaves the fewest errors."""
        rows = filter(self.may_mend, sorted({*fault.rows, *range(max(fault.row - _LOOK_BACK, 0), fault.row)}))
        colours = ((row, mend) for row in rows for mend in colours_quoted(self.lines[row]))
        if quoted := next(self.helpful(fault, colours), None):
            self.accept(quoted.row, quoted.mend, "cut-text")
            return quoted.result
        around = _entries_around(self.lines, fault.rows)
        moves = [(row, mend) for row, mend in reindented(self.lines, fault.rows) if self.may_mend(row)]
        best = None
        best_rank = (inf, inf)
        for tried in self.helpful(fault, chain(self.retypings(fault), moves)):
            errors = self.errors_after(tried, around)
            rank = (-tried.reach, errors)
            if rank < best_rank:
                best = tried
                best_rank = rank
            if (errors == 0 or self.letters_to_judge <= 0) and self.ends_its_entry(tried):
                break
        if best is None:
            return None
        if (best.row, best.mend) in moves:
            self.accept_move(fault, best)
        else:
            problem = fault.problem if fault.code == "cut-text" else ""
            self.accept(best.row, best.mend, fault.code, problem, *self.other_readings(fault, best, around))
        return best.result

    def retypings(self, fault: YamlFault) -> Iterator[tuple[int, Mend]]:
        """Guess at lines to retype. Of two guesses that are as good as each other, the earlier is taken."""
        above = [row for row in range(max(fault.row - _LOOK_BACK, 0), fault.row) if self.lines[row].strip()][::-1]
        blamed = [row for row in dict.fromkeys(fault.rows) if self.may_mend(row)]
        nearby = [row for row in dict.fromkeys((*blamed, *above)) if self.may_mend(row)]
        guesses = [(row, mend) for row in blamed for mend in mends(self.lines[row])]
        guesses += [(row, mend) for row in nearby for mend in slips(self.lines, row)]
        # Quotes make text of anything, so they come after the rest.
        yield from sorted(guesses, key=lambda guess: _adds_quotes(guess[1]))
        # If the first entry of a file lacks its dash, YAML objects only to the second.
        first = next((row for row, line in enumerate(self.lines) if line.strip()[:1] not in ("", "#")), 0)
        rows = filter(self.may_mend, dict.fromkeys((*nearby[: len(blamed) + 1], first)))
        for row in sorted(rows, key=lambda row: not self.lines[row].lstrip().startswith("- ")):
            yield from ((row, mend) for mend in dash_slips(self.lines, row))

    def other_readings(self, fault: YamlFault, best: _TriedGuess, around: range) -> list[str]:
        """Give a hint for another mend that is as good.

        In {text: It deals damage: 2}, either a comma or quotes may be missing.
        """
        if best.mend.cause != NO_COMMA:
            return []
        quoted = ((best.row, mend) for mend in mends(self.lines[best.row]) if _adds_quotes(mend))
        for other in self.helpful(fault, quoted):
            if other.reach == best.reach and self.errors_after(other, around) <= self.errors_after(best, around):
                return [f"or, if it is all one text:\n{other.mend.line}"]
        return []

    def ends_its_entry(self, tried: _TriedGuess) -> bool:
        """Tell whether YAML gets past the entry that was mended, so that no other guess could be much better."""
        if not isinstance(tried.result, YamlFault):
            return True
        return any(line.startswith("- ") for line in self.lines[tried.row + 1 : tried.result.row + 1])

    def errors_after(self, tried: _TriedGuess, around: range) -> float:
        """Count the errors in the entries around a guess, as far as YAML can now read."""
        stop = around.stop
        if isinstance(tried.result, YamlFault):
            stop = min(stop, tried.result.row, *(row for row in tried.result.rows if row > tried.row))
        errors = self.errors_in(_with_mend(self.lines, tried.row, tried.mend), range(around.start, stop))
        return inf if errors is None else len(errors)

    def errors_in(self, lines: list[str], rows: range) -> list[Diagnostic] | None:
        """Judge these lines by themselves, each on its own row. None says that it cannot be done."""
        text = "\n" * rows.start + "\n".join(lines[rows.start : rows.stop])
        self.letters_to_judge -= len(text) - rows.start
        documents = self.attempt([text]) if self.letters_to_judge > 0 else None
        if not isinstance(documents, list):
            return None
        found = Report()
        try:
            self.interpret(documents, found)
        except Exception:
            self.report.add(*found.diagnostics)  # a limit was passed, and this says which
            raise
        return [one for one in found.diagnostics if one.severity == "error"]

    def mend_valid_yaml(self, found: Iterable[Diagnostic]) -> list[Node] | None:
        """Mend the slips that YAML reads as something else, such as a missing dash. None says that there were none."""
        spans = (span for one in found if _may_be_a_slip(one) for span in (one.span, *one.related))
        rows = dict.fromkeys(span.line - 1 for span in spans if span.file == self.file.name)
        documents = None
        for row in list(rows)[:_MOST_RETRIED]:
            if self.may_mend(row) and (mend := self.most_sensible(row)):
                result = self.attempt(_with_mend(self.lines, row, mend))
                if not isinstance(result, YamlFault):
                    self.accept(row, mend, "yaml-syntax")
                    documents = result
        return documents

    def most_sensible(self, row: int) -> Mend | None:
        """Find a mend that clears this line of errors, and brings none elsewhere."""
        around = _entries_around(self.lines, (row,))
        before = self.errors_in(self.lines, around) or []
        guesses = list(slips(self.lines, row))
        # A key that is only on the wrong level has a better message already.
        if not any(one.code == "unknown-key" and one.span.line == row + 1 for one in before):
            guesses += dash_slips(self.lines, row)
        if not before:
            return None
        best = None
        fewest = len(before)
        for mend in guesses:
            errors = self.errors_in(_with_mend(self.lines, row, mend), around)
            if errors is None or len(errors) >= fewest or any(one.span.line == row + 1 for one in errors):
                continue
            if {one.span.line for one in errors} <= {one.span.line for one in before}:
                best = mend
                fewest = len(errors)
        return best

    def may_mend(self, row: int) -> bool:
        return row < len(self.lines) and row not in self.mended and len(self.lines[row]) <= _LONGEST_LINE

    def helpful(self, fault: YamlFault, guesses: Iterable[tuple[int, Mend]]) -> Iterator[_TriedGuess]:
        """Yield the guesses with which YAML gets further."""
        for row, mend in guesses:
            self.guesses -= 1
            if self.guesses < 0:
                return
            result = self.attempt(_with_mend(self.lines, row, mend))
            if not isinstance(result, YamlFault) or _is_further(result, fault, row):
                yield _TriedGuess(row, mend, result)

    def accept_move(self, fault: YamlFault, found: _TriedGuess) -> None:
        other = opposite_move(self.lines, found.row, found.mend)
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
        typed = "\n".join((mend.line, *mend.below)[:_LINES_IN_A_HINT]).rstrip()
        self.report.error(code, span, problem or mend.cause, f"type it like this:\n{typed}", *more_hints)
        self.lines = _with_mend(self.lines, row, mend)
        self.mended.add(row)

    def give_up(self, fault: YamlFault) -> None:
        ended = not self.file.line(fault.row).strip()
        row = fault.rows[1] if ended and len(fault.rows) > 1 else fault.row
        span = self.file.span(row, fault.column)
        if fault.code == "too-large":
            self.report.error(fault.code, span, fault.problem, "write the entries out plainly, in several files")
        else:
            self.report.error(fault.code, span, f"YAML cannot read this: {fault.problem}", _GENERAL_HINT)


def _may_be_a_slip(found: Diagnostic) -> bool:
    """Leave alone two mappings that may be meant as one. A dash would part them, with no error to show it."""
    return found.code in _SIGNS_OF_A_SLIP and not any(hint.startswith(JOIN_THEM) for hint in found.hints)


def _with_mend(lines: list[str], row: int, mend: Mend) -> list[str]:
    return [*lines[:row], mend.line, *mend.below, *lines[row + 1 + len(mend.below) :]]


def _entries_around(lines: list[str], rows: tuple[int, ...]) -> range:
    """Give the lines of the entries that these rows are in, and of one more on each side. In doubt, it is all lines."""
    starts = [row for row, line in enumerate(lines) if line.startswith("- ")]
    is_a_list = starts and not any(line[:1].isalpha() for line in lines[: starts[0]])
    if not is_a_list:
        return range(len(lines))
    # Where a list is at fault, YAML blames its first line too.
    first = min((row for row in rows if row != starts[0]), default=starts[0])
    above = [row for row in starts if row < first]
    below = [row for row in starts if row > max(rows)]
    start = above[-2] if len(above) > 1 else 0
    stop = below[1] if len(below) > 1 else len(lines)
    return range(start, stop)


def _adds_quotes(mend: Mend) -> bool:
    return "needs quotes" in mend.cause


def _is_further(new: YamlFault, old: YamlFault, mended_row: int) -> bool:
    """Tell whether `new` is another mistake, below the line that was mended."""
    below = new.row > min(old.row, mended_row + 1) >= mended_row
    return below and (new.row, new.problem) != (old.row, old.problem)
