"""Turns the expressions of combat into the trees that the browser reads, with a table of what their names mean."""

from dataclasses import fields, replace
from hashlib import sha256
from typing import Any

import msgspec

from builder.dice.notation.tree import Dice, Look, Name, Node, Number, Operation, as_data, walk
from builder.model.game import Game
from builder.systems.combat.load.fields import action_holders, declared_in, fighter_holders
from builder.systems.combat.model.game import rules_of
from builder.systems.combat.model.rules import FactValue, FieldValue, LetValue, Reference, TrackValue


def digest_of(data: object) -> str:
    return sha256(msgspec.json.encode(data)).hexdigest()[:12]


class TreeWriter:
    """Writes trees as data, and gathers `meanings` by the key of each name in them."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.meanings: dict[str, dict[str, Any]] = {}
        self.has_met_a_look = False

    def data(self, tree: Node | None) -> Any:
        return as_data(self._plain(tree, {})) if tree else None

    def _plain(self, node: Node, shared: dict[Node, str | None]) -> Node:
        """Put a Name in the place of each Reference.

        `shared` has the parts that stand twice, each with its key once it has been met.
        """
        if node in shared:
            return self._shared(node, shared)
        if isinstance(node, Reference):
            return self._name(node, self._meaning(node))
        self.has_met_a_look |= isinstance(node, Look)
        if twice := _part_that_stands_twice(node):
            shared = shared | {twice: None}
        if isinstance(node, Operation):
            return replace(node, operands=tuple(self._plain(operand, shared) for operand in node.operands))
        parts = {field.name: getattr(node, field.name) for field in fields(node)}
        plain: dict[str, Any] = {key: self._plain(one, shared) for key, one in parts.items() if isinstance(one, Node)}
        return replace(node, **plain)

    def _shared(self, node: Node, shared: dict[Node, str | None]) -> Name:
        tree = None
        if shared[node] is None:
            tree = self.data(node)
            shared[node] = digest_of(tree)
        return self._name(node, {"is": "shared", "key": shared[node], "tree": tree, "label": ""})

    def _name(self, node: Node, meaning: dict[str, Any]) -> Name:
        key = digest_of(meaning)
        self.meanings[key] = meaning
        return Name(node.place, key, typed="")

    def _meaning(self, name: Reference) -> dict[str, Any]:
        if isinstance(name, TrackValue):
            track = rules_of(self._game).fighting.tracks[name.track].name
            label = f"full({track})" if name.is_full else track
            return {"is": "track", "whose": name.whose, "track": name.track, "isFull": name.is_full, "label": label}
        if isinstance(name, FieldValue):
            return {"is": "field", "whose": name.whose, "key": name.key, "label": self._label(name)}
        if isinstance(name, LetValue):
            return {"is": "let", "key": name.key, "label": name.typed}
        assert isinstance(name, FactValue)
        return {"is": "fact", "whose": name.whose, "fact": name.fact, "label": name.fact}

    def _label(self, name: FieldValue) -> str:
        kinds = self._game.kinds
        is_of_action = name.whose == "action"
        holders = action_holders(kinds, rules_of(self._game).actions) if is_of_action else fighter_holders(kinds)
        declared = declared_in(holders, name.key)
        return declared[0].field.label if declared else name.typed


def _part_that_stands_twice(node: Node) -> Node | None:
    """Find the X of count(dice, X) or of (X)d6dl1. It may throw dice, and must throw them once."""
    if isinstance(node, Look) and node.least is node.most:
        part = node.least
    elif isinstance(node, Dice) and node.keep and node.count in walk(node.keep):
        part = node.count
    else:
        return None
    return None if isinstance(part, Number) else part
