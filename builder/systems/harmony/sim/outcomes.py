"""Counts the ways in which the fights of a Trial end, for `calibrate`."""

from collections import Counter

from builder.simulation.calibration.fights import Outcome, Outcomes
from builder.systems.harmony.model.balance import Trial
from builder.systems.harmony.sim import batch
from builder.systems.harmony.sim.simulation import simulation_of
from builder.systems.harmony.sim.trials import CHUNK, habits_for


def count_outcomes(trial: Trial) -> Outcomes:
    simulation = simulation_of(trial.scenario, trial.tactics)
    habits = habits_for(trial, simulation)
    counts = Counter[tuple[bool, bool, int, float]]()
    for first in range(0, trial.fights, CHUNK):
        results = simulation.fight(habits, trial.seed, first, min(CHUNK, trial.fights - first))
        won = simulation.won(results)
        down = results[:, batch.FEWEST_STANDING] < simulation.setup.party_size
        toll = results[:, batch.LOST] / simulation.party_points
        counts.update(zip(won.tolist(), down.tolist(), results[:, batch.ROUNDS].tolist(), toll.tolist(), strict=True))
    return [(Outcome(*ending), count) for ending, count in sorted(counts.items())]
