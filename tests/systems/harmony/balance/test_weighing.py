import csv
import json
import re

import pytest
import yaml

from builder import check_game
from tests.systems.harmony.balance.published import FILES as PUBLISHED

QUICK = ("--fights", 3000)
MODEST = ["{extra_dice: 2}", "{add_to_pool: 1}", "{extra_successes: 1}", "{heal: 3}", "{extra_dice: 1, target: ally}"]


def abilities(planted=None, at=0):
    """Three for each of two Seasons, each on its own line."""
    effects = [f"effects: {effect}, uses: 1" for effect in (*MODEST, "{prevent_damage: 3}")]
    if planted:
        effects[at] = planted
    lines = (f"- {{name: Gift {n}, class: C, season: {n // 3 + 1}, {one}}}\n" for n, one in enumerate(effects))
    return {"classes.yaml": "name: C", "abilities.yaml": "".join(lines)}


def too_strong(source):
    return [found for found in check_game(source).diagnostics if found.code == "too-strong"]


@pytest.mark.parametrize("dice", ["pool", "elemental"])
def test_published_abilities_raise_no_alarm(hexwright, folder, dice):
    source = folder(PUBLISHED | {"game.yaml": f"{{title: T, encounters: {{dice: {dice}}}}}"})
    weights = hexwright("weigh", source, "--fights", 6000, "--json").json["weights"]
    uncounted = {"Cavalry", "Gallantry", "Dragon Eye", "Book of Names"}
    assert len(weights) == 20
    assert {one["name"]: one["verdict"] for one in weights} == {
        one["name"]: "uncounted" if one["name"] in uncounted else "fair" for one in weights
    }
    assert too_strong(source) == []


@pytest.mark.parametrize(
    ("at", "planted"),
    [
        (0, "effects: {extra_dice: 6}"),
        (2, "effects: {free_advances: 5}, uses: 1"),
        (4, "effects: {cheaper_defence: free, target: party}"),
        (5, "effects: {free_advances: 4, goal: Outlast}, uses: 1"),
        (1, "effects: {free_advances: 5, against: dragon}, uses: 1 per arc"),
    ],
)
def test_a_planted_outlier_is_found_and_its_remedy_works(folder, at, planted):
    (found,) = too_strong(folder(abilities(planted, at)))
    assert (found.span.file, found.span.line) == ("abilities.yaml", at + 1)
    mended = yaml.safe_load(f"{{{planted}}}")
    mended["effects"].pop(found.hints[0].partition(" in place of ")[2].partition(" ")[0], None)
    for line in found.hints[0].split('"')[1::2]:
        key, value = line.split(": ")
        (mended if key == "uses" else mended["effects"])[key] = value
    assert too_strong(folder(abilities(json.dumps(mended)[1:-1], at))) == []


def test_worth_grows_with_the_gain_and_the_same_power_has_the_same_price(hexwright, folder):
    gains = {"A": 1, "B": 1, "C": 2, "D": 4}
    items = "".join(f"- {{name: {name}, uses: 1, effects: {{add_to_pool: {gain}}}}}\n" for name, gain in gains.items())
    items += "- {name: E, uses: 1, effects: {add_to_pool: 4, against: giant}}\n- {name: Prose}"
    found = hexwright("weigh", folder({"items.yaml": items}), *QUICK, "--json").json
    a, b, c, d, e, prose = found["weights"]
    assert 0 < a["worth"] == b["worth"] < c["worth"] - c["interval"] < c["worth"] + c["interval"] < d["worth"]
    assert (e["worth"], e["at_best"]) == (pytest.approx(d["worth"] / 2, abs=1e-4), d["worth"])
    assert (prose["counted"], prose["worth"], prose["verdict"]) == (False, None, "uncounted")
    assert {one["name"] for one in found["pairs"][0]["pair"]} in ({"C", "D"}, {"D", "E"})


def test_a_pair_is_one_that_a_character_could_hold(hexwright, folder):
    files = {
        "classes.yaml": "[{name: C}, {name: D}]",
        "abilities.yaml": """
            - {name: A, class: C, effects: {extra_dice: 1}}
            - {name: B, class: D, effects: {extra_dice: 2}}
        """,
        "specialties.yaml": "[{name: S, effects: {extra_dice: 1}}, {name: T, effects: {extra_dice: 1, when: opening}}]",
    }
    pairs = hexwright("weigh", folder(files), *QUICK, "--json").json["pairs"]
    assert sorted("".join(sorted(one["name"] for one in pair["pair"])) for pair in pairs) == ["AS", "AT", "BS", "BT"]


