"""What a [[link]] or a Markdown link points at. Checking and rendering both ask here."""

import posixpath
import re
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from builder.model.entries import Chapter, Entry
from builder.model.game import Game
from builder.model.kinds import CHAPTERS
from builder.model.names import fold, key_of, slug
from builder.source.markdown import headings

FIGURES = {
    "odds": ("resonance", "pool", "elemental"),
    "example": ("resonance", "pool", "elemental"),
    "diagram": ("flower", "elements"),
}
_FORM = re.compile(r"(setting|odds|example|diagram) ?: ?(.*)", re.IGNORECASE)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


class Target(NamedTuple):
    """`address` is an entry's, a chapter's, or a kind's id for its list."""

    address: str
    anchor: str = ""


def special_form(game: Game, typed: str) -> tuple[str, str] | None:
    found = _FORM.fullmatch(typed)
    return (found[1].lower(), found[2].strip()) if found and not game.names.find(typed) else None


def quotable_settings(game: Game) -> dict[str, Any]:
    def flat(data: dict[str, Any], prefix: str) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in data.items():
            found |= flat(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
        return found

    about = {key: getattr(game.settings, key) for key in ("title", "subtitle", "version", "authors")}
    every = about | flat(msgspec.to_builtins(game.rules), "")
    return {key: value for key, value in every.items() if value is not None}


@lru_cache(maxsize=256)
def anchors(text: str) -> tuple[str, ...]:
    """One for each heading of a chapter, in order."""
    made: dict[str, None] = {}
    for _, words, _ in headings(text):
        anchor = base = slug(words) or "part"
        number = 0
        while anchor in made:
            number += 1
            anchor = f"{base}-{number}"
        made[anchor] = None
    return tuple(made)


def link_targets(game: Game, typed: str, here: Entry | None) -> list[Target]:
    """Everything that [[typed]] could mean."""
    if found := game.names.find(typed):
        return [Target(entry.address) for entry in found]
    if parts := [part for part in (*game.contents, *game.kinds) if key_of(part) == key_of(typed)]:
        return [Target(parts[0])]
    name, hash_, heading = typed.rpartition("#")
    chapters = (game.names.find(name, [CHAPTERS]) if name else [here]) if hash_ else []
    return [target for chapter in chapters if (target := _heading(chapter, heading))]


def _heading(chapter: Entry | None, heading: str) -> Target | None:
    if not isinstance(chapter, Chapter):
        return None
    if heading and slug(heading) not in anchors(chapter.text):
        return None
    return Target(chapter.address, slug(heading))


def is_external(address: str) -> bool:
    return bool(_SCHEME.match(address))


def file_target(game: Game, address: str, here: Entry | None) -> Target | None:
    """The chapter that [words](other.md#heading) points at."""
    path, _, heading = address.replace("\\", "/").partition("#")
    if not path:
        return _heading(here, heading)
    beside = posixpath.dirname(here.file) if isinstance(here, Chapter) else CHAPTERS
    meant = [fold(posixpath.normpath(posixpath.join(base, path.lstrip("/")))) for base in (beside, "")]
    for chapter in game.names.entries:
        if isinstance(chapter, Chapter) and {fold(chapter.file), fold(chapter.file.rpartition(".")[0])} & {*meant}:
            return _heading(chapter, heading)
    return None
