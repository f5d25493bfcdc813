"""The browser's dice against Python's, over every possible roll."""

from itertools import product

import msgspec
import pytest

from builder.lookup.terms import Terms
from builder.systems.harmony.model.entries import Hex
from builder.systems.harmony.model.game import rules_of
from builder.systems.harmony.model.settings import FlowerRules, RuleSettings
from builder.systems.harmony.rules import flower
from builder.systems.harmony.rules.mechanics.elemental import roll as elemental
from builder.systems.harmony.rules.mechanics.hands import FACES, hands
from builder.systems.harmony.rules.mechanics.pool import roll as pool
from builder.systems.harmony.rules.mechanics.resonance import roll as resonance
from builder.systems.harmony.rules.ruleset import ruleset_of
from tests.scripts import in_node

DICE = 'import { FIGHT_DICE as dice, RESONANCE } from "./browser/play/dice/listed"; export default '
HEXES = 'export { %s as default } from "./browser/play/rules/flower";'


def plain(data):
    return msgspec.json.decode(msgspec.json.encode(data))


@pytest.mark.parametrize("settings", ["spread: 0", "surge: true", "spread: 5, cost_at: 5, surge: true"])
def test_resonance(game, settings):
    loaded, rolls = game({"game.yaml": f"{{title: T, flower: {{{settings}}}}}"}), list(product(FACES, repeat=3))
    found = in_node(DICE + "(...faces) => RESONANCE.explain([faces], {})", rolls, loaded)
    assert found == [resonance.explain(dice, rules_of(loaded).resonance, Terms(loaded)) for dice in rolls]


def test_giving_a_die(game):
    steps = ("a", "b", "c")
    hexes = [Hex(), Hex("skill"), *(Hex("item", dots=dots) for dots in range(3))]
    hexes += [Hex("emotion", name=steps[at], step=at + 1, steps=steps) for at in range(3)]
    rules = [
        FlowerRules(7, cost_at=low, surge=surge, dots=dots)
        for low, surge, dots in product(range(7), (False, True), range(3))
    ]
    whole = {one: ruleset_of(RuleSettings(resonance=one)).mechanic("resonance").browser_data() for one in rules}
    data = {one: {key: whole[one][key] for key in ("costFaces", "surgeFaces", "dots")} for one in rules}
    calls = list(product(hexes, FACES, rules))
    found = in_node(HEXES % "givenDie", [(hex_, die, data[one]) for hex_, die, one in calls], game({}))
    assert found == plain([flower.give(*call) for call in calls])


@pytest.mark.parametrize("adjacency", ["mutual", "connected"])
def test_legal_triads(game, adjacency):
    loaded, flowers = (
        game({}, "flower.hexes=7", f"flower.adjacency={adjacency}"),
        list(product((Hex(), Hex("affliction")), repeat=7)),
    )
    found = in_node(HEXES % "legalTriads", [[hexes] for hexes in flowers], loaded)
    assert found == plain([flower.legal_triads(hexes, rules_of(loaded).resonance) for hexes in flowers])


@pytest.mark.parametrize("settings", [(), ("pool.success_at=4", "pool.edge_at=2")])
def test_pool(game, settings):
    loaded, rolls = game({}, *settings), [hand for dice in range(9) for hand, _ in hands(dice)]
    found = in_node(DICE + "(...faces) => [dice.score([faces], {}), dice.explain([faces], {}, 3)]", rolls, loaded)
    rules, t = rules_of(loaded).pool, Terms(loaded)
    assert found == [
        [pool.resolve(hand, rules)._asdict() | {"gmPoints": 0}, pool.explain(hand, rules, t, 3)] for hand in rolls
    ]


@pytest.mark.parametrize("settings", ["elemental.numbering=generation", "elemental.qi=shutout"])
def test_elemental(game, settings):
    loaded = game({}, "encounters.dice=elemental", settings)
    every, rules = [hand for dice in range(1, 6) for hand, _ in hands(dice)], rules_of(loaded).elemental
    score = "(all) => all.flatMap((yang) => all.flatMap((yin) => [false, true].map((key) => Object.values(dice.score([yang, yin], {key})))))"  # noqa: E501
    (found,) = in_node(DICE + score, [[every]], loaded)
    sides = {(hand, key): elemental.side(hand, rules, key) for hand in every for key in (False, True)}
    rolls = ((sides[yang, key], sides[yin, False]) for yang in every for yin in every for key in (False, True))
    scores = (elemental.score(elemental.stages(*roll)[-1], rules) for roll in rolls)
    assert found == [[one.advantage, 0, one.challenge] for one in scores]

    some, t = list(product(every[::13], every[::17], (False, True))), Terms(loaded)
    told = in_node(DICE + "(yang, yin, key) => dice.explain([yang, yin], {key})", some, loaded)
    assert told == [elemental.explain(yang, yin, rules, t, key) for yang, yin, key in some]
