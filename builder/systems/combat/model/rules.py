"""The rules of combat, once they are read and checked.

An expression is a tree of dice/notation/. Each name in it has become a `Reference`, so nothing is looked up by its
spelling in a fight. The operands of "and" and "or" are worked out from the left, and only until the answer is known.
"""

from dataclasses import dataclass
from typing import Literal

from builder.dice.notation.tree import Node

Whose = Literal["me", "target"]
Targets = Literal["enemy", "enemies", "ally", "self"]
Order = Literal["party first", "foes first", "sides"]
FightFact = Literal["round", "foe", "allies", "fallen", "enemies"]


@dataclass(frozen=True, eq=False)
class Reference(Node):
    """A name whose meaning is settled. `typed` is how the designer wrote it."""

    typed: str


@dataclass(frozen=True, eq=False)
class TrackValue(Reference):
    """What a fighter has in a track now, or with `is_full`, what they had at the start."""

    whose: Whose
    track: int  # its place in `CombatRules.tracks`
    is_full: bool = False


@dataclass(frozen=True, eq=False)
class FieldValue(Reference):
    """One of the `values` of a fighter, or of the action that is being taken."""

    whose: Whose | Literal["action"]
    key: str


@dataclass(frozen=True, eq=False)
class LetValue(Reference):
    """A value that an earlier `let` named. It keeps its dice apart, and is 0 if its step was passed over."""

    key: str


@dataclass(frozen=True, eq=False)
class FactValue(Reference):
    """A fact of the fight, as it is for one fighter. `allies` counts that fighter too, while they stand."""

    whose: Whose
    fact: FightFact


@dataclass(frozen=True, kw_only=True)
class Track:
    name: str  # as it is printed
    key: str  # in a fighter's `values`, if they have it as a field


@dataclass(frozen=True, kw_only=True)
class Step:
    """One step. Its parts are carried out in the order of these fields."""

    test: Node | None = None
    lets: tuple[tuple[str, Node], ...] = ()
    losses: tuple[tuple[int, Node], ...] = ()  # each with the place of its track
    gains: tuple[tuple[int, Node], ...] = ()
    changes: Whose = "target"
    puts_out: bool = False
    skips: bool = False
    says: str = ""  # the designer's own words for what has happened, such as "flees"


@dataclass(frozen=True, kw_only=True)
class Move:
    name: str
    targets: Targets = "enemy"
    when: Node | None = None
    prefer: Node | None = None  # a careful side picks the target for which this is highest
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True, kw_only=True)
class CombatRules:
    tracks: tuple[Track, ...]
    toll: tuple[int, ...]  # the places of the tracks that count as harm
    out: Node | None
    order: Order | Node
    each_turn: tuple[Step, ...]
    moves: tuple[Move, ...]
    after_side: tuple[Step, ...] = ()  # for each fighter of one side, when the other has had its turns
