"""How a fight is to be played: by the habits of both sides, except where a script says otherwise."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from builder.systems.harmony.rules.mechanics.hands import MAX_DICE
from builder.systems.harmony.sim.codes import CHOICE
from builder.systems.harmony.sim.jit import Record
from builder.systems.harmony.sim.records import MAX_TABLES
from builder.systems.harmony.sim.records.fight import Fight
from builder.systems.harmony.sim.records.setup import Setup
from builder.systems.harmony.sim.records.tables import MAX_YANG, OddsTables, Solution

MAX_SCRIPTED = 32
PerScriptedRoll = Annotated[Any, np.int8, MAX_SCRIPTED, MAX_TABLES, MAX_DICE + 1, 2]


class PackedHabits(Record):
    """Both sides' habits. policies/habits.py says what each means, and which values are tried."""

    slips: float  # the chance that a round is played with plain tactics
    reserve: float
    burst: float
    gamble: float
    last_gamble: float
    harm_price: float
    pressure_price: float
    lookahead: float
    stamina: float
    drain_weight: float
    down_price: float
    absence_price: float
    peril_price: float
    block_price: float
    cushion: float
    spell_price: float
    finishing_spell: float
    edge_floor: float
    key_patience: float
    power_price: float
    assist_price: float
    flower_price: float
    saves: int
    first_key_round: int
    thrift: int
    solved_advances: int
    solved_defences: int

    gm_style: int
    gm_favourite: int
    gm_target: int
    gm_finishes: int
    gm_waits: int
    gm_saves: int


class Plan(PackedHabits):
    """The habits of one fight, which come first in memory, and a script."""

    # What the policies remember from one choice to the next.
    careful: int  # this round is played by the habits above
    gm_spending: int  # the GM has saved enough, and is spending it
    defence_worth: float  # of the action in hand
    spell_size: int  # of the spell in hand
    facet_settled: int  # the script has named the Facet of the action in hand

    # The script: the first answers to each choice, and the first rolls, for any odds, dice and Key word.
    answers: Annotated[Any, int, len(CHOICE), MAX_SCRIPTED]
    answer_count: Annotated[Any, int, len(CHOICE)]
    answered: Annotated[Any, int, len(CHOICE)]
    roll_count: int
    rolled: int
    successes: PerScriptedRoll
    edges: PerScriptedRoll
    gm_points: PerScriptedRoll
    left: Annotated[Any, np.int16, MAX_SCRIPTED, MAX_TABLES, MAX_YANG + 1, 2]


class HabitsByFight(NamedTuple):
    """The habits of many fights: each takes those at its place in `picks`. With no picks, the plan stays as it is.

    `in_play` is an array of one PackedHabits, which lies over the start of the plan.
    """

    habits: Any
    picks: Any
    in_play: Any


class Context(NamedTuple):
    """All the records that a fight is played with. The loop and the policies have them all; a step has no plan."""

    setup: Setup
    tables: OddsTables
    solution: Solution
    plan: Plan
    fight: Fight
