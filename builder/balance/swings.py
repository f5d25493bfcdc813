"""Finds the one action that, repeated, turns a fight around."""

from builder.balance.changes import Change, changed, described, of_action
from builder.balance.simulator import Simulator
from builder.balance.wording import give_or_take
from builder.model.balance import Estimate, Finding, Result
from builder.model.entries import Encounter
from builder.model.settings import Tactics

SWING = 0.4  # of the win chance, against a typical GM
STANDS_OUT = 0.25  # against repeating any other action
_FIGHTS = 2000


def find_swing(simulator: Simulator, encounter: Encounter, skilled: list[Result]) -> list[Finding]:
    """Plain tactics count too: a table that has not yet learned the answer is the one that gets hurt."""
    if len(encounter.actions) < 2:
        return []
    plain = [simulator.result(encounter, result.goal, tactics="plain", fights=_FIGHTS) for result in skilled]
    for usual in (*skilled, *plain):
        if usual.figures.win.low <= SWING:
            continue
        # A first look keeps the party's usual habits; only a suspect earns a new search.
        quick = [
            _repeated(simulator, encounter, usual, at, usual.figures.habits) for at in range(len(encounter.actions))
        ]
        worst, runner_up = sorted(range(len(quick)), key=lambda at: quick[at].value)[:2]
        if not _swings(quick[worst], usual, quick[runner_up]):
            continue
        win = _repeated(simulator, encounter, usual, worst)
        if _swings(win, usual, _repeated(simulator, encounter, usual, runner_up)):
            name = encounter.actions[worst].name
            message = (
                f"a GM who repeats {name} cuts {usual.party} {usual.tactics} characters' chance at {usual.goal} "
                f"from {give_or_take(usual.figures.win)} to {give_or_take(win)}"
            )
            hints = tuple(_hints(simulator, encounter, usual, worst))
            return [Finding("swingy-action", ("actions", worst, "name"), message, hints)]
    return []


def _swings(win: Estimate, usual: Result, next_worst: Estimate) -> bool:
    return win.high < usual.figures.win.low - SWING and win.high < next_worst.low - STANDS_OUT


def _repeated(
    simulator: Simulator, encounter: Encounter, usual: Result, at: int, habits: dict[str, float] | None = None
) -> Estimate:
    tactics: Tactics = usual.tactics
    return simulator.result(
        encounter, usual.goal, tactics=tactics, repeat=at, habits=habits, fights=_FIGHTS
    ).figures.win


def _hints(simulator: Simulator, encounter: Encounter, usual: Result, at: int) -> list[str]:
    action, hints = encounter.actions[at], []
    if usual.tactics == "plain":
        win = simulator.result(encounter, usual.goal, repeat=at, fights=_FIGHTS).figures.win
        hints.append(f"skilled characters who expect it win {give_or_take(win)}")
    tries: list[Change] = [
        of_action(encounter, at, key, getattr(action, key) + way * size)
        for size in (1, 2, 3, 5)
        for key, way in (("cost", -1), ("damage", -1), ("drain", -1), ("cost", 1))
        if getattr(action, key) + way * size >= 1
    ]
    for change in tries:
        win = _repeated(simulator, changed(encounter, [change]), usual, at)
        if win.low > usual.figures.win.value - SWING / 2:
            return [*hints, f"change {described([change])}, and they win {give_or_take(win)}"]
    return [*hints, f"make it hit one character, or say in its text that {action.name} cannot be repeated"]
