"""Reads what the rules of combat may ask about an entry, and notes what it cannot answer."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from builder.diagnostics import counted, listing, suggest
from builder.dice.amounts import dice_value, exact, is_stated
from builder.dice.notation.reader import read
from builder.dice.notation.tree import Dice, Node, Number, Operation, Place, Text, walk
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.kinds import Field
from builder.model.names import key_of, word_key
from builder.source.nodes import Path
from builder.systems.combat.foresight.expressions import expressions_of, parts_in
from builder.systems.combat.foresight.scenes import Actor, Scene
from builder.systems.combat.load.fields import Holder, action_holder, field_in, spelling
from builder.systems.combat.model.fighters import MAX_ACTIONS, MAX_TIMES, Action, Fighter
from builder.systems.combat.model.game import rules_of
from builder.systems.combat.model.rules import FieldValue

ACTION_KEYS = ("name", "move", "times", "uses")  # the fields of an action that have a meaning in every game
_MOST_USES = 1000


class Flaw(NamedTuple):
    """Something in an entry that a fight cannot use. `path` leads to it within `entry`."""

    code: str
    entry: Entry
    path: Path
    message: str
    hint: str


class Source(NamedTuple):
    """Declared values, with their fields and the place where they were typed."""

    holder: Holder
    values: Mapping[str, Any]
    entry: Entry
    path: Path = ()

    def value(self, key: str) -> Any:
        """Give a field's value, or None. A yes/no field that is left out means no."""
        way = field_in(self.holder.fields, key)
        if not way or any(field.list for field in way):
            return None
        value: Any = self.values
        for field in way:
            value = value.get(field.key) if value else None
        if way[-1].type == "yes/no" and not way[-1].formula:
            return bool(value)
        return value if is_stated(way[-1], value) else None


@dataclass(frozen=True, kw_only=True)
class Profile:
    """An entry as a fighter, whose `values` are only those that it has.

    A flaw in `unusable` matters only if a rule comes to that value; and if it is among the `values` even so, only if
    the rule looks at its dice one by one. It is filed by the key, and the action's place or None.
    """

    entry: Entry
    fighter: Fighter
    own: Source
    actions: tuple[Source, ...]
    flaws: tuple[Flaw, ...]
    unusable: Mapping[tuple[int | None, str], Flaw]


