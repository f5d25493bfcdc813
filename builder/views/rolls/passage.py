"""A roll's rules in words, written from the expressions that its odds come from."""

import re
from typing import NamedTuple

from markupsafe import Markup, escape

from builder.load.lookup.terms import BLANK
from builder.model.names import key_of
from builder.model.rolls import RollRules
from builder.rules.mechanics.own.asking import values_in_words
from builder.rules.mechanics.own.definition import define
from builder.rules.notation.arithmetic import COMPARISONS
from builder.rules.notation.tree import MAX_EXPLOSIONS, Dice, Look, Name, Node, Number, Operation, walk
from builder.views.terms import Terms

_NEGATIVE = re.compile(r"(?<![0-9])-(?=[0-9])")
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_COMPARED = dict(zip(COMPARISONS, ("equal", "unequal", "below", "at_most", "above", "at_least"), strict=True))
# How tightly each binds. What is said in words binds loosely, as its end would otherwise be unclear.
_BINDING = {"if": 0, "or": 1, "and": 2, "not": 3, **dict.fromkeys(COMPARISONS, 4), "+": 6, "-": 6, "*": 7, "/": 7}
_IN_WORDS, _TIGHTEST = 5, 9


class Passage(NamedTuple):
    """`conditions` says when each result holds."""

    sentences: list[Markup]
    conditions: list[Markup]
    is_ordered: bool  # whether two results can hold at once


def passage(rules: RollRules, t: Terms) -> Passage:
    return _Writer(rules, t).passage()


def with_minus(text: object) -> str:
    return str(text).replace("-", "−")


def _capitalised(words: Markup) -> Markup:
    tag = Markup("<i>" if words.startswith("<i>") else "")
    rest = words[len(tag) :]
    return tag + rest[:1].upper() + rest[1:]


