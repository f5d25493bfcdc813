"""The ways into the simulator. A fight depends only on its matchup, how the sides play, the seed and its number."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from builder.simulation.tactics import Gm, Tactics
from builder.systems.combat.model.fighters import MAX_FIGHTERS, Matchup
from builder.systems.combat.model.results import Figures, Story
from builder.systems.combat.sim.chunks import played
from builder.systems.combat.sim.endings import Outcomes, Sums, figures_of, outcomes_of, sums_of, total_of
from builder.systems.combat.sim.fingerprints import fingerprint
from builder.systems.combat.sim.limits import USUAL_WORK, BrokenRule, CannotPlay, TooMuchWork
from builder.systems.combat.sim.loop import play
from builder.systems.combat.sim.state import Lot, Manner, State

__all__ = [
    "BrokenRule",
    "CannotPlay",
    "Outcomes",
    "Sample",
    "TooMuchWork",
    "fingerprint",
    "outcomes",
    "play_on",
    "simulate",
    "tell",
]

# These are played first. They show how many more are worth playing, and bring most refusals early.
FIRST_FIGHTS = 1_000


class Sample(NamedTuple):
    """The first fights of a matchup. Once it is whole, its figures are those that `simulate` gives for `wanted`."""

    matchup: Matchup
    wanted: int
    sums: Sums | None = None

    @property
    def played(self) -> int:
        return self.sums.tallies["win"].fights if self.sums else 0

    @property
    def is_whole(self) -> bool:
        return self.played >= self.wanted

    @property
    def figures(self) -> Figures:
        assert self.sums
        return figures_of(self.matchup, self.sums)


def simulate(matchup: Matchup, *, tactics: Tactics, gm: Gm, fights: int, seed: int, slips: float = 0.0) -> Figures:
    """Work out a matchup's figures, or raise CannotPlay. Of fights that are endless or very long, it plays fewer."""
    _check_size(matchup)
    sample = Sample(matchup, wanted=fights)
    while not sample.is_whole:
        (sample,) = _extended([(sample, fights)], _manner(tactics, gm, slips), seed)
    return sample.figures


def play_on(
    asked: Sequence[tuple[Sample, int]], *, tactics: Tactics, gm: Gm, seed: int, slips: float = 0.0
) -> list[Sample | CannotPlay]:
    """Play each sample on toward its number of fights, without playing any again. They all have the same rules."""
    try:
        for sample, _ in asked:
            _check_size(sample.matchup)
        return list(_extended(asked, _manner(tactics, gm, slips), seed))
    except CannotPlay as refusal:
        if len(asked) == 1:
            return [refusal.with_traceback(None)]  # which would keep the fights' arrays in memory
    return [play_on([one], tactics=tactics, gm=gm, seed=seed, slips=slips)[0] for one in asked]


def outcomes(matchup: Matchup, *, tactics: Tactics, gm: Gm, fights: int, seed: int, slips: float = 0.0) -> Outcomes:
    """Play every one of the fights, and say how each ended."""
    _check_size(matchup)
    parts = [part.outcomes for part in played([Lot(matchup, range(fights))], seed, _manner(tactics, gm, slips))]
    return Outcomes(*(np.concatenate(values) for values in zip(*parts, strict=True)))


def tell(matchup: Matchup, *, tactics: Tactics, gm: Gm, seed: int, number: int = 0, slips: float = 0.0) -> Story:
    """Tell the fight that `simulate` plays under this number."""
    _check_size(matchup)
    state = State([Lot(matchup, range(number, number + 1))], seed, _manner(tactics, gm, slips), is_told=True)
    order = play(state)
    assert state.teller
    state.teller.note("end")
    ended = outcomes_of(state)
    return Story(
        order=tuple(order.tolist()),
        events=tuple(state.teller.events),
        result=_result_of(ended),
        rounds=int(ended.rounds[0]),
        toll=float(ended.toll[0]),
    )


def _result_of(ended: Outcomes) -> Literal["won", "lost", "stalemate"]:
    if ended.stalemate[0]:
        return "stalemate"
    return "won" if ended.won[0] else "lost"


def _manner(tactics: Tactics, gm: Gm, slips: float) -> Manner:
    if tactics == "skilled":
        raise ValueError("combat has no skilled tactics")
    return Manner(party_is_careful=tactics == "practised", foes_are_careful=gm == "ruthless", slips=slips)


def _check_size(matchup: Matchup) -> None:
    if not (matchup.party and matchup.foes):
        raise CannotPlay("a fight needs someone on each side", "name at least one foe, and one of the party")
    fighters = len(matchup.party) + len(matchup.foes)
    if fighters > MAX_FIGHTERS:
        raise TooMuchWork(f"this fight has {fighters:,} fighters, and {MAX_FIGHTERS} is the most", "use fewer")


def _extended(asked: Sequence[tuple[Sample, int]], manner: Manner, seed: int) -> list[Sample]:
    """Play each sample on toward a number of fights. It stops at FIRST_FIGHTS, to settle how many it wants."""
    lots = []
    for sample, fights in asked:
        stop = FIRST_FIGHTS if sample.played < FIRST_FIGHTS else sample.wanted
        lots.append(Lot(sample.matchup, range(sample.played, min(fights, stop, sample.wanted))))
    samples = [sample for sample, _ in asked]
    for part in played(lots, seed, manner):
        sample = samples[part.lot]
        sums = sums_of(sample.matchup, part.outcomes, part.used)
        if sample.sums:
            sums = total_of([sample.sums, sums])
        sample = sample._replace(sums=sums)
        if sample.played == FIRST_FIGHTS:
            sample = sample._replace(wanted=_enough(sums, sample.wanted))
        samples[part.lot] = sample
    return samples


def _enough(first: Sums, wanted: int) -> int:
    """Decide from the first fights how many to play in all."""
    stalemates = first.tallies["stalemate"]
    if stalemates.total == stalemates.fights:
        return stalemates.fights
    mean_work = first.tallies["work"].total // stalemates.fights
    if mean_work <= USUAL_WORK:
        return wanted
    return wanted * USUAL_WORK // mean_work // FIRST_FIGHTS * FIRST_FIGHTS
