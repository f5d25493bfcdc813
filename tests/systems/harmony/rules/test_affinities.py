"""Elemental dice with a die that is set, an encounter's weaknesses, and points for each die of an element."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from builder.systems.harmony.model.settings import ElementalRules
from builder.systems.harmony.rules.mechanics.elemental.rerolls import chances
from builder.systems.harmony.rules.mechanics.elemental.roll import ElementEffects, face_of, odds, outcomes, resolve
from tests.helpers import FIGURES

RULES = ElementalRules()
WOOD, EARTH, WATER, FIRE, METAL, QI = range(1, 7)
EVERYTHING = ElementEffects("fire", weak_to=("water",), resists=("wood",), per=(("fire", 2), ("metal", -3)))


@pytest.mark.parametrize("numbering", ["elimination", "generation"])
@pytest.mark.parametrize("row", FIGURES["affinities"])
def test_the_odds_are_those_of_a_separate_implementation(row, numbering):
    stated = {key: (row[key].lower(),) for key in ("weak_to", "resists") if row[key]}
    effects = ElementEffects((row["attuned"] or "").lower(), **stated)
    found = odds(row["yang"], row["yin"], ElementalRules(numbering=numbering), effects=effects)
    assert (found.success, found.advantage) == (Fraction(row["success"]), Fraction(row["advantage"]))


@pytest.mark.parametrize(
    ("yang", "yin", "qi", "wanted"),
    [
        ([WATER, WATER], [METAL], "double", (True, 4 + 1, 1)),
        ([WOOD, WOOD], [WATER], "double", (True, 1, 1)),  # dice that are worth nothing still win
        ([FIRE, FIRE], [FIRE], "double", (True, 1 + 2 + 1, 0)),  # a cancelled die is not left
        ([METAL], [], "double", (True, 0, 0)),
        ([WATER, FIRE], [QI], "shutout", (False, 2, 2)),  # as any extra points do, those of `per` get past a Qi
    ],
)
def test_each_die_that_is_left_has_its_worth(yang, yin, qi, wanted):
    assert resolve(yang, yin, ElementalRules(qi=qi), effects=EVERYTHING) == wanted


def test_the_odds_count_every_roll():
    every_roll = product(range(1, 7), repeat=4)
    counted = Counter(resolve([FIRE, *faces[:2]], faces[2:], RULES, True, EVERYTHING) for faces in every_roll)
    assert outcomes(3, 2, RULES, True, EVERYTHING) == {score: 6 * ways for score, ways in counted.items()}


def test_a_die_that_is_set_is_not_rolled_again():
    def margin(faces, yin):
        score = resolve([face_of("fire", RULES), *faces], [yin], RULES, effects=EVERYTHING)
        return score.advantage - score.challenge

    def best(face, yin):
        return max(margin([face], yin), sum(margin([again], yin) for again in range(1, 7)) / 6)

    wanted = sum(best(face, yin) for face, yin in product(range(1, 7), repeat=2)) / 36
    found = chances(2, 1, RULES, False, 2, effects=EVERYTHING).items()
    assert sum((one.successes - one.gm_points) * chance for one, chance in found) == pytest.approx(wanted)
