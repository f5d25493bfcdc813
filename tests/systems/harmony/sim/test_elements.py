"""The elements in a fight: exact states, the simulator's dice against the exact odds, and the faces that are told."""

import re
from collections import Counter
from math import sqrt

import pytest

from builder.systems.harmony.model.game import all_characters, all_encounters, rules_of
from builder.systems.harmony.rules.mechanics.elemental.rerolls import chances
from builder.systems.harmony.rules.mechanics.elemental.roll import ElementEffects, resolve
from builder.systems.harmony.sim.codes import EVENT
from builder.systems.harmony.sim.narration import Names, narrate
from builder.systems.harmony.sim.policies.habits import TYPICAL, USUAL
from builder.systems.harmony.sim.scenario import member_from, scenario_for
from builder.systems.harmony.sim.simulation import Simulation
from builder.systems.harmony.sim.told_faces import faces_of
from tests.systems.harmony.sim.scripting import FIRE, State, fight

ELEMENTAL = ["encounters.dice=elemental"]
# Ana's three Fire dice and her win give 4 points. Bo's three Qi give 7, unless he is given a roll.
FIRES = {"rolls": ["4 4 4"]}
PHASE = "weak_to: Fire, phases: [{name: Wet, after: 1, %s}]"
TWICE = {"rolls": ["4 4 4"] * 2, "advance": [1]}  # Ana's roll buys the advance that begins the phase
SKILLED = {"careful": True, "power": None, "rolls": ["6 6 6"]}  # a die that is set gives up a Qi, for 6 points

CASES = {
    "a weakness": ("", {**FIRES, "ogre": "weak_to: Fire"}, State(pool=7 + 7)),
    "a resistance": ("", {**FIRES, "ogre": "resists: [Water, Fire]"}, State(pool=1 + 7)),
    "a phase keeps them": ("", {**TWICE, "ogre": PHASE % "turns: 1"}, State(pool=2 + 7, progress=1)),
    "or ends them": ("", {**TWICE, "ogre": PHASE % "weak_to: none"}, State(pool=2 + 4, progress=1)),
    "or turns them about": ("", {**TWICE, "ogre": PHASE % "resists: Fire"}, State(pool=2 + 1, progress=1)),
    "resisted dice are still counted": (
        "effects: {extra_successes: 1, per: Fire}",
        {**FIRES, "ogre": "resists: Fire"},
        State(pool=4 + 7),
    ),
    "cancelled and eliminated dice are not": (
        "effects: {extra_successes: 10, per: Fire}",
        {"rolls": ["4 4 4 / 4 3"]},
        State(pool=2 + 10 + 7, challenge=1),
    ),
    "a drawback": ("effects: {fewer_successes: 2, per: Fire}", FIRES, State(pool=0 + 7)),
    "an ally's own dice count": (
        "effects: {extra_successes: 10, per: Fire, target: ally}",
        {"rolls": ["4 4 4", "4 1 1"]},
        State(pool=4 + 14),
    ),
    "a difficulty is lowered after the roll": (
        "effects: {lower_difficulty: 1, per: Fire}",
        {**FIRES, "advance": [1]},
        State(pool=4 - 2 + 7, progress=1),
    ),
    "what follows a roll counts its dice": (
        "effects: {heal: 2, per: Fire, when: contribute}",
        {**FIRES, "ana": {"health": 1}},
        State(pool=4 + 7, health=(7, 10)),
    ),
    "and a spell has none": (
        "effects: {add_to_pool: 10, per: Fire, when: contribute, target: ally}",
        {**FIRES, "spell": [0, 2]},
        State(pool=4 + 2, magic=(10, 8)),
    ),
    "a die that is set is counted": (
        "effects: [{attuned: Fire}, {extra_successes: 10, per: Fire}]",
        {"attune": [FIRE]},
        State(pool=16 + 7),
    ),
    "skilled play sets no die for nothing": ("effects: {attuned: Fire}", SKILLED, State(pool=7 + 7)),
    "it sets one against a weakness": (
        "effects: {attuned: Fire}",
        {**SKILLED, "ogre": "weak_to: Fire", "rolls": ["1 1 1"]},
        State(5 + 7),
    ),
    "or to be counted": ("effects: [{attuned: Fire}, {extra_successes: 3, per: Fire}]", SKILLED, State(pool=9 + 7)),
    "it picks the better element": (
        "effects: [{attuned: Wood}, {attuned: Fire}, {extra_successes: 3, per: Fire}]",
        {**SKILLED, "ogre": "weak_to: Wood"},
        State(pool=9 + 7),
    ),
    "it does not pay to set a die for nothing": ("effects: {attuned: Fire}, cost: 1", SKILLED, State(pool=7 + 7)),
    "it pays where that is worth the cost": (
        "effects: [{attuned: Fire}, {extra_successes: 3, per: Fire, lasts: always}], cost: 1",
        SKILLED,
        State(pool=9 + 7, magic=(9, 10)),
    ),
    "a careless party sets none": ("effects: [{attuned: Fire}, {extra_successes: 3, per: Fire}]", {}, State(7 + 7)),
}


