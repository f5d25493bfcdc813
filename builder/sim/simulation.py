"""One scenario, packed for the kernel and ready to be fought under any habits."""

from typing import Any

import numpy as np

from builder.model.balance import Scenario
from builder.sim import batch
from builder.sim.packing.powers import pack_powers
from builder.sim.packing.setup import rolls_for, setup_for
from builder.sim.policies.habits import Habits
from builder.sim.records import Fight, Plan, new
from builder.sim.threads import stop_if_abandoned


class Simulation:
    def __init__(self, scenario: Scenario, skilled: bool) -> None:
        self.scenario, self.skilled = scenario, skilled
        self.setup, self.rolls = setup_for(scenario), rolls_for(scenario)
        self.powers = pack_powers(scenario, self.setup) if skilled else []
        self.whole = len(scenario.party) * (scenario.rules.health + scenario.rules.magic) or 1

    def fight(self, habits: Habits, seed: int, first: int, count: int, state: Fight | None = None) -> Any:
        """A row of `batch.COLUMNS` for each fight."""
        stop_if_abandoned()
        plan = new(Plan)
        plan.skilled = self.skilled
        for name, value in habits.items():
            setattr(plan, name, value)
        plan.edge_floor = max(1, round(plan.edge_floor * self.setup.health))
        found = np.zeros((count, len(batch.COLUMNS)), np.int16)
        batch.run(self.setup, self.rolls, plan, new(Fight) if state is None else state, seed, first, found)
        return found

    def won(self, found: Any) -> Any:
        return found[:, batch.PROGRESS] >= self.setup.advances

    def points(self, found: Any) -> Any:
        """Each fight's win - toll / 4, in whole parts of 4 × the party's Health and Magic."""
        return self.won(found) * (4 * self.whole) - found[:, batch.LOST].astype(np.int64)
