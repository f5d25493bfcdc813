"""The least and the most that a value can be. Bounds may be too wide, and are never too narrow."""

from collections.abc import Callable, Sequence
from itertools import product
from math import floor, inf, isinf
from typing import NamedTuple

from builder.dice.notation.tree import MAX_EXPLOSIONS, Dice, Look, Node, Number, Operation, Text
from builder.systems.combat.model.rules import Reference


class Bounds(NamedTuple):
    """A test is 1 when it holds, and otherwise 0. `word` is set for a word that is known."""

    low: float = -inf
    high: float = inf
    word: str | None = None

    @property
    def always(self) -> bool:
        return self.low > 0 or self.high < 0

    @property
    def never(self) -> bool:
        return self.low == self.high == 0

    def including(self, other: "Bounds") -> "Bounds":
        word = self.word if self.word == other.word else None
        return Bounds(min(self.low, other.low), max(self.high, other.high), word)


ANYTHING = Bounds()
NO = Bounds(0, 0)
YES = Bounds(1, 1)
MAYBE = Bounds(0, 1)
Named = Callable[[Reference], Bounds]


def bounds_of(node: Node, named: Named = lambda _: ANYTHING) -> Bounds:
    """Work out an expression's bounds. `named` is asked only for the names that a fight could come to."""
    if isinstance(node, Number):
        return Bounds(node.value, node.value)
    if isinstance(node, Text):
        return Bounds(word=node.value)
    if isinstance(node, Reference):
        return named(node)
    if isinstance(node, Dice):
        return _of_dice(node, named)
    if isinstance(node, Look):
        return _of_look(node, named)
    assert isinstance(node, Operation)
    if node.sign == "if":
        return _of_choice(node, named)
    if node.sign in ("and", "or"):
        return _of_joined_tests(node, named)
    return _operated(node.sign, [bounds_of(operand, named) for operand in node.operands])


def _of_dice(dice: Dice, named: Named) -> Bounds:
    count = bounds_of(dice.count, named)
    sides = bounds_of(dice.sides, named) if dice.sides else None
    if dice.reroll:
        bounds_of(dice.reroll, named)
    if dice.keep:
        count = _operated("min", [count, bounds_of(dice.keep, named)])
    face = Bounds(1, max(1, sides.high)) if sides else Bounds(min(dice.faces), max(dice.faces))
    if dice.explodes:
        face = _operated("*", [face, Bounds(1, MAX_EXPLOSIONS + 1)])
    return _operated("*", [_operated("max", [count, NO]), face])


def _of_look(look: Look, named: Named) -> Bounds:
    total, *_ = [bounds_of(part, named) for part in (look.dice, look.least, look.most) if part]
    if look.what == "sum":
        return total
    if look.what in ("count", "matches"):
        return Bounds(0, inf)
    # Where no total is below 0, no die is, and so none is above the total.
    return Bounds(0, total.high) if total.low >= 0 else ANYTHING


def _of_choice(choice: Operation, named: Named) -> Bounds:
    test, then, otherwise = choice.operands
    holds = bounds_of(test, named)
    if holds.always:
        return bounds_of(then, named)
    if holds.never:
        return bounds_of(otherwise, named)
    return bounds_of(then, named).including(bounds_of(otherwise, named))


def _of_joined_tests(joined: Operation, named: Named) -> Bounds:
    first = bounds_of(joined.operands[0], named)
    if joined.sign == "and" and first.never:
        return NO
    if joined.sign == "or" and first.always:
        return YES
    second = bounds_of(joined.operands[1], named)
    if joined.sign == "and":
        return _test(always=first.always and second.always, never=second.never)
    return _test(always=second.always, never=first.never and second.never)


def _test(always: bool, never: bool) -> Bounds:
    if always:
        return YES
    return NO if never else MAYBE


def _operated(sign: str, values: Sequence[Bounds]) -> Bounds:
    one = values[0]
    other = values[-1]
    match sign:
        case "not":
            return _test(always=one.never, never=one.always)
        case "minus":
            return Bounds(-one.high, -one.low)
        case "+":
            return Bounds(one.low + other.low, one.high + other.high)
        case "-":
            return Bounds(one.low - other.high, one.high - other.low)
        case "*":
            ends = [a * b if a and b else 0 for a, b in product((one.low, one.high), (other.low, other.high))]
            return Bounds(min(ends), max(ends))
        case "/":
            return _divided(one, other)
        case "max" | "min":
            choose = max if sign == "max" else min
            return Bounds(choose(value.low for value in values), choose(value.high for value in values))
    return _compared(sign, one, other)


def _divided(one: Bounds, other: Bounds) -> Bounds:
    if not other.always or isinf(other.low) or isinf(other.high):
        return ANYTHING
    ends = [a / b for a, b in product((one.low, one.high), (other.low, other.high))]
    whole = [end if isinf(end) else floor(end) for end in ends]
    return Bounds(min(whole), max(whole))


def _compared(sign: str, one: Bounds, other: Bounds) -> Bounds:
    match sign:
        case "=" if one.word is not None and other.word is not None:
            return YES if one.word == other.word else NO
        case "=":
            are_apart = one.high < other.low or other.high < one.low
            return _test(always=one.low == one.high == other.low == other.high, never=are_apart)
        case "!=":
            return _operated("not", [_compared("=", one, other)])
        case "<":
            return _test(always=one.high < other.low, never=one.low >= other.high)
        case "<=":
            return _test(always=one.high <= other.low, never=one.low > other.high)
    return _compared(sign.replace(">", "<"), other, one)
