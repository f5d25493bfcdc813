"""Whom an expression is about, in each of the fights for which it is worked out."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from builder.simulation.streams import stream_for
from builder.systems.combat.sim.hands import Hand
from builder.systems.combat.sim.luck import Numbers
from builder.systems.combat.sim.nodes import Owner
from builder.systems.combat.sim.state import State


@dataclass(kw_only=True)
class Run:
    """One moment of many fights. Each array has a row for each, and `me` and `target` hold seats."""

    state: State
    fights: Numbers
    me: Numbers
    target: Numbers
    moment: Numbers
    action: Numbers | None = None  # by its number in the roster
    lets: dict[str, Numbers] = field(default_factory=dict)
    hands: dict[str, Hand] = field(default_factory=dict)

    @cached_property
    def streams(self) -> Numbers:
        return stream_for(self.state.streams[self.fights], self.moment)


class Scope:
    """Some rows of a run, such as those in which a test held. With no `rows`, it is all of them."""

    def __init__(self, run: Run, rows: Numbers | None = None) -> None:
        self.run = run
        self.state = run.state
        self.rows = rows
        self.size = len(run.fights if rows is None else rows)
        self._owners: dict[Owner, Numbers] = {}

    def of(self, values: Numbers) -> Numbers:
        """Pick this scope's rows from an array that has all of the run's."""
        return values if self.rows is None else values[self.rows]

    def within(self, rows: Numbers) -> "Scope":
        """Narrow the scope to some of its own rows, which are in order."""
        if len(rows) == self.size:
            return self
        return Scope(self.run, rows if self.rows is None else self.rows[rows])

    def where(self, holds: Numbers) -> "Scope":
        return self.within(holds.nonzero()[0])

    def for_each_row(self, values: Numbers) -> Numbers:
        return values if values.ndim else np.full(self.size, values)

    @property
    def rows_of_run(self) -> Numbers:
        return slice(None) if self.rows is None else self.rows

    @property
    def fights(self) -> Numbers:
        return self.of(self.run.fights)

    def seats(self, whose: Owner) -> Numbers:
        return self.of(self.run.target if whose == "target" else self.run.me)

    def owners(self, whose: Owner) -> Numbers:
        """Give the roster's number for a fighter, or for the action."""
        if whose not in self._owners:
            is_action = whose == "action"
            self._owners[whose] = self.of(self.run.action) if is_action else self.state.fighter[self.seats(whose)]
        return self._owners[whose]
