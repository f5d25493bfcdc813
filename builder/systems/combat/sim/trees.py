"""Turns an expression of the rules into one for a roster: fields become tables, and each die gets its site."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from math import floor
from typing import Any

import numpy as np

from builder.dice.notation.tree import MAX_VALUE, Dice, Look, Node, Number, Operation, Text, parts_of
from builder.model.names import key_of
from builder.systems.combat.model.rules import FieldValue
from builder.systems.combat.sim.luck import site_of
from builder.systems.combat.sim.nodes import Column, Constant, Missing, Shapes, SitedDice
from builder.systems.combat.sim.roster import Roster

_FIRST_WORD = -2 * MAX_VALUE  # words are numbered downwards from here, where no number can be
_PARTS = {Dice: ("count", "sides", "reroll", "keep"), Look: ("dice", "least", "most")}


class Words:
    """Numbers the words that a fight compares."""

    def __init__(self) -> None:
        self._codes: dict[str, int] = {}
        self._texts: dict[int, str] = {}

    def number_for(self, node: Number | Text) -> int:
        if isinstance(node, Number):
            return floor(node.value)
        code = self._codes.setdefault(key_of(node.value) or node.value, _FIRST_WORD - len(self._codes))
        self._texts.setdefault(code, node.value)
        return code

    def shown(self, number: int) -> int | str:
        return self._texts.get(number, number)


class Translator:
    """Translates the expressions of one list of steps. `move` is None where no action is being taken."""

    def __init__(self, roster: Roster, words: Words, move: int | None = None) -> None:
        self._roster = roster
        self._words = words
        self._fighters = dict(enumerate(fighter.values for fighter in roster.fighters))
        self._actions = {} if move is None else roster.values_of_actions(move)
        self._sites = Counter[str]()

    def translated(self, tree: Node, part: str) -> Node:
        """Translate an expression. `part` says what it is for, so that its dice keep their sites when others change."""
        # A node that stands twice, as the 6 in count(hand, 6) does, stays one node, and so is one throw.
        done: dict[Node, Node] = {}

        def translate(node: Node) -> Node:
            if node not in done:
                done[node] = self._one(node, [translate(one) for one in parts_of(node)], part)
            return done[node]

        return translate(tree)

    def _one(self, node: Node, parts: list[Node], part: str) -> Node:
        if isinstance(node, Number | Text):
            return Constant(node.place, np.int64(self._words.number_for(node)))
        if isinstance(node, FieldValue):
            return self._field(node, self._next_site(f"{part} {node.whose}.{node.key}"))
        rebuilt = _with_parts(node, parts)
        if isinstance(rebuilt, Dice):
            return SitedDice(node.place, rebuilt, site_of(self._next_site(part)))
        return rebuilt

    def _next_site(self, name: str) -> str:
        self._sites[name] += 1
        return f"{name} {self._sites[name]}"

    def _field(self, field: FieldValue, site: str) -> Node:
        is_of_action = field.whose == "action"
        owners = self._actions if is_of_action else self._fighters
        size = len(self._roster.moves) if is_of_action else len(self._fighters)
        by_shape: dict[Hashable, dict[int, Any]] = defaultdict(dict)
        for owner, values in owners.items():
            value = values.get(field.key)
            by_shape[_shape_of(value)][owner] = value
        missing = Missing(field.place, field.whose, field.typed)
        shape_of_owner = np.zeros(size, np.int64)
        trees = []
        for number, (shape, alike) in enumerate(by_shape.items()):
            shape_of_owner[list(alike)] = number
            merger = _Merger(field, self._words, site, list(alike), size)
            trees.append(missing if shape is None else merger.merged(tuple(alike.values())))
        if len(trees) > 1:
            return Shapes(field.place, field.whose, shape_of_owner, tuple(trees))
        return trees[0] if trees else missing


class _Merger:
    """Makes one tree of several owners' values that differ only in their numbers, as 1d8+3 and 2d6+1 do."""

    def __init__(self, field: FieldValue, words: Words, site: str, owners: list[int], size: int) -> None:
        self._field = field
        self._words = words
        self._site = site
        self._owners = owners
        self._size = size
        self._pools = 0
        self._done: dict[tuple[Node, ...], Node] = {}

    def merged(self, nodes: tuple[Any, ...]) -> Node:
        if nodes not in self._done:
            is_plain = isinstance(nodes[0], Number | Text)
            self._done[nodes] = self._numbers(nodes) if is_plain else self._branches(nodes)
        return self._done[nodes]

    def _numbers(self, nodes: Sequence[Number | Text]) -> Node:
        numbers = [self._words.number_for(node) for node in nodes]
        if len(set(numbers)) == 1:
            return Constant(self._field.place, np.int64(numbers[0]))
        values = np.zeros(self._size, np.int64)
        values[self._owners] = numbers
        return Column(self._field.place, self._field.whose, values)

    def _branches(self, nodes: Sequence[Node]) -> Node:
        parts = [self.merged(same) for same in zip(*map(parts_of, nodes), strict=True)]
        # The tree is several owners' now, so a mistake in it is shown where the rules name the field.
        rebuilt = replace(_with_parts(nodes[0], parts), place=self._field.place)
        if not isinstance(rebuilt, Dice):
            return rebuilt
        self._pools += 1
        return SitedDice(rebuilt.place, rebuilt, site_of(f"{self._site} {self._pools}"))


def _with_parts(node: Node, parts: list[Node]) -> Node:
    """Copy a node, with other parts in the order of `parts_of`."""
    if isinstance(node, Operation):
        return replace(node, operands=tuple(parts))
    names = [name for name in _PARTS.get(type(node), ()) if getattr(node, name) is not None]
    changes: Mapping[str, Any] = dict(zip(names, parts, strict=True))
    return replace(node, **changes) if changes else node


def _shape_of(node: Node | None) -> Hashable:
    """Describe all of a value but its numbers."""
    if node is None:
        return None
    if isinstance(node, Operation):
        return (node.sign, *map(_shape_of, node.operands))
    if isinstance(node, Dice):
        numbers = map(_shape_of, (node.count, node.sides, node.reroll, node.keep))
        return (node.faces, node.sign, node.explodes, node.keeps_lowest, *numbers)
    if isinstance(node, Look):
        return (node.what, node.least is node.most, *map(_shape_of, (node.dice, node.least, node.most)))
    return "number"
