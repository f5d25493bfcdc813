"""The order of play, from the start of many fights to the end of the last.

Each pass gives every open fight its next turn, so the fights need not be in the same round.
"""

import numpy as np

from builder.dice.notation.tree import Node
from builder.simulation.streams import number_from
from builder.simulation.threads import stop_if_abandoned
from builder.systems.combat.model.results import Throw
from builder.systems.combat.sim.expressions import number
from builder.systems.combat.sim.luck import Numbers, Purpose, moment_in_turn, moment_of_turn
from builder.systems.combat.sim.scope import Run, Scope
from builder.systems.combat.sim.sets import first_of, without_first
from builder.systems.combat.sim.state import State
from builder.systems.combat.sim.turns import end_side, take_turns

_LAST = np.iinfo(np.int64).max


def play(state: State) -> Numbers:
    """Play every fight to its end. Return their seats, a fight after another, in the order of turns."""
    _start_tracks(state)
    order = _order_of_turns(state)
    fights = np.arange(state.size)
    waiting = np.zeros(state.size, np.int64)  # the set of places in the order that have yet to act this round
    while True:
        stop_if_abandoned()
        standing = state.standing_in_order[fights]
        waiting &= standing
        has_time = (waiting != 0) | (state.round[fights] < state.last_round[fights])
        rows = (has_time & state.is_open(fights)).nonzero()[0]
        if not len(rows):
            return order
        if len(rows) < len(fights):
            fights = fights[rows]
            waiting = waiting[rows]
            standing = standing[rows]
        begin = (waiting == 0).nonzero()[0]
        waiting[begin] = standing[begin]
        state.begin_round(fights[begin])
        if state.teller and len(begin):
            state.teller.round += 1
            state.teller.note("round")
        seats = order[fights * state.width + first_of(waiting)]
        take_turns(state, fights, seats)
        waiting = without_first(waiting)
        if state.program.after_side.each:
            rows = _ends_side(state, fights, seats, waiting, order).nonzero()[0]
            end_side(state, fights[rows], seats[rows])


def _ends_side(state: State, fights: Numbers, seats: Numbers, waiting: Numbers, order: Numbers) -> Numbers:
    """Say whether each fighter's turn was the round's last, or is followed by an enemy's."""
    to_come = waiting & state.standing_in_order[fights]
    is_last = to_come == 0
    next_seats = order[fights * state.width + np.where(is_last, 0, first_of(to_come))]
    return is_last | (state.is_foe[next_seats] != state.is_foe[seats])


def _each_of(state: State, seats: Numbers, purpose: Purpose) -> Scope:
    moment = moment_in_turn(moment_of_turn(0, state.badge[seats]), purpose)
    return Scope(Run(state=state, fights=seats // state.width, me=seats, target=seats, moment=moment))


def _start_tracks(state: State) -> None:
    for track, key in enumerate(state.program.track_keys):
        is_field = np.array([key in fighter.values for fighter in state.roster.fighters])
        state.has_ceiling[track] = is_field[state.fighter] & state.is_standing
        seats = state.has_ceiling[track].nonzero()[0]
        if not len(seats):
            continue
        values = number(state.program.starts[track], _each_of(state, seats, Purpose.START))
        state.tracks[track][seats] = np.maximum(values, 0)
        state.full[track] = state.tracks[track].copy()
        if state.teller:
            for seat in seats.tolist():
                state.teller.changed(seat, track, 0, state.tracks[track][seat])
    if state.teller:
        state.teller.note_each("start", state.width)


def _order_of_turns(state: State) -> Numbers:
    ranks = np.where(state.is_standing, _ranks(state), _LAST).reshape(state.size, state.width)
    first_seats = np.arange(state.size)[:, None] * state.width
    order = (np.argsort(ranks, axis=1, kind="stable") + first_seats).ravel()
    state.place_in_order[order] = np.tile(np.arange(state.width), state.size)
    return order


def _ranks(state: State) -> Numbers:
    """Give each seat a number, by which the lowest goes first."""
    rule = state.program.order
    if isinstance(rule, Node):
        seats = state.is_standing.nonzero()[0]
        rolled = np.zeros(len(state.is_standing), np.int64)
        rolled[seats] = number(rule, _each_of(state, seats, Purpose.ORDER))
        if state.teller:
            state.teller.note_each("order", state.width, rolled.tolist())
        return -rolled
    if rule != "sides":
        return state.is_foe if rule == "party first" else ~state.is_foe
    foes_go_first = number_from(state.streams, 0) >= 0.5
    if state.teller:
        face = 2 if foes_go_first[0] else 1
        state.teller.threw(Throw(dice="d2", faces=(face,), total=face), target=0, identity="sides")
        state.teller.note("order")
    return state.is_foe != np.repeat(foes_go_first, state.width)
