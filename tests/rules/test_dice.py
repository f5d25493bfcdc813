from fractions import Fraction

import pytest

from builder.model.settings import ElementalRules, FlowerRules
from builder.rules import elemental, flower, resonance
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
