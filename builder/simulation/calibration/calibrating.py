"""Simulates the fight of each record, and fits `slips` to them all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from builder.model.game import Game
from builder.model.playtests import Playtest
from builder.simulation.calibration.fights import SIMULATED_SLIPS, ExpectedFigures, Fight, Unusable, outcome_of
from builder.simulation.calibration.fitting import Fit, Observation, fit_slips
from builder.simulation.calibration.likelihood import FightModel
from builder.simulation.calibration.versions import SetUp, fight_as_played
from builder.simulation.job import SimulationJob
from builder.simulation.tactics import Tactics

_SHARE_OF_FIGHTS = 5  # each value of `slips` gets a fifth of a result's fights, as its neighbours lend it theirs


class HeldRecord(NamedTuple):
    """A record beside the simulator's view of its fight."""

    playtest: Playtest
    fight: Fight
    expected: ExpectedFigures
    model: FightModel


class Wording(NamedTuple):
    """A system's own words about `slips`."""

    careless: str = "rounds are played carelessly"  # follows a share, as in "25% of"
    telling: str = "Hard fights"  # those that tell the most


@dataclass(frozen=True, kw_only=True)
class Calibration:
    """`left_out` has each record that could not be simulated, with the reason."""

    held: list[HeldRecord]
    left_out: list[tuple[Playtest, str]]
    assumed: float
    fit: Fit
    wording: Wording = Wording()  # noqa: RUF009

    @property
    def figure(self) -> float | None:
        """The value to put in game.yaml, if the records support one."""
        if self.fit.slips is None or not self.fit.supports_a_figure:
            return None
        return max(self.fit.slips.value, SIMULATED_SLIPS[0])

    def settings_for(self, table: Tactics) -> dict[tuple[str, ...], str]:
        """Give the keys that put the figure in a game.yaml whose ratings are for `table`, if there is a figure."""
        settings: dict[tuple[str, ...], str] = {}
        if self.figure is not None:
            if table != "practised":  # no other table slips
                settings["balance", "table"] = "practised"
            settings["balance", "slips"] = f"{self.figure:g}"
        return settings


def calibrate(
    job: SimulationJob, playtests: Sequence[Playtest], releases: Mapping[str, Game], set_up: SetUp, assumed: float
) -> Calibration:
    """Hold records against the simulator. `assumed` is the `slips` that the game's ratings go by."""
    usable = []
    left_out = []
    for playtest in playtests:
        try:
            usable.append((playtest, fight_as_played(playtest, job.game, releases, set_up)))
        except Unusable as reason:
            left_out.append((playtest, str(reason)))
    distinct = {fight.key: fight for _, fight in usable}

    def simulated(fight: Fight) -> tuple[ExpectedFigures, FightModel]:
        return fight.expected(), model_of(fight, job.fights)

    found = dict(zip(distinct, job.each("Simulating", simulated, list(distinct.values())), strict=True))
    held = [HeldRecord(playtest, fight, *found[fight.key]) for playtest, fight in usable]
    observations = [Observation(one.model, outcome_of(one.playtest), one.fight.title) for one in held]
    return Calibration(held=held, left_out=left_out, assumed=assumed, fit=fit_slips(observations, assumed))


def model_of(fight: Fight, fights: int) -> FightModel:
    return FightModel([fight.outcomes(slips, fights // _SHARE_OF_FIGHTS) for slips in SIMULATED_SLIPS])
