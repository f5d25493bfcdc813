"""Reads what game.yaml has under `combat` into rules, and reports each mistake at its place."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from builder.diagnostics import Report, closest, listing, suggest
from builder.dice.notation.tree import Mistake, Name, Node, TooLarge
from builder.model.kinds import Kind
from builder.model.names import Names, key_of, word_key
from builder.schema.record import DROPPED, Record
from builder.source.nodes import Path
from builder.systems.combat.load.expressions import FACTS, OWNERS, Expression, FollowOn, Scope, Vocabulary, parse
from builder.systems.combat.load.fields import (
    USUAL_ACTIONS,
    action_holders,
    declared_in,
    fighter_holders,
    names_in,
    spelling,
)
from builder.systems.combat.model.game import COMBAT
from builder.systems.combat.model.rules import CombatRules, Move, Order, Step, Targets, Track

_ORDERS: tuple[Order, ...] = get_args(Order)
_EFFECTS = ("let", "lose", "gain", "out", "skip", "says")


class RulesReader:
    """Reads the rules. A part that has a mistake is marked as faulty, and left out."""

    def __init__(self, settings: Record, kinds: Mapping[str, Kind], entries: Names, report: Report) -> None:
        self._settings = settings
        self._places = settings.places
        self._kinds = kinds
        self._report = report
        self._refuse_blanks()
        self.actions = key_of(self._value("actions") or USUAL_ACTIONS)
        self._fighters = fighter_holders(kinds)
        has_sound_kinds = not any(
            _is_an_error_in_kinds(found.severity, found.span.file) for found in report.diagnostics
        )
        has_actions = has_sound_kinds and self._check_actions()
        tracks = self._tracks()
        self._vocabulary = Vocabulary(
            tracks=tracks,
            fighters=self._fighters,
            actions=action_holders(kinds, self.actions),
            entries=entries,
            is_whole=has_actions and self._places.sound(COMBAT, "tracks"),
        )
        if not has_sound_kinds:
            self._places.faulty.add((COMBAT, "actions"))

    def rules(self) -> CombatRules:
        each_turn = Scope(where='"each_turn"', has_target=True)
        return CombatRules(
            tracks=self._vocabulary.tracks,
            toll=self._toll(),
            out=self._test(("out",), Scope(where='"out"')),
            order=self._order(),
            each_turn=self._steps(("each_turn",), each_turn),
            moves=tuple(self._move(str(name)) for name in self._inside("moves")),
            after_side=self._steps(("after_side",), Scope(where='"after_side"', has_target=True)),
        )

    def fits(self) -> tuple[Node | None, ...]:
        scope = Scope(where='"fits"', has_action=True, has_dice=False, is_in_a_fight=False)
        return tuple(self._test(("moves", name, "fits"), scope) for name in self._inside("moves"))

    def _value(self, *path: str | int) -> Any:
        """Give what was typed below `combat`, or None. Lists keep their places, even where a value was dropped."""
        value = self._settings.get((COMBAT, *path))
        return None if value is DROPPED else value

    def _inside(self, *path: str | int) -> list[str | int]:
        """List the keys or places below a path that have a value."""
        holder = self._value(*path) or ()
        steps = holder if isinstance(holder, dict) else range(len(holder))
        return [step for step in steps if self._value(*path, step) is not None]

    def _fail(self, code: str, path: Path, message: str, hint: str, at_key: bool = False) -> None:
        span = self._places.key_span(COMBAT, *path) if at_key else self._places.span(COMBAT, *path)
        self._report.error(code, span, message, hint)
        self._places.faulty.add((COMBAT, *path))

    def _refuse_blanks(self) -> None:
        """Report each key that has no value, as a rule would otherwise be read without that part.

        The keys just below `combat` are settings like any other, which may be left blank.
        """
        for path in list(self._places.keys):
            is_blank = path[0] == COMBAT and not self._places.states(*path) and self._places.sound(*path)
            if is_blank and len(path) != 2:
                message = f'"{path[-1]}" has no value'
                self._fail("missing-key", path[1:], message, "type one after the colon, or remove it", at_key=True)

    def _check_actions(self) -> bool:
        """Report that no kind has the list of actions, and tell whether one has."""
        if action_holders(self._kinds, self.actions):
            return True
        if not self._places.sound(COMBAT, "actions"):
            return False
        typed = self._value("actions")
        lists = [spelling([field]) for kind in self._kinds.values() for field in kind.fields if field.fields]
        example = f"{typed or USUAL_ACTIONS}: {{list: true, fields: {{name: text, damage: dice}}}}"
        hint = f'declare it among the fields of a file in kinds/, like "{example}"'
        if typed is None:
            hint = f'add "actions: {lists[0]}"' if lists else hint
            self._fail("missing-key", (), '"combat" needs "actions", the list of what a fighter can do', hint)
        elif declared_in(self._fighters, self.actions):
            self._fail("bad-kind", ("actions",), f'"{typed}" is not a list of records', hint)
        else:
            message = f'no kind has a field called "{typed}"'
            self._fail("unknown-reference", ("actions",), message, suggest(typed, lists, hint))
        return False

    def _tracks(self) -> tuple[Track, ...]:
        tracks: dict[str, Track] = {}
        for at in self._inside("tracks"):
            name = self._value("tracks", at)
            key = key_of(name)
            declared = declared_in(self._fighters, key)
            unfit = [one for one in declared if not (one.field.is_number or one.field.is_dice) or one.way[0].list]
            if key in tracks:
                self._fail("duplicate-value", ("tracks", at), f'"{name}" is listed twice', "remove one")
            elif unfit:
                message = f'"{name}" is not one number in {unfit[0].kind.id}, so it cannot be a track'
                hint = f'in kinds/{unfit[0].kind.id}.yaml, give it the type "whole number" or "dice"'
                self._fail("wrong-type", ("tracks", at), message, hint)
            elif self._is_a_name(name, ("tracks", at)):
                tracks[key] = Track(name=name, key=key)
        return tuple(tracks.values())

    def _is_a_name(self, name: str, path: Path) -> bool:
        """Report a name for a track or a value that no rule could use."""
        key = key_of(name)
        if key in (*FACTS, *OWNERS):
            self._fail(
                "bad-expression", path, f'"{name}" has a meaning in every fight', "choose another name", at_key=True
            )
            return False
        try:
            is_a_name = isinstance(parse(key), Name)
        except Mistake:
            is_a_name = False
        if not is_a_name:
            hint = "use a word that cannot be taken for dice or a sign"
            self._fail("bad-expression", path, f'"{name}" cannot be a name in a rule', hint, at_key=True)
        return is_a_name

    def _track_at(self, name: str, path: Path) -> int | None:
        vocabulary = self._vocabulary
        found = vocabulary.track_at(key_of(name))
        if found is None and vocabulary.is_whole:
            self._fail("unknown-track", path, f'there is no track called "{name}"', self._track_hint(name), at_key=True)
        return found

    def _track_hint(self, name: str) -> str:
        owner, dot, track = name.partition(".")
        if dot and key_of(owner) in OWNERS:
            return f'type {track} alone; it is the target\'s, unless the step has "who: me"'
        if declared_in(self._fighters, key_of(name)):
            return 'for this field to change in a fight, add it to "tracks"'
        known = [track.name for track in self._vocabulary.tracks]
        return suggest(name, known, f'add it to "tracks", which has {listing(known)}')

    def _toll(self) -> tuple[int, ...]:
        tracks = self._vocabulary.tracks
        if not self._places.states(COMBAT, "toll"):
            if tracks:
                self._check_toll_track(tracks[0], ("tracks", 0))
            return (0,)
        toll = []
        for at in self._inside("toll"):
            found = self._track_at(self._value("toll", at), ("toll", at))
            if found is not None:
                self._check_toll_track(tracks[found], ("toll", at))
                toll.append(found)
        return tuple(toll)

    def _check_toll_track(self, track: Track, path: Path) -> None:
        """Refuse a track that starts at 0, of which no share can be gone."""
        if declared_in(self._fighters, track.key) or not self._vocabulary.is_whole:
            return
        message = (
            f'"{track.name}" counts as harm when it is lost, but no fighter has a field of that name to start from'
        )
        otherwise = (
            f'declare "{track.name}: whole number" in kinds/, for the most that a fighter can take, and count down; '
            'or name another track under "toll"'
        )
        self._fail("unknown-track", path, message, suggest(track.name, names_in(self._fighters), otherwise))
        self._vocabulary = replace(self._vocabulary, is_whole=False)

    def _order(self) -> Order | Node:
        typed = self._value("order") or _ORDERS[0]
        for order in _ORDERS:
            if word_key(typed) == order:
                return order
        is_words = typed.replace(" ", "").isalpha() and not declared_in(self._fighters, key_of(typed))
        if is_words and (" " in typed or closest(typed, _ORDERS)) and not closest(typed, names_in(self._fighters), 0.8):
            hint = f"choose {listing(_ORDERS, 'or')}; or type what each fighter rolls, like d20"
            self._fail("unknown-choice", ("order",), f'"order" cannot be "{typed}"', hint)
            return _ORDERS[0]
        return self._number(("order",), Scope(where='"order"')) or _ORDERS[0]

    def _move(self, name: str) -> Move:
        path = ("moves", name)
        scope = Scope(where="a move", has_target=True, has_action=True)
        targets: Targets = self._value(*path, "targets") or "enemy"
        if self._value(*path, "prefer") and targets in ("enemies", "self"):
            message = f'with "targets: {targets}", there is no target to pick'
            self._fail("bad-step", (*path, "prefer"), message, 'remove "prefer"', at_key=True)
        return Move(
            name=name,
            targets=targets,
            when=self._test((*path, "when"), scope),
            prefer=self._number((*path, "prefer"), replace(scope, where='"prefer"', has_dice=False)),
            steps=self._steps((*path, "steps"), scope),
        )

    def _steps(self, path: Path, outer: Scope) -> tuple[Step, ...]:
        places = self._inside(*path)
        later = frozenset(key_of(str(name)) for at in places for name in self._inside(*path, at, "let"))
        scope = replace(outer, lets={}, later_lets=later, is_whole=self._places.sound(COMBAT, *path))
        return tuple(self._step((*path, at), scope) for at in places)

    def _step(self, path: Path, scope: Scope) -> Step:
        typed = self._value(*path)
        if self._places.sound(COMBAT, *path):
            self._check_keys(path, typed, scope)
        test = self._test((*path, "if"), scope)
        lets = self._lets(path, scope)
        return Step(
            test=test,
            lets=lets,
            losses=self._amounts((*path, "lose"), scope),
            gains=self._amounts((*path, "gain"), scope),
            changes=self._value(*path, "who") or "target",
            puts_out=bool(self._value(*path, "out")),
            skips=bool(self._value(*path, "skip")),
            says=self._value(*path, "says") or "",
        )

    def _check_keys(self, path: Path, typed: dict[str, Any], scope: Scope) -> None:
        if not any(typed.get(key) for key in _EFFECTS):
            hint = f'give it {listing(_EFFECTS, "or")}; the keys of one step stand under one "-"'
            self._fail("bad-step", path, "this step does nothing", hint)
        elif typed.get("skip") and path[0] != "each_turn":
            hint = 'to make a target miss a turn, let it gain a track such as "stunned", and test that in "each_turn"'
            self._fail("bad-step", (*path, "skip"), '"skip" works only in "each_turn"', hint, at_key=True)
        elif typed.get("who") == "me" and scope.has_action and not any(map(typed.get, ("lose", "gain", "out"))):
            hint = 'move it to the step that has "lose", "gain" or "out"'
            self._fail("bad-step", (*path, "who"), "this step changes nobody", hint)

    def _lets(self, step: Path, scope: Scope) -> tuple[tuple[str, Node], ...]:
        """Read a step's values, and add each to the scope."""
        lets = []
        for name in map(str, self._inside(*step, "let")):
            path = (*step, "let", name)
            key = key_of(name)
            found = self._expression(path, scope) if self._is_free(name, path) else None
            earlier = scope.lets.get(key)
            if found and earlier and (earlier.sort == "word") != (found.meaning.sort == "word"):
                message = f'"{name}" is a word in one step, and a number in another'
                self._fail("bad-expression", path, message, "give one of them another name", at_key=True)
            scope.lets[key] = found.meaning if found else None
            if found:
                lets.append((key, found.tree))
        return tuple(lets)

    def _is_free(self, name: str, path: Path) -> bool:
        if self._vocabulary.track_at(key_of(name)) is None:
            return self._is_a_name(name, path)
        hint = 'to change it, use "lose" or "gain"; or else choose another name'
        self._fail("bad-expression", path, f'"{name}" is a track', hint, at_key=True)
        return False

    def _amounts(self, path: Path, scope: Scope) -> tuple[tuple[int, Node], ...]:
        amounts = []
        for name in map(str, self._inside(*path)):
            track = self._track_at(name, (*path, name))
            amount = self._number((*path, name), scope)
            if track is not None and amount:
                amounts.append((track, amount))
        return tuple(amounts)

    def _test(self, path: Path, scope: Scope) -> Node | None:
        found = self._expression(path, scope)
        if found and found.meaning.sort != "test":
            what = "a word" if found.meaning.sort == "word" else "a number"
            example = '= "Large"' if found.meaning.sort == "word" else "> 0"
            hint = f"compare it with something, like {self._value(*path)} {example}"
            self._fail("bad-expression", path, f'this is {what}, and "{path[-1]}" needs a test', hint)
        return found.tree if found else None

    def _number(self, path: Path, scope: Scope) -> Node | None:
        found = self._expression(path, scope)
        if found and found.meaning.sort == "word":
            hint = 'compare it, like: 2 if size = "Large" else 1'
            self._fail("bad-expression", path, "this is a word, and not a number", hint)
        return found.tree if found else None

    def _expression(self, path: Path, scope: Scope) -> Expression | None:
        typed = self._value(*path)
        if typed is None:
            return None
        try:
            found = self._vocabulary.expression(typed, tuple(map(str, path)), scope)
        except Mistake as mistake:
            self._tell(mistake, path)
            return None
        for word, kind in found.entries:
            self._settings.inner_references.append(((COMBAT, *path), word.place.start + 1, word.place.end - 1, kind))
        return found

    def _tell(self, mistake: Mistake, path: Path) -> None:
        if not isinstance(mistake, FollowOn):
            span = self._places.within(mistake.place.start, mistake.place.end, COMBAT, *path)
            code = "too-large" if isinstance(mistake, TooLarge) else "bad-expression"
            self._report.error(code, span, mistake.message, mistake.hint)
        self._places.faulty.add((COMBAT, *path))


def _is_an_error_in_kinds(severity: str, file: str) -> bool:
    return severity == "error" and file.lower().startswith("kinds/")
