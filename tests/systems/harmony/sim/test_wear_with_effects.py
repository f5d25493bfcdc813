"""A flower's wear, where its things and its bearer's abilities act on resonance rolls."""

import numpy as np
import pytest

from builder.systems.harmony.balance.adventures.rating import legs_of
from builder.systems.harmony.balance.flowers import flower_of
from builder.systems.harmony.model.balance import Journey
from builder.systems.harmony.model.game import all_adventures, all_characters, rules_of
from builder.systems.harmony.rules.flower import legal_triads
from builder.systems.harmony.rules.mechanics.resonance.aids import cost_odds
from builder.systems.harmony.rules.mechanics.resonance.bearers import aids_in
from builder.systems.harmony.sim.adventures.simulation import AdventureSimulation
from builder.systems.harmony.sim.flower.packing import pack_resonance
from builder.systems.harmony.sim.flower.states import HexStates
from builder.systems.harmony.sim.flower.wear import roll_each, wear
from builder.systems.harmony.sim.scenario import member_from


@pytest.fixture
def ila(game):
    """A game whose character has a Charm in the middle of her flower, and so in every triad, and a Knack."""

    def load(charm="{name: Charm}", knack="{name: Knack}"):
        files = {
            "game.yaml": "{title: T, flower: {hexes: 7}}",
            "emotions.yaml": "[{name: Anger, steps: [Huff, Anger, Fury], tags: [hot]}, {name: Hope, steps: [Hope]}]",
            "items.yaml": f"[{charm}, {{name: Rope}}]",
            "specialties.yaml": knack,
            "characters.yaml": "{name: Ila, specialty: Knack, flower: [[Anger, Rope], [., Charm, .], [., .]]}",
            "encounters.yaml": "{name: Foe, goals: {Destroy: 1}}",
            "adventures.yaml": "{name: Road, scenes: [{checks: 1}, {checks: 1}, Foe]}",
        }
        loaded = game(files)
        return loaded, all_characters(loaded)[0]

    return load


def life(loaded, character, careful=True):
    return wear(flower_of(character, loaded), rules_of(loaded).resonance, careful, 3000, 1)


@pytest.mark.parametrize(
    ("charm", "knack"),
    [
        ("{spare: 1, next_to: hot}", "{wider: 1}"),
        ("{nudge: 1, per: neighbour, next_to: empty}", "{spare: 1, feeling: Hope}"),
        ("{spare: 1, next_to: Hope}", "{reroll: 1, when: resonance, feeling: Anger, per: step}"),
    ],
)
def test_a_first_roll_costs_what_the_exact_odds_say(ila, charm, knack):
    loaded, character = ila(f"{{name: Charm, effects: {charm}}}", f"{{name: Knack, effects: {knack}}}")
    rules = rules_of(loaded).resonance
    bearer = flower_of(character, loaded)
    chances = [cost_odds(rules, aids_in(bearer, triad)) for triad in legal_triads(bearer.hexes, rules)]
    states = HexStates(bearer.hexes, rules)
    resonance = pack_resonance(states, bearer, slot_count=7)
    before = np.tile([states.numbers[hex_] for hex_ in bearer.hexes], (20_000, 1))
    after = before.copy()
    used = np.zeros((len(after), len(bearer.powers)), np.int64)
    roll_each(resonance, after, used, most=1, careful=False, seed=1, numbers=np.arange(len(after)))
    shares = np.bincount((before != after).sum(axis=1), minlength=4) / len(after)
    assert shares == pytest.approx(np.array(chances, float).mean(axis=0), abs=0.012)


@pytest.mark.parametrize("gain", ["spare: 1", "nudge: 1", "mend: 1", "cure: any", "stir: Anger", "stir: Hope"])
def test_a_gain_lengthens_a_flower_and_one_use_of_it_less(ila, gain):
    knack = f"{{name: Knack, effects: {{{gain}, when: resonance}}"
    plain, once, always = (life(*ila(knack=one)).rolls for one in ("{name: Knack}", knack + ", uses: 1}", knack + "}"))
    assert plain.high < once.low
    assert once.high < always.low


def test_careless_play_spends_no_uses_and_nobody_pays_a_cost(ila):
    assert life(*ila(knack="{name: Knack, effects: {spare: 1}, uses: 1}"), False) == life(*ila(), False)
    assert life(*ila(knack="{name: Knack, effects: {spare: 1}, cost: {magic: 1}}")) == life(*ila())


def test_a_flower_that_is_spared_every_cost_is_endless(ila):
    assert life(*ila(knack="{name: Knack, effects: {spare: 3}}")).endless


@pytest.mark.parametrize(
    ("limit", "tactics", "unharmed"),
    [("1", "practised", 1), ("1 per arc", "practised", 1 - (19 / 27) ** 2), ("1", "plain", (8 / 27) ** 2)],
)
def test_an_adventures_checks_count_effects_and_carry_uses_per_arc(ila, limit, tactics, unharmed):
    loaded, character = ila(knack=f"{{name: Knack, effects: {{spare: 3}}, uses: {limit}}}")
    legs = legs_of(loaded, all_adventures(loaded)[0], [member_from(character, loaded)], ((), (), ("Destroy",)))
    adventure = AdventureSimulation(Journey(legs=legs, tactics=tactics, gm="typical", fights=4000, seed=1))
    runs = adventure.start(first=0, count=4000)
    before = runs.parties["hexes"].copy()
    for scene in (0, 1):
        adventure.play(scene, runs, habits=())
    assert (runs.parties["hexes"] == before).all(axis=(1, 2)).mean() == pytest.approx(unharmed, abs=0.025)


def test_a_cure_clears_every_hex_of_a_named_affliction(game):
    knack = "{name: Knack, effects: {cure: Cut, when: resonance}}"
    flower = "[[Cut, Cut], [., ., .], [., .]]"
    files = {"afflictions.yaml": "name: Cut", "specialties.yaml": knack}
    files["game.yaml"] = "{title: T, flower: {hexes: 7}}"
    loaded = game(files | {"characters.yaml": f"{{name: Ila, specialty: Knack, flower: {flower}}}"})
    bearer = flower_of(all_characters(loaded)[0], loaded)
    states = HexStates(bearer.hexes, rules_of(loaded).resonance)
    flowers = np.array([[states.numbers[hex_] for hex_ in bearer.hexes]])
    used = np.zeros((1, len(bearer.powers)), np.int64)
    resonance = pack_resonance(states, bearer, slot_count=7)
    roll_each(resonance, flowers, used, most=1, careful=False, seed=1, numbers=np.arange(1))
    assert [states.all[number].holds for number in flowers[0, :2]] == ["empty", "empty"]
