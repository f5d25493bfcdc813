from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from builder.systems.harmony.model.settings import ElementalRules, FlowerRules, PoolRules
from builder.systems.harmony.rules import flower
from builder.systems.harmony.rules.mechanics.elemental import roll as elemental
from builder.systems.harmony.rules.mechanics.pool import roll as pool
from builder.systems.harmony.rules.mechanics.resonance import aids as resonance
from tests.helpers import FIGURES


def test_resonance_matches_the_reference():
    assert {name: chance * 216 for name, chance in resonance.odds(FlowerRules()).items()} == FIGURES["resonance"]


@pytest.mark.parametrize("row", FIGURES["blank_flower"])
def test_triads_match_the_reference(row):
    assert len(flower.triads(FlowerRules(hexes=row["hexes"]))) == row["triads"]


def test_elemental_matches_the_reference():
    for row in FIGURES["elemental"]:
        odds = elemental.odds(row["yang"], row["yin"], ElementalRules(qi=row["qi"]), row["key"])
        assert odds == tuple(
            Fraction(row[key], row["rolls"]) for key in ("successes", "advantage_sum", "challenge_sum")
        )


def by_hand(yang, yin, qi):
    """The elemental rules again, die by die, with faces in elimination order."""
    yang, yin = list(yang), list(yin)
    for die in list(yang):
        if die in yin:
            yang.remove(die)
            yin.remove(die)
    for attackers, targets in ((yang, yin), (yin, yang)):
        for die in attackers:
            if die != 6 and die % 5 + 1 in targets:
                targets.remove(die % 5 + 1)
    wins = 6 in yang or (6 not in yin and len(yang) >= len(yin))
    if qi == "double":
        return wins, len(yang) + yang.count(6) + wins, len(yin) + yin.count(6) + (not wins)
    return wins, 0 if 6 in yin else len(yang) + wins, 0 if 6 in yang else len(yin) + (not wins)


@pytest.mark.parametrize(
    ("yang", "yin", "qi", "key"), list(product((0, 1, 3), (1, 2), ("double", "shutout"), (False, True)))
)
def test_elemental_matches_brute_force(yang, yin, qi, key):
    rolls = product(range(1, 7), repeat=yang + yin)
    counted = Counter(by_hand(roll[:yang] + (6,) * key, roll[yang:], qi) for roll in rolls)
    assert elemental.outcomes(yang, yin, ElementalRules(qi=qi), key) == counted


def icepool_elemental(yang, yin, qi="double"):
    return icepool.map(lambda ours, theirs: by_hand(ours, theirs, qi), icepool.d6.pool(yang), icepool.d6.pool(yin))


@pytest.mark.parametrize("qi", ["double", "shutout"])
def test_elemental_matches_icepool(qi):
    assert elemental.outcomes(5, 4, ElementalRules(qi=qi)) == dict(icepool_elemental(5, 4, qi).items())


@given(st.integers(1, 30), st.integers(1, 12), st.integers(3, 6), st.integers(0, 2), st.booleans())
def test_pool_matches_icepool(dice, needed, success_at, edge_at, edges):
    one = icepool.d6.map(lambda face: int(face >= success_at or (edges and face <= edge_at)))
    assert pool.chance(dice, needed, PoolRules(success_at, edge_at), edges) == (dice @ one).probability(">=", needed)


@pytest.mark.parametrize(("spread", "cost_at"), list(product(range(6), (0, 2, 6))))
def test_resonance_matches_brute_force(spread, cost_at):
    counted = Counter()
    for roll in product(range(1, 7), repeat=3):
        alone = any(abs(a - b) > spread and abs(a - c) > spread for a, b, c in permutations(roll))
        name = "success" if max(roll) - min(roll) <= spread else "failure" if alone else "partial"
        counted[name, sum(die <= cost_at for die in roll)] += 1
    joint = resonance.joint_odds(FlowerRules(spread=spread, cost_at=cost_at))
    assert +Counter({key: chance * 216 for key, chance in joint.items()}) == counted
    assert sum(joint.values()) == 1


@given(st.integers(0, 5), st.integers(0, 5), st.sampled_from(["double", "shutout"]), st.booleans())
def test_chances_sum_to_one_and_numbering_changes_nothing(yang, yin, qi, key):
    one, other = (elemental.outcomes(yang, yin, ElementalRules(qi, order), key) for order in elemental.NUMBERINGS)
    assert one == other
    assert sum(one.values()) == 6 ** (yang + yin)
