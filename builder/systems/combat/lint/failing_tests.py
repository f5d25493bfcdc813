"""Finds the tests in the rules that can never hold, and says why."""

from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

from builder.diagnostics import listing
from builder.dice.notation.tree import Node
from builder.model.game import Game
from builder.systems.combat.foresight.expressions import parts_in
from builder.systems.combat.foresight.scenes import Actor, Scene, most_of
from builder.systems.combat.load.profiles import Profile
from builder.systems.combat.model.game import all_encounters, rules_of
from builder.systems.combat.model.rules import CombatRules, Track, TrackValue


class Failure(NamedTuple):
    message: str
    hint: str


class Cap(NamedTuple):
    """The most that anyone on each side can have in a track."""

    party: float
    foes: float


def failing_tests(game: Game, profiles: Sequence[Profile], tracks: Sequence[Track]) -> dict[Node, Failure]:
    """Find the tests that hold for no fighter at all, and those that ask more of `tracks` than any of these has."""
    rules = rules_of(game).fighting
    found = {test: _plain_failure(test) for test in _failing_with(rules, {})}
    caps = {track: cap for track in tracks if (cap := _cap_of(track, game, profiles))}
    capped = [test for test in _failing_with(rules, caps) if test not in found]
    if not capped:
        return found
    without = {track: _failing_with(rules, {one: caps[one] for one in caps if one != track}) for track in caps}
    for test in capped:
        causes = [track for track in caps if test not in without[track]] or list(caps)
        found[test] = _capped_failure({track: caps[track] for track in causes})
    return found


def _cap_of(track: Track, game: Game, profiles: Sequence[Profile]) -> Cap | None:
    """Leave out those who lack the field, as it is an error for a rule to ask them for it."""
    having = (one.fighter for one in profiles if track.key in one.fighter.values)
    most = {fighter.address: most_of(track.key, Actor(fighter)) for fighter in having}
    if not most:
        return None
    encounters = all_encounters(game)
    party = {*rules_of(game).party, *(address for one in encounters for address in one.party)}
    foes = (most.keys() - party) | {address for one in encounters for address in one.foes}
    highest = max(most.values())
    return Cap(
        party=max((most[address] for address in party if address in most), default=highest),
        foes=max((most[address] for address in foes if address in most), default=highest),
    )


def _failing_with(rules: CombatRules, caps: Mapping[Track, Cap]) -> list[Node]:
    member = Actor(is_foe=False, caps={track.key: cap.party for track, cap in caps.items()})
    foe = Actor(is_foe=True, caps={track.key: cap.foes for track, cap in caps.items()})
    scenes = [*_scenes(rules, member, foe), *_scenes(rules, foe, member)]
    passing = {test for scene in scenes for test in scene.passing_tests}
    return list(dict.fromkeys(test for scene in scenes for test in scene.failing_tests if test not in passing))


def _scenes(rules: CombatRules, me: Actor, enemy: Actor) -> Iterator[Scene]:
    for move in rules.moves:
        scene = Scene(rules=rules, me=me, target=me if move.targets in ("ally", "self") else enemy)
        scene.follow_move(move)
        yield scene
    for steps in (rules.each_turn, rules.after_side):
        scene = Scene(rules=rules, me=me, target=me)
        scene.holds(rules.out)
        scene.follow(steps)
        yield scene


def _plain_failure(test: Node) -> Failure:
    hint = "compare it with a number that it can reach"
    if any(isinstance(part, TrackValue) for part in parts_in([test])):
        hint = "a track never goes below 0, so test for 0 itself"
    return Failure("this test can never hold", hint)


def _capped_failure(caps: Mapping[Track, Cap]) -> Failure:
    reasons = listing(f"{track.name} never rises above {_in_words(cap)}" for track, cap in caps.items())
    name = next(iter(caps)).name
    hint = (
        "a track that is a field stops at the fighter's own value; for one that rises further, "
        f'use a track that is no field, such as "extra {name}", and test {name} + extra {name}'
    )
    return Failure(f"this test can never hold, as {reasons}", hint)


def _in_words(cap: Cap) -> str:
    if cap.party == cap.foes:
        return f"{cap.party:,.0f}"
    sides = ((cap.party, "in the party"), (cap.foes, "among the foes"))
    return listing((f"{most:,.0f} {where}" for most, where in sides if most < inf), "or")
