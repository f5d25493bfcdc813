"""The notation's grammar, and the tree that each of its rules makes."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from typing import Any

from lark import Lark, Token, Tree
from lark.visitors import Transformer_NonRecursive, v_args

from builder.diagnostics import suggest
from builder.dice.notation.digits import digit_faces, is_digit_die
from builder.dice.notation.tree import (
    MAX_SIDES,
    MAX_VALUE,
    Dice,
    Look,
    Mistake,
    Name,
    Node,
    Number,
    Operation,
    Place,
    Text,
    TooLarge,
    walk,
)
from builder.model.names import key_of

_GRAMMAR = r"""
?start: choice
?choice: either | either _IF either _ELSE choice -> choice
?either: both | either OR both -> operation
?both: denial | both AND denial -> operation
?denial: comparison | _NOT denial -> denial
?comparison: sum | sum COMPARE sum -> operation
?sum: product | sum (PLUS | MINUS) product -> operation
?product: signed | product (TIMES | DIVIDE) signed -> operation
?signed: atom | (PLUS | MINUS) signed -> signed
?atom: amount | dice | name | call | count | successes | TEXT -> text
?amount: number | "(" choice ")"
number: NUMBER
name: WORD+
call: FUNCTION "(" choice ("," choice)* ")"
count: _COUNT "(" choice ["," wanted] ")"

dice: [amount] _D (amount | named_die | own_die) [_REROLL amount] [EXPLODE] [keep | drop]
successes: dice _SUCCESSES COMPARE amount
named_die: DIE_SIGN
own_die: "[" face ("," face)* "]"
face: [MINUS | PLUS] NUMBER
keep: KEEP [amount]
drop: DROP [amount]

wanted: bound -> exactly
    | bound (PLUS | MINUS | OR_BEYOND) -> from_bound
    | bound (MINUS | TO) bound -> between
    | COMPARE bound -> compared
?bound: face | WORD -> name | "(" choice ")"

