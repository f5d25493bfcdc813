"""What is asked of the balance model, and what it answers."""

from typing import Literal

from builder.model import Frozen
from builder.model.entries import Action
from builder.model.settings import Rules

RATINGS = ("trivial", "easy", "standard", "hard", "deadly")
MAX_PARTY = 8
Tactics = Literal["plain", "skilled"]
Gm = Literal["typical", "ruthless"]


class Member(Frozen, frozen=True):
    """`facets` are in the game's order."""

    facets: tuple[int, ...]
    season: int = 1
    opening_skill: bool = False


class Scenario(Frozen, frozen=True):
    """All that a fight depends on. It holds no prose, so that editing prose changes no result."""

    rules: Rules
    party: tuple[Member, ...]
    turns: int
    challenge: int
    actions: tuple[Action, ...]
    difficulty: int
    goal_facets: tuple[str, ...] = ()


class Estimate(Frozen, frozen=True):
    """A simulated figure with its 95% interval."""

    value: float
    low: float
    high: float


class Figures(Frozen, frozen=True):
    """`stalemate` is the share of fights still open at the round limit."""

    fights: int
    win: Estimate
    rounds: Estimate
    toll: Estimate
    down: Estimate
    stalemate: Estimate


class Result(Frozen, frozen=True):
    """`ratings` are all that the intervals allow, easiest first."""

    encounter: str
    goal: str
    party: int
    season: int
    tactics: Tactics
    gm: Gm
    figures: Figures
    rating: str
    ratings: tuple[str, ...]


class Wear(Frozen, frozen=True):
    """Rolls until a flower is spent, and how often each thing is the first to be lost.

    If `endless`, some trials were stopped unspent, so `rolls` is too low.
    """

    rolls: Estimate
    first: dict[str, Estimate]
    endless: bool
