"""How fights ended, and the figures that they add up to."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from builder.simulation.intervals import Estimate
from builder.simulation.tallies import Tally, added, tally
from builder.systems.combat.model.fighters import Matchup
from builder.systems.combat.model.results import Figures
from builder.systems.combat.sim.luck import Numbers
from builder.systems.combat.sim.sets import size_of
from builder.systems.combat.sim.state import State

_PARTS_OF_A_TOLL = 1 << 20  # tolls are added as whole numbers, so that the order of adding cannot change a figure


class Outcomes(NamedTuple):
    """Arrays with a value for each fight, by its number."""

    won: Numbers
    rounds: Numbers
    toll: Numbers  # a share, from 0 to 1
    down: Numbers  # how many of the party are out
    stalemate: Numbers
    work: Numbers  # as limits.py counts it

    def at(self, rows: slice) -> "Outcomes":
        return Outcomes(*(values[rows] for values in self))


class Sums(NamedTuple):
    tallies: dict[str, Tally]
    taken: Numbers  # for each fighter and each place in their list of actions, in how many fights it was taken


def outcomes_of(state: State) -> Outcomes:
    party_stands = (state.standing & state.party) != 0
    foes_stand = (state.standing & state.foes) != 0

    def of_party(tracks: list[Numbers]) -> Numbers:
        by_seat = sum(tracks[track] * state.has_ceiling[track] for track in state.program.toll) * ~state.is_foe
        return by_seat.reshape(state.size, state.width).sum(axis=1)

    full = of_party(state.full)
    return Outcomes(
        won=party_stands & ~foes_stand,
        rounds=state.round,
        toll=(full - of_party(state.tracks)) / np.maximum(full, 1),
        down=size_of(state.party & ~state.standing),
        stalemate=party_stands & foes_stand,
        work=state.earlier_work + state.work_of_round,
    )


def sums_of(matchup: Matchup, outcomes: Outcomes, used: Numbers) -> Sums:
    """Add up some fights. `used` counts the uses of each action, by fight, fighter and place."""
    tallies = {
        "win": tally(outcomes.won),
        "rounds": tally(outcomes.rounds),
        "toll": tally(np.rint(outcomes.toll * _PARTS_OF_A_TOLL)),
        "down": tally(outcomes.down > 0),
        "stalemate": tally(outcomes.stalemate),
        "work": tally(outcomes.work),
    }
    fighters = matchup.party + matchup.foes
    places = max(len(fighter.actions) for fighter in fighters)
    return Sums(tallies, np.count_nonzero(used[:, : len(fighters), :places], axis=0))


def total_of(parts: Sequence[Sums]) -> Sums:
    return Sums(added([part.tallies for part in parts]), sum(part.taken for part in parts))


def figures_of(matchup: Matchup, sums: Sums) -> Figures:
    tallies = sums.tallies
    toll = tallies["toll"].mean(_PARTS_OF_A_TOLL)
    fighters = matchup.party + matchup.foes
    return Figures(
        fights=tallies["win"].fights,
        win=tallies["win"].share(),
        rounds=tallies["rounds"].mean(),
        toll=Estimate(toll.value, max(0.0, toll.low), min(1.0, toll.high)),
        down=tallies["down"].share(),
        stalemate=tallies["stalemate"].share(),
        actions_taken=tuple(tuple(sums.taken[at, : len(one.actions)].tolist()) for at, one in enumerate(fighters)),
    )
