"""One scenario, packed and ready to be fought: many times for their figures, or once for all that happens."""

from collections.abc import Sequence
from functools import lru_cache
from threading import Lock
from typing import Any, NamedTuple

import msgspec
import numpy as np

from builder.simulation.tactics import Tactics
from builder.simulation.threads import stop_if_abandoned
from builder.systems.harmony.model.balance import PartyState, Scenario
from builder.systems.harmony.rules.ruleset import ruleset_of
from builder.systems.harmony.sim import batch
from builder.systems.harmony.sim.jit import array_of, new
from builder.systems.harmony.sim.packing.odds import odds_tables_for, ways_to_roll
from builder.systems.harmony.sim.packing.party import Numbering
from builder.systems.harmony.sim.packing.powers import pack_powers
from builder.systems.harmony.sim.packing.setup import setup_for
from builder.systems.harmony.sim.policies.blend import Blend
from builder.systems.harmony.sim.policies.habits import BY_SOLVER, Habits
from builder.systems.harmony.sim.records.fight import Fight, LogEntry
from builder.systems.harmony.sim.records.plan import Context, HabitsByFight, PackedHabits, Plan
from builder.systems.harmony.sim.records.tables import Solution
from builder.systems.harmony.sim.scenario import without_powers
from builder.systems.harmony.sim.solver.model import solve

# Habits are chosen on fights from here up, and reported on fights from 0, so luck in one cannot flatter the other.
FIRST_TRAINING_FIGHT = 1 << 40
_AS_PLANNED = HabitsByFight(array_of(PackedHabits, 0), picks=np.zeros(0, np.int64), in_play=array_of(PackedHabits, 0))
_NO_SOLUTION = new(Solution)  # for the fights whose plans never look at one


class Played(NamedTuple):
    """One fight, with all that happened in it."""

    party: PartyState
    ending: str  # "won", "lost" or "stalemate". A fight is lost with someone standing if time runs out.
    toll: float
    log: list[LogEntry]


