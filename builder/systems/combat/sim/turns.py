"""One fighter's turn, and what follows a side's turns, in each of many fights."""

import numpy as np

from builder.systems.combat.sim.luck import Numbers, Purpose, moment_in_turn, moment_of_turn
from builder.systems.combat.sim.program import ReadyMove
from builder.systems.combat.sim.roster import NO_MOVE
from builder.systems.combat.sim.scope import Run
from builder.systems.combat.sim.sets import first_of, without_first
from builder.systems.combat.sim.state import State
from builder.systems.combat.sim.steps import run_steps
from builder.systems.combat.sim.targets import Actors, candidates_for, picked


def take_turns(state: State, fights: Numbers, seats: Numbers) -> None:
    turn = moment_of_turn(state.round[fights], state.badge[seats])
    actors = Actors(fights, seats, turn, action=state.fighter[seats] * state.roster.places)
    if state.teller:
        state.teller.note("turn", fighter=seats[0])
    if state.program.each_turn.each:
        run = Run(state=state, fights=fights, me=seats, target=seats, moment=moment_in_turn(turn, Purpose.EACH_TURN))
        has_stopped = run_steps(run, state.program.each_turn)
        actors = actors.at((~has_stopped & _can_go_on(state, actors)).nonzero()[0])
    while len(actors.fights):
        actors = _try_actions(state, _past_spent_actions(state, actors))


def end_side(state: State, fights: Numbers, seats: Numbers) -> None:
    """Run `after_side` for each standing enemy of these fighters, whose side has had its turns."""
    state.sides_ended[fights] += 1
    waiting = state.standing[fights] & ~state.side_of(fights, seats)
    while len(rows := ((waiting != 0) & state.is_open(fights)).nonzero()[0]):
        fights = fights[rows]
        waiting = waiting[rows]
        own = fights * state.width + first_of(waiting)
        turn = moment_of_turn(state.round[fights], state.badge[own])
        # With a rolled order, a fighter may run these steps several times in a round.
        moment = moment_in_turn(turn, Purpose.AFTER_SIDE, state.sides_ended[fights])
        if state.teller:
            state.teller.note("after side", fighter=own[0])
        run_steps(Run(state=state, fights=fights, me=own, target=own, moment=moment), state.program.after_side)
        waiting = without_first(waiting)


def _can_go_on(state: State, actors: Actors) -> Numbers:
    return state.is_standing[actors.seats] & state.is_open(actors.fights)


def _counters(state: State, actors: Actors) -> Numbers:
    """Find where the uses of each actor's action are counted."""
    return (actors.seats - state.fighter[actors.seats]) * state.roster.places + actors.action


def _past_spent_actions(state: State, actors: Actors) -> Actors:
    while (is_spent := state.used[_counters(state, actors)] >= state.roster.uses[actors.action]).any():
        actors = actors._replace(action=actors.action + is_spent)
    return actors


def _try_actions(state: State, actors: Actors) -> Actors:
    """Take each action that has a target. Return the actors whose action had none, each with their next."""
    moves = state.roster.moves[actors.action]
    lacks_target = np.zeros(len(moves), bool)
    for place, move in state.program.moves.items():
        rows = (moves == place).nonzero()[0]
        if not len(rows):
            continue
        some = actors.at(rows)
        candidates = candidates_for(state, move, some, blow=0)
        lacks_target[rows] = candidates == 0
        able = candidates.nonzero()[0]
        if len(able):
            _act(state, move, some.at(able), candidates[able])
    if state.teller and moves[0] == NO_MOVE:
        state.teller.note("pass", fighter=actors.seats[0])
    left = actors.at(lacks_target.nonzero()[0])
    return left._replace(action=left.action + 1)


def _act(state: State, move: ReadyMove, actors: Actors, candidates: Numbers) -> None:
    state.used[_counters(state, actors)] += 1
    blow = 0
    while len(actors.fights):
        if move.targets == "enemies":
            _strike_each(state, move, actors, candidates, blow)
        else:
            _strike(state, move, actors, picked(state, move, actors, candidates, blow), blow)
        blow += 1
        actors = actors.at((state.roster.times[actors.action] > blow).nonzero()[0])
        actors = actors.at(_can_go_on(state, actors).nonzero()[0])
        if not len(actors.fights):
            return
        candidates = candidates_for(state, move, actors, blow)
        if state.teller and state.teller.has_throws and not candidates[0]:
            state.teller.note("pass", fighter=actors.seats[0], action=actors.action[0] % state.roster.places)
        able = candidates.nonzero()[0]
        actors = actors.at(able)
        candidates = candidates[able]


def _strike_each(state: State, move: ReadyMove, actors: Actors, candidates: Numbers, blow: int) -> None:
    # A run can put out only its own two fighters, so those who wait for theirs are still standing.
    while len(candidates):
        _strike(state, move, actors, first_of(candidates), blow)
        candidates = without_first(candidates)
        rows = ((candidates != 0) & state.is_standing[actors.seats]).nonzero()[0]
        actors = actors.at(rows)
        candidates = candidates[rows]


def _strike(state: State, move: ReadyMove, actors: Actors, numbers: Numbers, blow: int) -> None:
    """Run a move's steps on the fighters with these numbers."""
    targets = actors.fights * state.width + numbers
    moment = moment_in_turn(actors.turn, Purpose.MOVE, blow)
    if move.targets == "enemies":
        moment += state.badge[targets]
    if state.teller:
        action = actors.action[0] % state.roster.places
        state.teller.note("action", fighter=actors.seats[0], target=targets[0], action=action)
    run = Run(state=state, fights=actors.fights, me=actors.seats, target=targets, moment=moment, action=actors.action)
    run_steps(run, move.steps)
