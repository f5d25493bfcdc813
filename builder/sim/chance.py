"""Random numbers that depend only on the seed, the fight, the round and what they are for.

So results are the same on any number of cores, and two versions of a fight meet the same dice.
"""

import numpy as np

from builder.sim.records import GUIDE, Fight, Rolls, compiled, inlined

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_STIR = np.uint64(0xBF58476D1CE4E5B9)
_STIR_AGAIN = np.uint64(0x94D049BB133111EB)
_SLOTS = 1024
GM_SLOTS = 512


@compiled
def _mix(bits: np.uint64) -> np.uint64:
    """The SplitMix64 finaliser."""
    bits = (bits ^ (bits >> np.uint64(30))) * _STIR
    bits = (bits ^ (bits >> np.uint64(27))) * _STIR_AGAIN
    return bits ^ (bits >> np.uint64(31))


@compiled
def stream_for(seed: int, number: int) -> np.uint64:
    return _mix(_mix(np.uint64(seed) + _GOLDEN) + np.uint64(number) * _GOLDEN)


@compiled
def number_from(stream: np.uint64, counter: int) -> float:
    bits = _mix(stream + np.uint64(counter + 1) * _GOLDEN)
    return float(np.int64(bits >> np.uint64(11))) / 9007199254740992.0


@compiled
def uniform(fight: Fight, slot: int) -> float:
    return number_from(fight.stream, fight.round_number * _SLOTS + slot)


@inlined
def draw(rolls: Rolls, dice: int, key: int, chance: float) -> tuple[int, int]:
    at = int(rolls.guide[dice, key, int(chance * GUIDE)])
    while rolls.upto[dice, key, at] <= chance:
        at += 1
    return int(rolls.successes[dice, key, at]), int(rolls.other[dice, key, at])
