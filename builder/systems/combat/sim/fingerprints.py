"""A key for the figures of a matchup, which changes with anything that could change them."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from hashlib import sha256
from typing import Any

from builder.dice.notation.tree import Look
from builder.systems.combat.model.fighters import Matchup

# A track's name is left out with the others, and its key is kept.
_ONLY_SHOWN = {"place", "typed", "name", "address", "says"}


def fingerprint(matchup: Matchup) -> str:
    return sha256(_described(matchup, {}).encode()).hexdigest()


def _described(thing: Any, known: dict[int, str]) -> str:
    """Write a thing out. `known` has what is written already, since a foe may stand there many times."""
    if isinstance(thing, tuple):
        return f"({','.join(_described(one, known) for one in thing)})"
    if isinstance(thing, Mapping):
        return f"{{{','.join(f'{key!a}:{_described(thing[key], known)}' for key in sorted(thing))}}}"
    if not is_dataclass(thing):
        return ascii(thing)
    if id(thing) not in known:
        parts = [getattr(thing, field.name) for field in fields(thing) if field.name not in _ONLY_SHOWN]
        if isinstance(thing, Look):
            parts.append(thing.least is thing.most)  # which makes one throw of two
        known[id(thing)] = type(thing).__name__ + _described(tuple(parts), known)
    return known[id(thing)]
