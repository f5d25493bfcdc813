"""Cuts the rules down to what some fighters can come to, so that the rest gives away no secret."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from builder.systems.combat.foresight.bounds import NO
from builder.systems.combat.foresight.expressions import expressions_of, parts_in, steps_of
from builder.systems.combat.foresight.scenes import Actor, Scene
from builder.systems.combat.model.fighters import Fighter
from builder.systems.combat.model.rules import CombatRules, Move, Step, Track, TrackValue


def rules_for(rules: CombatRules, fighters: Sequence[Fighter]) -> CombatRules:
    """Drop the steps that these fighters never come to. A move or a track keeps its place, and is left nameless."""
    taken = {action.move for fighter in fighters for action in fighter.actions}
    moves = tuple(move if at in taken else Move(name="") for at, move in enumerate(rules.moves))
    shown = replace(rules, moves=moves, each_turn=(), after_side=())
    while True:  # a step that is let in may raise a track, which lets in another
        gained = {track for step in steps_of(shown) for track, _ in step.gains}
        each_turn = _reached(rules.each_turn, rules, fighters, gained)
        after_side = _reached(rules.after_side, rules, fighters, gained)
        if (each_turn, after_side) == (shown.each_turn, shown.after_side):
            return _without_idle_tracks(shown, fighters)
        shown = replace(shown, each_turn=each_turn, after_side=after_side)


def _reached(
    steps: Sequence[Step], rules: CombatRules, fighters: Sequence[Fighter], gained: Collection[int]
) -> tuple[Step, ...]:
    may_hold = set()
    for fighter in fighters:
        actor = Actor(fighter)
        at_zero = {at: NO for at, one in enumerate(rules.tracks) if at not in gained and one.key not in fighter.values}
        scene = Scene(rules=rules, me=actor, target=actor, tracks=at_zero)
        scene.follow(steps)
        may_hold.update(scene.passing_tests)
    return tuple(step for step in steps if step.test is None or step.test in may_hold)


def _without_idle_tracks(rules: CombatRules, fighters: Sequence[Fighter]) -> CombatRules:
    used = set(rules.toll)
    used.update(node.track for node in parts_in(expressions_of(rules)) if isinstance(node, TrackValue))
    used.update(track for step in steps_of(rules) for track, _ in (*step.losses, *step.gains))
    used.update(at for at, track in enumerate(rules.tracks) if any(track.key in one.values for one in fighters))
    tracks = (track if at in used else Track(name="", key=f"#{at}") for at, track in enumerate(rules.tracks))
    return replace(rules, tracks=tuple(tracks))
