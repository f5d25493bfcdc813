"""An adventure, packed and ready to be run. Many runs go through it side by side, a scene at a time."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from msgspec import structs

from builder.simulation.tallies import Drawn
from builder.systems.harmony.model.balance import MAX_PARTY, Journey
from builder.systems.harmony.rules.ruleset import ruleset_of
from builder.systems.harmony.sim import batch
from builder.systems.harmony.sim.flower.packing import pack_resonance
from builder.systems.harmony.sim.flower.records import Resonance
from builder.systems.harmony.sim.flower.wear import roll_each
from builder.systems.harmony.sim.policies.blend import Blend, only
from builder.systems.harmony.sim.policies.habits import Habits
from builder.systems.harmony.sim.simulation import Simulation

_NUMBERS_A_SCENE = 1 << 44  # each scene draws its dice from streams of its own


class SceneHabits(NamedTuple):
    """How a scene is played: the habits for each of its encounters, and what holding back changes in those."""

    by_option: tuple[Blend, ...]
    holding_back: Blend = only({})

    @property
    def typical(self) -> tuple[Habits, ...]:
        return tuple(blend.typical | self.holding_back.typical for blend in self.by_option)


@dataclass
class Runs:
    """Some runs of an adventure, numbered from `first`. Each array has a row for each."""

    first: int
    parties: Any
    going: Any  # it has lost no fight
    fell: Any  # someone has gone down
    rounds: Any

    def part(self, skipped: int, count: int) -> "Runs":
        rows = slice(skipped, skipped + count)
        return Runs(self.first + skipped, self.parties[rows], self.going[rows], self.fell[rows], self.rounds[rows])


class Outcomes(NamedTuple):
    """The runs that met one encounter of a scene, and for each of them, how it went."""

    rows: Any
    won: Any
    fell: Any


class AdventureSimulation:
    """The simulations of an adventure's fights, by scene, and what happens between them."""

    def __init__(self, journey: Journey) -> None:
        self.journey = journey
        self.scenes = [[Simulation(fight, journey.tactics) for fight in leg.fights] for leg in journey.legs]
        self.any_fight = next(simulation for scene in self.scenes for simulation in scene)
        scenario = self.any_fight.scenario
        self.rules = scenario.rules
        self.party_size = len(scenario.party)
        self.numbering = self.any_fight.numbering
        self._starting_party = self.numbering.pack(scenario.start)
        self._checks: dict[tuple[int, int], Resonance] = {}  # by scene and character

    def start(self, first: int, count: int) -> Runs:
        return Runs(
            first=first,
            parties=np.repeat(self._starting_party, count),
            going=np.ones(count, bool),
            fell=np.zeros(count, bool),
            rounds=np.zeros(count, np.int64),
        )

    def first_stream(self, scene: int, runs: Runs) -> int:
        """Give the number that picks the dice of the first run, in this scene."""
        return scene * _NUMBERS_A_SCENE + runs.first

    def draw_encounters(self, scene: int, runs: Runs) -> Any:
        """Draw which of a scene's encounters each run would meet."""
        seed = [self.journey.seed % 2**32, runs.first % 2**32, runs.first >> 32, scene]
        return np.random.RandomState(seed).randint(len(self.scenes[scene]), size=len(runs.going))

    def choices(self, scene: int, runs: Runs, habits: SceneHabits) -> list[Drawn]:
        """Tell how each run would hold back in a scene, and then which way it would take in each encounter."""
        numbers = self.first_stream(scene, runs) + np.arange(len(runs.going))
        blends = (habits.holding_back, *habits.by_option)
        return [blend.drawn(self.journey.seed, numbers, purpose) for purpose, blend in enumerate(blends)]

    def play(self, scene: int, runs: Runs, habits: SceneHabits) -> list[Outcomes]:
        """Take the runs that are still going through a scene. Return the outcomes of each of its encounters."""
        leg = self.journey.legs[scene]
        if leg.rests:
            self._rest(runs)
        if leg.checks and self.numbering.flower_size:
            self._make_checks(scene, runs)
        if not leg.fights:
            return []
        drawn = self.draw_encounters(scene, runs)
        outcomes = []
        for option in range(len(self.scenes[scene])):
            rows = np.flatnonzero(runs.going & (drawn == option))
            outcomes.append(self._fight(scene, option, habits, runs, rows))
        return outcomes

    def play_to_end(self, scene: int, runs: Runs, habits: list[SceneHabits]) -> Runs:
        """Take a copy of the runs through this scene and all that follow."""
        runs = deepcopy(runs)
        for later in range(scene, len(self.scenes)):
            self.play(later, runs, habits[later])
        return runs

    def points_left(self, runs: Runs, track: str) -> Any:
        """Add up each party's "health" or "magic"."""
        return runs.parties[track].sum(axis=1)

    def points_lost(self, runs: Runs) -> Any:
        full = self.party_size * (self.rules.health + self.rules.magic)
        return full - self.points_left(runs, "health") - self.points_left(runs, "magic")

    def _fight(self, scene: int, option: int, habits: SceneHabits, runs: Runs, rows: Any) -> Outcomes:
        simulation = self.scenes[scene][option]
        seed = self.journey.seed
        first = self.first_stream(scene, runs)
        blend = habits.by_option[option]
        holding_back = habits.holding_back
        combined = [own | held for held in holding_back.habits for own in blend.habits]
        picks = holding_back.picks(seed, first + rows) * len(blend.habits)
        picks += blend.picks(seed, first + rows, purpose=1 + option)
        results = simulation.wear_down(runs.parties, combined, picks, seed=seed, first=first, rows=rows)
        won = simulation.won(results)
        fell = results[:, batch.FEWEST_STANDING] < self.party_size
        runs.going[rows] = won
        runs.fell[rows] |= fell
        runs.rounds[rows] += results[:, batch.ROUNDS]
        # After a win, those who are down get up with 1 point.
        winners = (rows[won], slice(self.party_size))
        for track, full in (("health", self.rules.health), ("magic", self.rules.magic)):
            points = runs.parties[track]
            points[winners] = np.maximum(points[winners], min(1, full))
        return Outcomes(rows, won, fell)

    def _rest(self, runs: Runs) -> None:
        resting = (runs.going, slice(self.party_size))
        health = runs.parties["health"]
        health[resting] = np.minimum(health[resting] + ruleset_of(self.rules).rest_health, self.rules.health)
        runs.parties["magic"][resting] = self.rules.magic

    def _make_checks(self, scene: int, runs: Runs) -> None:
        """Have each character make a scene's checks. Uses that outlast a fight carry on, and the others are fresh."""
        journey = self.journey
        numbering = self.numbering
        leg = journey.legs[scene]
        is_plain = journey.tactics == "plain"
        rows = np.flatnonzero(runs.going)
        hexes = runs.parties["hexes"]
        uses = runs.parties["uses"]
        for who, bearer in enumerate(leg.bearers):
            powers = () if is_plain else bearer.powers
            if (scene, who) not in self._checks:
                packed = pack_resonance(numbering.states, structs.replace(bearer, powers=powers), numbering.slot_count)
                self._checks[scene, who] = packed
            lasting = [at for at, power in enumerate(powers) if power.uses_outlast_a_fight]
            tallies = np.ix_(rows, np.array([numbering.tallies[who, powers[at].address] for at in lasting], np.int64))
            used = np.zeros((len(rows), len(powers)), np.int64)
            used[:, lasting] = uses[tallies]
            place = (rows, who, slice(numbering.slot_count))
            flowers = hexes[place].astype(np.int64)
            roll_each(
                self._checks[scene, who],
                flowers,
                used,
                most=leg.checks,
                careful=not is_plain,
                seed=journey.seed,
                numbers=self.first_stream(scene, runs) + rows + who * _NUMBERS_A_SCENE // MAX_PARTY,
            )
            hexes[place] = flowers
            uses[tallies] = used[:, lasting]
