"""Whom an action may be aimed at, and whom each side picks."""

from typing import NamedTuple

import numpy as np

from builder.simulation.streams import number_from, stream_for
from builder.systems.combat.sim.expressions import holds, number
from builder.systems.combat.sim.luck import Numbers, Purpose, for_action, moment_in_turn
from builder.systems.combat.sim.program import ReadyMove
from builder.systems.combat.sim.scope import Run, Scope
from builder.systems.combat.sim.sets import first_of, member_at, members_of, size_of, without_first
from builder.systems.combat.sim.state import State

_EVEN_PICK = 0
_SLIP = 1
_ROOM_FOR_A_NUMBER = 64
_NEVER = np.iinfo(np.int64).max


class Actors(NamedTuple):
    """Whose turn it is in each of some fights, and the action that they take or think of."""

    fights: Numbers
    seats: Numbers
    turn: Numbers  # its moment
    action: Numbers

    def at(self, rows: Numbers) -> "Actors":
        """Pick some rows, which are in order."""
        if len(rows) == len(self.fights):
            return self
        return Actors(self.fights[rows], self.seats[rows], self.turn[rows], self.action[rows])


def candidates_for(state: State, move: ReadyMove, actors: Actors, blow: int) -> Numbers:
    """Find each actor's set of standing targets that pass the move's `when`."""
    if move.targets == "self":
        found = 1 << (actors.seats - actors.fights * state.width)
    else:
        side = state.side_of(actors.fights, actors.seats)
        found = state.standing[actors.fights] & (side if move.targets == "ally" else ~side)
    if move.when is None:
        return found
    column, is_candidate = members_of(found)
    is_candidate[is_candidate.copy()] = holds(move.when, _each_candidate(state, move, actors, found, blow))
    if state.teller:
        state.teller.order_by_target()
    return (is_candidate << column).sum(axis=0)


def picked(state: State, move: ReadyMove, actors: Actors, candidates: Numbers, blow: int) -> Numbers:
    """Pick the number of one target from each set."""
    numbers = first_of(candidates)
    has_choice = without_first(candidates) != 0
    if not has_choice.any():
        return numbers
    manner = state.manner
    is_foe = state.is_foe[actors.seats]
    is_careful = np.where(is_foe, manner.foes_are_careful, manner.party_is_careful)
    if manner.slips and manner.party_is_careful:
        is_careful &= is_foe | (_luck(state, actors, blow, _SLIP) >= manner.slips)
    rows = (has_choice & is_careful).nonzero()[0]
    if len(rows):
        numbers[rows] = _best(state, move, actors.at(rows), candidates[rows], blow)
    rows = (has_choice & ~is_careful).nonzero()[0]
    if len(rows):
        sets = candidates[rows]
        places = _luck(state, actors.at(rows), blow, _EVEN_PICK) * size_of(sets)
        numbers[rows] = member_at(sets, places.astype(np.int64))
    return numbers


def _luck(state: State, actors: Actors, blow: int, counter: int) -> Numbers:
    streams = stream_for(state.streams[actors.fights], moment_in_turn(actors.turn, Purpose.PICK, blow))
    return number_from(streams, counter)


def _best(state: State, move: ReadyMove, actors: Actors, candidates: Numbers, blow: int) -> Numbers:
    column, is_candidate = members_of(candidates)
    if move.prefer is not None:
        ranks = np.zeros(is_candidate.shape, np.int64)
        ranks[is_candidate] = -number(move.prefer, _each_candidate(state, move, actors, candidates, blow))
    else:
        ranks = state.tracks[state.program.toll[0]][actors.fights * state.width + column]
    # With the fighter's number as its last digit, the least rank says who has it, and a tie goes to the first.
    least = np.where(is_candidate, ranks * _ROOM_FOR_A_NUMBER + column, _NEVER).min(axis=0)
    return least & (_ROOM_FOR_A_NUMBER - 1)


def _each_candidate(state: State, move: ReadyMove, actors: Actors, candidates: Numbers, blow: int) -> Scope:
    """Make a scope with a row for each candidate of each actor, in the order of the table of `members_of`."""
    column, is_candidate = members_of(candidates)
    lines, rows = is_candidate.nonzero()
    fights = actors.fights[rows]
    targets = fights * state.width + column[lines, 0]
    moment = for_action(moment_in_turn(actors.turn, Purpose.WHEN, blow), actors.action % state.roster.places)
    state.spend(fights, move.work_of_a_candidate)
    run = Run(
        state=state,
        fights=fights,
        me=actors.seats[rows],
        target=targets,
        moment=moment[rows] + state.badge[targets],
        action=actors.action[rows],
    )
    return Scope(run)
