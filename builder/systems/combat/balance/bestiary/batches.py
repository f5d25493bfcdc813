"""Weighs several foes side by side, since the simulator is quickest when it is given many fights at once."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from builder.model import Frozen
from builder.simulation.bands import RatingLimits
from builder.simulation.tactics import Tactics
from builder.systems.combat.balance.bestiary.search import Search, Sides, Trial
from builder.systems.combat.balance.bestiary.weights import Weight
from builder.systems.combat.model.fighters import Matchup
from builder.systems.combat.model.results import Figures
from builder.systems.combat.sim.fights import simulate_all


class Asked(Frozen, frozen=True, kw_only=True):
    """All that a weight depends on, beside the rules and the fighters."""

    tactics: Tactics
    slips: float
    limits: RatingLimits
    fights: int
    seed: int
    most_foes: int
    largest_party: int


def weigh_batch(asked: Asked, duels: Mapping[str, Matchup]) -> dict[str, Weight | str]:
    """Weigh the one foe of each matchup. A foe whose fights cannot be played gets the reason instead."""
    searches = {key: _search_for(asked, duel) for key, duel in duels.items()}
    reasons: dict[str, str] = {}
    while wanted := _wanted(searches):
        # The longer trials wait for each other, so that more of them are played together.
        fights = min(wanted)
        matchups = [_with_sides(duels[key], trial.sides) for key, trial in wanted[fights]]
        results = simulate_all(
            matchups, tactics=asked.tactics, gm="typical", fights=fights, seed=asked.seed, slips=asked.slips
        )
        for (key, trial), result in zip(wanted[fights], results, strict=True):
            if isinstance(result, Figures):
                searches[key].note(trial, result)
            else:
                reasons[key] = result.message
        searches = {key: search for key, search in searches.items() if key not in reasons}
    return {**{key: search.weight() for key, search in searches.items()}, **reasons}


def _search_for(asked: Asked, duel: Matchup) -> Search:
    return Search(
        party=len(duel.party),
        most_foes=asked.most_foes,
        largest_party=asked.largest_party,
        fights=asked.fights,
        limits=asked.limits,
    )


def _wanted(searches: Mapping[str, Search]) -> dict[int, list[tuple[str, Trial]]]:
    """Gather the trials that are wanted now, by their number of fights."""
    wanted = defaultdict(list)
    for key, search in searches.items():
        for trial in search.next_trials():
            wanted[trial.fights].append((key, trial))
    return wanted


def _with_sides(duel: Matchup, sides: Sides) -> Matchup:
    party = tuple(duel.party[seat % len(duel.party)] for seat in range(sides.party))
    return replace(duel, party=party, foes=duel.foes * sides.foes)
