"""Throws one pool of dice in each of many fights."""

from typing import NamedTuple

import numpy as np

from builder.dice.notation.pools import pool_of
from builder.dice.notation.tree import MAX_DICE, MAX_EXPLOSIONS, MAX_SIDES, Dice, Mistake
from builder.simulation.streams import number_from
from builder.systems.combat.model.results import Throw
from builder.systems.combat.sim.hands import Hand, best_of
from builder.systems.combat.sim.limits import BrokenRule
from builder.systems.combat.sim.luck import THROWS_OF_A_DIE, Numbers
from builder.systems.combat.sim.nodes import SitedDice
from builder.systems.combat.sim.scope import Scope

_FEW_DICE = 4  # so many are no more work than the rest of their expression
_FIRST_THROW = 0
_REROLL = 1
_FIRST_EXPLOSION = 2


class PoolNumbers(NamedTuple):
    """The numbers of a pool. Those that its notation leaves out are None."""

    size: Numbers
    sides: Numbers | None
    reroll: Numbers | None
    keep: Numbers | None


class _Fall(NamedTuple):
    """Dice that fell again: the line and the column of each in the hand, and what it showed."""

    dice: Numbers
    rows: Numbers
    faces: Numbers


def thrown(node: SitedDice, numbers: PoolNumbers, scope: Scope) -> Hand:
    pool = _Pool(node, numbers, scope)
    first = pool.first_faces()
    hand = first
    rerolls: list[_Fall] = []
    explosions: list[_Fall] = []
    if numbers.reroll is not None or node.dice.explodes:
        hand = Hand(first.faces.copy(), first.is_held)
        rerolls = pool.reroll(hand)
        explosions = pool.explode(hand)
    if numbers.keep is not None:
        hand = best_of(hand, numbers.keep, node.dice.keeps_lowest)
    if teller := scope.state.teller:
        for row, target in enumerate(scope.seats("target").tolist()):
            faces = first.faces[first.held()[:, row], row].tolist()
            faces += _faces_by_die(rerolls, row) + _faces_by_die(explosions, row)
            throw = Throw(dice=pool.notation(row), faces=tuple(faces), total=int(hand.total()[row]))
            teller.threw(throw, target, (node.site, int(pool.streams[row])))
    return hand


class _Pool:
    def __init__(self, node: SitedDice, numbers: PoolNumbers, scope: Scope) -> None:
        self._dice = node.dice
        self._site = node.site
        self._numbers = numbers
        self._scope = scope
        self._most = max(0, int(numbers.size.max()))
        self._own_faces = np.array(node.dice.faces, np.int64) if node.dice.faces else None
        self._sides = np.int64(len(node.dice.faces)) if numbers.sides is None else numbers.sides
        self.streams = scope.of(scope.run.streams)
        if self._most > MAX_DICE or self._sides.min() < 1 or self._sides.max() > MAX_SIDES:
            _refuse(node.dice, self._most, self._sides)

    def first_faces(self) -> Hand:
        size = self._numbers.size
        if self._most > _FEW_DICE:
            self._scope.state.make_room(self._most * self._scope.size)
            self._scope.state.spend(self._scope.fights, np.maximum(size - _FEW_DICE, 0))
        dice = np.arange(self._most)[:, None]
        faces = self._faces(self.streams, self._sides, dice, _FIRST_THROW)
        if size.min() == self._most or not self._most:
            return Hand(faces)
        is_held = dice < size
        return Hand(faces * is_held, is_held)

    def reroll(self, hand: Hand) -> list[_Fall]:
        if self._numbers.reroll is None:
            return []
        dice, rows = (hand.held() & (hand.faces <= self._numbers.reroll)).nonzero()
        fall = self._again(dice, rows, _REROLL)
        hand.faces[dice, rows] = fall.faces
        return [fall]

    def explode(self, hand: Hand) -> list[_Fall]:
        if not self._dice.explodes:
            return []
        top = self._scope.for_each_row(self._sides if self._own_faces is None else self._own_faces.max())
        dice, rows = (hand.held() & (hand.faces == top)).nonzero()
        falls: list[_Fall] = []
        while len(rows) and len(falls) < MAX_EXPLOSIONS:
            fall = self._again(dice, rows, _FIRST_EXPLOSION + len(falls))
            hand.faces[dice, rows] += fall.faces
            falls.append(fall)
            goes_on = fall.faces == top[rows]
            dice = dice[goes_on]
            rows = rows[goes_on]
        return falls

    def _again(self, dice: Numbers, rows: Numbers, throw: int) -> _Fall:
        self._scope.state.spend(self._scope.fights[rows], 1)
        sides = self._scope.for_each_row(self._sides)[rows]
        return _Fall(dice, rows, self._faces(self.streams[rows], sides, dice, throw))

    def _faces(self, streams: Numbers, sides: Numbers, dice: Numbers, throw: int) -> Numbers:
        # One random number gives a high face on any die, so a d6 that becomes a d8 keeps its luck.
        luck = number_from(streams, dice * THROWS_OF_A_DIE + (self._site + throw))
        places = (luck * sides).astype(np.int64)
        return places + 1 if self._own_faces is None else self._own_faces[places]

    def notation(self, row: int) -> str:
        """Write the dice of one fight with their numbers filled in, such as 2d8kh1."""
        size, sides, reroll, keep = (
            None if number is None else int(self._scope.for_each_row(number)[row]) for number in self._numbers
        )
        text = "" if size == 1 else str(max(0, size or 0))
        text += f"d{self._dice.sign or sides}"
        if reroll is not None:
            text += f"r{reroll}"
        if self._dice.explodes:
            text += "!"
        if keep is not None:
            text += f"k{'l' if self._dice.keeps_lowest else 'h'}{max(0, keep)}"
        return text


def _refuse(dice: Dice, most: int, sides: Numbers) -> None:
    """Raise what the notation says of a pool that cannot be thrown."""
    try:
        for extreme in (sides.min(), sides.max()):
            pool_of(dice, [most, int(extreme), None, None])
    except Mistake as mistake:
        raise BrokenRule(mistake.message, mistake.hint, mistake.place) from None


def _faces_by_die(falls: list[_Fall], row: int) -> list[int]:
    """List one fight's later faces as a table throws them: all of one die's, and then the next die's."""
    found = [
        (int(die), int(face))
        for fall in falls
        for die, face in zip(fall.dice[fall.rows == row], fall.faces[fall.rows == row], strict=True)
    ]
    return [face for _, face in sorted(found, key=lambda pair: pair[0])]