@pytest.mark.parametrize("settings", ["magic: false", "health: false", "health: false\nmagic: false"])
def test_a_game_without_a_track_can_be_weighed(hexwright, folder, settings):
    source = folder({"game.yaml": f"title: T\n{settings}", "items.yaml": "{name: A, effects: {extra_dice: 1}}"})
    (weight,) = hexwright("weigh", source, "--kind", "Item", *QUICK, "--json").json["weights"]
    assert weight["worth"] > weight["interval"]


def test_the_report_and_its_refusals(hexwright, folder):
    source = folder(abilities())
    out = hexwright("weigh", source, *QUICK).out
    assert all(words in out for words in ("Abilities of Season 2", "Classes, each as a whole", "strongest pairs"))
    assert hexwright("weigh", source, "--kind", "abilities", "--csv", *QUICK).out.count("\nabilities,") == 6
    assert hexwright("weigh", source, "--kind", "tables").status == 2
    assert hexwright("weigh", folder({"game.yaml": "{title: T, encounters: false}"})).status == 2
    assert "nothing to weigh" in hexwright("weigh", folder({})).out


def test_each_kind_of_effect_has_a_price_and_a_drawback_is_worth_less_than_nothing(hexwright, folder):
    gains = [
        "reroll: 1",
        "exploding: true",
        "success_on: 4",
        "extra_dice: 2, health_at_most: 5",
        "extra_dice: 2, from_round: 3",
    ]
    once = ["take_turns: 1", "revive: 5", "take_hit: true, prevent_damage: 3"]
    drawbacks = ["fewer_dice: 1", "fewer_successes: 1"]
    typed = [f"effects: {{{one}}}" for one in gains + drawbacks] + [f"effects: {{{one}}}, uses: 1" for one in once]
    items = "".join(f"- {{name: I{at}, {one}}}\n" for at, one in enumerate(typed))
    weights = hexwright("weigh", folder({"items.yaml": items}), *QUICK, "--json").json["weights"]
    assert all(abs(one["worth"]) > one["interval"] for one in weights)
    assert [one["worth"] > 0 for one in weights] == [True] * 5 + [False] * 2 + [True] * 3


def test_the_challenge_pool_the_assist_pool_and_the_flower_are_priced(hexwright, folder):
    files = {
        "game.yaml": "{title: T, encounters: {dice: elemental}}",
        "items.yaml": """
            - {name: Drain, effects: {drain_challenge: 8}, uses: 1}
            - {name: Refill, effects: {refill_assist: 3}, uses: 1}
            - {name: Nerve, effects: {extra_successes: 1, feeling: Fear}}
        """,
        "classes.yaml": "{name: C, assist_pool: {name: P, abilities: [{name: A, cost: 2, effects: {add_to_pool: 4}}]}}",
        "emotions.yaml": """
            - {name: Hope, steps: [Inkling, Hope, Faith], effects: {extra_successes: 1, per: step}, cost: {steps: 1}}
            - {name: Fear, steps: [Unease, Fear]}
        """,
        "afflictions.yaml": "{name: Lame, effects: {fewer_dice: 1}}",
    }
    weights = hexwright("weigh", folder(files), *QUICK, "--json").json["weights"]
    worth = {one["name"]: one["worth"] for one in weights}
    assert worth["Lame"] < 0 < min(worth[name] for name in ("Drain", "Refill", "Nerve", "Hope"))


