"""Finds the blend of habits that a trial's figures are for.

A search with many steps cannot tell how much its answer hangs on the dice. So several tables each make it on dice of
their own, and the interval follows from how much they differ.
"""

from math import sqrt

import numpy as np

from builder.simulation.shares import FIRST_COUNT
from builder.simulation.tactics import FIGHTS
from builder.systems.harmony.model.balance import Trial
from builder.systems.harmony.sim.policies.blend import Blend, evenly, only
from builder.systems.harmony.sim.policies.habits import TYPICAL, USUAL, Habits, gm_options, repeating
from builder.systems.harmony.sim.policies.learning import VARIANTS, learn
from builder.systems.harmony.sim.policies.manners import blend_of_manners
from builder.systems.harmony.sim.policies.search import gm_search, with_every_habit_tuned
from builder.systems.harmony.sim.simulation import Simulation

_TABLES = 8  # for the usual number of fights
_FEWEST_TABLES = 4
_NUMBERS_A_TABLE = 1 << 24


def training_fights(fights: int, effort: int) -> int:
    """Count the fights on which to try each way of playing. Shares need be no finer than the figures."""
    return max(FIRST_COUNT, fights // 20) * effort


def habits_for(trial: Trial, simulation: Simulation, effort: int = 1) -> Blend:
    """Find the habits of both sides, unless the trial gives them. `effort` multiplies the search."""
    gm = TYPICAL if trial.repeat is None else repeating(trial.repeat)
    if trial.habits is not None:
        return only(trial.habits | gm if trial.gm == "typical" else trial.habits)
    if trial.gm == "ruthless" or simulation.slips == 0:
        count = max(_FEWEST_TABLES, round(_TABLES * sqrt(trial.fights / FIGHTS))) * effort
        return evenly([_table(trial, simulation, gm, number) for number in range(count)])
    if simulation.slips == 1:
        return only(USUAL | gm)
    blend = blend_of_manners(simulation, gm, trial.seed, training_fights(trial.fights, effort))
    if trial.search == "thorough":
        return only(with_every_habit_tuned(simulation, blend.typical, trial))
    return blend


def _table(trial: Trial, simulation: Simulation, gm: Habits, number: int) -> list[Habits]:
    """Search as one table does, or recall what it found."""
    key = ("table", trial.seed, trial.gm, trial.repeat, number)
    if key not in simulation.searched:
        first = number * _NUMBERS_A_TABLE
        if trial.gm == "ruthless":
            simulation.searched[key] = _against_the_worst_gm(simulation, trial.seed, first)
        else:
            simulation.searched[key] = _answer_to(gm, simulation, trial.seed, first)
    variants: list[Habits] = simulation.searched[key]
    return variants


def _answer_to(gm: Habits, simulation: Simulation, seed: int, first: int) -> list[Habits]:
    """Find one table's habits against a GM's, as far as its tactics allow. Each variant holds both sides' habits."""
    if simulation.slips == 1:
        return [USUAL | gm]
    if simulation.slips == 0:
        return learn(simulation, gm, seed, first)
    blend = blend_of_manners(simulation, gm, seed, 4 * FIRST_COUNT, first)
    most_taken_first = np.argsort(-blend.shares.each, kind="stable")
    reached = np.cumsum(blend.shares.each[most_taken_first])
    places = np.searchsorted(reached, (np.arange(VARIANTS) + 0.5) / VARIANTS)
    return [blend.habits[way] for way in most_taken_first[places]]


def _against_the_worst_gm(simulation: Simulation, seed: int, first: int) -> list[Habits]:
    """Find the GM's habits that hurt most once the party has answered them. Each side answers the other in turn."""
    search = gm_search(simulation, seed, first)
    worst = variants = _answer_to(TYPICAL, simulation, seed, first)
    for _ in range(2):
        answer = search.climb(variants[0], gm_options(simulation.scenario), ordered=False)
        if answer == variants[0]:
            break
        variants = _answer_to({name: answer[name] for name in TYPICAL}, simulation, seed, first)
        if search.beats(variants[0], worst[0]):
            worst = variants
    return worst
