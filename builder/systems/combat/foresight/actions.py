"""Finds the actions that a fighter can never take, whoever they fight."""

from builder.dice.notation.tree import Dice, walk
from builder.systems.combat.foresight.bounds import Bounds
from builder.systems.combat.foresight.scenes import Actor, Scene
from builder.systems.combat.model.fighters import Action, Fighter
from builder.systems.combat.model.rules import CombatRules, FieldValue


def idle_actions(rules: CombatRules, fighter: Fighter) -> dict[int, int | None]:
    """Give the place of each such action, with that of the earlier one that is always taken instead, if one is."""
    idle: dict[int, int | None] = {}
    for at, action in enumerate(fighter.actions):
        if action.uses == 0 or _has_a_target(rules, fighter, action).never:
            idle[at] = None
            continue
        for earlier in range(at):
            if earlier not in idle and _always_goes_before(rules, fighter, fighter.actions[earlier], action):
                idle[at] = earlier
                break
    return idle


def _has_a_target(rules: CombatRules, fighter: Fighter, action: Action) -> Bounds:
    move = rules.moves[action.move]
    me = Actor(fighter)
    target = me if move.targets == "self" else Actor()
    return Scene(rules=rules, me=me, target=target, action=action).holds(move.when)


def _always_goes_before(rules: CombatRules, fighter: Fighter, earlier: Action, later: Action) -> bool:
    if earlier.uses is not None:
        return False
    if _has_a_target(rules, fighter, earlier).always:
        return True
    when = rules.moves[earlier.move].when
    # A field may be dice, or differ between the two. Without fields or dice, one test gives both the same answer.
    return earlier.move == later.move and not (when and any(isinstance(part, Dice | FieldValue) for part in walk(when)))
