"""The odds of pool dice that are rerolled, explode, or succeed on a lower face.

Only blanks are rerolled: dice that are neither a success nor an Edge. Rerolls come first, and explosions after.
"""

from functools import lru_cache
from math import comb
from typing import Any

import numpy as np

from builder.systems.harmony.model.settings import PoolRules
from builder.systems.harmony.rules.mechanics.hands import FACES, MAX_DICE
from builder.systems.harmony.rules.mechanics.mechanic import Outcome, Twist
from builder.systems.harmony.rules.mechanics.pool.roll import resolve, with_lower_bar

MAX_EXPLOSIONS = 9  # of one die
_SIZE = 2 * MAX_DICE  # more successes than this are too rare to matter
Spread = Any  # an array of chances, by successes and Edges


def chances(dice: int, rules: PoolRules, twist: Twist) -> dict[Outcome, float]:
    rules = with_lower_bar(rules, twist.success_on)
    blank = sum(not any(resolve([face], rules)) for face in FACES) / len(FACES)
    spread: Spread = sum(
        comb(dice, blanks) * blank**blanks * _hand(dice - blanks, min(blanks, twist.rerolls), rules, twist.exploding)
        for blanks in range(dice + 1)
    )
    return {Outcome(*place): float(spread[*place]) for place in np.argwhere(spread).tolist()}


@lru_cache(maxsize=1024)
def _hand(kept: int, rerolled: int, rules: PoolRules, exploding: bool) -> Spread:
    """Work out the spread of `kept` dice that are not blank, and `rerolled` dice that are thrown afresh."""
    explosions = MAX_EXPLOSIONS if exploding else 0
    if kept:
        scoring = [face for face in FACES if any(resolve([face], rules))]
        return _with_a_die(_hand(kept - 1, rerolled, rules, exploding), scoring, rules, explosions)
    if rerolled:
        return _with_a_die(_hand(0, rerolled - 1, rules, exploding), list(FACES), rules, explosions)
    nothing = np.zeros((_SIZE, MAX_DICE + 1))
    nothing[0, 0] = 1
    return nothing


def _with_a_die(spread: Spread, faces: list[int], rules: PoolRules, explosions: int) -> Spread:
    """Add one die to a spread. The chance that it shows none of these faces is left out."""
    total = np.zeros_like(spread)
    for face in faces:
        successes, edges = resolve([face], rules)
        before = _with_a_die(spread, list(FACES), rules, explosions - 1) if face == 6 and explosions else spread
        total[successes:, edges:] += before[: _SIZE - successes, : MAX_DICE + 1 - edges] / len(FACES)
    return total
