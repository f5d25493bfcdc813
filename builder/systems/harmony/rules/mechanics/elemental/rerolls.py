"""The odds of elemental dice when some Yang dice may be rolled again, after both sides have been seen.

The player keeps the dice that promise the most points over Yin's. Each array has a row for each hand of Yang dice of
one size, and a column for each hand of Yin dice.
"""

from functools import cache, lru_cache
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from builder.systems.harmony.model.settings import ElementalRules
from builder.systems.harmony.rules.mechanics.elemental.roll import NO_EFFECTS, ElementEffects, every_score, set_faces
from builder.systems.harmony.rules.mechanics.hands import FACES, hands
from builder.systems.harmony.rules.mechanics.mechanic import ROLLS_KEPT, SCORES_KEPT, Outcome

# A choice of dice to keep is one number, so that the best is the greatest. From its highest bits, it has its promise,
# its turn among choices that promise the same, and the place of its hand among those of every size.
_PLACE_BITS = 16
_TURN_BITS = 3
_ONE_TURN = 1 << _PLACE_BITS
_FIRST_TURN = ((1 << _TURN_BITS) - 1) * _ONE_TURN


class Rerolled(NamedTuple):
    """How a roll goes.

    `kept` has, for each first roll, the place of the hand that stays. `chances` are those of each pair of hands as
    the dice end.
    """

    kept: Any
    chances: Any

    def kept_faces(self, first_roll: tuple[int, int]) -> tuple[int, ...]:
        place = int(self.kept[first_roll])
        size = next(size for size in count() if place < _first_place(size + 1))
        faces, _ = hands(size)[place - _first_place(size)]
        return faces


@lru_cache(maxsize=SCORES_KEPT)
def rerolled(
    yang: int, yin: int, rules: ElementalRules, key: bool, *, rerolls: int, effects: ElementEffects
) -> Rerolled:
    """Play every roll with its rerolls. A die that was set is not rolled again, and is in none of the hands."""
    choices, first_chances = _every_choice(yang, yin, rules, key, effects)
    thrown = len(choices) - 1
    fewest = max(0, thrown - rerolls)
    kept = _best_to_keep(choices, fewest)
    columns = kept.shape[1]
    cells = kept * columns + np.arange(columns)
    by_place = np.bincount(cells.ravel(), first_chances.ravel(), _first_place(thrown + 1) * columns)
    by_size = np.split(by_place.reshape(-1, columns), [_first_place(size + 1) for size in range(thrown)])
    for size in range(fewest, thrown):
        with_each_face = by_size[size] / len(FACES)
        for rows in _grown(size):
            by_size[size + 1][rows] += with_each_face
    return Rerolled(kept, by_size[thrown])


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
def _first_place(size: int) -> int:
    """Count the hands of fewer dice."""
    return sum(len(hands(smaller)) for smaller in range(size))


@cache
def _grown(size: int) -> Any:
    """Find, for each face, the number of the hand that each hand of this size makes with it."""
    numbers = {tuple(sorted(hand)): number for number, (hand, _) in enumerate(hands(size + 1))}
    return np.array([[numbers[tuple(sorted((*hand, face)))] for hand, _ in hands(size)] for face in FACES])


@lru_cache(maxsize=SCORES_KEPT)
def _every_choice(
    yang: int, yin: int, rules: ElementalRules, key: bool, effects: ElementEffects
) -> tuple[list[Any], Any]:
    """Give the choice of keeping each hand, by its size, and the chance of each first roll."""
    scores, ways = every_score(yang, yin, rules, key, effects)
    thrown = yang - len(set_faces(yang, effects.attuned, rules))
    # A promise is the sum of the leads over 6 ** thrown rolls: a whole number, so that ties are exact.
    promise = (scores.advantage - scores.challenge) * np.int64(len(FACES) ** thrown)
    choices = []
    for size in range(thrown, -1, -1):
        if size < thrown:
            promise = promise[_grown(size)].sum(axis=0) // len(FACES)
        places = np.arange(_first_place(size), _first_place(size + 1))
        choices.append((promise << _PLACE_BITS + _TURN_BITS) + places[:, None])
    return choices[::-1], ways / ways.sum()


def _best_to_keep(choices: list[Any], fewest: int) -> Any:
    """Find the place of the best hand within each whole roll.

    Of choices that promise the same, a hand is rather kept whole, and else it gives up its lowest face.
    """
    best = choices[fewest]
    for size in range(fewest, len(choices) - 1):
        of_larger = choices[size + 1] | _FIRST_TURN
        in_turn = best | _FIRST_TURN
        for rows in _grown(size):
            in_turn -= _ONE_TURN
            of_larger[rows] = np.maximum(of_larger[rows], in_turn)
        best = of_larger
    return best & (_ONE_TURN - 1)
