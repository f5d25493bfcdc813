"""Answers a Trial: finds the habits, then plays fresh fights on all cores."""

from typing import Any

import numpy as np

from builder.simulation.tallies import Drawn, Tally, added, narrow_enough, tally
from builder.simulation.threads import map_in_threads
from builder.systems.harmony.model.balance import Figures, Trial
from builder.systems.harmony.sim import batch
from builder.systems.harmony.sim.policies.blend import Blend
from builder.systems.harmony.sim.policies.tables import habits_for
from builder.systems.harmony.sim.simulation import Simulation, simulation_of

__all__ = ["CHUNK", "habits_for", "simulate"]

CHUNK = 20_000  # fights in one call: few, so that Ctrl-C is felt at once


def simulate(trial: Trial, cores: int | None = None) -> Figures:
    simulation = simulation_of(trial.scenario, trial.tactics)

    def with_effort(effort: int) -> Figures:
        return _play(trial, simulation, habits_for(trial, simulation, effort), cores)

    return narrow_enough(with_effort, trial.fights)


def _play(trial: Trial, simulation: Simulation, blend: Blend, cores: int | None) -> Figures:
    def play_chunk(first: int) -> tuple[dict[str, Tally], Any]:
        count = min(CHUNK, trial.fights - first)
        results = simulation.fight(blend, trial.seed, first, count)
        drawn = blend.drawn(trial.seed, np.arange(first, first + count))
        return _tallies(simulation, results, drawn), _by_most_challenge(results)

    if trial.fights > CHUNK:
        chunks = map_in_threads(play_chunk, range(0, trial.fights, CHUNK), cores=cores)
    else:
        chunks = [play_chunk(0)]
    total = added([tallies for tallies, _ in chunks])
    by_most_challenge = np.sum([counts for _, counts in chunks], axis=0)
    return Figures(
        fights=trial.fights,
        win=total["win"].share(),
        down=total["down"].share(),
        stalemate=total["stalemate"].share(),
        too_late=total["too_late"].share(),
        rounds=total["rounds"].mean(),
        toll=total["toll"].mean(simulation.party_points),
        spent=total["spent"].mean(simulation.to_spend),
        score=total["score"].mean(4 * simulation.party_points),
        affordable=tuple(int(by_most_challenge[cost:].sum()) for cost in range(simulation.setup.dearest_cost + 1)),
        habits=blend.typical,
    )


def _tallies(simulation: Simulation, results: Any, drawn: Drawn) -> dict[str, Tally]:
    setup = simulation.setup
    won = simulation.won(results)
    still_open = (results[:, batch.STANDING] > 0) & ~won
    has_clock = bool(setup.rules.has_clock)
    values = {
        "win": won,
        "down": results[:, batch.FEWEST_STANDING] < setup.party_size,
        "too_late": still_open & has_clock,
        "stalemate": still_open & (not has_clock),
        "rounds": results[:, batch.ROUNDS],
        "toll": results[:, batch.LOST],
        "spent": results[:, batch.SPENT],
        "score": simulation.points(results),
    }
    return {name: tally(own, [drawn]) for name, own in values.items()}


def _by_most_challenge(results: Any) -> Any:
    """Count the fights in which the most that the GM held was 0, 1, and so on."""
    most_challenge = results[:, batch.MOST_CHALLENGE]
    gm_came_to_act = most_challenge >= 0
    return np.bincount(most_challenge[gm_came_to_act], minlength=batch.CHALLENGE_LIMIT + 1)
