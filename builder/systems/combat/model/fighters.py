"""Who is in a fight, with all that the rules may ask about them."""

from collections.abc import Mapping
from dataclasses import dataclass

from builder.dice.notation.tree import Node
from builder.systems.combat.model.rules import CombatRules

MAX_FIGHTERS = 60  # in one fight, on both sides together
ROUNDS = 30  # after which a fight counts as a stalemate, unless the game says otherwise
MAX_ACTIONS = 20  # of one fighter
MAX_TIMES = 20  # that one action is repeated in a turn
MAX_ROUNDS = 100


@dataclass(frozen=True, kw_only=True)
class Action:
    name: str
    move: int  # its place in `CombatRules.moves`
    times: int = 1
    uses: int | None = None  # in a fight; None for no limit
    values: Mapping[str, Node]


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """An entry, as it fights.

    Each of its `values` is a tree without names: a Number (1 or 0 for yes or no), a Text, or dice.
    """

    address: str
    name: str
    values: Mapping[str, Node]
    actions: tuple[Action, ...]


@dataclass(frozen=True, kw_only=True)
class Matchup:
    """A fight to be played. A fighter stands here once for each copy, and is numbered with the party first."""

    rules: CombatRules
    party: tuple[Fighter, ...]
    foes: tuple[Fighter, ...]
    rounds: int = ROUNDS
