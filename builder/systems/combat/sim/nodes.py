"""The parts that stand for fields and dice in an expression that is ready to be played."""

from dataclasses import dataclass
from typing import Literal

from builder.dice.notation.tree import Dice, Node
from builder.systems.combat.sim.luck import Numbers

Owner = Literal["me", "target", "action"]


@dataclass(frozen=True, eq=False)
class Constant(Node):
    value: Numbers


@dataclass(frozen=True, eq=False)
class Column(Node):
    """A number that differs from one fighter, or action, of the roster to the next."""

    whose: Owner
    values: Numbers


@dataclass(frozen=True, eq=False)
class Shapes(Node):
    """A field whose values have several shapes, such as `3`, `2d6` and `d8+1`. Each owner has one of the `trees`."""

    whose: Owner
    shape_of_owner: Numbers
    trees: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Missing(Node):
    """A field that its owner lacks."""

    whose: Owner
    typed: str


@dataclass(frozen=True, eq=False)
class SitedDice(Node):
    """Dice, with their place among a moment's random numbers."""

    dice: Dice
    site: int
