"""`tune --write`: changes numbers in an author's file, and not one other byte."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from builder.diagnostics import Span, WrongCall
from builder.model.game import Game
from builder.source.files import normalised
from builder.source.saved_text import index_of, line_ending, lines_of
from builder.source.yaml_layout import layout_of, refuse_if_shared
from builder.systems.harmony.balance.changes import Changes
from builder.systems.harmony.commands.sizes_yaml import with_sizes
from builder.systems.harmony.model.entries import Encounter, Size

_VALUE = re.compile(r"""(?:[&!]\S+ +)*(["']?)(?P<value>[^"'|>&!]+)\1""")


class _Edit(NamedTuple):
    span: Span
    apply: Callable[[str, Span], str]  # gives the new line, from the old one


def rewritten_file(
    game: Game, encounter: Encounter, changes: Changes, rating: str, sizes: dict[int, Size]
) -> tuple[Path, bytes]:
    """Give the encounter's file with these changes, and with any stated `rating` brought into line.

    `sizes` are all the lines that it is to have.
    """
    start = game.origin(encounter).span()
    path = (game.folder / start.file).resolve()
    saved = path.read_bytes().decode()
    text = saved.removeprefix("\ufeff")
    byte_order_mark = saved.removesuffix(text)
    layout = layout_of(text, path.name)
    lines = lines_of(text)
    is_in_braces = (start.line, start.column) in layout.braces
    edits = _edits(game, encounter, changes, rating, ending=None if is_in_braces else line_ending(lines))
    # The last goes first, so that no edit moves the place of another.
    for span, edit in sorted(edits, key=lambda one: one.span, reverse=True):
        refuse_if_shared((span.line, span.column), layout, path.name)
        line = lines[span.line - 1] if span.line <= len(lines) else ""
        lines[span.line - 1] = edit(line, span)
    text = "".join(lines)
    if sizes != encounter.sizes:
        may_change = partial(refuse_if_shared, layout=layout_of(text, path.name), name=path.name)
        text = with_sizes(text, (start.line, start.column), sizes, may_change)
    return path, (byte_order_mark + text).encode()


def _edits(game: Game, encounter: Encounter, changes: Changes, rating: str, ending: str | None) -> list[_Edit]:
    """List the edits to make. A key that the encounter does not state goes before `goals`."""
    origin = game.origin(encounter)
    edits = []
    new_keys = []
    for change in changes:
        if origin.states(*change.path):
            edits.append(_Edit(origin.span(*change.path), partial(_with_value, change.typed)))
        else:
            new_keys.append(f"{change.path[0]}: {change.typed}")
    if encounter.rating and encounter.rating != rating:
        edits.append(_Edit(origin.span("rating"), partial(_with_value, rating)))
    if new_keys:
        edits.append(_Edit(origin.key_span("goals"), partial(_with_keys, new_keys, ending)))
    return edits


def _find(line: str, span: Span) -> tuple[int, str]:
    """Find where the span starts in the saved line, and give its text too."""
    at = index_of(line, span.column)
    old = span.source[span.column - 1 :][: span.length]
    if normalised(line[:at]) != span.source[: span.column - 1] or normalised(line[at : at + len(old)]) != old:
        raise WrongCall(f"{span.file} has changed at line {span.line}; run this again")
    return at, old


def _with_keys(keys: list[str], ending: str | None, line: str, span: Span) -> str:
    """Insert keys before the one at `span`: each on a line of its own, or with commas if there is no `ending`."""
    at, _ = _find(line, span)
    gap = ending + " " * at if ending else ", "
    return line[:at] + "".join(key + gap for key in keys) + line[at:]


def _with_value(value: str, line: str, span: Span) -> str:
    at, old = _find(line, span)
    typed = _VALUE.fullmatch(old)
    if typed is None:
        raise WrongCall(f"{span.file} spreads a value over several lines at line {span.line}; make the change by hand")
    return f"{line[: at + typed.start('value')]}{value}{line[at + typed.end('value') :]}"
