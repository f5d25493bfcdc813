"""What the simulator asks of dice whose faces are elements, beyond what it asks of any dice for encounters."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from builder.systems.harmony.rules.mechanics.mechanic import EncounterDice, Twist


class Throw(NamedTuple):
    """A roll that is about to be made. `dice` and `opposing` are within the limit."""

    dice: int
    opposing: int
    key: bool
    twist: Twist


class Endings(NamedTuple):
    """All the ways that a roll can end, as arrays of one shape. `left` has an array for each element of CYCLE."""

    chances: Any
    successes: Any
    gm_points: Any
    left: Sequence[Any]


class Faces(NamedTuple):
    """The faces of one roll. Yang's are any that was set, those that were kept, and those that were rolled again."""

    fixed: tuple[int, ...]
    kept: tuple[int, ...]
    given_up: tuple[int, ...]
    again: tuple[int, ...]
    yin: tuple[int, ...]

    @property
    def yang(self) -> tuple[int, ...]:
        return (*self.fixed, *self.kept, *self.again)


class ToldFaces(NamedTuple):
    """A roll in words: its faces and what is left of them, and each part of the points that those give Yang."""

    faces: str
    points: list[str]
    meets_an_affinity: bool  # a weakness or a resistance changes what some die is worth


class DiceWithElements(EncounterDice):
    @abstractmethod
    def endings(self, throw: Throw) -> Endings:
        """Work out how a roll can end, with rerolls used well."""

    @abstractmethod
    def faces_that_end(self, throw: Throw, wanted: Any, random: Random) -> Faces:
        """Draw a roll from among those whose endings are marked as `wanted`, each as often as it would come."""

    @abstractmethod
    def faces_in_words(self, faces: Faces, throw: Throw, labels: Mapping[str, str]) -> ToldFaces:
        """Tell a roll's faces, and what is left of them. `labels` are the game's words for the faces."""
