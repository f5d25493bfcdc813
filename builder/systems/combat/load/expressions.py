"""Reads one expression of the rules of combat, and settles what each name in it means."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Literal, NamedTuple, get_args

from builder.diagnostics import closest, listing, suggest
from builder.dice.formulas import counts
from builder.dice.notation.ambiguity import refuse_count_or_sum
from builder.dice.notation.meaning import Meaning, meaning_of
from builder.dice.notation.reader import BRACKETS_HINT, read
from builder.dice.notation.tree import Dice, Mistake, Name, Node, Number, Operation, Text, walk
from builder.model.kinds import Field
from builder.model.names import Names, key_of, word_key
from builder.systems.combat.load.fields import Declared, Holder, declared_in, names_in
from builder.systems.combat.model.rules import FactValue, FieldValue, FightFact, LetValue, Track, TrackValue, Whose

FACTS: tuple[FightFact, ...] = get_args(FightFact)
OWNERS = ("me", "target", "action")
_FULL = "full"
_TRUTHS = {"yes": 1, "true": 1, "no": 0, "false": 0}
_NUMBER = Meaning("number")
_TEST = Meaning("test")
_WORD = Meaning("word")


class FollowOn(Mistake):
    """An expression needs something whose own mistake has been told."""


@dataclass(frozen=True, kw_only=True)
class Scope:
    """What can be named at one place in the rules."""

    where: str  # for messages, such as '"order"'
    has_target: bool = False
    has_action: bool = False
    has_dice: bool = True
    is_whole: bool = True  # no "let" was lost to a mistake
    is_in_a_fight: bool = True
    lets: dict[str, Meaning | None] = field(default_factory=dict)  # by key; None for one that has a mistake
    later_lets: frozenset[str] = frozenset()


class Expression(NamedTuple):
    tree: Node
    meaning: Meaning
    entries: tuple[tuple[Text, str], ...]  # each word that names an entry, with that entry's kind


class _Settled(NamedTuple):
    node: Node
    meaning: Meaning
    declared: Sequence[Declared] = ()


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    """All that a game's rules of combat can name. One that is not `is_whole` has lost names to other mistakes."""

    tracks: tuple[Track, ...]
    fighters: list[Holder]
    actions: list[Holder]
    entries: Names
    is_whole: bool

    def expression(self, typed: str, path: tuple[str, ...], scope: Scope) -> Expression:
        """Read an expression, or raise its first Mistake."""
        tree = parse(typed, path)
        settled: dict[Node, _Settled] = {}

        def named(name: Name, _: int) -> Meaning:
            settled[name] = self._settle(name, scope)
            return settled[name].meaning

        meaning = meaning_of(tree, named, has_words=True)
        refuse_count_or_sum(tree, typed, {})
        if not scope.has_dice:
            _refuse_dice(tree, settled, scope)
        compared = comparisons_with_words(tree)
        words = {word: self._compared_word(word, name, settled[name]) for name, word in compared}
        kinds = ((word, one.field.refers_to) for name, word in compared for one in settled[name].declared)
        entries = tuple((word, kind) for word, kind in kinds if kind)
        return Expression(tree=_resolved(tree, settled, words), meaning=meaning, entries=entries)

    def track_at(self, key: str) -> int | None:
        return next((at for at, track in enumerate(self.tracks) if track.key == key), None)

    def _settle(self, name: Name, scope: Scope) -> _Settled:
        owner, key = owner_and_key(name)
        if not owner and key in scope.lets:
            meaning = scope.lets[key]
            if meaning is None:
                raise FollowOn(name.place, "", "")
            return _Settled(LetValue(name.place, name.typed, key), Meaning(meaning.sort))
        _refuse_absent_owner(name, owner, scope)
        if owner == "action":
            return self._field(name, "action", key, scope)
        whose: Whose = "target" if owner == "target" else "me"
        track = self.track_at(key)
        if track is not None and scope.is_in_a_fight:
            return _Settled(TrackValue(name.place, name.typed, whose, track), _NUMBER)
        if key in FACTS and scope.is_in_a_fight:
            fact = FactValue(name.place, name.typed, whose, key)
            return _Settled(fact, _TEST if key == "foe" else _NUMBER)
        return self._field(name, whose, key, scope)

    def _field(self, name: Name, whose: Whose | Literal["action"], key: str, scope: Scope) -> _Settled:
        declared = declared_in(self.actions if whose == "action" else self.fighters, key)
        if not declared and name.key in _TRUTHS:
            return _Settled(Number(name.place, _TRUTHS[name.key]), _TEST)
        if not declared:
            raise self._unknown(name, scope)
        for one in declared:
            _refuse_unless_single(name, one)
        words = [one.kind.id for one in declared if not counts(one.field)]
        numbers = [one.kind.id for one in declared if counts(one.field)]
        if words and numbers:
            message = f'"{name.typed}" is a number in {listing(numbers)}, and a word in {listing(words)}'
            raise Mistake(name.place, message, f"give it the same type in kinds/{words[0]}.yaml")
        meaning = _meaning_of_fields([one.field for one in declared])
        return _Settled(FieldValue(name.place, name.typed, whose, key), meaning, declared)

    def _unknown(self, name: Name, scope: Scope) -> Mistake:
        if not (self.is_whole and scope.is_whole):
            return FollowOn(name.place, "", "")
        owner, key = owner_and_key(name)
        word = name.typed.partition(".")[2] if owner else name.typed
        if re.search(r"\w ?d[0-9]+$", name.typed, re.IGNORECASE):
            return Mistake(name.place, f'"{name.typed}" cannot be read as dice', BRACKETS_HINT)
        if not owner and key in scope.later_lets:
            return Mistake(name.place, f'"{word}" has no value yet', 'move its "let" to a step before this one')
        if not scope.is_in_a_fight and (key in FACTS or self.track_at(key) is not None):
            message = f'{scope.where} is settled before any fight, so it cannot ask for "{word}"'
            return Mistake(name.place, message, 'test this under "when" instead')
        if owner == "action":
            hint = self._hint_for_an_action(word, key)
            return Mistake(name.place, f'no action has a field called "{word}"', hint)
        message = f'no fighter has a field or a track called "{word}"'
        return Mistake(name.place, message, self._hint_for_a_fighter(name, word, scope))

    def _hint_for_an_action(self, word: str, key: str) -> str:
        if declared_in(self.fighters, key):
            return f"for the fighter's own, type {word} alone"
        known = names_in(self.actions)
        return suggest(word, known, f"declare it in kinds/, beside an action's {listing(known)}")

    def _hint_for_a_fighter(self, name: Name, word: str, scope: Scope) -> str:
        owner, key = owner_and_key(name)
        own = [*(track.name for track in self.tracks), *names_in(self.fighters)]
        known = list(dict.fromkeys([*own, *FACTS]))
        if scope.has_action and declared_in(self.actions, key):
            return f"for the action's, type action.{word}"
        if not owner:
            known += [let.replace("_", " ") for let in scope.lets]
            parts = re.split(r"[.\s]+", word, maxsplit=1)
            if len(parts) == 2 and not closest(word, known, 0.8):
                meant = "target" if key_of(parts[0]) in ("enemy", "foe", "defender") else closest(parts[0], OWNERS)
                return f"type {meant}.{parts[1]}" if meant else f"start it with {listing(OWNERS, 'or')}, and a dot"
            if key in OWNERS:
                return f"say which of its values, like {key}.{(names_in(self.actions) if key == 'action' else own)[-1]}"
        inner = [one for one in own if key_of(one).endswith(f".{key}")]
        otherwise = f'declare it in kinds/, or list it under "tracks"; a fighter has {listing(known)}'
        return f"type {inner[0]}" if inner else suggest(word, known, otherwise)

    def _compared_word(self, word: Text, name: Name, settled: _Settled) -> str:
        """Give a word as a fighter would have it, and refuse one that none can have."""
        every = [one.field for one in settled.declared]
        kinds = [one.type for one in every if one.refers_to]
        if found := self.entries.find(word.value, kinds):
            return word_key(found[0].id)
        choices = [choice for one in every for choice in one.choices] + self.entries.known(kinds)
        is_closed = every and all(one.choices or one.refers_to for one in every)
        if is_closed and word_key(word.value) not in map(word_key, choices):
            raise Mistake(word.place, f'"{name.typed}" is never "{word.value}"', suggest(word.value, choices))
        return word_key(word.value)