@pytest.mark.parametrize("name", CASES)
def test_the_state_afterwards(game, name):
    ability, script, expected = CASES[name]
    assert fight(game, ability, ELEMENTAL, **script) == expected


def long_fight(game, effects, actions="[]"):
    """Set one character against what cannot be beaten, for 99 rolls of 3 dice against 2."""
    loaded = game(
        {
            "game.yaml": "{title: T, encounters: {dice: elemental, opening: false}, characters: {key: 0}, health: 99, "
            "balance: {rounds: 99, magic: 0}, terms: {Fire: Flame}}",
            "items.yaml": f"{{name: Lamp, effects: {effects}}}",
            "characters.yaml": "{name: Ana, facets: {Daring: 2}, items: Lamp}",
            "encounters.yaml": "{name: Fog, challenge: 2, weak_to: Flame, resists: Wood, goals: {Destroy: 99}, "
            f"actions: {actions}}}",
        }
    )
    party = [member_from(all_characters(loaded)[0], loaded)]
    return loaded, Simulation(scenario_for(loaded, all_encounters(loaded)[0], "Destroy", party, names=True), "skilled")


def logs(simulation, fights):
    """Play some fights in which the party never advances or defends."""
    plan = simulation.plan(USUAL | TYPICAL | {"reserve": 10_000, "burst": -10_000, "pressure_price": 0})
    return [simulation.play(simulation.scenario.start, plan, seed) for seed in range(fights)]


def assert_as_likely(counted, wanted):
    total = counted.total()
    assert counted.keys() <= wanted.keys()
    for outcome, chance in wanted.items():
        assert abs(counted[outcome] - chance * total) <= 4 * sqrt(chance * total) + 1, outcome


@pytest.mark.parametrize(
    ("effects", "rerolls", "wanted"),
    [
        ("{reroll: 2}", 2, ElementEffects()),
        ("{attuned: Flame, reroll: 1}", 1, ElementEffects("fire")),
        (
            "[{attuned: Flame}, {extra_successes: 2, per: Flame}, {fewer_successes: 1, per: Metal}]",
            0,
            ElementEffects("fire", per=(("fire", 2), ("metal", -1))),
        ),
    ],
)
def test_the_dice_fall_by_the_exact_odds(game, effects, rerolls, wanted):
    loaded, simulation = long_fight(game, effects)
    rolls = [entry for played in logs(simulation, 60) for entry in played.log if entry.event == EVENT.rolled]
    wanted = wanted._replace(weak_to=("fire",), resists=("wood",))
    exact = chances(3, 2, rules_of(loaded).elemental, False, rerolls, effects=wanted)
    counted = Counter((int(entry.successes), 0, int(entry.gm_points)) for entry in rolls)
    assert counted.total() > 5000
    assert_as_likely(counted, exact)


def test_harm_falls_by_the_odds_of_its_dice(game):
    _, simulation = long_fight(game, "{wider: 1}", actions="[{name: Chill, cost: 0, drain: 2d2-4, damage: 2d2-3}]")
    played = logs(simulation, 20)
    rolled = Counter(int(entry.damage) for one in played for entry in one.log if entry.event == EVENT.harm_rolled)
    assert rolled.total() > 1000
    assert_as_likely(rolled, {0: 3 / 4, 1: 1 / 4})


def test_the_faces_that_are_told_give_the_points_that_were_scored(game):
    loaded, simulation = long_fight(game, "[{attuned: Flame, reroll: 1}, {extra_successes: 2, per: Flame}]")
    effects = ElementEffects(weak_to=("fire",), resists=("wood",), per=(("fire", 2),))
    (played,) = logs(simulation, 1)
    for place, entry in enumerate(played.log):
        if entry.event == EVENT.rolled:
            faces = faces_of(simulation.scenario, entry, place)
            score = resolve(faces.yang, faces.yin, rules_of(loaded).elemental, effects=effects)
            assert (len(faces.yang), score.advantage, score.challenge) == (3, entry.successes, entry.gm_points)
    told = narrate(simulation, played, Names(["Ana"], "Destroy", "Health", "Magic", {"fire": "Flame"}))
    assert told.rounds[1][0].startswith("Ana rolls Daring with 3 dice [Flame (set), ")
    assert any(" rerolled to " in line for lines in told.rounds for line in lines)


def test_a_told_roll_names_its_effects_and_its_points_add_up(game):
    _, simulation = long_fight(game, "[{extra_dice: 1}, {extra_successes: 2, per: Flame}, {extra_successes: 1}]")
    (played,) = logs(simulation, 1)
    told = narrate(simulation, played, Names(["Ana"], "Destroy", "Health", "Magic", {"fire": "Flame"}))
    rolls = [line for lines in told.rounds for line in lines if " rolls " in line]
    assert len(rolls) == 99
    for line in rolls:
        assert "with 4 dice (counting +1 from Lamp)" in line
        total, parts = re.search(r"\]: (\d+) points? \((.*?)\)", line).groups()
        assert sum(int(part.split()[0]) for part in parts.split(", ")) == int(total)
    for words in ("0 for Wood against a resistance", "2 for Flame against a weakness", "+3 from Lamp"):
        assert any(words in line for line in rolls)
