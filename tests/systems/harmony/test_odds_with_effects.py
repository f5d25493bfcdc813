"""`odds` and `roll` with --using, --against and --character."""

import json
from collections import Counter
from fractions import Fraction
from random import Random

import icepool
import pytest

from builder.lookup.terms import Terms
from builder.systems.harmony.model.settings import ElementalRules, FlowerRules
from builder.systems.harmony.rules.mechanics.elemental import odds_tables, throwing
from builder.systems.harmony.rules.mechanics.elemental.roll import resolve
from builder.systems.harmony.rules.mechanics.resonance.aids import Aids, odds
from builder.systems.harmony.rules.mechanics.resonance.roll import result
from builder.systems.harmony.rules.mechanics.resonance.throwing import aided
from builder.systems.harmony.rules.mechanics.roll_effects import RollEffects
from tests.helpers import FIGURES

GAME = {
    "game.yaml": "{title: T, flower: {hexes: 7}}",
    "emotions.yaml": "{name: Anger, steps: [Irritation, Anger, Fury], effects: {extra_dice: 1, per: step}}",
    "items.yaml": """
        - {name: Shovel, effects: {wider: 1, next_to: Anger}}
        - {name: Penny, effects: {reroll: 1, when: resonance}, uses: 1}
        - {name: Coat, effects: {spare: 1}}
        - {name: Sword, effects: [{extra_successes: 1, facet: Daring, heal: 1}, {fewer_dice: 1, facet: Subtlety}]}
        - {name: Bell, effects: [{success_on: 4, against: ghost}, {extra_dice: 1, if: it is dark}]}
        - {name: Die, effects: {reroll: 1}}
        - {name: Rope}
    """,
    "encounters.yaml": """
        - {name: Wolf, challenge: 2, unfavourable: true, weak_to: Fire, goals: {Destroy: 3},
           phases: [{name: Wet, after: 2, challenge: 1, resists: Fire}]}
        - {name: Wight, tags: [ghost], goals: {Destroy: 3}}
    """,
    "characters.yaml": "{name: Ila, flower: [[Shovel, Anger], [Penny, ., Coat], [., .]]}",
}


@pytest.fixture
def ask(hexwright, folder):
    source = folder(GAME)
    return lambda command, roll, *flags: hexwright(command, roll, source, *flags)


@pytest.mark.parametrize("row", FIGURES["resonance_effects"])
def test_using_matches_the_reference(hexwright, folder, row):
    gains = {gain: row[gain] for gain in ("wider", "reroll", "nudge") if row[gain]}
    source = folder({"items.yaml": json.dumps({"name": "Charm", "effects": gains | {"when": "resonance"}})})
    assert hexwright("odds", "resonance", source, "--using", "charm", "--json").json["outcomes"] == row["outcomes"]


@pytest.mark.parametrize("row", FIGURES["affinities"])
def test_against_matches_the_reference(hexwright, folder, row):
    elements = {key: row[key] for key in ("weak_to", "resists") if row[key]}
    files = {
        "game.yaml": "{title: T, encounters: {dice: elemental}}",
        "items.yaml": json.dumps({"name": "Charm", "effects": {"attuned": row["attuned"] or "Wood"}}),
        "encounters.yaml": json.dumps({"name": "Foe", "goals": {"Destroy": 3}, "challenge": row["yin"], **elements}),
    }
    flags = ["--yang", row["yang"], "--against", "Foe", *(["--using", "Charm"] if row["attuned"] else [])]
    (found,) = hexwright("odds", "elemental", folder(files), *flags, "--json").json["rows"]
    assert (found["success"], found["advantage"]) == (row["success"], row["advantage"])


