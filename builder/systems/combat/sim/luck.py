"""Where each die of a fight lies in that fight's stream of random numbers.

A die is found by its moment (the round, who acts and what for) and its site (where the rules name it). Nothing depends
on how many dice fell before it, so two versions of a fight meet the same dice wherever they do the same thing.
"""

from enum import IntEnum
from hashlib import blake2b
from typing import Any

# Either an array with a value for each row, or one value for all of them.
Numbers = Any

THROWS_OF_A_DIE = 16  # room for its first face, its reroll and its explosions
_SITE_BYTES = 6
_ROOM_IN_A_SITE = 1 << 12
# A moment is one number, in which each part has bits of its own.
_ROUND = 1 << 52
_ACTOR = 1 << 44
_PURPOSE = 1 << 40
_ACTION = 1 << 28
_BLOW = 1 << 8


class Purpose(IntEnum):
    START = 0
    ORDER = 1
    EACH_TURN = 2
    WHEN = 3
    PICK = 4
    MOVE = 5
    AFTER_SIDE = 6


def badges(party: int, foes: int) -> list[int]:
    """Give each fighter a number that stays the same when either side grows."""
    return [2 * place for place in range(party)] + [2 * place + 1 for place in range(foes)]


def moment_of_turn(rounds: Numbers, badge: Numbers) -> Numbers:
    return rounds * _ROUND + badge * _ACTOR


def moment_in_turn(turn: Numbers, purpose: Purpose, blow: Numbers = 0) -> Numbers:
    """Find a moment of a turn. Adding a target's badge to it gives that target dice of its own."""
    return turn + (purpose * _PURPOSE + blow * _BLOW)


def for_action(moment: Numbers, place: Numbers) -> Numbers:
    """Give the action at this place in a fighter's list dice of its own."""
    return moment + place * _ACTION


def site_of(name: str) -> int:
    digest = blake2b(name.encode(errors="replace"), digest_size=_SITE_BYTES).digest()
    return int.from_bytes(digest) * _ROOM_IN_A_SITE