class _Writer:
    def __init__(self, rules: RollRules, t: Terms) -> None:
        self._rules, self._t, self._definition = rules, t, define(rules)
        self._inputs = {key_of(one.name): one.name for one in rules.inputs}
        self._labels = self._definition.labels | self._inputs
        if isinstance(total := self._definition.total, Name) and not self._definition.shows_total:
            self._labels[total.key] = ""  # a reader needs no name for the only dice that there are to look at

    def _say(self, label: str, **blanks: object) -> Markup:
        """The label's own words are text, and its blanks may be HTML."""
        pieces = BLANK.split(self._t.labels[label])
        pieces[1::2] = [blanks.get(name, self._t.labels.get(name, "")) for name in pieces[1::2]]
        return Markup("").join(pieces)

    def passage(self) -> Passage:
        definition, rules, sentences = self._definition, self._rules, []
        for at, key in enumerate(definition.labels):
            label = self._labels[key]
            words, name = self._words(definition.names[key]), Markup("<i>{}</i>").format(label)
            if at >= len(rules.dice):
                sentences.append(self._say("say_let", what=name, value=words))
            else:
                sentences.append(self._say("say_roll_named" if label else "say_roll", what=name, value=words))
        for one in rules.inputs:
            values = with_minus(values_in_words(one.values, self._t("to"), self._t("or")))
            sentences.append(self._say("say_input", what=Markup("<i>{}</i>").format(one.name), values=values))
        sentences += self._notes()
        if definition.points:
            sentences.append(self._say("say_points", value=self._words(definition.points)))
        conditions = [
            escape(_NEGATIVE.sub("−", result.label))
            or _capitalised(self._words(test) if test else escape(self._t("otherwise")))
            for result, test in zip(rules.results, definition.tests, strict=True)
        ]
        return Passage(sentences, conditions, sum(bool(result.test) for result in rules.results) > 1)

    def _notes(self) -> list[Markup]:
        """On the notation that a reader may not know."""
        definition, notes = self._definition, []
        trees = (*definition.names.values(), *definition.tests, definition.points)
        for node in (node for tree in trees if tree for node in walk(tree)):
            if isinstance(node, Dice) and node.sign:
                label = {"F": "say_fudge", "66": "say_d66"}.get(node.sign, "say_faces")
                notes.append(self._say(label, notation=self._die(node), faces=with_minus(self._t.join(node.faces))))
            if isinstance(node, Dice) and node.explodes:
                notes.append(self._say("say_exploding", n=MAX_EXPLOSIONS))
            if isinstance(node, Operation) and node.sign == "/":
                notes.append(self._say("say_round_down"))
        return list(dict.fromkeys(notes))

    def _within(self, node: Node, binding: int) -> Markup:
        words = self._words(node)
        return Markup("({})").format(words) if _binding_of(node) < binding else words

    def _words(self, node: Node, as_dice: bool = False) -> Markup:
        if isinstance(node, Number):
            return escape(with_minus(node.value))
        if isinstance(node, Name):
            label = self._labels.get(node.key)
            return Markup("<i>{}</i>").format(label) if label else self._say("say_the_dice" if as_dice else "say_total")
        if isinstance(node, Dice):
            return self._dice(node)
        if isinstance(node, Look):
            return self._look(node)
        assert isinstance(node, Operation)
        return self._operation(node)

    def _operation(self, node: Operation) -> Markup:
        sign, binding = node.sign, _binding_of(node)
        if sign in ("max", "min"):
            *others, last = (self._within(operand, _IN_WORDS + 1) for operand in node.operands)
            label = f"say_{sign}" if len(others) == 1 else f"say_{sign}_of_many"
            return self._say(label, a=Markup(", ").join(others), b=last)
        if sign == "if":
            test, value = (self._within(operand, 1) for operand in node.operands[:2])
            return self._say("say_if", test=test, a=value, b=self._words(node.operands[2]))
        if sign == "minus":
            return Markup("−{}").format(self._within(node.operands[0], _TIGHTEST))
        if sign == "not":
            return self._say("say_not", test=self._within(node.operands[0], binding))
        first, second = node.operands
        if sign == ">=" and isinstance(first, Look) and first.what == "count" and isinstance(second, Number):
            label = "say_enough_dice_one" if second.value == 1 else "say_enough_dice"
            return self._say(label, n=second.value, a=self._looked_at(first), faces=self._faces(first))
        left, right = self._within(node.operands[0], binding), self._within(node.operands[1], binding + 1)
        if sign in _COMPARED:
            return self._say(f"say_{_COMPARED[sign]}", a=left, b=right)
        return Markup("{} {} {}").format(left, _SIGNS.get(sign) or self._t(sign), right)

    def _die(self, dice: Dice) -> Markup:
        sides = self._within(dice.sides, _TIGHTEST) if dice.sides else with_minus(dice.sign)
        return Markup("{}({})" if isinstance(dice.sides, Name) else "{}{}").format(self._t("die_letter"), sides)

    def _dice(self, dice: Dice) -> Markup:
        if isinstance(dice.count, Name) and dice.count.key in self._inputs:
            label = "say_die_for_each" if dice.count.key == "dice" else "say_die_a_point"
            words = self._say(label, notation=self._die(dice), n=self._words(dice.count))
        elif not isinstance(dice.count, Number):
            words = self._say("say_many_dice", notation=self._die(dice), n=self._within(dice.count, _IN_WORDS + 1))
        elif dice.count.value == 1 and isinstance(dice.sides, Name):
            words = self._say("say_die_of_sides", n=self._words(dice.sides))
        else:
            words = Markup("{}{}").format("" if dice.sign == "66" else dice.count.value, self._die(dice))
        then = [self._say("say_reroll", n=self._words(dice.reroll))] if dice.reroll else []
        if dice.explodes:
            then.append(self._say("say_explodes"))
        if dice.keep:
            label = "say_keep_lowest" if dice.keeps_lowest else "say_keep_highest"
            is_one = isinstance(dice.keep, Number) and dice.keep.value == 1
            then.append(self._say(f"{label}_one" if is_one else label, n=self._words(dice.keep)))
        return Markup("{} ({})").format(words, Markup("; ").join(then)) if then else words

    def _look(self, look: Look) -> Markup:
        faces = self._faces(look) if look.what == "count" else ""
        return self._say(f"say_{look.what}", a=self._looked_at(look), faces=faces)

    def _looked_at(self, look: Look) -> Markup:
        return self._within(look.dice, 1) if isinstance(look.dice, Operation) else self._words(look.dice, as_dice=True)

    def _faces(self, look: Look) -> Markup:
        least, most = (self._within(bound, _TIGHTEST) if bound else Markup() for bound in (look.least, look.most))
        if look.least is look.most:
            return least
        label = "say_between" if least and most else "say_or_more" if least else "say_or_less"
        return self._say(label, a=least or most, b=most)


def _binding_of(node: Node) -> int:
    if isinstance(node, Operation):
        return _BINDING.get(node.sign, _TIGHTEST - 1 if node.sign == "minus" else _IN_WORDS)
    if isinstance(node, Dice) and not isinstance(node.count, Number):
        return _IN_WORDS
    return _IN_WORDS if isinstance(node, Look) else _TIGHTEST
