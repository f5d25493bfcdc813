"""How long a flower lasts, and what it loses first.

Careless play picks triads and gives dice at random. Careful play spends what has most left to lose, and
takes afflictions where they close the fewest triads; it is a rule of thumb, and not perfect play.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from builder.model.balance import Wear
from builder.model.entries import Hex
from builder.model.settings import FlowerRules
from builder.rules.dice import FACES
from builder.rules.flower import give, triads
from builder.rules.mechanics.resonance import roll as resonance
from builder.sim import intervals
from builder.sim.batch import wear_many
from builder.sim.flower.rolling import MAX_ROLLS

_MAX_STATES = 12


def _states(start: Hex, rules: FlowerRules) -> list[Hex]:
    states = [start]
    for state in states:
        states += [new for new in dict.fromkeys(give(state, die, rules)[0] for die in FACES) if new not in states]
    return states


def _lives(state: Hex, rules: FlowerRules) -> int:
    return 0 if state.holds == "affliction" else 1 + _lives(give(state, rules.cost_at, rules)[0], rules)


def wear(hexes: Sequence[Hex], rules: FlowerRules, careful: bool, trials: int, seed: int) -> Wear:
    after = np.zeros((len(hexes), _MAX_STATES, 6), np.int64)
    lives = np.zeros(after.shape[:2], np.int64)
    for at, hex_ in enumerate(hexes):
        states = _states(hex_, rules)
        after[at, : len(states)] = [[states.index(give(state, die, rules)[0]) for die in FACES] for state in states]
        lives[at, : len(states)] = [_lives(state, rules) for state in states]
    joint = resonance.joint_odds(rules).items()
    at_least = [float(sum(chance for (_, costs), chance in joint if costs >= least)) for least in (1, 2, 3)]
    shape = np.array(triads(rules))
    scratch = (*(np.zeros(size, np.int64) for size in (len(hexes), len(hexes), len(shape))), np.zeros(len(hexes)))
    found = np.zeros((trials, 2), np.int64)
    wear_many((after, lives, shape, np.array(at_least)), scratch, careful, seed, found)
    rolls = found[:, 0]
    firsts = Counter(hexes[at].name for at in found[:, 1].tolist() if at >= 0)
    return Wear(
        rolls=intervals.mean(int(rolls.sum()), int((rolls**2).sum()), trials),
        first={name: intervals.share(count, trials) for name, count in firsts.most_common()},
        endless=bool((rolls == MAX_ROLLS).any()),
    )
