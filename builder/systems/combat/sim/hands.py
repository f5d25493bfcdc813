"""Dice that are kept apart, for many fights at once, and the functions that look at them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from builder.systems.combat.sim.luck import Numbers

_LARGEST = np.iinfo(np.int64).max


class Hand(NamedTuple):
    """A table with a line for each die and a column for each fight.

    Not every fight has every die. `is_held` says which it has, or is None if all have all. Any other shows 0.
    """

    faces: Numbers
    is_held: Numbers | None = None

    def total(self) -> Numbers:
        return self.faces[0] if len(self.faces) == 1 else self.faces.sum(axis=0)

    def held(self) -> Numbers:
        return np.ones(self.faces.shape, bool) if self.is_held is None else self.is_held

    def filled(self, absent: int) -> Numbers:
        """Give the faces, with another number where there is no die."""
        return self.faces if self.is_held is None else np.where(self.is_held, self.faces, absent)

    def at(self, rows: Numbers) -> "Hand":
        return Hand(self.faces[:, rows], None if self.is_held is None else self.is_held[:, rows])


def joined(one: Hand, other: Hand) -> Hand:
    return Hand(np.concatenate([one.faces, other.faces]), np.concatenate([one.held(), other.held()]))


def gathered(size: int, parts: Sequence[tuple[Numbers, Hand]]) -> Hand:
    """Make one hand from those of several groups of fights. A later group replaces an earlier one."""
    shape = (max((len(hand.faces) for _, hand in parts), default=0), size)
    faces = np.zeros(shape, np.int64)
    is_held = np.zeros(shape, bool)
    for rows, hand in parts:
        dice = len(hand.faces)
        faces[:dice, rows] = hand.faces
        faces[dice:, rows] = 0
        is_held[:dice, rows] = hand.held()
        is_held[dice:, rows] = False
    return Hand(faces, is_held)


def best_of(hand: Hand, keep: Numbers, keeps_lowest: bool) -> Hand:
    """Keep the highest or the lowest dice."""
    sign = 1 if keeps_lowest else -1
    ranks = Hand(hand.faces * sign, hand.is_held).filled(_LARGEST)
    most = max(0, min(int(keep.max()), len(ranks)))
    ranks = ranks.min(axis=0, keepdims=True) if most == 1 else np.sort(ranks, axis=0)[:most]
    is_held = (ranks != _LARGEST) & (np.arange(most)[:, None] < keep)
    return Hand(ranks * is_held * sign, is_held)


def looked_at(what: str, hand: Hand, least: Numbers | None, most: Numbers | None) -> Numbers:
    """Count, add or choose among dice, as `what` says. With no dice, the answer is 0."""
    if what == "count":
        counts = hand.held()
        if least is not None:
            counts = counts & (hand.faces >= least)
        if most is not None:
            counts = counts & (hand.faces <= most)
        return counts.sum(axis=0, dtype=np.int64)
    if what == "matches":
        return _most_alike(hand)
    if what == "sum":
        return hand.total()
    return best_of(hand, np.int64(1), keeps_lowest=what == "lowest").total()


def _most_alike(hand: Hand) -> Numbers:
    faces = np.sort(hand.filled(_LARGEST), axis=0)
    longest = np.zeros(faces.shape[1], np.int64)
    alike = longest
    before = _LARGEST
    for face in faces:
        alike = (alike * (face == before) + 1) * (face != _LARGEST)
        longest = np.maximum(longest, alike)
        before = face
    return longest
