"""Many fights in one call: the kernel's only way in, and the only code that Numba keeps on disk."""

from collections.abc import Callable
from pathlib import Path
from zlib import crc32

from numba import njit

from builder.balance.kernel.chance import stream_for
from builder.balance.kernel.loop import play
from builder.balance.kernel.records import Fight, Rolls, Setup, Tally


def _make(sources: int) -> Callable[[Setup, Rolls, Fight, Tally, int, int, int], int]:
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

    return run


run = _make(crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))))