def test_what_needs_a_setting_is_weighed_in_one(hexwright, folder):
    files = {
        "game.yaml": "{title: T, encounters: {dice: elemental}}",
        "items.yaml": """
            - {name: Calm, effects: {calm: any}, uses: 1}
            - {name: Cure, effects: {cure: Lame, target: ally}, uses: 1}
            - {name: Mend, effects: {mend: 1}, uses: 1}
            - {name: Stir, effects: {stir: Hope}, uses: 1}
            - {name: Attune, effects: {attuned: Fire}}
            - {name: Near, effects: {extra_successes: 1, per: neighbour, next_to: emotions}, uses: 1}
            - {name: Far, effects: {extra_successes: 2}, uses: 1}
            - {name: Dash, effects: {calm: Hope}, uses: 1}
        """,
        "emotions.yaml": "{name: Hope, steps: [Hope, Faith], effects: {extra_dice: 1, per: step}}",
        "afflictions.yaml": "{name: Lame, effects: {fewer_dice: 2}}",
    }
    found = hexwright("weigh", folder(files), "--kind", "items", *QUICK, "--csv").out
    weights = {one["name"]: one for one in csv.DictReader(found.splitlines())}
    dash = weights.pop("Dash")
    far = weights.pop("Far")
    assert {name: (float(one["worth"]) > float(one["interval"]), one["setting"]) for name, one in weights.items()} == {
        "Calm": (True, "with an emotion of −1 die to calm"),
        "Cure": (True, "with Lame to cure"),
        "Mend": (True, "with a dot to mend (no item spends dots in fights)"),
        "Stir": (True, "by what Hope gives"),
        "Attune": (True, "against a weakness to Fire"),
        "Near": (True, "beside 2 hexes that fit"),
    }
    assert (weights["Near"]["worth"], far["setting"]) == (far["worth"], "")
    assert (float(dash["worth"]), dash["verdict"]) == (0, "fair")


def test_what_acts_on_resonance_rolls_is_priced_by_them_even_in_a_game_without_fights(hexwright, folder):
    files = {
        "game.yaml": "{title: T, encounters: false}",
        "items.yaml": """
            - {name: Wide, effects: {wider: 1, next_to: empty}}
            - {name: Spare, effects: {spare: 1}}
            - {name: Once, effects: {spare: 1}, uses: 1}
            - {name: Tea, effects: {heal: 1, when: resonance}}
        """,
    }
    source = folder(files)
    wide, spare, once, tea = hexwright("weigh", source, *QUICK, "--json").json["weights"]
    assert (wide["success"], wide["rolls"], wide["counted"], wide["verdict"]) == (
        0.25,
        pytest.approx(0, abs=0.3),
        True,
        "unjudged",
    )
    assert spare["rolls"] > once["rolls"] > once["rolls_interval"] > spare["success"] == 0
    assert (once["resonance_setting"], tea["counted"]) == ("for one use", False)
    assert "no fight, resonance roll or flower: Tea." in hexwright("weigh", source, *QUICK).out


def test_a_warning_gives_the_figures_of_the_table_and_check_gives_the_same_warning(hexwright, folder):
    source = folder(abilities("effects: {free_advances: 4, goal: Outlast}, uses: 1", 5))
    (warning,) = too_strong(source)
    table, _, warnings = hexwright("weigh", source, "--kind", "abilities").out.partition("warning[")
    (row,) = (line for line in table.splitlines() if line.startswith("Gift 5 ") and "+" not in line)
    figures = re.findall(r"\d+\.\d(?: ±\d+\.\d)?", warning.message)
    assert warning.message in warnings
    assert len(figures) >= 2
    assert all(figure in row for figure in [*figures, "too strong"])


def test_weigh_and_the_page_say_what_a_worth_rests_on(hexwright, built):
    files = {
        "game.yaml": "title: T\nbalance: {table: plain}",
        "classes.yaml": "name: C",
        "abilities.yaml": """
            - {name: Dear, class: C, effects: {extra_successes: 1}, cost: {magic: 9}}
            - {name: Darn, class: C, effects: {mend: 2}, uses: 1}
        """,
        "encounters.yaml": "{name: Rat, goals: {Destroy: 2}, actions: [{name: Nip, cost: 1, damage: 1}]}",
    }
    out = built(files, "site", balance=True)
    page = (out / "site/gm/balance.html").read_text(encoding="utf-8")
    said = " ".join(hexwright("weigh", out.parent, "--kind", "abilities").out.split())
    for words in ("with dots to mend (no item spends dots in fights)", "next to nothing by it at this cost"):
        assert (page.count(words), said.count(words)) == (1, 1)
    dear, darn = hexwright("weigh", out.parent, "--kind", "abilities", "--json").json["weights"]
    assert dear["worth"] == 0 < dear["if_free"]
    assert darn["if_free"] is None
