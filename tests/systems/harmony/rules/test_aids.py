from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from builder.systems.harmony.model.settings import FlowerRules
from builder.systems.harmony.rules.mechanics.resonance.aids import Aids, best_to_keep, cost_odds, nudged, odds
from tests.helpers import FIGURES

RULES = FlowerRules()
THROWS = list(product(range(1, 7), repeat=3))


@pytest.mark.parametrize("row", FIGURES["resonance_effects"])
def test_effects_match_the_reference(row):
    aids = Aids(wider=row["wider"], reroll=row["reroll"], nudge=row["nudge"])
    assert odds(RULES, aids) == {name: Fraction(chance) for name, chance in row["outcomes"].items()}


def by_brute_force(rules, aids):
    """The chances of success and of failure, and the mean costs, with the dice told apart and every choice tried."""

    def merit(dice):
        low, middle, high = sorted(dice)
        spread = rules.spread + aids.wider
        costs = max(0, sum(die <= rules.cost_at for die in dice) - aids.spare)
        return high - low <= spread, -(middle - low > spread or high - middle > spread), -costs

    @cache
    def turned(dice):
        return max(merit(to) for to in THROWS if sum(abs(a - b) for a, b in zip(dice, to, strict=True)) <= aids.nudge)

    def mean(merits):
        return tuple(Fraction(sum(column), len(merits)) for column in zip(*merits, strict=True))

    @cache
    def rerolled(dice):
        return mean([turned(to) for to in product(*([die] if die else range(1, 7) for die in dice))])

    choices = [kept for kept in product((0, 1), repeat=3) if 3 - sum(kept) <= aids.reroll]
    best = [max(rerolled(tuple(map(int.__mul__, dice, kept))) for kept in choices) for dice in THROWS]
    return tuple(map(abs, mean(best)))


@pytest.mark.parametrize(
    ("rules", "aids"),
    [
        (RULES, Aids(reroll=2, spare=1)),
        (FlowerRules(spread=0, cost_at=3), Aids(reroll=3, nudge=2)),
        (FlowerRules(spread=1), Aids(wider=1, reroll=1, nudge=1, spare=2)),
    ],
)
def test_effects_together_match_brute_force(rules, aids):
    found = odds(rules, aids)
    costs = sum(count * chance for count, chance in enumerate(cost_odds(rules, aids)))
    assert (found["success"], found["failure"], costs) == by_brute_force(rules, aids)


def test_a_player_touches_no_die_without_need_but_turns_one_to_save_a_cost():
    assert best_to_keep((3, 4, 5), RULES, Aids(reroll=3)) == (3, 4, 5)
    assert best_to_keep((1, 4, 5), RULES, Aids(reroll=1)) == (4, 5)
    assert nudged((3, 4, 5), RULES, Aids(nudge=2)) == (3, 4, 5)
    assert nudged((2, 3, 4), RULES, Aids(nudge=2)) == (3, 3, 4)
    assert nudged((2, 3, 4), RULES, Aids(nudge=2, spare=1)) == (2, 3, 4)
