"""Finds the one action that, repeated, turns a fight around."""

from functools import partial
from typing import NamedTuple

from builder.simulation.intervals import Estimate
from builder.simulation.wording import give_or_take
from builder.systems.harmony.balance.changes import Change, changed, described, of_action
from builder.systems.harmony.balance.results import Result
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.model.entries import Encounter
from builder.systems.harmony.rules.phases import actions_of

SWING = 0.4  # of the win chance, against a typical GM
STANDS_OUT = 0.25  # against repeating any other action
_FIRST_COUNTS = (100, 400)
_FIGHTS = 2000


class Swing(NamedTuple):
    """An action that turns a fight around: the `usual` result, the action's number, and the `win` if it is repeated."""

    usual: Result
    action: int
    win: Estimate


def find_swing(simulator: Simulator, encounter: Encounter, goals: list[Result]) -> Swing | None:
    if len(actions_of(encounter)) < 2:
        return None
    # Plain tactics count too: a table that has not yet learned the answer is the one that gets hurt.
    plain = [simulator.result(encounter, result.goal, tactics="plain", fights=_FIGHTS) for result in goals]
    for usual in (*goals, *plain):
        if usual.figures.win.low > SWING:
            swing = _swing(simulator, encounter, usual)
            if swing:
                return swing
    return None


def _swing(simulator: Simulator, encounter: Encounter, usual: Result) -> Swing | None:
    win_if_repeated = partial(_win_if_repeated, simulator, encounter, usual)
    actions = range(len(actions_of(encounter)))
    # The first fights keep the party's usual habits; only a suspect earns a new search.
    habits = usual.figures.habits
    suspects = list(actions)
    for fights in _FIRST_COUNTS:
        wins = {at: win_if_repeated(at, habits=habits, fights=fights) for at in suspects}
        suspects = [at for at, win in wins.items() if win.low < usual.figures.win.low - SWING]
    if not suspects:
        return None
    quick = [win_if_repeated(at, habits=habits) for at in actions]
    worst, runner_up = sorted(actions, key=lambda at: quick[at].value)[:2]
    if not _stands_out(quick[worst], usual, next_worst=quick[runner_up]):
        return None
    win = win_if_repeated(worst)
    if not _stands_out(win, usual, next_worst=win_if_repeated(runner_up)):
        return None
    return Swing(usual, worst, win)


def _stands_out(win: Estimate, usual: Result, next_worst: Estimate) -> bool:
    return win.high < usual.figures.win.low - SWING and win.high < next_worst.low - STANDS_OUT


def _win_if_repeated(
    simulator: Simulator,
    encounter: Encounter,
    usual: Result,
    at: int,
    *,
    habits: dict[str, float] | None = None,
    fights: int = _FIGHTS,
) -> Estimate:
    result = simulator.result(encounter, usual.goal, tactics=usual.tactics, repeat=at, habits=habits, fights=fights)
    return result.figures.win


def swing_hints(simulator: Simulator, encounter: Encounter, swing: Swing) -> list[str]:
    usual, at = swing.usual, swing.action
    action = actions_of(encounter)[at]
    hints = []
    if usual.tactics != simulator.table:
        win = simulator.result(encounter, usual.goal, repeat=at, fights=_FIGHTS).figures.win
        hints.append(f"{simulator.table} characters who expect it win {give_or_take(win)}")
    tries: list[Change] = [
        of_action(encounter, at, key, getattr(action, key) + way * size)
        for size in (1, 2, 3, 5)
        for key, way in (("cost", -1), ("damage", -1), ("drain", -1), ("cost", 1))
        if isinstance(getattr(action, key), int) and getattr(action, key) + way * size >= 1
    ]
    for change in tries:
        win = _win_if_repeated(simulator, changed(encounter, [change]), usual, at)
        if win.low > usual.figures.win.value - SWING / 2:
            return [*hints, f"change {described([change])}, and they win {give_or_take(win)}"]
    return [*hints, f'make {action.name} hit one character, or limit it with "uses: 1"']
