"""How long a flower lasts, and what it loses first.

Careless play picks triads and gives dice at random. Careful play spends what has most left to lose, takes afflictions
where they close the fewest triads, and spends limited uses; it is a rule of thumb, and not perfect play.
"""

from collections import Counter
from typing import Any

import numpy as np
from msgspec import structs

from builder.simulation import intervals
from builder.systems.harmony.model.balance import Bearer, Wear
from builder.systems.harmony.model.settings import FlowerRules
from builder.systems.harmony.sim import batch
from builder.systems.harmony.sim.flower.packing import pack_resonance
from builder.systems.harmony.sim.flower.records import Resonance
from builder.systems.harmony.sim.flower.states import HexStates

MAX_ROLLS = 1000
_FIRST_TRIALS = 100  # where one of these is endless, more would take long and say no more


def roll_each(
    resonance: Resonance, flowers: Any, used: Any, *, most: int, careful: bool, seed: int, numbers: Any
) -> Any:
    """Roll for each of `flowers`, a row of states. `numbers` picks the dice of each.

    `used` has a row for each too, with the uses that are gone of each of the bearer's powers. Both are changed.
    Return a row for each: the rolls made, and the hex whose thing was lost first.
    """
    results = np.zeros((len(flowers), 2), np.int64)
    tables = tuple(resonance.with_own_scratch())
    batch.wear_flowers(tables, flowers, used, most=most, careful=careful, seed=seed, numbers=numbers, results=results)
    return results


def lifetimes(bearer: Bearer, rules: FlowerRules, careful: bool, trials: int, seed: int) -> Any:
    """Wear out many copies of a flower. Return as `roll_each` does."""
    slots = (*bearer.hexes, *bearer.loose)
    states = HexStates((*slots, *bearer.stirred), rules)
    resonance = pack_resonance(states, bearer, len(slots))

    def worn(count: int) -> Any:
        flowers = np.tile([states.numbers[hex_] for hex_ in slots], (count, 1))
        used = np.zeros((count, len(bearer.powers)), np.int64)
        return roll_each(resonance, flowers, used, most=MAX_ROLLS, careful=careful, seed=seed, numbers=np.arange(count))

    first = worn(min(trials, _FIRST_TRIALS))
    return first if (first[:, 0] == MAX_ROLLS).any() else worn(trials)


def wear(bearer: Bearer, rules: FlowerRules, careful: bool, trials: int, seed: int) -> Wear:
    """Wear out many copies of a flower, and sum up how they went."""
    rolls, first_lost = lifetimes(bearer, rules, careful, trials, seed).T
    firsts = Counter(bearer.hexes[at].name for at in first_lost.tolist() if at >= 0 and bearer.hexes[at].name)
    return Wear(
        rolls=intervals.mean(int(rolls.sum()), int((rolls**2).sum()), len(rolls)),
        first={name: intervals.share(count, len(rolls)) for name, count in firsts.most_common()},
        endless=bool((rolls == MAX_ROLLS).any()),
    )


def added_by_powers(bearer: Bearer, rules: FlowerRules, trials: int, seed: int) -> Wear:
    """Find the rolls that a bearer's powers add to careful play, on the same dice with them and without."""
    with_powers = lifetimes(bearer, rules, careful=True, trials=trials, seed=seed)[:, 0]
    unaided = structs.replace(bearer, powers=())
    without = lifetimes(unaided, rules, careful=True, trials=len(with_powers), seed=seed)[:, 0]
    added = with_powers[: len(without)] - without
    return Wear(
        rolls=intervals.mean(int(added.sum()), int((added**2).sum()), len(added)),
        first={},
        endless=bool((with_powers[: len(without)] == MAX_ROLLS).any() and without.max() < MAX_ROLLS),
    )
