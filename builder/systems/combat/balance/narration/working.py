"""Writes an expression out with the value of each name and the faces of each die, as in "d20 [14] > DEX [9]".

It takes the faces that the simulator threw, in the order in which it threw them. A part that does not decide the
answer is left out: of an "and" that fails, only the failing side is written.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from builder.dice.notation.arithmetic import COMPARISONS, Value, look_at, operate
from builder.dice.notation.pools import Pool, numbers_of, pool_of
from builder.dice.notation.tree import Dice, Look, Node, Number, Operation, Text
from builder.dice.own.explanation import die_in_words
from builder.dice.own.throwing import throw_pool
from builder.model.names import key_of
from builder.systems.combat.balance.narration.scene import Scene
from builder.systems.combat.model.fighters import Action
from builder.systems.combat.model.rules import FactValue, FieldValue, LetValue, Reference, TrackValue

# How tightly each sign binds, which says where brackets are needed.
_BINDING = {"if": 0, "or": 1, "and": 2, "not": 3, **dict.fromkeys(COMPARISONS, 4), "+": 5, "-": 5, "*": 6, "/": 6}
_TIGHTEST = 7
_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


class Worked(NamedTuple):
    """A value with its working. `dice` are the parts of a sum, for functions such as `highest`.

    A test that fails may have a `denial`, which says what holds instead. A value that "if" chose has the `choice`: its
    own working, and the reasons for it.
    """

    value: Value
    text: str
    binding: int = _TIGHTEST
    dice: tuple[int, ...] | None = None
    is_a_test: bool = False
    denial: str = ""
    choice: tuple[str, ...] = ()

    @property
    def each_die(self) -> tuple[int, ...]:
        return (self.value,) if self.dice is None else self.dice

    @property
    def in_words(self) -> str:
        return _yes_or_no(self.value) if self.is_a_test else str(self.value)

    def bracketed(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


@dataclass(kw_only=True)
class Working:
    """Works out the expressions of one event. `lets` are those of its run of steps, so far."""

    scene: Scene
    me: int
    target: int
    faces: Iterator[int]
    lets: dict[str, Worked]
    action: Action | None = None
    pools: int = 0  # how many have been thrown

    def value(self, node: Node) -> Worked:
        if isinstance(node, Number):
            return Worked(int(node.value), str(int(node.value)))
        if isinstance(node, Text):
            return Worked(key_of(node.value) or node.value, f'"{node.value}"')
        if isinstance(node, Reference):
            return self._named(node)
        if isinstance(node, Dice):
            return self._thrown(node)
        if isinstance(node, Look):
            return self._looked_at(node)
        assert isinstance(node, Operation)
        if node.sign in ("and", "or"):
            return self._joined_tests(node)
        if node.sign == "if":
            return self._chosen(node)
        return self._operated(node)

    def test(self, node: Node) -> Worked:
        """Work out something that is asked for a yes or a no."""
        found = self.value(node)
        if isinstance(node, Reference):
            text = f"{node.typed} [{_yes_or_no(found.value)}]"
            return Worked(found.value, text, is_a_test=True, denial=text)
        return found

    def _named(self, name: Reference) -> Worked:
        if isinstance(name, LetValue):
            found = self.lets.get(name.key, Worked(0, "", dice=()))
            return Worked(found.value, f"{name.typed} [{found.in_words}]", dice=found.dice, is_a_test=found.is_a_test)
        assert isinstance(name, FieldValue | TrackValue | FactValue)
        whose = self.target if name.whose == "target" else self.me
        if isinstance(name, FieldValue):
            return self._field(name, whose)
        number = self.scene.fact(name.fact, whose) if isinstance(name, FactValue) else self.scene.track(name, whose)
        return Worked(number, f"{name.typed} [{number}]")

    def _field(self, name: FieldValue, whose: int) -> Worked:
        owner = self.action if name.whose == "action" else self.scene.fighters[whose]
        assert owner
        tree = owner.values[name.key]
        found = self.value(tree)
        text = f"{name.typed} [{found.text}]" if isinstance(tree, Number | Text) else f"{name.typed} ({found.text})"
        return Worked(found.value, text, dice=found.dice)

    def _thrown(self, node: Dice) -> Worked:
        numbers = [None if part is None else self.value(part) for part in numbers_of(node)]
        pool = pool_of(node, [None if number is None else number.value for number in numbers])
        thrown = throw_pool(pool, lambda _: next(self.faces))
        self.pools += 1
        kept = tuple(sum(die.rolls) for die in thrown if die.kept)
        faces = ", ".join(map(die_in_words, thrown)) or "no dice"
        if len(kept) < len(thrown):
            faces += f", keeping {', '.join(map(str, kept)) or 'none'}"
        return Worked(sum(kept), f"{_notation(node, pool, numbers)} [{faces}]", dice=kept)

    def _looked_at(self, node: Look) -> Worked:
        dice = self.value(node.dice)
        if isinstance(node.dice, LetValue):
            dice = dice._replace(text=f"{node.dice.typed} [{', '.join(map(str, dice.each_die))}]")
        least = None if node.least is None else self.value(node.least)
        most = least
        if node.most is not node.least:
            most = None if node.most is None else self.value(node.most)
        found = look_at(node.what, dice.each_die, least and least.value, most and most.value)
        return Worked(found, f"{node.what}({dice.text}{_wanted(least, most)}) [{found}]")

    def _joined_tests(self, node: Operation) -> Worked:
        deciding = node.sign == "or"
        pools_before = self.pools
        first = self.test(node.operands[0])
        if bool(first.value) == deciding:
            return first
        has_thrown = self.pools > pools_before  # every die is shown, even one that decides nothing
        second = self.test(node.operands[1])
        if bool(second.value) == deciding and not has_thrown:
            return second
        binding = _BINDING[node.sign]
        text = f"{first.bracketed(binding)} {node.sign} {second.bracketed(binding)}"
        return Worked(int(bool(second.value)), text, binding, is_a_test=True)

    def _chosen(self, node: Operation) -> Worked:
        test = self.test(node.operands[0])
        found = self.value(node.operands[1 if test.value else 2])
        reason = test.text if test.value else (test.denial or f"not {test.bracketed(_TIGHTEST)}")
        chosen, *later_reasons = found.choice or (found.text,)
        reasons = (reason, *later_reasons)
        text = f"{chosen}, as {' and '.join(reasons)}"
        return found._replace(text=text, binding=_BINDING["if"], denial="", choice=(chosen, *reasons))

    def _operated(self, node: Operation) -> Worked:
        sign = node.sign
        parts = [self.test(one) if sign == "not" else self.value(one) for one in node.operands]
        found = operate(node, [part.value for part in parts])
        if sign in ("max", "min"):
            return Worked(found, f"{sign}({', '.join(part.bracketed(_BINDING['or']) for part in parts)})")
        if sign == "minus":
            return Worked(found, f"-{parts[0].bracketed(_TIGHTEST)}")
        binding = _BINDING[sign]
        if sign == "not":
            return Worked(found, f"not {parts[0].bracketed(_TIGHTEST)}", binding, is_a_test=True, denial=parts[0].text)
        left, right = parts
        text = f"{left.bracketed(binding)} {sign} {right.bracketed(binding + 1)}"
        if sign in COMPARISONS:
            denial = f"{left.bracketed(binding)} {_OPPOSITES[sign]} {right.bracketed(binding + 1)}"
            return Worked(found, text, binding, is_a_test=True, denial=denial)
        return Worked(found, text, binding, dice=(*left.each_die, *right.each_die) if sign == "+" else None)


def _yes_or_no(value: Value) -> str:
    return "yes" if value else "no"


def _notation(node: Dice, pool: Pool, numbers: Sequence[Worked | None]) -> str:
    """Write dice as they are typed. A number that had to be worked out stands in brackets."""

    def written(number: Worked | None) -> str:
        if number is None:
            return ""
        return number.text if number.text.isdecimal() else f"({number.text})"

    count, sides, reroll, keep = map(written, numbers)
    parts = ["" if count == "1" else count, "d", node.sign or sides]
    if reroll:
        parts.append(f"r{reroll}")
    if pool.explodes:
        parts.append("!")
    if keep:
        parts.append(f"kl{keep}" if pool.keeps_lowest else f"kh{keep}")
    return "".join(parts)


def _wanted(least: Worked | None, most: Worked | None) -> str:
    """Write the faces that `count` looks for."""
    if least and most:
        return f", {least.text}" if least is most else f", {least.text} to {most.text}"
    if least:
        return f", {least.bracketed(_TIGHTEST)} or more"
    return f", {most.bracketed(_TIGHTEST)} or less" if most else ""
