"""One run of steps, in many fights at once, and the test for who is out after it."""

import numpy as np

from builder.dice.notation.tree import MAX_VALUE, Node
from builder.systems.combat.model.rules import Step
from builder.systems.combat.sim.expressions import hand, holds, number
from builder.systems.combat.sim.hands import gathered
from builder.systems.combat.sim.limits import BrokenRule
from builder.systems.combat.sim.luck import Numbers
from builder.systems.combat.sim.program import Steps
from builder.systems.combat.sim.scope import Run, Scope


def run_steps(run: Run, steps: Steps) -> Numbers:
    """Carry out the steps, and say for each row whether the fighter skipped or was put out by one."""
    state = run.state
    state.spend(run.fights, steps.work)
    has_stopped = np.zeros(len(run.fights), bool)
    going = Scope(run)
    for place, step in enumerate(steps.each):
        scope = going if step.test is None else going.where(holds(step.test, going))
        if scope.size:
            _name_values(step, scope, steps.hands)
            _change_tracks(step, scope)
        if state.teller:
            _tell_step(run, place, step, holds=bool(scope.size))
        if not (scope.size and (step.puts_out or step.skips)):
            continue
        if step.puts_out:
            state.put_out(scope.fights, scope.seats(step.changes))
        has_stopped[scope.rows_of_run] = step.skips | ~state.is_standing[scope.seats("me")]
        going = Scope(run).where(~has_stopped)
        if not going.size:
            break
    _test_for_out(run, state.program.out_of_target, run.target, state.is_standing[run.target])
    _test_for_out(run, state.program.out_of_actor, run.me, state.is_standing[run.me] & (run.me != run.target))
    return has_stopped


def _name_values(step: Step, scope: Scope, hands: frozenset[str]) -> None:
    run = scope.run
    size = len(run.fights)
    for key, tree in step.lets:
        if key in hands:
            dice = hand(tree, scope)
            values = dice.total()
            scope.state.make_room(size * len(dice.faces) + sum(held.faces.size for held in run.hands.values()))
            earlier = [(slice(None), run.hands[key])] if key in run.hands else []
            run.hands[key] = gathered(size, [*earlier, (scope.rows_of_run, dice)])
        else:
            values = number(tree, scope)
        if key not in run.lets:
            run.lets[key] = np.zeros(size, np.int64)
        run.lets[key][scope.rows_of_run] = values
        if scope.state.teller:
            scope.state.teller.named(key, run.lets[key][0])


def _change_tracks(step: Step, scope: Scope) -> None:
    if not (step.losses or step.gains):
        return
    state = scope.state
    losses = [np.maximum(number(tree, scope), 0) for _, tree in step.losses]
    gains = [np.maximum(number(tree, scope), 0) for _, tree in step.gains]
    seats = scope.seats(step.changes)

    def change(track: int, values: Numbers) -> None:
        if state.teller:
            state.teller.changed(seats[0], track, state.tracks[track][seats[0]], values[0])
        state.tracks[track][seats] = values

    for (track, _), amount in zip(step.losses, losses, strict=True):
        change(track, np.maximum(state.tracks[track][seats] - amount, 0))
    for (track, tree), amount in zip(step.gains, gains, strict=True):
        raised = state.tracks[track][seats] + amount
        raised = np.where(state.has_ceiling[track][seats], np.minimum(raised, state.full[track][seats]), raised)
        if raised.max() > MAX_VALUE:
            raise BrokenRule(f"this can raise a track past {MAX_VALUE:,}", "use smaller numbers", tree.place)
        change(track, raised)


def _test_for_out(run: Run, test: Node | None, seats: Numbers, is_tested: Numbers) -> None:
    if test is None:
        return
    state = run.state
    scope = Scope(Run(state=state, fights=run.fights, me=seats, target=seats, moment=run.moment)).where(is_tested)
    if not scope.size:
        return
    passed = scope.where(holds(test, scope))
    if passed.size:
        state.put_out(passed.fights, passed.seats("me"))
    if state.teller and (passed.size or state.teller.has_throws):
        state.teller.note("out", fighter=seats[0], holds=bool(passed.size))


def _tell_step(run: Run, place: int, step: Step, *, holds: bool) -> None:
    state = run.state
    assert state.teller
    action = None if run.action is None else run.action[0] % state.roster.places
    state.teller.note("step", fighter=run.me[0], target=run.target[0], action=action, step=place, holds=holds)
    subject = run.me[0] if step.changes == "me" else run.target[0]
    if holds and step.puts_out and state.is_standing[subject]:
        state.teller.note("out", fighter=subject, action=action, step=place)