class Simulation:
    def __init__(self, scenario: Scenario, tactics: Tactics) -> None:
        rules = scenario.rules
        ruleset = ruleset_of(rules)
        self.slips = ruleset.slips(tactics)
        self.haste = ruleset.haste(tactics)
        self.scenario = without_powers(scenario) if tactics == "plain" else scenario
        self.numbering = Numbering(self.scenario)
        ways = ways_to_roll(self.scenario)
        self.tables = odds_tables_for(self.scenario, ways)
        self.setup = setup_for(self.scenario, self.numbering, self.tables.odds[0])
        self.powers, self.power_of_effect = pack_powers(self.scenario, self.setup, self.numbering, ways, self.tables)
        self.party_points = max(1, len(scenario.party) * (rules.health + rules.magic))  # its full Health and Magic
        self.starts = self.numbering.pack(scenario.start)  # the parties that take turns to fight it
        self.searched: dict[object, Any] = {}  # what the searches have found, for a longer one to build on
        self._solver_lock = Lock()
        self._has_asked_solver = False
        self._solution: Solution | None = None

    @property
    def to_spend(self) -> int:
        """The party's Key words, Assist boxes and uses per arc."""
        total = sum(self.scenario.rules.characters.key + fighter.track for fighter in self.scenario.party)
        total += sum(power.uses.times for _, power in self.powers if power.uses and power.uses_outlast_a_fight)
        return max(1, total)

    def solve(self) -> bool:
        """Run the solver, if it has not been run. Return False if the fight is too large for it."""
        with self._solver_lock:
            if not self._has_asked_solver:
                self._solution = solve(self.setup, self.tables.odds[0], self.haste)
                self._has_asked_solver = True
        return self._solution is not None

    def start_from(self, parties: Any) -> None:
        """Have these parties take turns to fight it, and forget what was found for the last ones."""
        self.starts = parties
        self.searched = {}

    def plan(self, habits: Habits) -> Plan:
        plans = array_of(Plan, 1)
        _habits_in(plans)[:] = self._packed([habits])
        plan: Plan = plans[0]
        return plan

    def _packed(self, each: Sequence[Habits]) -> Any:
        packed = array_of(PackedHabits, len(each))
        names = packed.dtype.names
        unknown = each[0].keys() - names
        assert not unknown, unknown
        packed[:] = [tuple(habits.get(name, 0) for name in names) for habits in each]
        wants_solver = any(packed[name].any() for name in BY_SOLVER)
        if wants_solver and not self.solve():
            packed[list(BY_SOLVER)] = 0
        packed["slips"] = self.slips
        whole_points = np.round(packed["edge_floor"] * self.scenario.rules.health)  # from a share
        packed["edge_floor"] = np.maximum(1, whole_points)
        return packed

    def fight(self, habits: Habits | Blend, seed: int, first: int, count: int) -> Any:
        """Play `count` fights, numbered from `first`. Return a row of `batch.COLUMNS` for each."""
        numbers = np.arange(first, first + count)
        if isinstance(habits, Blend):
            return self.fight_each(habits.habits, habits.picks(seed, numbers), seed, numbers)
        return self.fight_each([habits], np.zeros(count, np.int64), seed, numbers)

    def fight_each(self, habits: Sequence[Habits], picks: Any, seed: int, numbers: Any) -> Any:
        """Play the fights of these numbers, each by the habits at its place in `picks`. Return as `fight` does."""
        plan, by_fight = self._plan_for(habits, picks)
        return self._run(plan, by_fight, new(Fight), self.starts, carries_on=False, seed=seed, first=0, numbers=numbers)

    def wear_down(self, parties: Any, habits: Sequence[Habits], picks: Any, *, seed: int, first: int, rows: Any) -> Any:
        """Play a fight for each of these rows of `parties`, as `fight_each` does, and leave its mark there."""
        plan, by_fight = self._plan_for(habits, picks)
        return self._run(plan, by_fight, new(Fight), parties, carries_on=True, seed=seed, first=first, numbers=rows)

    def _plan_for(self, habits: Sequence[Habits], picks: Any) -> tuple[Plan, HabitsByFight]:
        plans = array_of(Plan, 1)
        return plans[0], HabitsByFight(self._packed(habits), picks, in_play=_habits_in(plans))

    def play(self, party: PartyState, plan: Plan, seed: int, number: int = 0) -> Played:
        """Play one of the fights that a seed gives, and log it."""
        fight = new(Fight)
        fight.logging = True
        parties = self.numbering.pack(party)
        results = self._run(
            plan, _AS_PLANNED, fight, parties, carries_on=True, seed=seed, first=number, numbers=np.arange(1)
        )
        if self.won(results)[0]:
            ending = "won"
        elif fight.standing and not self.setup.rules.has_clock:
            ending = "stalemate"
        else:
            ending = "lost"
        return Played(
            party=self.numbering.unpack(parties[0], len(party)),
            ending=ending,
            toll=int(results[0, batch.LOST]) / self.party_points,
            log=list(fight.log[: fight.logged]),
        )

    def _run(
        self,
        plan: Plan,
        by_fight: HabitsByFight,
        fight: Fight,
        parties: Any,
        *,
        carries_on: bool,
        seed: int,
        first: int,
        numbers: Any,
    ) -> Any:
        stop_if_abandoned()
        solution = _NO_SOLUTION if self._solution is None else self._solution
        context = Context(setup=self.setup, tables=self.tables, solution=solution, plan=plan, fight=fight)
        results = np.zeros((len(numbers), len(batch.COLUMNS)), np.int16)
        batch.play_fights(
            tuple(context),
            tuple(by_fight),
            parties,
            carries_on=carries_on,
            seed=seed,
            first=first,
            numbers=numbers,
            results=results,
        )
        return results

    def won(self, results: Any) -> Any:
        return results[:, batch.PROGRESS] >= self.setup.rules.advances

    def points(self, results: Any) -> Any:
        """Score each fight as win - toll / 4, in whole numbers: a win is 4 × `party_points`."""
        return np.where(self.won(results), 4 * self.party_points, 0) - results[:, batch.LOST].astype(np.int64)

    def merits(self, results: Any) -> Any:
        """Score each fight as a search for habits does: win - toll / 4, less the price of its rounds."""
        score = self.points(results) / (4 * self.party_points)
        # A little credit for getting further shows the way up from a fight that is always lost.
        credit = 0.004 * results[:, batch.PROGRESS] / self.setup.rules.advances
        return score + credit - self.haste * results[:, batch.ROUNDS]


def _habits_in(plans: Any) -> Any:
    """View the habits of an array of one Plan."""
    return np.ndarray(1, _AS_PLANNED.habits.dtype, buffer=plans)


def simulation_of(scenario: Scenario, tactics: Tactics) -> Simulation:
    """Pack a scenario, or reuse a recent one: packing takes as long as a thousand fights.

    One that the solver may be asked about is not kept, as its solution is large.
    """
    has_powers = any(fighter.powers for fighter in scenario.party)
    if not has_powers and not ruleset_of(scenario.rules).slips(tactics):
        return Simulation(scenario, tactics)
    return _recent(msgspec.msgpack.encode(scenario), tactics)


@lru_cache(maxsize=8)
def _recent(encoded: bytes, tactics: Tactics) -> Simulation:
    return Simulation(msgspec.msgpack.decode(encoded, type=Scenario), tactics)