def test_an_encounter_brings_its_yin_dice_and_a_phase_its_own(ask):
    def asked(*flags):
        return ask("odds", "elemental", "--yang", 2, "--against", "Wolf", *flags, "--json").json

    assert [asked(*flags)["rows"][0]["yin"] for flags in ([], ["--yin", 4], ["--phase", "wet"])] == [3, 4, 2]
    assert [one["name"] for one in asked()["uncounted"]] == ["Wolf, in Wet"]
    assert asked("--phase", "wet")["counted"][0]["effect"].startswith("Resists Fire.")


def test_pool_dice_take_steps_successes_rerolls_and_tags(ask):
    def success(*flags):
        (row,) = ask("odds", "pool", "--dice", 2, "--needed", 2, *flags, "--json").json["rows"]
        return Fraction(row["success"])

    assert success("--using", "Fury") == (5 @ (icepool.d6 >= 5)).probability(">=", 2)
    assert success("--using", "Sword") == Fraction(5, 9)
    assert success("--using", "Bell", "--against", "Wight") == Fraction(1, 4)
    assert success("--using", "Bell", "--against", "Wolf") == Fraction(1, 9)
    assert success("--using", "Die") == Fraction(1, 9) + 2 * Fraction(1, 3) * Fraction(1, 2) * Fraction(1, 3)


def test_what_is_not_counted_is_said(ask):
    using = [word for name in ("Sword", "Bell", "Coat", "Rope") for word in ("--using", name)]
    found = ask("odds", "pool", "--dice", 2, *using, "--json").json
    assert [(one["name"], one["why"].split()[1:3]) for one in found["uncounted"]] == [
        ("Sword", ["does", "not"]),
        ("Sword", ["cannot", "hold"]),
        ("Bell", ["hangs", "on"]),
        ("Coat", ["does", "not"]),
        ("Rope", ["has", "no"]),
    ]
    assert "Not counted:\n  Sword: Restore 1 Health" in ask("odds", "pool", *using).out
    assert "Not counted" in ask("odds", "pool", *using, "--csv").err


def test_each_triad_has_the_effects_of_its_own_things(ask):
    found = ask("odds", "resonance", "--character", "Ila", "--json").json
    triads = {tuple(triad["things"]): triad for triad in found["triads"]}
    assert triads["Shovel", "Anger", None]["outcomes"]["success"] == "23/36"
    assert (triads["Penny", None, None]["outcomes"]["success"], triads["Anger", None, "Coat"]["costs"]) == (
        "7/18",
        "8/27",
    )
    assert [one["name"] for one in found["uncounted"]] == ["Penny"]
    assert {flower["character"] for flower in found["flowers"]} == {None, "ila"}
    used = ask("odds", "resonance", "--character", "Ila", "--using", "Penny", "--hexes", "Penny,4,6", "--json").json
    assert used["outcomes"]["success"] == "20/27"


@pytest.mark.parametrize(
    ("hexes", "counted", "outside"),
    [("Shovel,Anger,4", ["Shovel"], {"Penny": 3, "Coat": 5}), ("Penny,4,6", ["Penny"], {"Shovel": 1, "Coat": 5})],
)
def test_what_lies_outside_the_named_triad_is_not_counted(ask, hexes, counted, outside):
    found = ask("odds", "resonance", "--character", "Ila", "--using", "Penny", "--hexes", hexes, "--json").json
    assert [one["name"] for one in found["counted"]] == counted
    reasons = {name: f"It lies outside this triad, in hex {at}." for name, at in outside.items()}
    assert {one["name"]: one["why"] for one in found["uncounted"]} == reasons


def test_a_thing_that_nothing_feeds_is_not_counted_in_its_triad(hexwright, folder):
    source = folder(GAME | {"characters.yaml": "{name: Ila, flower: [[Shovel, .], [., ., .], [., Fury]]}"})
    found = hexwright("odds", "resonance", source, "--character", "Ila", "--hexes", "1,2,4", "--json").json
    assert (found["counted"], found["uncounted"][0]["why"]) == ([], "Nothing next to it fits.")


