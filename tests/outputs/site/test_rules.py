"""The browser's rules against the Python engine, over every possible roll."""

from itertools import product

import msgspec
import pytest

from builder.model.entries import Hex
from builder.model.settings import ElementalRules, FlowerRules, PoolRules, RuleSettings
from builder.rules import flower
from builder.rules.dice import FACES, hands
from builder.rules.mechanics.elemental import roll as elemental
from builder.rules.mechanics.pool import roll as pool
from builder.rules.mechanics.resonance import roll as resonance
from builder.rules.ruleset import ruleset_of
from tests.helpers import ROOT


@pytest.fixture
def ask(visit):
    """Maps a JavaScript function over lists of arguments."""
    page = visit("play/roller.html")
    page.add_script_tag(path=ROOT / "site/assets/mechanics/pool.js")  # this game has elemental dice
    return lambda function, calls: msgspec.json.decode(
        page.evaluate(
            f"(calls) => JSON.stringify(JSON.parse(calls).map((call) => ({function})(...call)))",
            msgspec.json.encode(calls).decode(),
        )
    )


def for_browser(mechanic, rules, only):
    """The part of a mechanic's data that a function reads."""
    data = ruleset_of(RuleSettings(**{mechanic: rules})).mechanic(mechanic).browser_data()
    return {key: data[key] for key in only}


@pytest.mark.parametrize("spread", [0, 2, 5])
def test_resonance(ask, spread):
    rules, rolls = FlowerRules(spread=spread), list(product(FACES, repeat=3))
    data = for_browser("resonance", rules, ["results"])
    found = ask("resonanceResult", [(dice, data) for dice in rolls])
    assert found == [resonance.result(dice, rules) for dice in rolls]


def test_giving_a_die(ask):
    steps = ("a", "b", "c")
    hexes = [Hex(), Hex("skill"), *(Hex("item", dots=dots) for dots in range(3))]
    hexes += [Hex("emotion", name=steps[at], step=at + 1, steps=steps) for at in range(3)]
    rules = [
        FlowerRules(cost_at=low, surge=surge, dots=dots)
        for low in range(7)
        for surge in (False, True)
        for dots in range(3)
    ]
    calls = list(product(hexes, FACES, rules))
    data = {one: for_browser("resonance", one, ["costFaces", "surgeFaces", "dots"]) for one in rules}
    found = ask("giveDie", [(hex_, die, data[one]) for hex_, die, one in calls])
    assert found == msgspec.json.decode(msgspec.json.encode([flower.give(*call) for call in calls]))


@pytest.mark.parametrize("adjacency", ["mutual", "connected"])
def test_legal_triads(ask, adjacency):
    rules, flowers = FlowerRules(7, adjacency), list(product((Hex(), Hex("affliction")), repeat=7))
    found = ask("legalTriads", [(hexes, flower.triads(rules)) for hexes in flowers])
    assert found == [list(map(list, flower.legal_triads(hexes, rules))) for hexes in flowers]


@pytest.mark.parametrize("rules", [PoolRules(), PoolRules(4, 2)])
def test_pool(ask, rules):
    rolls = [hand for dice in range(11) for hand, _ in hands(dice)]
    data = for_browser("pool", rules, ["successFaces", "edgeFaces"])
    found = ask("resolvePool", [(hand, data) for hand in rolls])
    assert found == [pool.resolve(hand, rules)._asdict() for hand in rolls]


@pytest.mark.parametrize("qi", ["double", "shutout"])
def test_elemental(ask, qi):
    every, rules = [hand for dice in range(1, 6) for hand, _ in hands(dice)], ElementalRules(qi)
    named = [[elemental.element(face, rules) for face in hand] for hand in every]
    row = """(all, rules) => all.flatMap((yang) => all.flatMap((yin) => [[], ["qi"]].map((key) => {
        const { yangWins, advantage, challenge } = resolveElemental([...yang, ...key], yin, rules);
        return [yangWins, advantage, challenge];
    })))"""
    (found,) = ask(row, [[named, for_browser("elemental", rules, ["cycle", "qi"])]])
    sides = {(hand, key): elemental.side(hand, rules, key) for hand in every for key in (False, True)}
    rolls = ((sides[yang, key], sides[yin, False]) for yang in every for yin in every for key in (False, True))
    assert found == [list(elemental.score(elemental.stages(*roll)[-1], rules)) for roll in rolls]


def test_the_bundled_yaml_library_is_the_locked_one():
    assert (ROOT / "site/assets/vendor/js-yaml.min.js").read_bytes() == (
        ROOT / "node_modules/js-yaml/dist/js-yaml.min.js"
    ).read_bytes()
