"""The kernel's data as flat records, which Numba passes by pointer and reads without allocating.

Each class below only describes a layout: `new` makes a zeroed NumPy record that has its fields.
"""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_type_hints

import numpy as np
from numba import njit
from numba.core.types import unliteral

from builder.model.balance import MAX_PARTY
from builder.model.effects import GAINS
from builder.rules.dice import MAX_DICE

MAX_FACETS = 10
MAX_ACTIONS = 20
MAX_OUTCOMES = 512
MAX_TRACK = 99
MAX_EFFECTS = 512
MAX_EVENTS = 8192
GUIDE = 256

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
PerMember = Annotated[Any, int, MAX_PARTY]
PerAction = Annotated[Any, int, MAX_ACTIONS]
PerPower = Annotated[Any, int, MAX_EFFECTS + 1]
PerEffect = Annotated[Any, int, MAX_EFFECTS]


def compiled(function: F, inline: bool = False) -> F:
    """For functions that only the kernel calls. Nothing here allocates, so references go uncounted."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False, "forceinline": inline}
    dispatcher = njit(error_model="numpy", **options)(function)  # type: ignore[call-overload]
    if dispatcher is function:  # NUMBA_DISABLE_JIT
        return function
    # Numba would compile a function afresh for each constant that it is called with, which triples the wait.
    compile_for = dispatcher.get_call_template
    dispatcher.get_call_template = lambda types, keywords: compile_for(tuple(map(unliteral, types)), keywords)
    return cast(F, dispatcher)


def inlined(function: F) -> F:
    """For the few that every roll passes through."""
    return compiled(function, inline=True)


@cache
def _layout(record: type) -> np.dtype[Any]:
    fields = []
    for name, hint in get_type_hints(record, include_extras=True).items():
        _, element, *shape = get_args(hint) or (None, hint)
        fields.append((name, {int: np.int64, float: np.float64}.get(element, element), tuple(shape)))
    return np.dtype((np.record, np.dtype(fields, align=True)))


def new(record: type[T]) -> T:
    return cast(T, np.zeros(1, _layout(cast(Any, record)))[0])


class Rolls:
    """The exact distribution of each roll, by number of dice and whether a Key adds a Qi.

    `other` is Edges with pool dice and Yin's points with elemental dice.
    """

    upto: Annotated[Any, float, MAX_DICE + 1, 2, MAX_OUTCOMES]
    successes: Annotated[Any, np.int8, MAX_DICE + 1, 2, MAX_OUTCOMES]
    other: Annotated[Any, np.int8, MAX_DICE + 1, 2, MAX_OUTCOMES]
    guide: Annotated[Any, np.int16, MAX_DICE + 1, 2, GUIDE]


class Setup:
    """What holds throughout a fight. Sets of Facets, of members and of moments are bit masks."""

    elemental: int
    bank: int
    advances: int
    max_rounds: int
    max_dice: int
    health: int
    magic: int
    facets: int
    opens: int
    opening_facet: int
    key_dice: int
    key_words: int
    magic_budget: int
    key_budget: int
    edges: int

    party: int
    scores: Annotated[Any, int, MAX_PARTY, MAX_FACETS]
    favourite: Annotated[Any, int, MAX_PARTY, 2]  # the best Facet of all, and the best that the Goal allows
    seasons: PerMember
    skill_dice: PerMember
    opening_dice: PerMember
    marked: PerMember
    track: PerMember
    income: Annotated[Any, float, MAX_PARTY]  # mean successes of a usual roll
    expected: Annotated[Any, float, MAX_DICE + 1]  # mean successes, by number of dice
    die_worth: float

    difficulty: int
    goal_facets: int
    turns: int
    actions: int
    cost: PerAction
    hits_all: PerAction
    damage: PerAction
    drain: PerAction
    block: PerAction
    dearest: int
    harm_rate: float  # mean damage and drain of a GM Turn that nobody defends
    peril: Annotated[Any, float, 2, MAX_TRACK + 1]  # how close to going down, by Health and by Magic left

    powers: int
    moments: int  # those at which some power can be used
    power_owner: PerPower
    power_moments: PerPower
    power_uses: PerPower
    power_magic: PerPower
    power_health: PerPower
    power_assist: PerPower
    power_advantage: PerPower
    power_action: PerPower
    power_first: PerPower  # its effects run from here to the next power's first

    effects: int
    gains: int  # those that some effect gives
    facet_effects: int  # members for whom the highest Facet may not be the best
    extras_contribute: int  # members whose extra actions must contribute
    by_gain: PerEffect
    gain_first: Annotated[Any, int, len(GAINS) + 1]
    gain: PerEffect
    amount: PerEffect
    owner: PerEffect
    covers: PerEffect
    everyone: PerEffect
    applies: PerEffect
    needs_facet: PerEffect
    rounds: PerEffect
    per: PerEffect
    always: PerEffect


class Plan:
    """The habits of both sides. `habits.py` says what each means, and which values are tried."""

    skilled: int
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

    gm_style: int
    gm_favourite: int
    gm_target: int
    gm_finishes: int
    gm_waits: int
    gm_saves: int


class Fight:
    stream: np.uint64
    round_number: int
    pool: int
    challenge: int
    richest: int  # the most that the Challenge Pool held when the GM came to act, or -1
    progress: int
    standing: int
    income: float
    fallen: int  # who went down last
    rolled: int  # the Facet of the last action, or -1
    threat: int  # the damage of the action in hand
    spending: int  # the GM has saved enough, and is spending it
    stands: PerMember
    health: PerMember
    magic: PerMember
    blocked: PerMember
    magic_spent: PerMember
    keys_marked: PerMember
    assist: PerMember
    extra_actions: PerMember
    used: PerPower
    used_in: PerPower
    charges: int
    until: PerEffect  # the last round of an effect that lasts
    charged: PerEffect  # an effect for one action waits here for that action

    telling: int
    told: int
    events: Annotated[Any, np.int32, MAX_EVENTS, 7]
