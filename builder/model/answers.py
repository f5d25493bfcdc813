"""What a command has to say, as data. Only cli/ prints it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal, NamedTuple

from builder.diagnostics import Diagnostic, Span

Form = Literal["screen", "json", "csv"]


class Bar(NamedTuple):
    """A cell that draws a share. `width` is its length in characters when it is full."""

    share: Fraction | float
    width: int = 16


class Table(NamedTuple):
    """A table for the screen. The first `left` columns, and those with no heading, are set to the left."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Any]]
    left: int = 0


class Json(NamedTuple):
    data: Any


class Csv(NamedTuple):
    rows: Sequence[dict[str, Any]]


class Findings(NamedTuple):
    diagnostics: Sequence[Diagnostic]


Part = str | Table | Json | Csv | Findings


@dataclass(frozen=True)
class Answer:
    """The parts to print, in order. `rewritten` has the author's files that are to be changed first.

    `settings` has the values that are to be put in game.yaml first, each by its keys.
    """

    parts: list[Part]
    has_failed: bool = False
    rewritten: Mapping[Path, bytes] = field(default_factory=dict)
    settings: Mapping[tuple[str, ...], str] = field(default_factory=dict)


def _place(span: Span) -> dict[str, Any]:
    return {"file": span.file, "line": span.line, "column": span.column, "source": span.source[:2000]}


def diagnostics_as_data(diagnostics: Sequence[Diagnostic]) -> list[dict[str, Any]]:
    return [_as_data(found) for found in diagnostics]


def _as_data(found: Diagnostic) -> dict[str, Any]:
    return {
        "severity": found.severity,
        "code": found.code,
        **_place(found.span),
        "message": found.message,
        "hint": "\n".join(found.hints),
        "related": [_place(span) for span in found.related],
    }
