"""`tune --write`: changes numbers in an author's file, and not one other byte."""

import re
from bisect import bisect_right
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from builder.authoring.writing import write_whole
from builder.balance.changes import Changes
from builder.diagnostics import Span, WrongCall
from builder.model.entries import Encounter
from builder.model.game import Game
from builder.source.files import normalised
from builder.source.pasted import without_fences

_VALUE = re.compile(r"""(?:[&!]\S+ +)*(["']?)(?P<value>[^"'|>&!]+)\1""")
Place = tuple[int, int]  # a line and a column, counted from 1


class _Layout(NamedTuple):
    shared: list[tuple[Place, Place]]  # where each value that an alias repeats starts and ends
    braces: set[Place]  # where each mapping in { } starts


def write_changes(game: Game, encounter: Encounter, changes: Changes, rating: str) -> Path:
    """Also brings a stated `rating` into line."""
    origin = game.origin(encounter)
    path = (game.folder / origin.span().file).resolve()
    saved = path.read_bytes().decode()
    text = saved.removeprefix("\ufeff")
    mark, layout = saved.removesuffix(text), _layout(text, path.name)
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", text)
    edits = [(origin.span(*change.path), str(change.new), "") for change in changes if origin.states(*change.path)]
    if encounter.rating and encounter.rating != rating:
        edits.append((origin.span("rating"), rating, ""))
    new_keys = [change for change in changes if not origin.states(*change.path)]
    edits += [(origin.key_span("goals"), str(change.new), str(change.path[0])) for change in new_keys]
    in_braces = (origin.span().line, origin.span().column) in layout.braces
    for span, value, key in sorted(edits, reverse=True):
        if any(start <= (span.line, span.column) < end for start, end in layout.shared):
            raise WrongCall(
                f"{path.name} shares line {span.line} through a YAML anchor; "
                "make the change by hand, so that no other entry moves"
            )
        lines[span.line - 1] = _edited(lines, span, value, key, in_braces)
    write_whole(path, (mark + "".join(lines)).encode())
    return path


def _layout(text: str, name: str) -> _Layout:
    def place(mark: Any) -> Place:
        return mark.line + 1, mark.column + 1

    try:
        events = list(yaml.parse("\n".join(without_fences(normalised(text).split("\n"))), Loader=yaml.CSafeLoader))
    except yaml.YAMLError:
        raise WrongCall(f"{name} has changed; run this again") from None
    layout, opened = _Layout([], set()), []
    anchored: dict[str | None, tuple[Place, Place]] = {}
    for event in events:
        if isinstance(event, yaml.AliasEvent) and event.anchor in anchored:
            layout.shared.append(anchored[event.anchor])
        if isinstance(event, yaml.MappingStartEvent) and event.flow_style:
            layout.braces.add(place(event.start_mark))
        if isinstance(event, yaml.ScalarEvent | yaml.CollectionStartEvent):
            opened.append(event)
        if isinstance(event, yaml.ScalarEvent | yaml.CollectionEndEvent):
            start = opened.pop()
            anchored[start.anchor] = place(start.start_mark), place(event.end_mark)
    return layout


def _edited(lines: list[str], span: Span, value: str, key: str, in_braces: bool) -> str:
    line = lines[span.line - 1] if span.line <= len(lines) else ""
    # Columns were counted with accents joined to their letters, which the file's may not be.
    at = bisect_right(range(len(line) + 1), span.column - 1, key=lambda end: len(normalised(line[:end]))) - 1
    old = span.source[span.column - 1 :][: span.length]
    if normalised(line[:at]) != span.source[: span.column - 1] or normalised(line[at : at + len(old)]) != old:
        raise WrongCall(f"{span.file} has changed at line {span.line}; run this again")
    if key:
        ending = next(filter(None, (text[len(text.rstrip("\r\n")) :] for text in lines)), "\n")
        return f"{line[:at]}{key}: {value}{', ' if in_braces else ending + ' ' * at}{line[at:]}"
    typed = _VALUE.fullmatch(old)
    if typed is None:
        raise WrongCall(f"{span.file} spreads a value over several lines at line {span.line}; make the change by hand")
    return f"{line[: at + typed.start('value')]}{value}{line[at + typed.end('value') :]}"
