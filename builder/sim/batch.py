"""Many fights in one call: the only way into compiled code, and the only code that Numba keeps on disk."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from zlib import crc32

from numba import njit

from builder.sim.chance import stream_for
from builder.sim.codes import GAIN, PER
from builder.sim.flower.rolling import wear_out
from builder.sim.loop import play
from builder.sim.records.fight import Fight, Party
from builder.sim.records.plan import Plan
from builder.sim.records.setup import Rolls, Setup
from builder.sim.solver.values import fill_values

# The columns of `found`, which has a row for each fight.
PROGRESS, ROUNDS, LOST, SPENT, STANDING, RICHEST = COLUMNS = range(6)
MOST_RICHEST = 100


def entry_point(function: Callable[..., int]) -> Callable[..., int]:
    try:
        return njit(nogil=True, cache=True)(function)
    except RuntimeError:  # Numba has no folder that it can write to, so each run compiles afresh
        return njit(nogil=True)(function)


def _make(sources: int) -> tuple[Callable[..., int], ...]:
    # Numba's cache notices changes to this file only, but its key includes what a closure holds.
    def run(
        setup: Setup, rolls: Rolls, plan: Plan, party: Party, fight: Fight, seed: int, first: int, found: Any
    ) -> int:
        for number in range(len(found)):
            fight.stream = stream_for(seed, first + number)
            play(setup, rolls, plan, party, fight)
            lost = spent = 0
            for who in range(setup.party):
                lost += setup.health - fight.health[who] + setup.magic - fight.magic[who]
                spent += fight.keys_marked[who] + fight.assist[who]
            for power in range(setup.powers):
                if setup.power_lasting[power]:
                    spent += fight.used[power]
            found[number, PROGRESS], found[number, ROUNDS] = fight.progress, fight.round_number
            found[number, LOST], found[number, SPENT], found[number, STANDING] = lost, spent, fight.standing
            found[number, RICHEST] = min(fight.richest, MOST_RICHEST)
        return sources

    def wear_many(flower: Any, scratch: Any, careful: bool, seed: int, found: Any) -> int:
        for number in range(len(found)):
            found[number, 0], found[number, 1] = wear_out(flower, scratch, careful, stream_for(seed, number))
        return sources

    def solve(setup: Setup, values: Any, standing: Any, roll: Any, first: Any, blows: Any, haste: float) -> int:
        fill_values(setup, values, standing, roll, first, blows, haste)
        return sources

    return entry_point(run), entry_point(wear_many), entry_point(solve)


_SOURCES = [path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))]
run, wear_many, solve = _make(crc32(b"".join([*_SOURCES, repr((GAIN, PER)).encode()])))
