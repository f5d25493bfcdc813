"""The rules of combat, made ready for one roster."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from builder.dice.notation.tree import Look, Node, Place, walk
from builder.systems.combat.model.rules import CombatRules, FieldValue, LetValue, Move, Step, Targets
from builder.systems.combat.sim.limits import WORK_OF_A_RUN
from builder.systems.combat.sim.roster import Roster
from builder.systems.combat.sim.trees import Translator, Words


class Steps(NamedTuple):
    """`hands` has the lets whose dice are looked at one by one. Of any other, the sum will do."""

    each: tuple[Step, ...]
    hands: frozenset[str]
    work: int


class ReadyMove(NamedTuple):
    targets: Targets
    when: Node | None
    prefer: Node | None
    work_of_a_candidate: int
    steps: Steps


class Program:
    def __init__(self, rules: CombatRules, roster: Roster) -> None:
        self.words = Words()
        self.toll = rules.toll
        self._roster = roster
        self._work_of_out = 2 * _work_of([rules.out])
        general = Translator(roster, self.words)
        fields = [FieldValue(Place(), track.name, "me", track.key) for track in rules.tracks]
        self.track_keys = [track.key for track in rules.tracks]
        self.starts = [general.translated(field, "start") for field in fields]
        self.order = general.translated(rules.order, "order") if isinstance(rules.order, Node) else rules.order
        # The test is taken twice in one moment, and each time with dice of its own.
        self.out_of_target = rules.out and general.translated(rules.out, "out of the target")
        self.out_of_actor = rules.out and general.translated(rules.out, "out of the actor")
        self.each_turn = self._steps(rules.each_turn, general)
        self.after_side = self._steps(rules.after_side, Translator(roster, self.words))
        taken = set(roster.moves.tolist())
        self.moves = {at: self._move(move, at) for at, move in enumerate(rules.moves) if at in taken}

    def _move(self, move: Move, at: int) -> ReadyMove:
        translator = Translator(self._roster, self.words, at)
        return ReadyMove(
            targets=move.targets,
            when=move.when and translator.translated(move.when, "when"),
            prefer=move.prefer and translator.translated(move.prefer, "prefer"),
            work_of_a_candidate=_work_of([move.when, move.prefer]),
            steps=self._steps(move.steps, translator),
        )

    def _steps(self, steps: tuple[Step, ...], translator: Translator) -> Steps:
        work = WORK_OF_A_RUN + self._work_of_out + len(steps) + _work_of(_expressions_of(steps))
        return Steps(tuple(self._step(step, translator) for step in steps), _looked_at(steps), work)

    def _step(self, step: Step, translator: Translator) -> Step:
        def amounts(changes: tuple[tuple[int, Node], ...], verb: str) -> tuple[tuple[int, Node], ...]:
            return tuple((at, translator.translated(tree, f"{verb} {self.track_keys[at]}")) for at, tree in changes)

        return replace(
            step,
            test=step.test and translator.translated(step.test, "if"),
            lets=tuple((key, translator.translated(tree, f"let {key}")) for key, tree in step.lets),
            losses=amounts(step.losses, "lose"),
            gains=amounts(step.gains, "gain"),
        )


def _expressions_of(steps: tuple[Step, ...]) -> Iterator[Node]:
    for step in steps:
        if step.test:
            yield step.test
        for _, tree in (*step.lets, *step.losses, *step.gains):
            yield tree


def _work_of(trees: Iterable[Node | None]) -> int:
    return sum(1 for tree in trees if tree for _ in walk(tree))


def _looked_at(steps: tuple[Step, ...]) -> frozenset[str]:
    """Find the lets whose dice reach a function such as `highest`, directly or through later lets."""
    looks = [node for tree in _expressions_of(steps) for node in walk(tree) if isinstance(node, Look)]
    waiting = [look.dice for look in looks]
    found: set[str] = set()
    while waiting:
        keys = {node.key for node in walk(waiting.pop()) if isinstance(node, LetValue)} - found
        found |= keys
        waiting += [tree for step in steps for key, tree in step.lets if key in keys]
    return frozenset(found)
