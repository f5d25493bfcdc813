"""What a set of powers is worth in the hands of one character, on the same dice with it and without."""

from collections.abc import Iterable, Sequence
from itertools import count
from math import hypot
from statistics import fmean
from threading import Lock
from typing import NamedTuple

from msgspec import structs

from builder.model.work import remember
from builder.simulation.intervals import Estimate
from builder.systems.harmony.balance.results import Worth
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.balance.worth.arenas import Arena, arenas
from builder.systems.harmony.balance.worth.equipping import without_and_with
from builder.systems.harmony.balance.worth.settings import setting_for
from builder.systems.harmony.balance.worth.situations import Situation, situations
from builder.systems.harmony.model.balance import Weighing
from builder.systems.harmony.model.entries import Power
from builder.systems.harmony.rules.ruleset import ruleset_of

NOTHING = Estimate(0, 0, 0)
_SEEDS_A_SEED = 1 << 20  # each part of a worth has dice of its own, so that the parts' errors are independent


class Kit(NamedTuple):
    """What one character carries. `track` is the boxes of their Assist Pool."""

    powers: tuple[Power, ...]
    season: int = 1
    track: int = 0

    def is_a_burden(self, worth: float) -> bool:
        """Tell whether it is measured by the harm that it does."""
        kinds = {power.kind for power in self.powers}
        return kinds == {"afflictions"} or (kinds == {"emotions"} and worth < 0)


class Weigher:
    """Weighs kits in the arenas of their Season, which it scales when they are first needed."""

    def __init__(self, simulator: Simulator) -> None:
        self.simulator = simulator
        self.rules = simulator.rules
        self._arenas: dict[tuple[int, bool], list[Arena]] = {}
        self._scaling = Lock()

    def arenas(self, season: int, has_weakness: bool = False) -> list[Arena]:
        key = (ruleset_of(self.rules).season(season), has_weakness)
        with self._scaling:
            if key not in self._arenas:
                self._arenas[key] = arenas(self.simulator, *key)
        return self._arenas[key]

    def ceiling(self, season: int) -> float:
        """Work out the worth of winning every fight unhurt."""
        return 1 - fmean(arena.score.value for arena in self.arenas(season))

    def situations(self, kit: Kit) -> dict[Situation, float]:
        return situations(setting_for(kit.powers, self.simulator.game), self.rules.goals)

    def worth(self, kits: Sequence[Kit], fights: int) -> Worth:
        """Find the mean worth of some kits, which share the fights."""
        overall = []
        at_best = []
        parts = count()
        for kit in kits:
            gains = []
            for situation, share in self.situations(kit).items():
                gain = self._gain(kit, situation, fights // len(kits), next(parts)) if situation.powers else NOTHING
                gains.append(gain)
                overall.append((share / len(kits), gain))
            if kit.is_a_burden(sum(gain.value for gain in gains)):
                greatest = min(gains, key=lambda gain: gain.value)
            else:
                greatest = max(gains, key=lambda gain: gain.value)
            at_best.append((1 / len(kits), greatest))
        return Worth(_blend(overall), _blend(at_best))

    def _gain(self, kit: Kit, situation: Situation, fights: int, part: int) -> Estimate:
        """Find what a kit adds to the score in one situation, over all the arenas."""
        trials = [arena.trial for arena in self.arenas(kit.season, has_weakness=bool(situation.weak_to))]
        fights_each = max(10, fights // len(trials))
        first_seed = self.simulator.seed * _SEEDS_A_SEED + part * len(trials)
        weighings = []
        for at, trial in enumerate(trials):
            without, with_kit = without_and_with(trial.scenario, situation, kit.track)
            unaided = structs.replace(trial, scenario=without, fights=fights_each, seed=first_seed + at)
            weighings.append(Weighing(unaided, with_kit.party, with_kit.start))

        def simulated() -> Estimate:
            from builder.systems.harmony.sim.weighing import gain  # a cached answer must not wait for Numba

            return _blend([(1 / len(weighings), gain(weighing)) for weighing in weighings])

        return remember(self.simulator.cache, weighings, Estimate, simulated)


def _blend(parts: Iterable[tuple[float, Estimate]]) -> Estimate:
    """Add up independent estimates, each by its share."""
    shares, estimates = zip(*parts, strict=True)
    value = sum(share * one.value for share, one in zip(shares, estimates, strict=True))
    half = hypot(*(share * (one.high - one.value) for share, one in zip(shares, estimates, strict=True)))
    return Estimate(value, value - half, value + half)