def parse(typed: str, path: tuple[str, ...] = ()) -> Node:
    """Read an expression, with its names as they were typed."""
    return read(typed, path, names=re.findall(r"(?<![\w.])[lh]\b", typed.lower()), functions=[_FULL])


def owner_and_key(name: Name) -> tuple[str, str]:
    """Part "target.HP" into "target" and "hp". A bare name has "" for its owner."""
    owner, dot, key = name.key.partition(".")
    return (owner, key) if dot and owner in OWNERS else ("", name.key)


def comparisons_with_words(tree: Node) -> list[tuple[Name, Text]]:
    tests = (node for node in walk(tree) if isinstance(node, Operation) and node.sign in ("=", "!="))
    either_way = (pair for test in tests for pair in (test.operands, test.operands[::-1]))
    return [(name, word) for name, word in either_way if isinstance(name, Name) and isinstance(word, Text)]


def _refuse_absent_owner(name: Name, owner: str, scope: Scope) -> None:
    word = name.typed.partition(".")[2]
    if owner == "target" and not scope.has_target:
        hint = f"it is about one fighter, so type {word} alone"
        raise Mistake(name.place, f"{scope.where} has no target", hint)
    if owner == "action" and not scope.has_action:
        hint = 'only a move under "moves" can name an action\'s fields'
        raise Mistake(name.place, f"no action is being taken in {scope.where}", hint)


