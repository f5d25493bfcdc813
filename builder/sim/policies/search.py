"""Finds strong habits: change one, replay the same fights, and keep the change if it clearly helps."""

from math import sqrt
from typing import Any

import numpy as np

from builder.model.balance import Trial
from builder.sim import batch
from builder.sim.policies.habits import BY_SOLVER, STYLES, TYPICAL, USUAL, Habits, Ladders, gm_ladders, party_ladders
from builder.sim.simulation import Simulation

# Habits are chosen on fights from here up, and reported on fights from 0, so luck in one cannot flatter the other.
_TRAINING = 1 << 40
_FIRST_LOOK = 300
_MOST_FIGHTS = 9600
_PRECISION = 0.004
_SWEEPS = 3
_NOTHING_TO_GAIN = 0.99


class _Judge:
    """`side` is 1 for the party and -1 for the GM."""

    def __init__(self, simulation: Simulation, trial: Trial, side: int) -> None:
        self.simulation, self.seed, self.side = simulation, trial.seed, side
        # Habits need not be known more finely than the figures that they are for.
        self.most = min(_MOST_FIGHTS, max(trial.fights // 4, 2 * _FIRST_LOOK))
        self.known: dict[tuple[float, ...], Any] = {}

    def scores(self, habits: Habits, count: int) -> Any:
        key = tuple(habits[name] for name in sorted(habits))
        have = self.known.get(key, np.zeros(0))
        if len(have) < count:
            found = self.simulation.fight(habits, self.seed, _TRAINING + len(have), count - len(have))
            # A little credit for getting further shows the way up from a fight that is always lost.
            further = 0.004 * found[:, batch.PROGRESS] / self.simulation.setup.advances
            delay = self.simulation.haste * found[:, batch.ROUNDS]
            scores = self.side * (self.simulation.points(found) / (4 * self.simulation.whole) + further - delay)
            have = self.known[key] = np.concatenate([have, scores])
        return have[:count]

    def beats(self, new: Habits, old: Habits) -> bool:
        """Looks at more fights only while the answer is in doubt and could matter."""
        count = _FIRST_LOOK
        while True:
            gain = self.scores(new, count) - self.scores(old, count)
            mean, error = gain.mean(), gain.std() / sqrt(count)
            if error < _PRECISION / 4 or count >= self.most:
                return bool(mean > error)
            if mean > 2.5 * error or mean + 1.2 * error < _PRECISION:
                return bool(mean > 2.5 * error)
            count *= 2

    def climb(self, habits: Habits, ladders: Ladders, ordered: bool) -> Habits:
        for _ in range(_SWEEPS):
            before = habits
            for name, values in ladders.items():
                at = values.index(habits[name])
                near = [
                    value for step, value in enumerate(values) if step != at and (not ordered or abs(step - at) <= 2)
                ]
                for value in near:
                    if self.beats(habits | {name: value}, habits):
                        habits = habits | {name: value}
            if habits == before:
                break
        return habits


def best_party(simulation: Simulation, gm: Habits, trial: Trial) -> Habits:
    if simulation.slips == 1:
        return USUAL | gm
    judge, best = _Judge(simulation, trial, 1), USUAL | gm
    for style in STYLES[1:]:
        if judge.beats(USUAL | style | gm, best):
            best = USUAL | style | gm
    return judge.climb(best, party_ladders(simulation.scenario), ordered=True)


def with_solver(simulation: Simulation, habits: Habits, trial: Trial) -> Habits:
    """The solver takes over those choices that it makes better."""
    judge = _Judge(simulation, trial, 1)
    best = habits = habits | dict.fromkeys(BY_SOLVER, 0)
    if simulation.slips or judge.scores(habits, _FIRST_LOOK).mean() > _NOTHING_TO_GAIN or not simulation.solve():
        return best
    for names in (BY_SOLVER, *((name,) for name in BY_SOLVER)):
        if judge.beats(habits | dict.fromkeys(names, 1), best):
            best = habits | dict.fromkeys(names, 1)
    return best


def worst_gm(simulation: Simulation, trial: Trial) -> Habits:
    """Each side answers the other in turn. The GM keeps the habits that hurt most once they are answered."""
    judge = _Judge(simulation, trial, -1)
    worst = habits = best_party(simulation, TYPICAL, trial)
    for _ in range(2):
        answer = judge.climb(habits, gm_ladders(simulation.scenario), ordered=False)
        if answer == habits:
            break
        habits = best_party(simulation, {name: answer[name] for name in TYPICAL}, trial)
        if judge.beats(habits, worst):
            worst = habits
    return worst
