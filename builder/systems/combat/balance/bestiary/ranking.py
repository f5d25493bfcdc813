"""Weighs many foes side by side, since the simulator is quickest when it is given many fights at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from builder.model.entries import Entry
from builder.simulation.threads import stop_if_abandoned
from builder.systems.combat.balance.bestiary.search import Search, Sides, Trial
from builder.systems.combat.balance.bestiary.weights import RankedFoe, Ranking, Unweighed, Weight
from builder.systems.combat.balance.simulator import Simulator
from builder.systems.combat.load.fighters import CannotFight, matchup_of
from builder.systems.combat.model.fighters import Matchup
from builder.systems.combat.model.results import Figures

MOST_FOES = 20  # of one kind, against the usual party
LARGEST_PARTY = 32  # against one foe
_FOES_AT_ONCE = 25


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
    """Order by strength. Foes that lie past the end of the search go by how their hardest fight went."""
    weight = foe.weight
    hardest = weight.bands[-1]
    is_more = weight.strength.bound == "more"
    return -weight.strength.value, -is_more, -len(weight.bands), hardest.fewest, -hardest.figures.toll.value


def _weights(simulator: Simulator, duels: dict[str, Matchup]) -> dict[str, Weight | str]:
    """Give each fingerprint its weight, or the reason why it has none."""
    table = simulator.table
    asked = ("combat weight", table, simulator.slips(table), simulator.limits, simulator.fights, simulator.seed)
    weights: dict[str, Weight | str] = {}
    for fingerprint in duels:
        if kept := simulator.cache.recall((asked, fingerprint), Weight):
            weights[fingerprint] = kept
    waiting = [fingerprint for fingerprint in duels if fingerprint not in weights]
    for start in range(0, len(waiting), _FOES_AT_ONCE):
        simulator.progress("Weighing foes", start, len(waiting))
        batch = {fingerprint: duels[fingerprint] for fingerprint in waiting[start : start + _FOES_AT_ONCE]}
        for fingerprint, found in _weighed_together(simulator, batch):
            weights[fingerprint] = found
            if isinstance(found, Weight):
                simulator.cache.keep((asked, fingerprint), found)
    return weights


def _weighed_together(simulator: Simulator, duels: dict[str, Matchup]) -> Iterator[tuple[str, Weight | str]]:
    searches = {fingerprint: _search_for(simulator, duel) for fingerprint, duel in duels.items()}
    while searches:
        stop_if_abandoned()
        wanted: dict[int, list[tuple[str, Trial]]] = defaultdict(list)
        for fingerprint, search in list(searches.items()):
            trials = search.next_trials()
            if not trials:
                yield fingerprint, searches.pop(fingerprint).weight()
            for trial in trials:
                wanted[trial.fights].append((fingerprint, trial))
        if not wanted:
            break
        # The larger trials wait for each other, so that more of them are played together.
        fights = min(wanted)
        matchups = [_with_sides(duels[fingerprint], trial.sides) for fingerprint, trial in wanted[fights]]
        for (fingerprint, trial), found in zip(wanted[fights], _played(simulator, matchups, fights), strict=True):
            if fingerprint not in searches:
                continue
            if isinstance(found, Figures):
                searches[fingerprint].note(trial, found)
            else:
                del searches[fingerprint]
                yield fingerprint, found


def _search_for(simulator: Simulator, duel: Matchup) -> Search:
    return Search(
        party=len(duel.party),
        most_foes=MOST_FOES,
        largest_party=LARGEST_PARTY,
        fights=simulator.fights,
        limits=simulator.limits,
    )


def _with_sides(duel: Matchup, sides: Sides) -> Matchup:
    party = tuple(duel.party[seat % len(duel.party)] for seat in range(sides.party))
    return replace(duel, party=party, foes=duel.foes * sides.foes)


def _played(simulator: Simulator, matchups: list[Matchup], fights: int) -> list[Figures | str]:
    from builder.systems.combat.sim.fights import simulate_all  # NumPy is slow to import

    table = simulator.table
    slips = simulator.slips(table)
    results = simulate_all(matchups, tactics=table, gm="typical", fights=fights, seed=simulator.seed, slips=slips)
    return [one if isinstance(one, Figures) else one.message for one in results]
