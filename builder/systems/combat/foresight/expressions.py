"""Lists the steps and expressions of a game's rules."""

from collections.abc import Iterable, Iterator

from builder.dice.notation.tree import Node, walk
from builder.systems.combat.model.rules import CombatRules, Step


def steps_of(rules: CombatRules) -> list[Step]:
    return [*rules.each_turn, *rules.after_side, *(step for move in rules.moves for step in move.steps)]


def expressions_of(rules: CombatRules) -> list[Node]:
    every = [rules.out, rules.order]
    for move in rules.moves:
        every += [move.when, move.prefer]
    for step in steps_of(rules):
        every += [step.test, *(node for _, node in (*step.lets, *step.losses, *step.gains))]
    return [node for node in every if isinstance(node, Node)]


def parts_in(expressions: Iterable[Node | None]) -> Iterator[Node]:
    return (part for node in expressions if node for part in walk(node))
