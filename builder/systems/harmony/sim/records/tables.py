"""The large tables that a fight looks things up in: the odds of its rolls, and the solver's values."""

from typing import Annotated, Any

import numpy as np

from builder.systems.harmony.model.balance import MAX_PARTY
from builder.systems.harmony.model.gains import MAX_REROLLS
from builder.systems.harmony.rules.mechanics.hands import MAX_DICE
from builder.systems.harmony.sim.codes import ELEMENT_COUNT
from builder.systems.harmony.sim.jit import Record
from builder.systems.harmony.sim.records import MAX_TABLES

MAX_OPPOSING = 10  # dice
MAX_YANG = 7
MAX_AFFINITIES = 6  # as each stage of an encounter may have its own
MAX_OUTCOMES = 512
MAX_WAYS_LEFT = 2_000_000  # memory is taken only for those that are filled in
MAX_SUCCESSES = 40
GUIDE_SIZE = 256
MAX_CONDITIONS = 64
MAX_VALUES = 10_000_000  # memory is taken only for those that are filled in
HORIZONS = (3, 6, 10, 15, 30)  # the solver has values for each of these numbers of rounds left

PerOutcome = Annotated[Any, np.int8, MAX_DICE + 1, 2, MAX_OUTCOMES]


class Odds(Record):
    """The exact distribution of each roll, by the dice that are due and whether a Key word is marked."""

    upto: Annotated[Any, float, MAX_DICE + 1, 2, MAX_OUTCOMES]  # the chance of this outcome or a worse one
    guide: Annotated[Any, np.int16, MAX_DICE + 1, 2, GUIDE_SIZE]  # where to start looking for a chance
    successes: PerOutcome
    edges: PerOutcome
    gm_points: PerOutcome

    # By the dice that are due, without a Key word.
    chances: Annotated[Any, float, MAX_DICE + 1, MAX_SUCCESSES + 1]  # of each number of successes
    expected: Annotated[Any, float, MAX_DICE + 1]  # mean successes
    margin: Annotated[Any, float, MAX_DICE + 1]  # those, less the GM's points
    margin_by_key: Annotated[Any, float, MAX_DICE + 1, 2]


class DiceLeft(Record):
    """Which Yang dice each roll leaves, for a fight in which some effect counts them.

    A roll's outcomes are in the order of its Odds, each cut finer, so one random number picks from both.
    """

    guide: Annotated[Any, np.int32, MAX_TABLES, MAX_YANG + 1, 2, GUIDE_SIZE]  # where in `upto` to start looking
    means: Annotated[Any, float, MAX_TABLES, MAX_YANG + 1, 2, ELEMENT_COUNT]
    upto: Annotated[Any, float, MAX_WAYS_LEFT]
    left: Annotated[Any, np.int16, MAX_WAYS_LEFT]


class OddsTables(Record):
    """The odds for each way that a fight's dice can be thrown. The first are those that it starts with."""

    odds: Annotated[Any, Odds, MAX_TABLES]
    # Which odds, by a stage's affinities, the opposing dice, the rerolls, `exploding` and `success_on`.
    numbers: Annotated[Any, int, MAX_AFFINITIES, MAX_OPPOSING + 1, MAX_REROLLS + 1, 2, 7]
    attuned: Annotated[Any, int, MAX_TABLES, ELEMENT_COUNT]  # which odds those become when a die is set
    dice_left: DiceLeft


class Solution(Record):
    """What perfect play can expect in each state of a smaller fight: see solver/."""

    health_unit: int
    magic_unit: int
    magic_levels: int
    state_count: int
    step_count: int
    pool_count: int
    state_numbers: Annotated[Any, int, MAX_PARTY, MAX_CONDITIONS]  # what each place and condition adds to a state's
    values: Annotated[Any, np.float32, MAX_VALUES]  # by horizon, state, advances made, step and pool
