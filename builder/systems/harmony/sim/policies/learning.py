"""Skilled play: one table learns all its habits at once, by many small trials.

A habit's place is a position along its values, and may lie between two, which are then played in proportion.
Each lesson moves every habit up or down in pairs of fights on the same dice, and then moves the places toward what did
better. So no single comparison decides anything, and a small change to a fight changes little of what is learned.
"""

from typing import Any

import numpy as np

from builder.systems.harmony.sim.policies.habits import (
    BEGINNER,
    BY_SOLVER,
    CAREFUL_BEGINNER,
    TYPICAL,
    HabitOptions,
    Habits,
    party_options,
)
from builder.systems.harmony.sim.simulation import FIRST_TRAINING_FIGHT, Simulation

VARIANTS = 16  # of the habits that one table ends with
_PAIRS = 32  # in a lesson; a power of two, and more than there are habits
_FIGHTS_A_PAIR = 16
_PACES = (5, 5, 5, 5, 4, 4, 3)  # how far each lesson moves a place, for a gain as large as the luck of one fight
_LONGEST_MOVE = 1.5
_OVERSHOOT = 0.3  # past either end, so that luck does not move a habit off a value that is clearly best
_LEAST_LUCK = 0.02  # for a fight in which no habit makes any difference
_BEST_SCORE = 0.995  # above it, there is nothing to gain
_FIRST_LOOK = 300  # fights
_TENSE_TO_SAFE = (0.88, 0.98)  # win rates
_OFF_OR_ON = (0, 1)


def learn(simulation: Simulation, gm: Habits, seed: int, first: int) -> list[Habits]:
    """Learn against a GM's habits, on the training fights from `first`. Return variants, the most typical first."""
    extras = _extras(simulation, gm)
    options = party_options(simulation.scenario, thrift=True) | dict.fromkeys(extras, _OFF_OR_ON)
    beginner = BEGINNER | gm | dict.fromkeys(extras, 1)
    learner = _Learner(simulation, beginner, options, seed, FIRST_TRAINING_FIGHT + first)
    careful = beginner | CAREFUL_BEGINNER
    safety = learner.safety_of(careful)
    places = safety * learner.places_of(careful) + (1 - safety) * learner.places_of(beginner)
    for pace in _PACES:
        places, score = learner.after_a_lesson(places, pace)
        if score > _BEST_SCORE:
            break
    return learner.variants(places)


def _extras(simulation: Simulation, gm: Habits) -> tuple[str, ...]:
    """List the habits that are either off or on, and that could help here."""
    # The solver knows nothing of effects, and gains too little beside them to be worth its time.
    if simulation.setup.effect_count:
        return ("thrift",)
    if gm == TYPICAL and simulation.solve():
        return BY_SOLVER
    return ()


class _Learner:
    def __init__(self, simulation: Simulation, fixed: Habits, options: HabitOptions, seed: int, first: int) -> None:
        self.simulation = simulation
        self.fixed = fixed
        self.options = options
        self.seed = seed
        self.next_fight = first
        self.last_places = np.array([len(values) - 1 for values in options.values()])
        self.reach = np.sqrt(np.minimum(1, self.last_places / 5))  # a habit with few values takes shorter steps
        self.random = np.random.RandomState([seed % 2**32, (seed >> 32) % 2**32, first % 2**32, first >> 32])

    def places_of(self, habits: Habits) -> Any:
        return np.array([np.interp(habits[name], values, range(len(values))) for name, values in self.options.items()])

    def safety_of(self, habits: Habits) -> float:
        """Judge how surely some habits win, from 0 to 1."""
        results = self.simulation.fight(habits, self.seed, self.next_fight, _FIRST_LOOK)
        self.next_fight += _FIRST_LOOK
        return float(np.interp(self.simulation.won(results).mean(), _TENSE_TO_SAFE, (0, 1)))

    def after_a_lesson(self, places: Any, pace: float) -> tuple[Any, float]:
        """Give the places that one lesson leads to, and the mean score of its fights."""
        directions = self._directions()
        middles = places + self.random.rand(*directions.shape)
        steps = directions * self.reach
        tried = self._habits_at(np.concatenate([middles + steps, middles - steps]))
        count = _PAIRS * _FIGHTS_A_PAIR
        numbers = np.tile(np.arange(self.next_fight, self.next_fight + count), 2)
        self.next_fight += count
        picks = np.repeat(np.arange(2 * _PAIRS), _FIGHTS_A_PAIR)
        results = self.simulation.fight_each(tried, picks, self.seed, numbers)
        one_way, other_way = self.simulation.merits(results).reshape(2, _PAIRS, _FIGHTS_A_PAIR)
        gains = one_way - other_way
        slopes = (gains.mean(axis=1, keepdims=True) * directions).mean(axis=0)
        luck = np.sqrt(np.square(gains).mean() + _LEAST_LUCK**2)
        moves = np.clip(pace * slopes / luck, -_LONGEST_MOVE, _LONGEST_MOVE)
        return np.clip(places + moves, -_OVERSHOOT, self.last_places + _OVERSHOOT), (one_way + other_way).mean() / 2

    def variants(self, places: Any) -> list[Habits]:
        """Round the places, first to the nearest values, and then so that each value has its due share."""
        evenly_spaced = (np.arange(VARIANTS - 1) + 0.5) / (VARIANTS - 1)
        shifts = np.array([[0.5, *self.random.permutation(evenly_spaced)] for _ in places]).T
        return self._habits_at(places + shifts)

    def _directions(self) -> Any:
        """Pick up or down for each pair and habit, from a Hadamard matrix, so that no habit gets another's credit."""
        matrix = np.ones((1, 1))
        while len(matrix) < _PAIRS:
            matrix = np.block([[matrix, matrix], [matrix, -matrix]])
        columns = self.random.permutation(_PAIRS)[: len(self.options)]
        return matrix[:, columns] * self.random.choice([-1, 1], len(columns))

    def _habits_at(self, rows: Any) -> list[Habits]:
        whole = np.clip(np.floor(rows), 0, self.last_places).astype(int).tolist()
        options = self.options.items()
        return [
            self.fixed | {name: values[at] for (name, values), at in zip(options, row, strict=True)} for row in whole
        ]
