"""The resonance roll with effects: a wider spread, rerolls, nudges and spared costs.

The player wants the most successes, then the fewest failures, and then the fewest costs to pay. Of two choices that
promise the same, they take the one that touches fewer dice or pips, and of those the one that comes first in order.
"""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from msgspec import structs

from builder.systems.harmony.model.settings import FlowerRules
from builder.systems.harmony.rules.flower import costs
from builder.systems.harmony.rules.mechanics.hands import FACES, hands
from builder.systems.harmony.rules.mechanics.resonance.roll import RESULTS, result

Hand = tuple[int, ...]  # lowest die first
DICE = 3
_THROWS = len(FACES) ** DICE
_WIDEST = FACES[-1] - FACES[0]


class Aids(NamedTuple):
    """What effects add to one resonance roll. Each field is the gain of that name."""

    wider: int = 0
    reroll: int = 0
    nudge: int = 0
    spare: int = 0

    def within_reach(self) -> "Aids":
        """Cut each down to the most that three dice can use, so that rolls that play alike are equal."""
        return Aids(*map(min, self, MOST_AIDS))


MOST_AIDS = Aids(wider=_WIDEST, reroll=DICE, nudge=DICE * _WIDEST, spare=DICE)
NO_AIDS = Aids()


def widened(rules: FlowerRules, aids: Aids) -> FlowerRules:
    return structs.replace(rules, spread=rules.spread + aids.wider)


def costs_to_pay(hand: Hand, rules: FlowerRules, aids: Aids) -> int:
    return max(0, sum(costs(die, rules) for die in hand) - aids.spare)


@cache
def _merits(rules: FlowerRules, aids: Aids) -> dict[Hand, tuple[int, int, int]]:
    """Rank each hand as it ends. More is better, and an earlier number counts before a later one."""
    wide = widened(rules, aids)
    merits = {}
    for hand, _ in hands(DICE):
        name = result(hand, wide)
        merits[hand] = (int(name == "success"), -int(name == "failure"), -costs_to_pay(hand, rules, aids))
    return merits


@cache
def nudged(hand: Hand, rules: FlowerRules, aids: Aids) -> Hand:
    """Turn the dice to the best hand that is within reach."""

    def pips_to(other: Hand) -> int:
        return sum(abs(die - turned) for die, turned in zip(hand, other, strict=True))

    if not aids.nudge:
        return hand
    merits = _merits(rules, aids)
    in_reach = [other for other in merits if pips_to(other) <= aids.nudge]
    return max(in_reach, key=lambda other: (merits[other], -pips_to(other)))


@cache
def _endings(kept: Hand, rules: FlowerRules, aids: Aids) -> Counter[Hand]:
    """Count the hands that come of keeping some dice, throwing the rest and nudging. The counts add up to 216."""
    ways_each = len(FACES) ** len(kept)
    endings: Counter[Hand] = Counter()
    for thrown in product(FACES, repeat=DICE - len(kept)):
        hand = tuple(sorted((*kept, *thrown)))
        endings[nudged(hand, rules, aids)] += ways_each
    return endings


@cache
def promise_of(kept: Hand, rules: FlowerRules, aids: Aids) -> tuple[int, ...]:
    """Add up each merit of a hand, over the 216 ways in which a roll that keeps these dice can end."""
    merits = _merits(rules, aids)
    endings = _endings(kept, rules, aids).items()
    return tuple(sum(merits[ending][at] * ways for ending, ways in endings) for at in range(3))


def best_to_keep(hand: Hand, rules: FlowerRules, aids: Aids) -> Hand:
    """Choose the dice that are not rolled again."""
    fewest = max(0, DICE - aids.reroll)
    choices = [kept for size in range(DICE, fewest - 1, -1) for kept in combinations(hand, size)]
    return max(choices, key=lambda kept: promise_of(kept, rules, aids))


@cache
def final_hands(rules: FlowerRules, aids: Aids) -> Mapping[Hand, Fraction]:
    """Work out the chance of each hand that a roll can end on."""
    rolls: Counter[Hand] = Counter()
    for hand, ways in hands(DICE):
        for ending, more_ways in _endings(best_to_keep(hand, rules, aids), rules, aids).items():
            rolls[ending] += ways * more_ways
    return {hand: Fraction(rolls[hand], _THROWS**2) for hand in sorted(rolls)}


@cache
def joint_odds(rules: FlowerRules, aids: Aids = NO_AIDS) -> Mapping[tuple[str, int], Fraction]:
    """Work out the chance of each result together with each number of costs that are paid."""
    joint = {(name, count): Fraction() for name in RESULTS for count in range(DICE + 1)}
    wide = widened(rules, aids)
    for hand, chance in final_hands(rules, aids).items():
        joint[result(hand, wide), costs_to_pay(hand, rules, aids)] += chance
    return joint


def odds(rules: FlowerRules, aids: Aids = NO_AIDS) -> dict[str, Fraction]:
    joint = joint_odds(rules, aids)
    return {name: sum((joint[name, count] for count in range(DICE + 1)), Fraction()) for name in RESULTS}


def cost_odds(rules: FlowerRules, aids: Aids = NO_AIDS) -> list[Fraction]:
    """Work out the chance of paying no cost, one, two and three."""
    joint = joint_odds(rules, aids)
    return [sum((joint[name, count] for name in RESULTS), Fraction()) for count in range(DICE + 1)]
