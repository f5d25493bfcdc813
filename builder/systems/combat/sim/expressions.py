"""The value of an expression in each of many fights.

A part is worked out only for the fights that need it. So its dice are thrown, and its mistakes count, only there.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from builder.dice.notation.arithmetic import COMPARISONS, Undefined
from builder.dice.notation.tree import MAX_VALUE, Look, Node, Operation
from builder.systems.combat.model.rules import FactValue, LetValue, TrackValue
from builder.systems.combat.sim.hands import Hand, gathered, joined, looked_at
from builder.systems.combat.sim.limits import BrokenRule
from builder.systems.combat.sim.luck import Numbers
from builder.systems.combat.sim.nodes import Column, Constant, Missing, Shapes, SitedDice
from builder.systems.combat.sim.scope import Scope
from builder.systems.combat.sim.sets import size_of
from builder.systems.combat.sim.throwing import PoolNumbers, thrown

_LOGIC = ("and", "or", "not")
_ARITHMETIC: dict[str, Callable[..., Numbers]] = {"+": np.add, "-": np.subtract, "*": np.multiply}
# A part of an expression, and the rows of a scope that it is for.
_Branch = tuple[Node, Numbers]


def number(node: Node, scope: Scope) -> Numbers:
    """Work out a whole number for each row, or one for all. Dice count as their sum, and a test as 1 or 0."""
    return _NUMBERS[type(node)](node, scope)


def holds(node: Node, scope: Scope) -> Numbers:
    """Work out a yes or no for each row."""
    if not isinstance(node, Operation) or not _is_test(node):
        return scope.for_each_row(number(node, scope) != 0)
    if node.sign in COMPARISONS:
        one, other = (number(operand, scope) for operand in node.operands)
        return scope.for_each_row(COMPARISONS[node.sign](one, other))
    answers = holds(node.operands[0], scope)
    if node.sign == "not":
        return ~answers
    undecided = (answers if node.sign == "and" else ~answers).nonzero()[0]
    if len(undecided):
        answers[undecided] = holds(node.operands[1], scope.within(undecided))
    return answers


def hand(node: Node, scope: Scope) -> Hand:
    """Work out a value with its dice apart. A sum has the dice of both its sides, and a number is one die."""
    if isinstance(node, SitedDice):
        return _dice(node, scope)
    if isinstance(node, LetValue):
        whole = scope.run.hands.get(node.key)
        return gathered(scope.size, []) if whole is None else whole.at(scope.rows_of_run)
    if isinstance(node, Operation) and node.sign == "+":
        one, other = (hand(operand, scope) for operand in node.operands)
        scope.state.make_room(one.faces.size + other.faces.size)
        both = joined(one, other)
        scope.state.spend(scope.fights, both.held().sum(axis=0))
        _checked(both.total(), node)
        return both
    if isinstance(node, Shapes) or (isinstance(node, Operation) and node.sign == "if"):
        parts = [(rows, hand(part, scope.within(rows))) for part, rows in _branches(node, scope)]
        scope.state.make_room(scope.size * max(len(part.faces) for _, part in parts))
        return gathered(scope.size, parts)
    return Hand(scope.for_each_row(number(node, scope))[None, :])


def _is_test(node: Operation) -> bool:
    return node.sign in COMPARISONS or node.sign in _LOGIC


def _branches(node: Shapes | Operation, scope: Scope) -> list[_Branch]:
    if isinstance(node, Shapes):
        shapes = node.shape_of_owner[scope.owners(node.whose)]
        branches = [(tree, (shapes == at).nonzero()[0]) for at, tree in enumerate(node.trees)]
    else:
        test, if_so, if_not = node.operands
        answers = holds(test, scope)
        branches = [(if_so, answers.nonzero()[0]), (if_not, (~answers).nonzero()[0])]
    return [(tree, rows) for tree, rows in branches if len(rows)]


def _by_branch(node: Shapes | Operation, scope: Scope) -> Numbers:
    values = np.empty(scope.size, np.int64)
    for tree, rows in _branches(node, scope):
        values[rows] = number(tree, scope.within(rows))
    return values


def _operation(node: Operation, scope: Scope) -> Numbers:
    if _is_test(node):
        return holds(node, scope).astype(np.int64)
    if node.sign == "if":
        return _by_branch(node, scope)
    values = [number(operand, scope) for operand in node.operands]
    if node.sign in _ARITHMETIC:
        return _checked(_ARITHMETIC[node.sign](*values), node)
    if node.sign == "minus":
        return -values[0]
    if node.sign == "/":
        if not values[1].all():
            mistake = Undefined(node.place).mistake()
            raise BrokenRule(mistake.message, mistake.hint, mistake.place)
        return values[0] // values[1]
    return reduce(np.maximum if node.sign == "max" else np.minimum, values)


def _checked(values: Numbers, node: Node) -> Numbers:
    """Refuse a value past the notation's limit. Below it, even a product fits in 64 bits."""
    if np.abs(values).max() > MAX_VALUE:
        raise BrokenRule(f"this can come to more than {MAX_VALUE:,}", "use smaller numbers", node.place)
    return values


def _if_stated(node: Node | None, scope: Scope) -> Numbers | None:
    return None if node is None else number(node, scope)


def _dice(node: SitedDice, scope: Scope) -> Hand:
    dice = node.dice
    numbers = PoolNumbers(
        size=number(dice.count, scope),
        sides=_if_stated(dice.sides, scope),
        reroll=_if_stated(dice.reroll, scope),
        keep=_if_stated(dice.keep, scope),
    )
    return thrown(node, numbers, scope)


def _look(node: Look, scope: Scope) -> Numbers:
    dice = hand(node.dice, scope)
    return looked_at(node.what, dice, _if_stated(node.least, scope), _if_stated(node.most, scope))


def _track(node: TrackValue, scope: Scope) -> Numbers:
    tracks = scope.state.full if node.is_full else scope.state.tracks
    return tracks[node.track][scope.seats(node.whose)]


def _let(node: LetValue, scope: Scope) -> Numbers:
    values = scope.run.lets.get(node.key)
    return np.int64(0) if values is None else scope.of(values)


def _fact(node: FactValue, scope: Scope) -> Numbers:
    state = scope.state
    fights = scope.fights
    if node.fact == "round":
        return state.round[fights]
    seats = scope.seats(node.whose)
    if node.fact == "foe":
        return state.is_foe[seats].astype(np.int64)
    side = state.side_of(fights, seats)
    standing = state.standing[fights]
    if node.fact == "allies":
        return size_of(side & standing)
    return size_of(side & ~standing if node.fact == "fallen" else standing & ~side)


def _missing(node: Missing, scope: Scope) -> Numbers:
    roster = scope.state.roster
    owner = int(scope.owners(node.whose)[0])
    name = roster.name_of_action(owner) if node.whose == "action" else roster.fighters[owner].name
    raise BrokenRule(f'{name} has no value for "{node.typed}"', "give it one, or give the field a default", node.place)


_NUMBERS: dict[type, Callable[[Any, Scope], Numbers]] = {
    Constant: lambda node, _: node.value,
    Column: lambda node, scope: node.values[scope.owners(node.whose)],
    SitedDice: lambda node, scope: _dice(node, scope).total(),
    Shapes: _by_branch,
    Operation: _operation,
    Look: _look,
    TrackValue: _track,
    LetValue: _let,
    FactValue: _fact,
    Missing: _missing,
}
