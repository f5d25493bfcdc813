"""Whether an expression makes sense: its names are known, and each part is given the sort of value that it takes."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from builder.dice.notation.arithmetic import TESTS
from builder.dice.notation.tree import (
    MAX_DEPTH,
    Dice,
    Look,
    Mistake,
    Name,
    Node,
    Number,
    Operation,
    Text,
    TooLarge,
    parts_of,
)


class Meaning(NamedTuple):
    """The sort of value that an expression gives.

    "several" is dice, or the values of a list, and `depth` counts through the names that it uses.
    """

    sort: Literal["number", "test", "several", "word"]
    depth: int = 0


def meaning_of(
    node: Node, named: Callable[[Name, int], Meaning], in_formula: bool = False, above: int = 0, has_words: bool = False
) -> Meaning:
    """Work out what sort of value a node gives, or raise a Mistake.

    `named` is told how deep a name stands, and raises a Mistake for one that it does not know. A formula may
    always have words in quotes, and any other expression if it `has_words`.
    """
    known = named(node, above + 1) if isinstance(node, Name) else None
    if above + (known.depth if known else 0) > MAX_DEPTH:
        raise TooLarge(node.place, f"an expression may be {MAX_DEPTH} steps deep at most", "simplify it")
    if known:
        return known._replace(depth=known.depth + 1)
    is_decimal = isinstance(node, Number) and isinstance(node.value, float)
    is_stray_word = isinstance(node, Text) and not has_words
    if not in_formula and (is_stray_word or is_decimal):
        raise Mistake(node.place, "a roll has whole numbers only", "for a half, type / 2, which rounds down")
    parts = [(part, meaning_of(part, named, in_formula, above + 1, has_words)) for part in parts_of(node)]
    sorts = [meaning.sort for _, meaning in parts]
    depth = max((meaning.depth + 1 for _, meaning in parts), default=0)
    sign = node.sign if isinstance(node, Operation) else ""
    if sign in ("=", "!=") and sorts == ["word", "word"]:
        return Meaning("test", depth)
    if sign == "if" and sorts[0] != "word" and sorts[1] == sorts[2]:
        return Meaning(sorts[1], depth)
    _refuse_words(parts)
    if sign in ("and", "or") and not in_formula:
        _refuse_numbers_as_tests(parts_of(node), sign)
    if isinstance(node, Look):
        _check_look(node, sorts[0], in_formula)
    if isinstance(node, Dice):
        if in_formula:
            hint = 'declare a field of the type "dice", and name that: it counts as its mean'
            raise Mistake(node.place, "a formula rolls no dice", hint)
        return Meaning("several", depth)
    if isinstance(node, Text):
        return Meaning("word", depth)
    return Meaning("test" if sign in TESTS else "number", depth)


def _refuse_words(parts: list[tuple[Node, Meaning]]) -> None:
    for part, meaning in parts:
        if meaning.sort == "word":
            hint = 'compare it, like: 2 if size = "Large" else 1'
            raise Mistake(part.place, "this is a word, and not a number", hint)


def _refuse_numbers_as_tests(parts: list[Node], sign: str) -> None:
    for part in parts:
        if isinstance(part, Number):
            hint = f'say all of the test on each side of "{sign}", like total = 2 or total = 12'
            raise Mistake(part.place, "this is a number, and not a test", hint)


def _check_look(look: Look, sort: str, in_formula: bool) -> None:
    if sort != "several" and in_formula:
        raise Mistake(look.dice.place, f"{look.what} needs a list", "name a field that has list: true")
    if sort != "several":
        hint = "name the dice apart from what is added, like dice: {hand: 3d6}; for the higher of two values, use max"
        raise Mistake(look.dice.place, f"{look.what} looks at dice one by one, and this is a number", hint)
    if look.what == "count" and not (in_formula or look.least or look.most):
        raise Mistake(look.place, "count needs the faces to count", "type it like count(hand, 6) or count(hand, 5+)")