def _refuse_dice(tree: Node, settled: Mapping[Node, _Settled], scope: Scope) -> None:
    for part in walk(tree):
        if isinstance(part, Dice) or (part in settled and settled[part].meaning.sort == "several"):
            hint = 'for the mean of a dice field, add a field with a formula and "type: whole number", and name that'
            raise Mistake(part.place, f"no dice are thrown for {scope.where}", hint)


def _refuse_unless_single(name: Name, declared: Declared) -> None:
    if any(one.list for one in declared.way):
        hint = f"in kinds/{declared.kind.id}.yaml, work one value out of it with a formula, and name that"
        raise Mistake(name.place, f'"{name.typed}" is a list, and a rule needs one value', hint)
    if declared.field.fields:
        hint = f"name one of them, like {name.typed}.{declared.field.fields[0].label}"
        raise Mistake(name.place, f'"{name.typed}" has fields of its own', hint)


def _meaning_of_fields(every: list[Field]) -> Meaning:
    if any(one.is_dice for one in every):
        return Meaning("several")
    if all(one.type == "yes/no" for one in every):
        return _TEST
    return _NUMBER if counts(every[0]) else _WORD


def _resolved(tree: Node, settled: Mapping[Node, _Settled], words: Mapping[Text, str]) -> Node:
    """Put a Reference in the place of each name, and spell each word as it is compared."""

    @cache  # a part that stands twice, as the face in count(5d6, (d6)) does, stays one part and is thrown once
    def resolved(node: Node) -> Node:
        if isinstance(node, Name):
            return settled[node].node
        if isinstance(node, Text):
            return replace(node, value=words.get(node, word_key(node.value)))
        changed = _with_parts(node, resolved)
        if isinstance(changed, Operation) and changed.sign == _FULL:
            return _full(changed)
        return changed

    return resolved(tree)


def _with_parts(node: Node, change: Callable[[Node], Node]) -> Node:
    if isinstance(node, Operation):
        return replace(node, operands=tuple(map(change, node.operands)))
    values = {one.name: getattr(node, one.name) for one in fields(node)}
    parts: dict[str, Any] = {key: change(value) for key, value in values.items() if isinstance(value, Node)}
    return replace(node, **parts)


def _full(call: Operation) -> Node:
    track = call.operands[0]
    if len(call.operands) > 1 or not isinstance(track, TrackValue):
        raise Mistake(call.place, "full takes one track", "type it like full(HP) or full(target.HP)")
    return replace(track, is_full=True, typed=f"{_FULL}({track.typed})")
