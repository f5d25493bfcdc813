"""How a party should play each scene: for the state that it comes in, and for the scenes that are still ahead."""

import itertools
from typing import Any

import numpy as np

from builder.simulation.shares import FIRST_COUNT, contest
from builder.systems.harmony.model.balance import Trial
from builder.systems.harmony.sim.adventures.simulation import AdventureSimulation, Runs, SceneHabits
from builder.systems.harmony.sim.policies.blend import Blend, only
from builder.systems.harmony.sim.policies.habits import HOLDING_BACK
from builder.systems.harmony.sim.policies.tables import habits_for, training_fights

# As in a single fight, habits are chosen on other runs than those that are reported.
_FIRST_TRAINING_RUN = 1 << 41
_WAYS_TO_HOLD_BACK = ({}, *HOLDING_BACK)
# Where it makes no difference, half of all parties hold nothing back.
_LIKING = np.array([len(HOLDING_BACK), *(1 for _ in HOLDING_BACK)])


def habits_by_scene(adventure: AdventureSimulation, effort: int) -> list[SceneHabits]:
    """Find each fight's own habits, and then hold back in a scene as far as that helps the whole adventure."""
    count = FIRST_COUNT
    while count < training_fights(adventure.journey.fights, effort):
        count *= 2
    habits = _for_each_fight(adventure, adventure.start(_FIRST_TRAINING_RUN, count), effort)
    if adventure.any_fight.slips == 1:
        return habits
    runs = adventure.start(_FIRST_TRAINING_RUN, count)
    last_fight = max(scene for scene, fights in enumerate(adventure.scenes) if fights)
    for scene in range(last_fight):
        if adventure.scenes[scene]:
            habits[scene] = habits[scene]._replace(holding_back=_holding_back(adventure, scene, runs, habits))
        adventure.play(scene, runs, habits[scene])
    return habits


def _for_each_fight(adventure: AdventureSimulation, runs: Runs, effort: int) -> list[SceneHabits]:
    """Find habits for each fight by itself, played by the parties that reach it."""
    journey = adventure.journey
    numbers = itertools.count()
    habits = []
    for scene, simulations in enumerate(adventure.scenes):
        by_option = []
        for simulation in simulations:
            if runs.going.any():
                simulation.start_from(runs.parties[runs.going])
            # A seed each, so that the errors of their searches are independent.
            seed = journey.seed ^ (next(numbers) << 32)
            trial = Trial(simulation.scenario, tactics=journey.tactics, gm=journey.gm, fights=journey.fights, seed=seed)
            by_option.append(habits_for(trial, simulation, effort))
        habits.append(SceneHabits(tuple(by_option)))
        adventure.play(scene, runs, habits[scene])
    return habits


def _holding_back(adventure: AdventureSimulation, scene: int, runs: Runs, habits: list[SceneHabits]) -> Blend:
    def play(way: int, first: int, count: int) -> Any:
        tried = habits.copy()
        tried[scene] = habits[scene]._replace(holding_back=only(_WAYS_TO_HOLD_BACK[way]))
        return _scores(adventure, adventure.play_to_end(scene, runs.part(first, count), tried))

    return Blend(_WAYS_TO_HOLD_BACK, contest(play, len(_WAYS_TO_HOLD_BACK), len(runs.going), _LIKING))


def _scores(adventure: AdventureSimulation, runs: Runs) -> Any:
    """Score each run as win - toll / 4, less the price of its rounds."""
    fight = adventure.any_fight
    return runs.going - adventure.points_lost(runs) / (4 * fight.party_points) - fight.haste * runs.rounds
