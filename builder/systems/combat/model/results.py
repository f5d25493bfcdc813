"""What the simulator gives back: the figures of many fights, or the events of one."""

from typing import Literal

from builder.model import Frozen
from builder.simulation.intervals import Estimate


class Figures(Frozen, frozen=True, kw_only=True):
    fights: int
    win: Estimate
    rounds: Estimate
    toll: Estimate
    down: Estimate  # the share of fights in which at least one of the party is out
    stalemate: Estimate
    actions_taken: tuple[tuple[int, ...], ...]  # for each fighter and each of their actions, in how many fights


class Throw(Frozen, frozen=True, kw_only=True):
    """Dice that were thrown together."""

    dice: str  # such as "2d8kh1"
    faces: tuple[int, ...]  # of every die that fell, in order, with rerolls and explosions
    total: int


class Change(Frozen, frozen=True, kw_only=True):
    fighter: int
    track: int
    before: int
    after: int


class Event(Frozen, frozen=True, kw_only=True):
    """One thing that happened. Over all events, `throws` has every die of the fight, in the order of throwing."""

    what: Literal["start", "order", "round", "turn", "action", "pass", "after side", "step", "out", "end"]
    round: int = 0
    fighter: int | None = None  # who starts, rolls for order, acts, runs `after_side`, or is out
    target: int | None = None
    action: int | None = None  # its place among the fighter's; None in `each_turn` and `after_side`
    step: int | None = None  # its place in the move, in `each_turn`, or in `after_side` if that was opened last
    holds: bool = True  # whether the step's test did
    throws: tuple[Throw, ...] = ()
    lets: tuple[tuple[str, float | str], ...] = ()
    changes: tuple[Change, ...] = ()


class Story(Frozen, frozen=True, kw_only=True):
    """One fight, event by event."""

    order: tuple[int, ...]  # the fighters, as they take their turns
    events: tuple[Event, ...]
    result: Literal["won", "lost", "stalemate"]
    rounds: int
    toll: float
