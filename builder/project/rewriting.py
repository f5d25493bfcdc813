"""`tune --write`: changes numbers in an author's file, and not one other byte."""

import re
import unicodedata
from pathlib import Path

from builder.balance.changes import Changes
from builder.diagnostics import Span, WrongCall
from builder.model.entries import Encounter
from builder.model.game import Game
from builder.project.output import write_whole

_ANCHOR = re.compile(r"(?:^|[\s\[{,])(?:<<\s*:|&[\w-]+\s)")


def write_changes(game: Game, encounter: Encounter, changes: Changes, rating: str) -> Path:
    """Also brings a stated `rating` into line."""
    origin = game.origin(encounter)
    path = (game.folder / origin.span().file).resolve()
    text = path.read_bytes().decode()
    mark = "\ufeff" * text.startswith("\ufeff")
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", text.removeprefix(mark))
    if any(_ANCHOR.search(line) for line in lines):
        raise WrongCall(
            f"{path.name} shares values through YAML anchors; make the change by hand, so that no other entry moves"
        )
    edits = [(origin.span(*change.path), str(change.new), "") for change in changes if origin.states(*change.path)]
    if encounter.rating and encounter.rating != rating:
        edits.append((origin.span("rating"), rating, ""))
    new_keys = [change for change in changes if not origin.states(*change.path)]
    edits += [(origin.key_span("goals"), str(change.new), str(change.path[0])) for change in new_keys]
    in_braces = origin.span().source[origin.span().column - 1 :].startswith("{")
    for span, value, key in sorted(edits, reverse=True):
        lines[span.line - 1] = _edited(lines, span, value, key, in_braces)
    write_whole(path, (mark + "".join(lines)).encode())
    return path


def _edited(lines: list[str], span: Span, value: str, key: str, in_braces: bool) -> str:
    line, before = lines[span.line - 1], span.source[: span.column - 1]
    # Columns were counted with accents composed, which the file's may not be.
    starts = [at for at in range(len(line) + 1) if unicodedata.normalize("NFC", line[:at]) == before]
    old = span.source[span.column - 1 :][: span.length]
    if not starts or not line[starts[-1] :].startswith(old):
        raise WrongCall(f"{span.file} has changed at line {span.line}; run this again")
    at = starts[-1]
    if key:
        ending = next(filter(None, (text[len(text.rstrip("\r\n")) :] for text in lines)), "\n")
        return f"{line[:at]}{key}: {value}{', ' if in_braces else ending + ' ' * at}{line[at:]}"
    quote = old[0] * (old[0] in "\"'")
    return f"{line[:at]}{quote}{value}{quote}{line[at + len(old) :]}"
