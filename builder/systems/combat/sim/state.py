"""Many fights as they stand, in arrays.

A fight has a row of seats, one for each fighter by number, and the rows lie end to end. So a seat names both a fight
and a fighter. Where matchups of several sizes are played together, some seats stay empty.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from builder.simulation.streams import stream_for
from builder.systems.combat.model.fighters import Matchup
from builder.systems.combat.sim.limits import (
    MAX_DICE_AT_ONCE,
    MAX_WORK,
    MAX_WORK_OF_A_ROUND,
    TooManyAtOnce,
    TooMuchWork,
)
from builder.systems.combat.sim.luck import Numbers, badges
from builder.systems.combat.sim.program import Program
from builder.systems.combat.sim.roster import Roster
from builder.systems.combat.sim.teller import Teller


class Manner(NamedTuple):
    """How the two sides pick their targets."""

    party_is_careful: bool
    foes_are_careful: bool
    slips: float


class Lot(NamedTuple):
    """Some fights of one matchup, by number."""

    matchup: Matchup
    numbers: range


class State:
    def __init__(self, lots: Sequence[Lot], seed: int, manner: Manner, is_told: bool = False) -> None:
        matchups = [lot.matchup for lot in lots]
        self.roster = Roster(matchups)
        self.program = Program(matchups[0].rules, self.roster)
        self.manner = manner
        self.teller = Teller(self.program.words) if is_told else None
        self.width = max(len(matchup.party) + len(matchup.foes) for matchup in matchups)
        self._counts = [len(lot.numbers) for lot in lots]
        self.size = sum(self._counts)
        seats = self.size * self.width

        # For each fight. `party`, `foes` and `standing` are sets of fighters, as in sets.py.
        numbers = np.concatenate([np.arange(lot.numbers.start, lot.numbers.stop) for lot in lots])
        self.streams = stream_for(seed % 2**64, numbers)
        self.party = self._by_fight([(1 << len(matchup.party)) - 1 for matchup in matchups])
        self.standing = self._by_fight([(1 << len(matchup.party + matchup.foes)) - 1 for matchup in matchups])
        self.foes = self.standing & ~self.party
        self.last_round = self._by_fight([matchup.rounds for matchup in matchups])
        self.round = np.zeros(self.size, np.int64)
        self.sides_ended = np.zeros(self.size, np.int64)  # in this round
        self.work_of_round = np.zeros(self.size, np.int64)
        self.earlier_work = np.zeros(self.size, np.int64)
        self.standing_in_order = self.standing.copy()  # by their places in the order of turns

        # For each seat.
        self.fighter = self._by_seat([list(map(self.roster.number_of, one.party + one.foes)) for one in matchups])
        self.badge = self._by_seat([badges(len(one.party), len(one.foes)) for one in matchups])
        self.is_foe = self.badge % 2 == 1
        self.is_standing = self._by_seat([[1] * len(one.party + one.foes) for one in matchups]).astype(bool)
        self.place_in_order = np.zeros(seats, np.int64)
        self.tracks = [np.zeros(seats, np.int64) for _ in self.program.starts]
        self.full = [np.zeros(seats, np.int64) for _ in self.program.starts]
        self.has_ceiling = [np.zeros(seats, bool) for _ in self.program.starts]
        self.used = np.zeros(seats * self.roster.places, np.int16)  # how often each of its actions was taken

    def _by_fight(self, values: list[int]) -> Numbers:
        return np.repeat(np.array(values, np.int64), self._counts)

    def _by_seat(self, rows: list[list[int]]) -> Numbers:
        table = np.array([row + [0] * (self.width - len(row)) for row in rows], np.int64)
        return np.repeat(table, self._counts, axis=0).ravel()

    def side_of(self, fights: Numbers, seats: Numbers) -> Numbers:
        """Give the set of each fighter's own side, with those who are out."""
        return np.where(self.is_foe[seats], self.foes[fights], self.party[fights])

    def is_open(self, fights: Numbers) -> Numbers:
        standing = self.standing[fights]
        of_party = standing & self.party[fights]
        return (of_party != 0) & (of_party != standing)

    def put_out(self, fights: Numbers, seats: Numbers) -> None:
        """Put fighters out, one at most in each fight."""
        self.is_standing[seats] = False
        self.standing[fights] &= ~(1 << (seats - fights * self.width))
        self.standing_in_order[fights] &= ~(1 << self.place_in_order[seats])

    def spend(self, fights: Numbers, work: Numbers) -> None:
        """Count work against each fight's own limit, so that a refusal does not depend on what else is played."""
        np.add.at(self.work_of_round, fights, work)
        if self.work_of_round.max() > MAX_WORK_OF_A_ROUND:
            raise _too_much("one round of this fight", MAX_WORK_OF_A_ROUND)

    def begin_round(self, fights: Numbers) -> None:
        self.round[fights] += 1
        self.sides_ended[fights] = 0
        self.earlier_work[fights] += self.work_of_round[fights]
        self.work_of_round[fights] = 0
        if self.earlier_work.max() > MAX_WORK:
            raise _too_much("this fight", MAX_WORK)

    def make_room(self, dice: int) -> None:
        """Check that this many dice can be held at once."""
        if dice > MAX_DICE_AT_ONCE and self.size > 1:
            raise TooManyAtOnce
        if dice > MAX_DICE_AT_ONCE:
            raise TooMuchWork(f"these steps hold more than {MAX_DICE_AT_ONCE:,} dice at once", "throw fewer")


def _too_much(what: str, limit: int) -> TooMuchWork:
    message = f"{what} can take more than {limit:,} dice and sums, which is too many to simulate"
    return TooMuchWork(message, 'use fewer fighters, dice or steps, or a lower "times"')