_IF.3: /if\b/
_ELSE.3: /else\b/
OR_BEYOND.4: /or\s+(more|higher|less|lower|fewer)\b(?=\s*\))/
OR.3: /or\b/
AND.3: /and\b/
_NOT.3: /not\b/
TO.3: /to\b/
_COUNT.3: /count(?=\s*\()/
_D.3: /d(?=\s*[0-9%(\[]|f(\b|k|r[0-9(]))/
DIE_SIGN.3: /[f%]/
_REROLL.3: /r(?=[0-9(])/
KEEP.3: /k[hl]?(?![a-z])/
DROP.3: /[dp][hl](?![a-z])/
_SUCCESSES.3: /cs(?=[<>]=)/
TIMES.3: /\*|x(?=\s*[0-9(])/
COMPARE.3: /[<>=!]=|[<>=≤≥≠]/
FUNCTION.2: /[^\W\d]\w*(?=\s*\()/
WORD: /[^\W\d]\w*(\.\w+)*/
NUMBER: /[0-9]+(\.[0-9]+)?/
TEXT: /"[^"]*"|'[^']*'/
EXPLODE: "!"
PLUS: "+"
MINUS: "-"
DIVIDE: "/"
%ignore /\s+/
"""
_SIGNS = {"==": "=", "≤": "<=", "≥": ">=", "≠": "!=", "x": "*"}
_LOOKS = ("highest", "lowest", "matches", "sum")
Bounds = tuple[Node | None, Node | None]


@cache
def parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", propagate_positions=True)


@v_args(meta=True, inline=True)
class TreeBuilder(Transformer_NonRecursive[Token, Node]):
    """Lark calls each method by the name of its rule. It has read `typed` in lower case."""

    def __init__(self, typed: str, path: tuple[str, ...], functions: Collection[str]) -> None:
        super().__init__()
        self._typed, self._path = typed, path
        self._functions = functions

    def _place(self, part: Any) -> Place:
        return Place(part.start_pos, part.end_pos, self._path)

    def _as_typed(self, part: Any) -> str:
        return self._typed[part.start_pos : part.end_pos]

    def number(self, _: Any, digits: Token) -> Number:
        if float(digits) > MAX_VALUE:
            raise TooLarge(self._place(digits), f"a number may be {MAX_VALUE:,} at most", "use a smaller one")
        return Number(self._place(digits), float(digits) if "." in digits else int(digits))

    def text(self, _: Any, quoted: Token) -> Text:
        return Text(self._place(quoted), self._as_typed(quoted)[1:-1])

    def name(self, meta: Any, *words: Token) -> Name:
        return Name(self._place(meta), key_of(" ".join(words)), self._as_typed(meta))

    def choice(self, meta: Any, value: Node, test: Node, otherwise: Node) -> Operation:
        return Operation(self._place(meta), "if", (test, value, otherwise))

    def operation(self, _: Any, left: Node, sign: Token, right: Node) -> Operation:
        return Operation(self._place(sign), _SIGNS.get(sign, str(sign)), (left, right))

    def denial(self, meta: Any, test: Node) -> Operation:
        return Operation(self._place(meta), "not", (test,))

    def signed(self, meta: Any, sign: Token, value: Node) -> Node:
        return Operation(self._place(meta), "minus", (value,)) if sign == "-" else value

    def call(self, meta: Any, function: Token, *given: Node) -> Node:
        place = self._place(meta)
        name = str(function)
        if name in self._functions:
            return Operation(place, name, given)
        if name in ("max", "min"):
            if len(given) < 2:
                hint = f"for one die of several, use {'highest' if name == 'max' else 'lowest'}(…)"
                raise Mistake(place, f"{name} chooses between two values or more", hint)
            return Operation(place, name, given)
        if name not in _LOOKS:
            hint = suggest(name, (*_LOOKS, "count", "max", "min", *self._functions))
            raise Mistake(self._place(function), f'there is no function called "{self._as_typed(function)}"', hint)
        if len(given) > 1:
            hint = "to choose between values, use max(…) or min(…); to keep several dice, type 4d6kh3 or 2d20kl1"
            raise Mistake(place, f"{name} looks at one set of dice", hint)
        return Look(place, name, given[0])

    def count(self, meta: Any, dice: Node, wanted: Bounds | None) -> Look:
        return Look(self._place(meta), "count", dice, *(wanted or ()))

    def successes(self, meta: Any, dice: Dice, sign: Token, bound: Node) -> Look:
        return Look(self._place(meta), "count", dice, *self.compared(meta, sign, bound))

    def exactly(self, _: Any, bound: Node) -> Bounds:
        return bound, bound

    def from_bound(self, _: Any, bound: Node, side: Token) -> Bounds:
        return (bound, None) if side.split()[-1] in ("+", "more", "higher") else (None, bound)

    def between(self, meta: Any, least: Node, _: Token, most: Node) -> Bounds:
        if not (isinstance(least, Number) and isinstance(most, Number)) and "-" in self._as_typed(meta):
            hint = f'for a range, type "to"; to subtract, type ({self._as_typed(meta)})'
            raise Mistake(self._place(meta), "this could be a range or a subtraction", hint)
        if isinstance(least, Number) and isinstance(most, Number) and least.value > most.value:
            raise Mistake(self._place(meta), "this range runs backwards", f"type {most.value} to {least.value}")
        return least, most

    def compared(self, meta: Any, typed: Token, bound: Node) -> Bounds:
        sign = _SIGNS.get(typed, str(typed))
        place = self._place(meta)
        if sign == "!=":
            raise Mistake(place, "count takes a face or a range of faces", "type it like 6, 5+, 2 or less, or 3-4")
        if sign in ("<", ">"):
            bound = Operation(place, "+" if sign == ">" else "-", (bound, Number(place, 1)))
        least = None if sign.startswith("<") else bound
        most = None if sign.startswith(">") else bound
        return least, most

    def face(self, meta: Any, sign: Token | None, digits: Token) -> Number:
        value = self.number(meta, digits).value
        return Number(self._place(meta), -value if sign == "-" else value)

    def named_die(self, meta: Any, sign: Token) -> Dice:
        place = self._place(meta)
        if sign == "f":
            return Dice(place, Number(place, 1), faces=(-1, 0, 1), sign="F")
        return Dice(place, count=Number(place, 1), sides=Number(place, 100))

    def own_die(self, meta: Any, *typed: Number) -> Dice:
        for face in typed:
            if not isinstance(face.value, int) or abs(face.value) > MAX_SIDES:
                message = f"a face is a whole number from -{MAX_SIDES:,} to {MAX_SIDES:,}"
                raise Mistake(face.place, message, "type the faces like d[0, 0, 1, 2]")
        faces = tuple(int(face.value) for face in typed)
        place = self._place(meta)
        return Dice(place, Number(place, 1), faces=faces, sign=f"[{','.join(map(str, faces))}]")

    def dice(self, meta: Any, *parts: Any) -> Dice:
        """Make dice from the parts of their rule. Each but the die is None where it was not typed."""
        count, die, reroll, explodes, keep = parts
        place = self._place(meta)
        one = Number(place, 1)
        # In "d(d6)", the dice in brackets give the number of sides.
        is_bare = self._typed[: die.place.start].rstrip()[-1] != "("
        if isinstance(die, Dice) and is_bare:
            dice = replace(die, place=place)
        elif is_bare and isinstance(die, Number) and is_digit_die(sides := str(die.value)):
            dice = Dice(place, one, faces=digit_faces(sides), sign=sides)
        else:
            dice = Dice(place, count=one, sides=die)
        if isinstance(keep, Tree):
            which, number = keep.children
            number = number if isinstance(number, Node) else one
            if keep.data == "keep":
                dice = replace(dice, keep=number, keeps_lowest=which == "kl")
            else:
                dice = replace(dice, keep=_all_but(number, count or one), keeps_lowest=which in ("dh", "ph"))
        return replace(dice, count=count or one, reroll=reroll, explodes=explodes is not None)


def _all_but(dropped: Node, count: Node) -> Node:
    """Give the number of dice that are kept when some are dropped."""
    if isinstance(count, Number) and isinstance(dropped, Number):
        return Number(dropped.place, max(0, count.value - dropped.value))
    if any(isinstance(part, Dice) for part in walk(count)):
        hint = "give that number a name of its own under dice or let, and use the name here"
        raise Mistake(count.place, "dice cannot be dropped when their number is rolled in the same place", hint)
    return Operation(dropped.place, "-", (count, dropped))
