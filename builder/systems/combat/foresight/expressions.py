"""Lists the steps and expressions of a game's rules."""

from collections.abc import Iterable, Iterator

from builder.dice.notation.tree import Look, Node, Operation, walk
from builder.systems.combat.model.rules import CombatRules, FieldValue, LetValue, Step


def steps_of(rules: CombatRules) -> list[Step]:
    return [*rules.each_turn, *rules.after_side, *(step for move in rules.moves for step in move.steps)]


def expressions_of(rules: CombatRules) -> list[Node]:
    every = [rules.out, rules.order]
    for move in rules.moves:
        every += [move.when, move.prefer]
    return [*(node for node in every if isinstance(node, Node)), *expressions_in(steps_of(rules))]


def expressions_in(steps: Iterable[Step]) -> Iterator[Node]:
    for step in steps:
        if step.test:
            yield step.test
        yield from (node for _, node in (*step.lets, *step.losses, *step.gains))


def parts_in(expressions: Iterable[Node | None]) -> Iterator[Node]:
    return (part for node in expressions if node for part in walk(node))


def fields_read_by_die(rules: CombatRules) -> set[FieldValue]:
    """Find the names of the fields whose dice a call such as highest(…) looks at one by one."""
    lets = [let for step in steps_of(rules) for let in step.lets]
    parts = parts_in(expressions_of(rules))
    looked_at = [part.dice for part in parts if isinstance(part, Look) and part.what != "sum"]
    for node in looked_at:
        if isinstance(node, LetValue):
            named = (value for key, value in lets if key == node.key and _list_of(value) == _list_of(node))
            looked_at += [value for value in named if value not in looked_at]
        elif isinstance(node, Operation) and node.sign == "if":
            looked_at += node.operands[1:]
    return {node for node in looked_at if isinstance(node, FieldValue)}


def _list_of(node: Node) -> tuple[str, ...]:
    """Give the path of the list of steps that an expression stands in."""
    path = node.place.path
    return path[:2] if path[0] == "moves" else path[:1]
