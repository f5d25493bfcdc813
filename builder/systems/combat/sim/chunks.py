"""Cuts any number of fights, of any number of matchups, into chunks that are played together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from builder.systems.combat.model.fighters import Matchup
from builder.systems.combat.sim.endings import Outcomes, outcomes_of
from builder.systems.combat.sim.limits import TooManyAtOnce
from builder.systems.combat.sim.loop import play
from builder.systems.combat.sim.luck import Numbers
from builder.systems.combat.sim.state import Lot, Manner, State

# More at once spreads the cost of each call to NumPy, and past this there is little left to gain.
MOST_FIGHTS = 20_000
_MOST_BYTES = 30_000_000
_BYTES_OF_A_SEAT = 120
_BYTES_OF_A_TRACK = 17
_BYTES_OF_AN_ACTION = 2
_BYTES_OF_A_LET = 8


class Played(NamedTuple):
    """Some of a lot's fights. `used` counts the uses of each action, by fight, fighter and place."""

    lot: int  # its place among those that were asked for
    outcomes: Outcomes
    used: Numbers


def played(lots: Sequence[Lot], seed: int, manner: Manner) -> Iterator[Played]:
    """Play the lots, which have the same rules. The fights of each come in the order of their numbers."""
    for chunk in _chunks(lots):
        yield from _played_together(chunk, seed, manner)


def _chunks(lots: Sequence[Lot]) -> Iterator[list[tuple[int, Lot]]]:
    chunk: list[tuple[int, Lot]] = []
    size = 0
    # The largest come last, so each lot's own limit holds for all that are in the chunk with it.
    for place, lot in sorted(enumerate(lots), key=lambda pair: _bytes_of_a_fight(pair[1].matchup)):
        most = max(1, min(MOST_FIGHTS, _MOST_BYTES // _bytes_of_a_fight(lot.matchup)))
        numbers = lot.numbers
        while numbers:
            if size >= most:
                yield chunk
                chunk = []
                size = 0
            taken = numbers[: most - size]
            chunk.append((place, Lot(lot.matchup, taken)))
            size += len(taken)
            numbers = numbers[len(taken) :]
    if chunk:
        yield chunk


def _bytes_of_a_fight(matchup: Matchup) -> int:
    rules = matchup.rules
    fighters = matchup.party + matchup.foes
    actions = max(len(fighter.actions) for fighter in fighters)
    every = [rules.each_turn, rules.after_side, *(move.steps for move in rules.moves)]
    lets = max(sum(len(step.lets) for step in steps) for steps in every)
    of_a_seat = _BYTES_OF_A_SEAT + _BYTES_OF_A_TRACK * len(rules.tracks) + _BYTES_OF_AN_ACTION * actions
    return of_a_seat * len(fighters) + _BYTES_OF_A_LET * lets


def _played_together(chunk: list[tuple[int, Lot]], seed: int, manner: Manner) -> Iterator[Played]:
    found = _played_if_there_is_room(chunk, seed, manner)
    if found is not None:
        yield from found
        return
    for half in _halves(chunk):
        yield from _played_together(half, seed, manner)


def _played_if_there_is_room(chunk: list[tuple[int, Lot]], seed: int, manner: Manner) -> list[Played] | None:
    state = State([lot for _, lot in chunk], seed, manner)
    try:
        play(state)
    except TooManyAtOnce:
        return None
    outcomes = outcomes_of(state)
    used = state.used.reshape(state.size, state.width, state.roster.places)
    found = []
    start = 0
    for place, lot in chunk:
        rows = slice(start, start + len(lot.numbers))
        found.append(Played(place, outcomes.at(rows), used[rows]))
        start = rows.stop
    return found


def _halves(chunk: list[tuple[int, Lot]]) -> list[list[tuple[int, Lot]]]:
    if len(chunk) > 1:
        middle = len(chunk) // 2
        return [chunk[:middle], chunk[middle:]]
    place, (matchup, numbers) = chunk[0]
    middle = len(numbers) // 2
    return [[(place, Lot(matchup, numbers[:middle]))], [(place, Lot(matchup, numbers[middle:]))]]
