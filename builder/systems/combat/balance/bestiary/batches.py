"""Weighs several foes side by side, since the simulator is quickest when it is given many fights at once."""

from collections.abc import Mapping
from dataclasses import replace

from builder.model import Frozen
from builder.simulation.bands import RatingLimits
from builder.simulation.tactics import Tactics
from builder.systems.combat.balance.bestiary.search import Search, Sides
from builder.systems.combat.balance.bestiary.weights import Weight
from builder.systems.combat.model.fighters import Matchup
from builder.systems.combat.sim.fights import Sample, play_on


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
    samples: dict[tuple[str, Sides], Sample] = {}
    while wanted := [(key, trial) for key, search in searches.items() for trial in search.next_trials()]:
        for key, (sides, _) in wanted:
            samples.setdefault((key, sides), Sample(_with_sides(duels[key], sides), wanted=asked.fights))
        further = [(samples[key, sides], fights) for key, (sides, fights) in wanted]
        results = play_on(further, tactics=asked.tactics, gm="typical", seed=asked.seed, slips=asked.slips)
        for (key, (sides, _)), result in zip(wanted, results, strict=True):
            if isinstance(result, Sample):
                samples[key, sides] = result
                searches[key].note(sides, result.figures, result.is_whole)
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


def _with_sides(duel: Matchup, sides: Sides) -> Matchup:
    party = tuple(duel.party[seat % len(duel.party)] for seat in range(sides.party))
    return replace(duel, party=party, foes=duel.foes * sides.foes)
