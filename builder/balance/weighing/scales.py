"""What a set of powers is worth in the hands of one character, on the same dice with it and without."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import hypot
from statistics import fmean
from threading import Lock
from typing import NamedTuple

from msgspec import structs

from builder.balance.simulator import Simulator
from builder.balance.weighing.arenas import Arena, arenas
from builder.model.balance import Estimate, Fighter, Weighing, Worth
from builder.model.effects import Cost, Effect, Uses
from builder.model.entries import Power
from builder.model.work import remember
from builder.rules.ruleset import ruleset_of

NOTHING = Estimate(0, 0, 0)
Held = tuple[tuple[tuple[Effect, ...], Uses | None, Cost], ...]


class Kit(NamedTuple):
    """What one character carries. `track` is the boxes of their Assist Pool."""

    powers: tuple[Power, ...]
    season: int = 1
    track: int = 0


class Scales:
    def __init__(self, simulator: Simulator) -> None:
        self.simulator, self.rules = simulator, simulator.game.rules
        self._arenas: dict[int, list[Arena]] = {}
        self._scaling = Lock()

    def arenas(self, season: int) -> list[Arena]:
        season = ruleset_of(self.rules).season(season)
        with self._scaling:
            if season not in self._arenas:
                self._arenas[season] = arenas(self.simulator, season)
        return self._arenas[season]

    def ceiling(self, season: int) -> float:
        """The worth of winning every fight unhurt."""
        return 1 - fmean(score.value for _, score in self.arenas(season))

    def worth(self, kits: Sequence[Kit], fights: int) -> Worth:
        """The mean over the kits, which share the fights."""
        overall, at_best = [], []
        for kit in kits:
            situations = self._situations(kit.powers).items()
            gains = [(share, self._gain(kit, held, fights // len(kits))) for held, share in situations]
            overall += [(share / len(kits), gain) for share, gain in gains]
            at_best.append((1 / len(kits), max((gain for _, gain in gains), key=lambda gain: gain.value)))
        return Worth(_blend(overall), _blend(at_best))

    def _situations(self, powers: tuple[Power, ...]) -> dict[Held, float]:
        """The powers as they count in each sort of fight, with the share of fights of that sort.

        The Goals that are named, the tags that are named, and a use per arc are each there in half of all fights.
        """
        named = [
            goal for goal in self.rules.goals if any(goal in one.goal for power in powers for one in power.effects)
        ]
        groups = [group for group in (named, [goal for goal in self.rules.goals if goal not in named]) if group]
        goals = {goal: 1 / (len(groups) * len(group)) for group in groups for goal in group}
        shares: dict[Held, float] = defaultdict(float)
        for goal, share in goals.items():
            for tagged in (True, False):
                for rested in (True, False):
                    shares[_held(powers, goal, tagged, rested)] += share / 4
        return shares

    def _gain(self, kit: Kit, held: Held, fights: int) -> Estimate:
        if not held:
            return NOTHING
        powers = (Power(kind="", id="", name="", effects=effects, uses=uses, cost=cost) for effects, uses, cost in held)
        kit = kit._replace(powers=tuple(powers))
        trials = [trial for trial, _ in self.arenas(kit.season)]
        each = max(10, fights // len(trials))
        weighings = [
            # A seed each, so that their errors are independent.
            Weighing(structs.replace(one, fights=each, seed=one.seed + at), self._carrying(one.scenario.party, kit))
            for at, one in enumerate(trials)
        ]

        def simulated() -> Estimate:
            from builder.sim.weighing import gain  # a cached answer must not wait for Numba

            return _blend([(1 / len(weighings), gain(weighing)) for weighing in weighings], independent=True)

        return remember(self.simulator.cache, weighings, Estimate, simulated)

    def _carrying(self, party: tuple[Fighter, ...], kit: Kit) -> tuple[Fighter, ...]:
        """It goes to the member who is best at the Facets that it names, as a player would see to."""
        named = {facet for power in kit.powers for effect in power.effects for facet in effect.facet}
        places = [at for at, name in enumerate(self.rules.facets.names) if name in named]
        holder = max(range(len(party)), key=lambda who: max((party[who].facets[at] for at in places), default=0))
        carrying = structs.replace(party[holder], powers=kit.powers, track=kit.track)
        return (*party[:holder], carrying, *party[holder + 1 :])


def _held(powers: tuple[Power, ...], goal: str, tagged: bool, rested: bool) -> Held:
    """Without names or prose, so that two that do the same share one answer."""
    held = []
    for power in powers:
        effects = tuple(
            structs.replace(one, against=(), skill=(), goal=(goal,) if one.goal else ())
            for one in power.effects
            if not one.situation and (not one.goal or goal in one.goal) and (tagged or not one.against)
        )
        if effects and (rested or not power.uses_outlast_a_fight):
            held.append((effects, power.uses, power.cost))
    return tuple(held)


def _blend(parts: Iterable[tuple[float, Estimate]], independent: bool = False) -> Estimate:
    shares, estimates = zip(*parts, strict=True)
    value = sum(share * one.value for share, one in zip(shares, estimates, strict=True))
    halves = [share * (one.high - one.value) for share, one in zip(shares, estimates, strict=True)]
    half = hypot(*halves) if independent else sum(halves)
    return Estimate(value, value - half, value + half)
