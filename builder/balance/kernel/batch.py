"""Many fights in one call: the kernel's only way in, and the only code that Numba keeps on disk."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from zlib import crc32

from numba import njit

from builder.balance.kernel.chance import stream_for
from builder.balance.kernel.loop import play
from builder.balance.kernel.records import Fight, Rolls, Setup, Tally
from builder.balance.kernel.wear import wear_out


def _make(sources: int) -> tuple[Callable[..., int], Callable[..., int]]:
    # Numba's cache notices changes to this file only, but its key includes what a closure holds.
    @njit(nogil=True, cache=True)
    def run(setup: Setup, rolls: Rolls, fight: Fight, tally: Tally, seed: int, first: int, last: int) -> int:
        for number in range(first, last):
            fight.stream = stream_for(seed, number)
            play(setup, rolls, fight)
            won, lost = fight.progress >= setup.advances, 0
            for who in range(setup.party):
                lost += setup.health - fight.health[who] + setup.magic - fight.magic[who]
            tally.wins += won
            tally.stalemates += fight.standing > 0 and not won
            tally.downs += fight.standing < setup.party
            tally.rounds += fight.round
            tally.rounds_squared += fight.round * fight.round
            tally.lost += lost
            tally.lost_squared += lost * lost
        return sources

    @njit(nogil=True, cache=True)
    def wear_many(flower: Any, scratch: Any, careful: bool, seed: int, found: Any) -> int:
        for number in range(len(found)):
            found[number, 0], found[number, 1] = wear_out(flower, scratch, careful, stream_for(seed, number))
        return sources

    return run, wear_many


run, wear_many = _make(crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))))
