"""Improves one set of habits: change one, replay the same fights, and keep the change if it clearly helps."""

from collections.abc import Iterable
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from builder.systems.harmony.model.balance import Trial
from builder.systems.harmony.sim.policies.habits import MAIN_HABITS, HabitOptions, Habits, party_options
from builder.systems.harmony.sim.simulation import FIRST_TRAINING_FIGHT, Simulation

_PRECISION = 0.004
_PARTY_SIDE = 1
_GM_SIDE = -1


class _Effort(NamedTuple):
    """How hard to search. A comparison looks at `first` fights, and at up to `most` while it is in doubt."""

    first: int
    most: int
    sweeps: int
    reach: int  # how far along a habit's values one step may go


_QUICK = _Effort(first=200, most=800, sweeps=1, reach=1)
_FOR_A_GM = _Effort(first=200, most=800, sweeps=2, reach=1)


def _thorough(trial: Trial) -> _Effort:
    # Habits need not be known more finely than the figures that they are for.
    return _Effort(first=300, most=min(9600, max(trial.fights // 4, 600)), sweeps=3, reach=2)


class _Search:
    """A search for one side's habits. It keeps the scores of the fights that it has played."""

    def __init__(
        self, simulation: Simulation, seed: int, effort: _Effort, side: int = _PARTY_SIDE, first: int = 0
    ) -> None:
        self.simulation = simulation
        self.seed = seed
        self.effort = effort
        self.side = side
        self.first = FIRST_TRAINING_FIGHT + first
        self._scores: dict[object, Any] = {}

    def scores(self, habits: Habits, count: int) -> Any:
        """Score each of the first `count` training fights, for this side."""
        key = tuple(sorted(habits.items()))
        known = self._scores.get(key, np.zeros(0))
        if len(known) < count:
            results = self.simulation.fight(habits, self.seed, self.first + len(known), count - len(known))
            known = np.concatenate([known, self.side * self.simulation.merits(results)])
            self._scores[key] = known
        return known[:count]

    def better_of(self, old: Habits, new: Habits) -> Habits:
        """Keep the old habits, unless the new ones clearly do better."""
        return new if self.beats(new, old) else old

    def beats(self, new: Habits, old: Habits) -> bool:
        """Compare two sets of habits, on more fights only while the answer is in doubt and could matter."""
        count = self.effort.first
        while True:
            gain = self.scores(new, count) - self.scores(old, count)
            mean = gain.mean()
            error = gain.std() / sqrt(count)
            if error < _PRECISION / 4 or count >= self.effort.most:
                return bool(mean > error)
            if mean > 2.5 * error:
                return True
            if mean + 1.2 * error < _PRECISION:
                return False
            count *= 2

    def climb(self, habits: Habits, options: HabitOptions, ordered: bool) -> Habits:
        """Improve one habit at a time. If its options are `ordered`, try only those near the present one."""
        for _ in range(self.effort.sweeps):
            before = habits
            for name, values in options.items():
                present = values.index(habits[name])
                reach = self.effort.reach if ordered else len(values)
                near = [value for place, value in enumerate(values) if 0 < abs(place - present) <= reach]
                for value in near:
                    habits = self.better_of(habits, habits | {name: value})
            if habits == before:
                break
        return habits


def _options_for(simulation: Simulation, names: Iterable[str]) -> HabitOptions:
    options = party_options(simulation.scenario, thrift=True)
    return {name: options[name] for name in names if name in options}


def with_main_habits_tuned(simulation: Simulation, habits: Habits, seed: int) -> Habits:
    return _Search(simulation, seed, _QUICK).climb(habits, _options_for(simulation, MAIN_HABITS), ordered=True)


def with_every_habit_tuned(simulation: Simulation, habits: Habits, trial: Trial) -> Habits:
    search = _Search(simulation, trial.seed, _thorough(trial))
    return search.climb(habits, party_options(simulation.scenario, thrift=True), ordered=True)


def with_power_price(simulation: Simulation, habits: Habits, seed: int) -> Habits:
    """Find what a party should pay to use its powers, given habits that were found for a party with none."""
    return _Search(simulation, seed, _QUICK).climb(habits, _options_for(simulation, ["power_price"]), ordered=False)


def gm_search(simulation: Simulation, seed: int, first: int) -> _Search:
    """Begin a search for what hurts the party most, on the training fights from `first`."""
    return _Search(simulation, seed, _FOR_A_GM, side=_GM_SIDE, first=first)
