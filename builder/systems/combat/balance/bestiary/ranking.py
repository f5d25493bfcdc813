"""Ranks a bestiary. Each foe's weight is cached by all that could change it, so an edit weighs only that foe again."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from math import ceil, inf

from builder.model.entries import Entry
from builder.processes import map_in_processes
from builder.systems.combat.balance.bestiary.weights import COUNTED_RATINGS, RankedFoe, Ranking, Unweighed, Weight
from builder.systems.combat.balance.simulator import Simulator
from builder.systems.combat.load.fighters import CannotFight, matchup_of
from builder.systems.combat.model.fighters import Matchup

MOST_FOES = 20  # of one kind, against the usual party
LARGEST_PARTY = 32  # against one foe
_FOES_AT_ONCE = 20
_MOST_PROCESSES = 3  # each takes up to 150 MB
_DOING = "Weighing foes"


def rank(simulator: Simulator, entries: Sequence[Entry]) -> Ranking:
    """Rank these foes against the usual party. Each is weighed only if the cache has no weight for its like."""
    from builder.systems.combat.sim.fights import fingerprint  # NumPy is slow to import

    unweighed = []
    fingerprints = {}
    duels = {}
    for entry in entries:
        try:
            duel = matchup_of(simulator.game, {entry.address: 1})
        except CannotFight as reason:
            unweighed.append(Unweighed(entry.address, entry.name, str(reason)))
            continue
        if not duel.foes[0].actions:
            unweighed.append(Unweighed(entry.address, entry.name))
            continue
        fingerprints[entry.address] = fingerprint(duel)
        duels[fingerprints[entry.address]] = duel
    weights = _weights(simulator, duels)
    ranked = []
    for entry in entries:
        found = weights.get(fingerprints.get(entry.address, ""))
        if isinstance(found, Weight):
            ranked.append(RankedFoe(entry.address, entry.name, found))
        elif found:
            unweighed.append(Unweighed(entry.address, entry.name, found))
    ranked.sort(key=_strongest_first)
    return Ranking(foes=tuple(ranked), unweighed=tuple(unweighed), limit=MOST_FOES)


def _strongest_first(foe: RankedFoe) -> tuple[float, ...]:
    """Order by strength, which foes past either end of the search share.

    The very strong then go by how seldom and how briefly the party stands against one of them.
    The very weak go by how few of them make a hard fight, then a standard one, then an easy one.
    """
    weight = foe.weight
    alone = weight.bands[0].figures
    if weight.strength.bound == "more":
        return -inf, alone.win.value, alone.rounds.value
    counts = [weight.count(word) or inf for word in reversed(COUNTED_RATINGS)]
    # A rating that is passed over is reached where a harder one is.
    return -weight.strength.value, *accumulate(counts, min), -alone.toll.value


def _weights(simulator: Simulator, duels: dict[str, Matchup]) -> dict[str, Weight | str]:
    """Give each fingerprint its weight, or the reason why it has none."""
    from builder.systems.combat.balance.bestiary.batches import Asked, weigh_batch  # NumPy is slow to import

    asked = Asked(
        tactics=simulator.table,
        slips=simulator.slips(simulator.table),
        limits=simulator.limits,
        fights=simulator.fights,
        seed=simulator.seed,
        most_foes=MOST_FOES,
        largest_party=LARGEST_PARTY,
    )
    weights: dict[str, Weight | str] = {}
    for fingerprint in duels:
        if kept := simulator.cache.recall(("combat weight", asked, fingerprint), Weight):
            weights[fingerprint] = kept
    waiting = [fingerprint for fingerprint in duels if fingerprint not in weights]
    if not waiting:
        return weights
    count = ceil(len(waiting) / _FOES_AT_ONCE)
    batches = [{fingerprint: duels[fingerprint] for fingerprint in waiting[first::count]} for first in range(count)]
    done = 0
    simulator.progress(_DOING, done, len(waiting))
    for batch in map_in_processes(partial(weigh_batch, asked), batches, _MOST_PROCESSES):
        weights |= batch
        for fingerprint, found in batch.items():
            if isinstance(found, Weight):
                simulator.cache.keep(("combat weight", asked, fingerprint), found)
        done += len(batch)
        simulator.progress(_DOING, done, len(waiting))
    return weights
