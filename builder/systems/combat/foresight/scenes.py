"""Follows the rules for one fighter, action and target, and notes what they could read and do."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from builder.dice.notation.tree import Node
from builder.systems.combat.foresight.bounds import ANYTHING, MAYBE, NO, YES, Bounds, bounds_of
from builder.systems.combat.foresight.expressions import expressions_in, parts_in
from builder.systems.combat.model.fighters import MAX_FIGHTERS, Action, Fighter
from builder.systems.combat.model.rules import (
    CombatRules,
    FactValue,
    FieldValue,
    LetValue,
    Move,
    Reference,
    Step,
    TrackValue,
)

MAX_FOLLOWED = 500_000  # dice, names and signs, for one fight
_FACTS = {
    "round": Bounds(0, inf),
    "allies": Bounds(0, MAX_FIGHTERS),
    "fallen": Bounds(0, MAX_FIGHTERS),
    "enemies": Bounds(0, MAX_FIGHTERS),
}


@dataclass(frozen=True, eq=False)
class Actor:
    """Someone in a fight, for all of their copies. What is None could be anything."""

    fighter: Fighter | None = None
    is_foe: bool | None = None
    caps: Mapping[str, float] = field(default_factory=dict)  # the most of each track, where the fighter is unknown


class Reading(NamedTuple):
    """A rule asks for one of the `values` of an actor, or of their action."""

    name: Reference
    actor: Actor
    action: Action | None
    key: str


class Effect(NamedTuple):
    """A step may do this to an actor. `track` is None for "out"."""

    what: str  # "lose", "gain" or "out"
    actor: Actor
    track: int | None = None


@dataclass(kw_only=True)
class Scene:
    rules: CombatRules
    me: Actor
    target: Actor
    action: Action | None = None
    tracks: Mapping[int, Bounds] = field(default_factory=dict)  # where more is known than that they may change
    readings: list[Reading] = field(default_factory=list)
    effects: set[Effect] = field(default_factory=set)
    failing_tests: list[Node] = field(default_factory=list)  # those that were reached, and cannot hold
    passing_tests: list[Node] = field(default_factory=list)  # those that were reached, and may hold
    _lets: dict[str, Bounds] = field(default_factory=dict)

    def value(self, node: Node) -> Bounds:
        return bounds_of(node, self._named)

    def holds(self, test: Node | None) -> Bounds:
        found = self.value(test) if test else YES
        if test and found.never:
            self.failing_tests.append(test)
        elif test:
            self.passing_tests.append(test)
        return found

    def follow_move(self, move: Move) -> None:
        if self.holds(move.when).never:
            return
        if move.prefer:
            self.value(move.prefer)
        self.follow(move.steps)

    def follow(self, steps: Sequence[Step]) -> None:
        for step in steps:
            holds = self.holds(step.test)
            if holds.never:
                continue
            earlier = dict(self._lets)
            for key, node in step.lets:
                self._lets[key] = self.value(node)
            self._note_effects(step)
            if not holds.always:
                self._lets = {key: now.including(earlier.get(key, NO)) for key, now in self._lets.items()}
            elif step.skips:
                return

    def _note_effects(self, step: Step) -> None:
        changed = self.me if step.changes == "me" else self.target
        for what, amounts in (("lose", step.losses), ("gain", step.gains)):
            for track, amount in amounts:
                if self.value(amount).high > 0:
                    self.effects.add(Effect(what, changed, track))
        if step.puts_out:
            self.effects.add(Effect("out", changed))

    def _named(self, name: Reference) -> Bounds:
        if isinstance(name, LetValue):
            return self._lets.get(name.key, NO)
        assert isinstance(name, FactValue | FieldValue | TrackValue)
        actor = self.target if name.whose == "target" else self.me
        if isinstance(name, FactValue) and name.fact == "foe":
            return {True: YES, False: NO, None: MAYBE}[actor.is_foe]
        if isinstance(name, FactValue):
            return _FACTS[name.fact]
        if isinstance(name, TrackValue):
            return self._track(name, actor)
        action = self.action if name.whose == "action" else None
        self.readings.append(Reading(name, actor, action, name.key))
        holder = action if name.whose == "action" else actor.fighter
        if holder is None or name.key not in holder.values:
            return ANYTHING
        return bounds_of(holder.values[name.key])

    def _track(self, name: TrackValue, actor: Actor) -> Bounds:
        key = self.rules.tracks[name.track].key
        self.readings.append(Reading(name, actor, None, key))
        if name.is_full:
            return start_of(key, actor) or Bounds(0, inf)
        return self.tracks.get(name.track) or Bounds(0, most_of(key, actor))


def start_of(key: str, actor: Actor) -> Bounds | None:
    """Give what a track starts at, if the actor is known to have it as a field."""
    if actor.fighter is None or key not in actor.fighter.values:
        return None
    start = bounds_of(actor.fighter.values[key])
    return Bounds(max(0, start.low), max(0, start.high))


def most_of(key: str, actor: Actor) -> float:
    start = start_of(key, actor)
    return start.high if start else actor.caps.get(key, inf)


def followed_scenes(rules: CombatRules, actors: Sequence[Actor]) -> Iterator[Scene]:
    """Follow all that each of these could do to each."""
    for me in actors:
        assert me.fighter
        alone = Scene(rules=rules, me=me, target=me)
        for node in (rules.order, rules.out):
            if isinstance(node, Node):
                alone.value(node)
        alone.follow(rules.each_turn)
        yield alone
        if rules.after_side:
            afterwards = Scene(rules=rules, me=me, target=me)
            afterwards.follow(rules.after_side)
            yield afterwards
        for action in me.fighter.actions:
            move = rules.moves[action.move]
            for target in _targets_of(move, me, actors):
                scene = Scene(rules=rules, me=me, target=target, action=action)
                scene.follow_move(move)
                yield scene


def has_too_much_to_follow(rules: CombatRules, party: Sequence[Fighter], foes: Sequence[Fighter]) -> bool:
    """Tell whether following each action of these different fighters, against each target, would be slow."""
    sizes = [len(list(parts_in(expressions_in(move.steps)))) for move in rules.moves]
    work = 0
    for side, others in ((party, foes), (foes, party)):
        targets = {"self": 1, "ally": len(side), "enemy": len(others), "enemies": len(others)}
        moves = (action.move for fighter in side for action in fighter.actions)
        work += sum(sizes[move] * targets[rules.moves[move].targets] for move in moves)
    return work > MAX_FOLLOWED


def _targets_of(move: Move, me: Actor, actors: Sequence[Actor]) -> list[Actor]:
    if move.targets == "self":
        return [me]
    found = [actor for actor in actors if (actor.is_foe == me.is_foe) == (move.targets == "ally")]
    return found or [Actor(is_foe=not me.is_foe)]