class ProfileReader:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._settings = rules_of(game)
        self._rules = self._settings.fighting
        parts = list(parts_in([*expressions_of(self._rules), *self._settings.fits]))
        named = [part for part in parts if isinstance(part, FieldValue)]
        self.own_keys = list(dict.fromkeys(name.key for name in named if name.whose != "action"))
        self.action_keys = list(dict.fromkeys(name.key for name in named if name.whose == "action"))

    def profile(self, entry: Entry) -> Profile:
        own = Source(Holder(self._game.kinds[entry.kind]), entry.extra, entry)
        flaws: list[Flaw] = []
        unusable: dict[tuple[int | None, str], Flaw] = {}
        keys = [*self.own_keys, *(track.key for track in self._rules.tracks)]
        values = self._values(own, keys, None, unusable)
        fighter = Fighter(address=entry.address, name=entry.name, values=values, actions=())
        sources = tuple(self._action_sources(entry, flaws))
        actions = []
        for at, source in enumerate(sources):
            action = Action(name="", move=0, values=self._values(source, self.action_keys, at, unusable))
            actions.append(self._whole_action(action, source, fighter, flaws))
        return Profile(
            entry=entry,
            fighter=replace(fighter, actions=tuple(actions)),
            own=own,
            actions=sources,
            flaws=tuple(flaws),
            unusable=unusable,
        )

    def _values(
        self, source: Source, keys: list[str], action: int | None, unusable: dict[tuple[int | None, str], Flaw]
    ) -> dict[str, Node]:
        values: dict[str, Node] = {}
        for key in keys:
            value = source.value(key)
            way = field_in(source.holder.fields, key)
            if value is None:
                if way and way[-1].type == "text" and not way[-1].formula:
                    values[key] = Text(Place(), "")  # a remark that few have, such as "ignores armour"
                continue
            if fault := _fault_in(way[-1], value):
                unusable[action, key] = _flaw_of_a_value(source, way, value, *fault)
                continue
            values[key] = _tree_of(way[-1], value)
            if _adds_a_number_to_dice(values[key]):
                problem = "and a rule looks at its dice one by one"
                hint = "keep the dice in this field, and what is added in another"
                unusable[action, key] = _flaw_of_a_value(source, way, value, problem, hint)
        return values

    def _action_sources(self, entry: Entry, flaws: list[Flaw]) -> Iterator[Source]:
        kind = self._game.kinds[entry.kind]
        holder = action_holder(kind, self._settings.actions, self._game.kinds)
        way = field_in(kind.fields, self._settings.actions)
        path = tuple(field.key for field in way)
        typed: Any = entry.extra
        for key in path:
            typed = typed.get(key) if typed else None
        if holder is None or not typed:
            return
        each: dict[Path, Any] = {path: typed}
        if way[-1].list:
            each = {(*path, at): one for at, one in enumerate(typed)}
        if len(each) > MAX_ACTIONS:
            message = f"{entry.name} has {counted(len(each), 'action')}, and a fighter may have {MAX_ACTIONS} at most"
            flaws.append(Flaw("too-large", entry, path, message, "keep those that matter most in a fight"))
            return
        for place, one in each.items():
            if holder.way:
                yield Source(holder, one, entry, place)
            elif named := self._game.entries.get(f"{holder.kind.id}/{one}"):
                yield Source(holder, named.extra, named)
            else:
                message = f"an action of {entry.name} is a draft, or is hidden"
                flaws.append(Flaw("cannot-fight", entry, place, message, "finish it, or remove it from this list"))

    def _whole_action(self, action: Action, source: Source, fighter: Fighter, flaws: list[Flaw]) -> Action:
        move = self._move_of(action, source, fighter, flaws)
        name = source.value("name") if source.holder.way else source.entry.name
        return replace(
            action,
            name=str(name or self._rules.moves[move].name),
            move=move,
            times=_count_in(source, "times", range(1, MAX_TIMES + 1), flaws) or 1,
            uses=_count_in(source, "uses", range(_MOST_USES + 1), flaws),
        )

    def _move_of(self, action: Action, source: Source, fighter: Fighter, flaws: list[Flaw]) -> int:
        names = [move.name for move in self._rules.moves]
        typed = source.value("move")
        if isinstance(typed, str):
            keys = [key_of(name) for name in names]
            if key_of(typed) in keys:
                return keys.index(key_of(typed))
            hint = suggest(typed, names, f'add it under "moves" in game.yaml, or choose {listing(names, "or")}')
            message = f'there is no move called "{typed}"'
            flaws.append(Flaw("unknown-move", source.entry, (*source.path, "move"), message, hint))
            return 0
        fits = self._settings.fits
        for at, test in enumerate(fits):
            scene = Scene(rules=self._rules, me=Actor(fighter), target=Actor(), action=action)
            if test and scene.value(test).always:
                return at
        if None in fits:
            return fits.index(None)
        hint = 'give it a "move", or add a move that has no "fits", for all other actions'
        message = f"no move fits this action of {fighter.name}"
        flaws.append(Flaw("unknown-move", source.entry, source.path, message, hint))
        return 0


def _count_in(source: Source, key: str, allowed: range, flaws: list[Flaw]) -> int | None:
    value = source.value(key)
    if value is None:
        return None
    if str(value).isascii() and str(value).isdigit() and len(str(value)) < 10 and int(value) in allowed:
        return int(value)
    hint = f"in a fight, it is a whole number from {allowed[0]} to {allowed[-1]:,}"
    flaws.append(Flaw("cannot-fight", source.entry, (*source.path, key), f'"{key}" cannot be {value}', hint))
    return None


def _flaw_of_a_value(source: Source, way: tuple[Field, ...], value: Any, problem: str, hint: str) -> Flaw:
    path = (*source.path, *(field.key for field in way))
    message = f"the {spelling(way)} of {source.entry.name} is {value}, {problem}"
    return Flaw(code="cannot-fight", entry=source.entry, path=path, message=message, hint=hint)


def _fault_in(field: Field, value: Any) -> tuple[str, str] | None:
    """Say why a fight cannot use a value, and give a hint."""
    if field.is_number and exact(value).denominator != 1:
        hint = 'give its formula "type: whole number"' if field.formula else "round it, or count in smaller units"
        return "and a fight has whole numbers only", hint
    if field.is_dice and not dice_value(value).has_mean:
        return "which can be read in two ways", "type the dice so that they have one meaning"
    return None


def _adds_a_number_to_dice(node: Node) -> bool:
    if not (isinstance(node, Operation) and node.sign == "+"):
        return False
    terms = [node]
    for term in terms:
        terms += [one for one in term.operands if isinstance(one, Operation) and one.sign == "+"]
    leaves = [one for term in terms for one in term.operands if one not in terms]
    has_dice = any(isinstance(part, Dice) for part in walk(node))
    return has_dice and not all(isinstance(leaf, Dice) for leaf in leaves)


def _tree_of(field: Field, value: Any) -> Node:
    if field.is_dice:
        return _dice_tree(dice_value(value).expression)
    if field.type == "yes/no":
        return Number(Place(), int(value))
    return Number(Place(), int(exact(value))) if field.is_number else Text(Place(), word_key(value))


@lru_cache(maxsize=4096)
def _dice_tree(expression: str) -> Node:
    return read(expression, names=())
