"""Which hexes of a flower fit a `next_to`. Hexes are numbered from 0, row by row."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache

from builder.model.game import Game
from builder.model.names import fold
from builder.systems.harmony.model.effects import HOLDS, Neighbour
from builder.systems.harmony.model.entries import Hex
from builder.systems.harmony.rules.flower import touch

Tags = Mapping[str, Collection[str]]  # folded, by the address of an entry


def tags_of(game: Game) -> dict[str, frozenset[str]]:
    """Gather the tags of all that a hex can hold."""
    entries = (entry for kind in HOLDS.values() for entry in game.of(kind))
    return {entry.address: frozenset(map(fold, entry.tags)) for entry in entries if entry.tags}


@cache
def touching(hexes: int, at: int) -> tuple[int, ...]:
    """List the hexes around one, in a flower of that many."""
    return tuple(other for other in range(hexes) if touch(hexes, at, other))


def fits(hex_: Hex, next_to: Sequence[Neighbour], tags: Tags) -> bool:
    """Tell whether what a hex holds is one of the things that a `next_to` asks for."""

    def is_wanted(wanted: Neighbour) -> bool:
        if wanted.tag:
            return fold(wanted.tag) in tags.get(hex_.address, ())
        return wanted.holds == hex_.holds and wanted.id in ("", hex_.id)

    return any(map(is_wanted, next_to))


def fitting_neighbours(hexes: Sequence[Hex], at: int, next_to: Sequence[Neighbour], tags: Tags) -> list[int]:
    """List the hexes that touch the one `at` that place, and fit."""
    return [other for other in touching(len(hexes), at) if fits(hexes[other], next_to, tags)]


def neighbour_count(hexes: Sequence[Hex], address: str, next_to: Sequence[Neighbour], tags: Tags) -> int:
    """Count the fitting neighbours of a thing. One in no hex has none, and one in several counts where it has most."""
    places = (at for at, hex_ in enumerate(hexes) if hex_.address == address)
    return max((len(fitting_neighbours(hexes, at, next_to, tags)) for at in places), default=0)


def without_tags(next_to: Sequence[Neighbour], tags: Tags) -> tuple[Neighbour, ...]:
    """Put the entries that have each tag in its place, for code that has no Game to ask.

    A tag that nothing has stays, so that the `next_to` is still there to be failed.
    """
    holds_by_kind = {kind: holds for holds, kind in HOLDS.items()}
    found: list[Neighbour] = []
    for wanted in next_to:
        tagged = [address.partition("/") for address, own in tags.items() if wanted.tag and fold(wanted.tag) in own]
        found += [Neighbour(holds_by_kind[kind], id_) for kind, _, id_ in tagged] or [wanted]
    return tuple(found)
