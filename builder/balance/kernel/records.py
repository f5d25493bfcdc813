"""The kernel's data as flat records, which Numba passes by pointer and reads without allocating.

Each class below only describes a layout: `new` makes a zeroed NumPy record that has its fields.
"""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_type_hints

import numpy as np
from numba import njit

from builder.model.balance import MAX_PARTY
from builder.rules.dice import MAX_DICE

MAX_FACETS = 10
MAX_ACTIONS = 20
MAX_OUTCOMES = 512
GUIDE = 256

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
PerMember = Annotated[Any, int, MAX_PARTY]
PerAction = Annotated[Any, int, MAX_ACTIONS]


def compiled(function: F) -> F:
    # Nothing here allocates, and counting references would take most of the time.
    return cast(F, njit(nogil=True, error_model="numpy", _nrt=False)(function))  # type: ignore[call-overload]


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
    """What holds throughout a fight. Sets of Facets are bit masks."""

    elemental: int
    bank: int
    advances: int
    max_rounds: int
    max_dice: int
    health: int
    magic: int
    facets: int
    party: int
    scores: Annotated[Any, int, MAX_PARTY, MAX_FACETS]
    skill_dice: PerMember
    opening_dice: PerMember
    opens: int
    difficulty: int
    goal_facets: int
    turns: int
    actions: int
    cost: PerAction
    hits_all: PerAction
    damage: PerAction
    drain: PerAction
    block: PerAction


class Fight:
    stream: np.uint64
    round: int
    pool: int
    challenge: int
    progress: int
    standing: int
    stands: PerMember
    health: PerMember
    magic: PerMember
    blocked: PerMember


class Tally:
    wins: int
    stalemates: int
    downs: int
    rounds: int
    rounds_squared: int
    lost: int
    lost_squared: int