def test_a_hex_is_named_by_its_emotion_at_any_step(hexwright, folder):
    source = folder(GAME | {"characters.yaml": "{name: Ila, flower: [[Shovel, Fury], [., ., .], [., .]]}"})
    flags = ["roll", "resonance", source, "--character", "Ila", "--faces", "3,1,4", "--hexes"]
    assert hexwright(*flags, "Shovel,Anger,4", "--json").json["hexes"] == ["unchanged", "weakened", "unchanged"]
    assert 'no hex called "Shuvel"; did you mean "Shovel"?' in hexwright(*flags, "Shuvel,Anger,4").err


def test_a_facets_name_is_not_its_score(ask):
    ran = ask("odds", "elemental", "--facet", "Daring")
    assert ran.status == 2
    assert "type the Facet's score as a whole number" in ran.err


def test_a_roll_plays_the_effects(ask):
    flags = ["--character", "Ila", "--json", "--hexes"]
    assert ask("roll", "resonance", "--faces", "3,4,6", *flags, "Shovel,Anger,4").json["result"] == "success"
    spared = ask("roll", "resonance", "--faces", "1,2,3", *flags, "Coat,Anger,4").json
    assert (spared["costs"], spared["hexes"]) == (1, ["unchanged", "weakened", "unchanged"])
    typed = ask(
        "roll", "pool", "--faces", "4,2", "--using", "Bell", "--using", "Sword", "--using", "Die", "--json"
    ).json
    assert (typed["faces"], typed["successes"], typed["uncounted"][-1]["name"]) == ([4, 2], 2, "Die")
    assert (
        ask("roll", "elemental", "--yang", "fire", "--yin", "wood", "--against", "Wolf", "--json").json["advantage"]
        == 3
    )


def test_thrown_rolls_come_out_as_the_odds_say(game):
    random = Random(1)
    rules = FlowerRules()
    aids = Aids(reroll=1, nudge=1)
    throws = [aided(random.choices(range(1, 7), k=3), rules, aids, random).dice for _ in range(2000)]
    successes = Counter(result(dice, rules) for dice in throws)["success"]
    assert successes / 2000 == pytest.approx(odds(rules, aids)["success"], abs=0.02)

    t = Terms(game({}))
    elemental = ElementalRules()
    effects = RollEffects(reroll=2, attuned="fire", weak_to=("fire",))
    points = 0
    for _ in range(2000):
        first, yin = (random.choices(range(1, 7), k=count) for count in (3, 2))
        yang, _ = throwing.thrown_on(first, yin, elemental, False, effects, random=random, t=t)
        points += resolve(yang, yin, elemental, effects=odds_tables.on_elements(effects)).advantage
    (row,) = odds_tables.exact_odds([(False, 3, 2)], elemental, effects, t).rows
    assert sum(row["advantage_points"].values()) == 1
    assert points / 2000 == pytest.approx(row["advantage"], abs=0.12)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("odds pool --using Shovle", 'did you mean "Shovel"'),
        ("odds pool --using Anger --using Fury", "twice"),
        ("odds 2d6 --using Shovel", "use --with"),
        ("odds pool --against Wolf", "no elements"),
        ("odds resonance --against Wolf", "takes no --against"),
        ("odds elemental --phase Wet", "needs --against"),
        ("odds elemental --against Wolf --phase Dry", "no phase called"),
        ("odds pool --character Ila", "for the resonance roll"),
        ("odds resonance --character Ila --using Sword", "does not have"),
    ],
)
def test_what_does_not_apply_is_refused(ask, call, words):
    ran = ask(*call.split())
    assert (ran.status, words in ran.err) == (2, True), ran


def test_a_mistake_in_the_game_stops_a_question_about_its_entries(hexwright, folder):
    source = folder({"items.yaml": "{name: Charm, effects: {wider: 1, nudge: lots}}"})
    assert [hexwright("odds", "pool", source, *flags).status for flags in ([], ["--using", "Charm"])] == [0, 1]
