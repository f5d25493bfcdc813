"""One throw of a roll. browser/shared/rolls/throwing.ts does the same, and takes its faces in the same order."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from builder.dice.notation.arithmetic import Value
from builder.dice.notation.evaluating import Evaluator
from builder.dice.notation.pools import Pool, numbers_of, pool_of
from builder.dice.notation.tree import MAX_EXPLOSIONS, Dice, Name
from builder.dice.own.definition import Definition
from builder.dice.own.odds import Brought
from builder.model.names import key_of

NextFace = Callable[[Sequence[int]], int]  # gives one of these faces


class Die(NamedTuple):
    """A thrown die. `rolls` has what it shows, and then what each explosion adds."""

    rerolled: int | None
    rolls: list[int]
    kept: bool


class ThrownPool(NamedTuple):
    """Dice that were thrown together. `key` is that of the named value which these dice are part of, if any."""

    sides: str
    dice: list[Die]
    key: str


def throw_pool(pool: Pool, next_face: NextFace) -> list[Die]:
    """Throw all the dice, then those to reroll, and then each die's explosions."""
    first = [next_face(pool.faces) for _ in range(pool.size)]
    rerolled = [face if pool.reroll is not None and face <= pool.reroll else None for face in first]
    rolls = [[face if old is None else next_face(pool.faces)] for face, old in zip(first, rerolled, strict=True)]
    for die in rolls:
        while pool.explodes and die[-1] == max(pool.faces) and len(die) <= MAX_EXPLOSIONS:
            die.append(next_face(pool.faces))
    best_first = sorted(range(pool.size), key=lambda at: sum(rolls[at]), reverse=not pool.keeps_lowest)
    kept = best_first[: pool.keep]
    return [Die(rerolled[at], rolls[at], at in kept) for at in range(pool.size)]


class Throw(Evaluator):
    def __init__(self, definition: Definition, brought: Brought, next_face: NextFace) -> None:
        self.definition = definition
        self.brought = brought
        self._next_face = next_face
        self.faces: list[int] = []
        self.pools: list[ThrownPool] = []
        self._working_out: list[str] = [""]
        self._values: dict[str, Value] = {key_of(name): value for name, value in brought.items()}
        self.values = {key: self._named(key) for key in definition.labels}
        self.total: int | None = self.number(definition.total)
        holding = (at for at, test in enumerate(definition.tests) if test is None or self.number(test))
        self.result = next((definition.rules.results[at] for at in holding), None)
        self.points: int | None = self.number(definition.points)

    def named(self, name: Name) -> Value:
        return self._named(name.key)

    def _named(self, key: str) -> Value:
        if key not in self._values:
            self._working_out.append(key)
            self._values[key] = self.value(self.definition.names[key])
            self._working_out.pop()
        return self._values[key]

    def thrown(self, dice: Dice) -> Value:
        pool = pool_of(dice, [self.number(part) for part in numbers_of(dice)])
        thrown = throw_pool(pool, self._face)
        self.pools.append(ThrownPool(dice.sign or str(len(pool.faces)), thrown, self._working_out[-1]))
        return tuple(sum(die.rolls) for die in thrown if die.kept)

    def _face(self, faces: Sequence[int]) -> int:
        self.faces.append(self._next_face(faces))
        return self.faces[-1]
