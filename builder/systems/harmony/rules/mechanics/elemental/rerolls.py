"""The odds of elemental dice when some Yang dice may be rolled again, after both sides have been seen.

The player keeps the dice that promise the most points over Yin's. Each array has a row for each hand of Yang dice of
one size, and a column for each hand of Yin dice.
"""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from builder.systems.harmony.model.settings import ElementalRules
from builder.systems.harmony.rules.mechanics.elemental.roll import NO_EFFECTS, ElementEffects, every_score, set_faces
from builder.systems.harmony.rules.mechanics.hands import FACES, hands
from builder.systems.harmony.rules.mechanics.mechanic import ROLLS_KEPT, Outcome

_TIE = 1e-9  # of two choices that promise the same, the one that keeps more dice is taken


class Rerolled(NamedTuple):
    """How a roll goes. `kept_size` and `kept_hand` say, of each first roll, how many dice stay and which hand they are.

    `chances` are those of each pair of hands as the dice end.
    """

    kept_size: Any
    kept_hand: Any
    chances: Any


@lru_cache(maxsize=16)
def rerolled(
    yang: int, yin: int, rules: ElementalRules, key: bool, *, rerolls: int, effects: ElementEffects
) -> Rerolled:
    """Play every roll with its rerolls. A die that was set is not rolled again, and is in none of the hands."""
    scores, ways = every_score(yang, yin, rules, key, effects)
    thrown = yang - len(set_faces(yang, effects.attuned, rules))
    fewest = max(0, thrown - rerolls)
    promise = {thrown: (scores.advantage - scores.challenge).astype(float)}
    for size in range(thrown - 1, fewest - 1, -1):
        promise[size] = promise[size + 1][_grown(size)].mean(axis=1)
    kept_size, kept_hand = _best_to_keep(promise)
    places = kept_hand * ways.shape[1] + np.arange(ways.shape[1])
    first_chances = ways / ways.sum()
    held = np.zeros_like(promise[fewest])
    for size in range(fewest, thrown + 1):
        chosen = kept_size == size
        np.add.at(held.reshape(-1), places[chosen], first_chances[chosen])
        if size < thrown:
            held = _with_a_die(held, size)
    return Rerolled(kept_size, kept_hand, held)


@lru_cache(maxsize=ROLLS_KEPT)
def chances(
    yang: int, yin: int, rules: ElementalRules, key: bool, rerolls: int, *, effects: ElementEffects = NO_EFFECTS
) -> dict[Outcome, float]:
    scores, _ = every_score(yang, yin, rules, key, effects)
    ending = rerolled(yang, yin, rules, key, rerolls=rerolls, effects=effects)
    width = int(scores.challenge.max()) + 1
    places = scores.advantage.astype(int) * width + scores.challenge
    totals = np.bincount(places.ravel(), ending.chances.ravel()).tolist()
    return {Outcome(at // width, gm_points=at % width): total for at, total in enumerate(totals) if total}


@cache
def _grown(size: int) -> Any:
    """Find the number of the hand that each hand of this size makes with each face."""
    numbers = {tuple(sorted(hand)): number for number, (hand, _) in enumerate(hands(size + 1))}
    return np.array([[numbers[tuple(sorted((*hand, face)))] for face in FACES] for hand, _ in hands(size)])


def _best_to_keep(promise: dict[int, Any]) -> tuple[Any, Any]:
    """Find the size and the number of the best hand within each whole roll."""
    sizes = max(promise) + 1

    def keeping_all(size: int) -> Any:
        """Give each hand's number and size as one number, in each of its columns."""
        hand_count, column_count = promise[size].shape
        return np.repeat(np.arange(hand_count)[:, None] * sizes + size, column_count, axis=1)

    best = promise[min(promise)]
    kept = keeping_all(min(promise))
    for size in range(min(promise), max(promise)):
        best_of_larger = promise[size + 1].copy()
        kept_of_larger = keeping_all(size + 1)
        for rows in _grown(size).T:
            so_far = best_of_larger[rows]
            is_better = best > so_far + _TIE
            best_of_larger[rows] = np.where(is_better, best, so_far)
            kept_of_larger[rows] = np.where(is_better, kept, kept_of_larger[rows])
        best = best_of_larger
        kept = kept_of_larger
    return kept % sizes, kept // sizes


def _with_a_die(held: Any, size: int) -> Any:
    larger = np.zeros((len(hands(size + 1)), held.shape[1]))
    for rows in _grown(size).T:
        larger[rows] += held / len(FACES)
    return larger
