"""One resonance roll with effects, played as the odds expect. Each die keeps its place, which is that of its hex."""

from collections import Counter
from random import Random
from typing import NamedTuple

from builder.diagnostics import listing
from builder.systems.harmony.model.settings import FlowerRules
from builder.systems.harmony.rules.flower import costs
from builder.systems.harmony.rules.mechanics.hands import FACES
from builder.systems.harmony.rules.mechanics.resonance.aids import Aids, best_to_keep, nudged


class Aided(NamedTuple):
    """The dice as they end, the places of those whose cost is spared, and how the dice came to be so."""

    dice: list[int]
    spared: list[int]
    steps: list[str]


def aided(thrown: list[int], rules: FlowerRules, aids: Aids, random: Random) -> Aided:
    dice = list(thrown)
    steps = []
    to_reroll = Counter(dice) - Counter(best_to_keep(tuple(sorted(dice)), rules, aids))
    for at, die in enumerate(thrown):
        if to_reroll[die]:
            to_reroll[die] -= 1
            dice[at] = random.choice(FACES)
            steps.append(f"The {die} is rolled again, and shows {dice[at]}.")
    places = sorted(range(len(dice)), key=dice.__getitem__)
    for at, turned in zip(places, nudged(tuple(sorted(dice)), rules, aids), strict=True):
        if turned != dice[at]:
            steps.append(f"The {dice[at]} is turned to {turned}.")
            dice[at] = turned
    if steps:
        steps.insert(0, f"The first throw is {listing(thrown)}.")
    costly = [at for at, die in enumerate(dice) if costs(die, rules)]
    return Aided(dice=dice, spared=costly[: aids.spare], steps=steps)
