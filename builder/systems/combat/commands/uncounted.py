"""What `balance`, `tune` and `playtest` say of the things that no fight counts."""

from collections.abc import Iterable
from textwrap import fill
from typing import NamedTuple

from builder.model.game import Game
from builder.systems.combat.lint.uncounted import not_counted

_WIDTH = 100


class Uncounted(NamedTuple):
    """A fighter, and what of theirs is left out. Each of `what` can follow the name."""

    address: str
    name: str
    what: list[str]


def uncounted(game: Game, addresses: Iterable[str]) -> list[Uncounted]:
    entries = (game.entries[address] for address in dict.fromkeys(addresses))
    every = (Uncounted(entry.address, entry.name, not_counted(game, entry)) for entry in entries)
    return [one for one in every if one.what]


def uncounted_in_words(left_out: list[Uncounted]) -> list[str]:
    if not left_out:
        return []
    sentences = (f"{one.name} {'; '.join(one.what)}." for one in left_out)
    lines = (fill(sentence, _WIDTH, initial_indent="  ", subsequent_indent="    ") for sentence in sentences)
    return ["\n".join(["\nNot counted in these figures:", *lines])]
