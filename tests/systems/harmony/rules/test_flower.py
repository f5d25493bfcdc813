import pytest

from builder.systems.harmony.model.balance import Bearer
from builder.systems.harmony.model.entries import Hex
from builder.systems.harmony.model.settings import FlowerRules
from builder.systems.harmony.rules.flower import give, legal_triads, triads
from builder.systems.harmony.sim.flower.wear import wear
from tests.helpers import FIGURES

RULES, SURGE = FlowerRules(), FlowerRules(surge=True)


def anger(step):
    steps = ("Frustration", "Anger", "Rage")
    return Hex("emotion", "anger", steps[step - 1], step=step, steps=steps)


@pytest.mark.parametrize(
    ("before", "die", "rules", "after"),
    [
        (Hex("item"), 2, RULES, Hex("item", dots=1)),
        (Hex("item", dots=1), 1, RULES, Hex()),
        (Hex("item", dots=1), 3, RULES, Hex("item", dots=1)),
        (anger(3), 2, RULES, anger(2)),
        (anger(1), 2, RULES, Hex()),
        (Hex("skill"), 1, RULES, Hex()),
        (Hex(), 1, RULES, Hex("affliction")),
        (anger(1), 5, RULES, anger(1)),
        (anger(1), 5, SURGE, anger(2)),
        (anger(3), 6, SURGE, anger(3)),
    ],
)
def test_what_a_die_does_to_a_hex(before, die, rules, after):
    assert give(before, die, rules)[0] == after


def test_chains_survive_an_affliction_in_the_middle():
    hexes = [Hex("affliction" if at == 3 else "empty") for at in range(7)]
    connected = FlowerRules(7, "connected")
    assert (len(triads(connected)), len(legal_triads(hexes, connected))) == (21, 6)
    assert legal_triads(hexes, FlowerRules(7)) == []


@pytest.mark.parametrize("row", FIGURES["blank_flower"])
def test_a_blank_flower_lasts_as_long_as_the_reference(row):
    hexes, rules = [Hex()] * row["hexes"], FlowerRules(row["hexes"])
    careless, careful = (wear(Bearer(tuple(hexes)), rules, care, 100_000, 1).rolls for care in (False, True))
    assert careless.value == pytest.approx(row["mean_rolls"], abs=careless.high - careless.low)
    assert careful.low > careless.high


def test_what_goes_first():
    hexes = [Hex("skill", name="Frail"), Hex(), Hex(), anger(3), Hex(), Hex(), Hex("item", name="Sturdy")]
    assert next(iter(wear(Bearer(tuple(hexes)), FlowerRules(7), False, 5000, 1).first)) == "Frail"


def test_a_flower_that_pays_no_costs_is_endless():
    assert wear(Bearer((Hex(),) * 7), FlowerRules(7, cost_at=0), False, 10, 1).endless
