"""One entry, or game.yaml, on its way from text to a game object."""

from dataclasses import dataclass, field
from typing import Any

from builder.source.nodes import Path, Places

DROPPED: Any = object()


@dataclass
class Record:
    """Plain data, with the paths of the values that need a second look.

    A value with an error is dropped, and the rest is checked without it.
    """

    places: Places
    data: dict[str, Any] = field(default_factory=dict)
    references: list[tuple[Path, str]] = field(default_factory=list)
    key_references: list[tuple[Path, str]] = field(default_factory=list)
    # A system notes here the references that it has resolved itself, so that a rename can follow them.
    resolved_references: list[tuple[Path, str]] = field(default_factory=list)
    inner_references: list[tuple[Path, int, int, str]] = field(default_factory=list)  # those within a text, by letter
    step_references: list[tuple[Path, list[str]]] = field(default_factory=list)  # to an entry of these kinds, or a step
    files: list[tuple[Path, str]] = field(default_factory=list)
    dice: list[Path] = field(default_factory=list)
    prose: list[tuple[Path, str]] = field(default_factory=list)
    lines: list[Path] = field(default_factory=list)  # the patterns that have been checked, for a rename to follow
    # Values such as "1/4" and "13 (3d8)". `data` has the part of each that can be checked, and `kept` gives it whole.
    written: dict[Path, str] = field(default_factory=dict)

    def get(self, path: Path) -> Any:
        value: Any = self.data
        for step in path:
            try:
                value = value[step]
            except (LookupError, TypeError):
                return DROPPED
        return value

    def put(self, path: Path, value: Any) -> None:
        parent = self.get(path[:-1])
        if path and parent is not DROPPED:
            parent[path[-1]] = value

    def drop(self, path: Path) -> None:
        self.places.faulty.add(path)
        self.put(path, DROPPED)

    def rename(self, path: Path, key: str) -> None:
        """Give a key its proper spelling, keeping its place in the order."""
        parent = path[:-1]
        size = len(path)
        renamed = {key if old == path[-1] else old: value for old, value in self.get(parent).items()}
        self.put(parent, renamed)
        for nodes in (self.places.values, self.places.keys):
            nodes.update({(*parent, key, *old[size:]): nodes[old] for old in nodes if old[:size] == path})

    def kept(self) -> dict[str, Any]:
        if not (self.places.faulty or self.written):
            return self.data
        copy = Record(self.places, _copied(self.data))
        for path, text in self.written.items():
            if self.places.sound(*path):
                copy.put(path, text)
        kept: dict[str, Any] = _without_dropped(copy.data)
        return kept


def _copied(value: Any) -> Any:
    """Copy plain data. Unlike deepcopy, this leaves DROPPED the same object."""
    if isinstance(value, dict):
        return {key: _copied(inner) for key, inner in value.items()}
    return list(map(_copied, value)) if isinstance(value, list) else value


def _without_dropped(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_dropped(inner) for key, inner in value.items() if inner is not DROPPED}
    if isinstance(value, list):
        return [_without_dropped(inner) for inner in value if inner is not DROPPED]
    return value
