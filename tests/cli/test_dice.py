import csv

import pytest

FLOWER = {
    "game.yaml": "title: Test\nflower: {hexes: 7}",
    "items.yaml": "name: Rope",
    "characters.yaml": "{name: Ila, flower: [[Rope, .], [., ., .], [., .]]}",
}


@pytest.fixture(autouse=True)
def outside_any_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_odds_as_json(hexwright):
    assert hexwright("odds", "resonance", "--json").json["outcomes"] == {
        "success": "7/18",
        "partial": "2/9",
        "failure": "7/18",
    }
    rows = hexwright("odds", "elemental", "--json").json["rows"]
    first = {"yang": 1, "yin": 1, "key": False, "success": "13/18", "advantage": "14/9", "challenge": "10/9"}
    assert len(rows) == 50
    assert rows[0].items() >= first.items()


def test_circumstances_add_dice_up_to_the_limit(hexwright):
    flags = ["--facet", 4, "--skill", "--favourable", "--challenge", 1, "--penalty", "--json"]
    (row,) = hexwright("odds", "elemental", *flags).json["rows"]
    assert (row["yang"], row["yin"]) == (5, 2)


def test_odds_as_csv_and_as_bars(hexwright):
    rows = list(csv.DictReader(hexwright("odds", "pool", "--dice", 2, "--needed", 1, "--csv").out.splitlines()))
    assert [(float(row["success"]), float(row["with_edges"])) for row in rows] == [(5 / 9, 0.75)]
    assert "75.0% ████████████" in " ".join(hexwright("odds", "pool", "--dice", 2).out.split())


def test_odds_follow_a_setting_that_the_characters_do_not_fit(hexwright, folder):
    found = hexwright(
        "odds", "resonance", folder(FLOWER), "--set", "flower.hexes=19", "--set", "flower.spread=5", "--json"
    )
    assert (found.json["outcomes"]["success"], {row["character"] for row in found.json["flowers"]}) == ("1", {None})


@pytest.mark.parametrize("numbering", ["elimination", "generation"])
@pytest.mark.parametrize(
    ("yang", "yin", "qi", "result"),
    [
        ("Fire,Water,Earth", "Metal,Metal", "double", ("yang", 4, 1)),
        ("Metal,Water", "Wood,Qi", "double", ("yin", 2, 3)),
        ("Metal,Water", "Wood,Qi", "shutout", ("yin", 0, 2)),
    ],
)
def test_the_worked_examples(hexwright, yang, yin, qi, result, numbering):
    settings = ["--set", f"elemental.qi={qi}", "--set", f"elemental.numbering={numbering}"]
    found = hexwright("roll", "elemental", "--yang", yang, "--yin", yin, *settings, "--json").json
    assert (found["winner"], found["advantage"], found["challenge"]) == result
    assert any("eliminates" in step for step in found["steps"])


def test_a_seed_repeats_a_roll(hexwright):
    rolls = [hexwright("roll", "pool", "--dice", 20, "--seed", seed).out for seed in (1, 1, 2)]
    assert rolls[0] == rolls[1] != rolls[2]


def test_dice_are_given_to_a_flower(hexwright, folder):
    flags = ["roll", "resonance", folder(FLOWER), "--faces", "1,2,6", "--character", "ila", "--hexes"]
    assert hexwright(*flags, "Rope,2,4", "--json").json["hexes"] == ["dotted", "afflicted", "unchanged"]
    assert "not a legal triad" in hexwright(*flags, "1,2,7").err


@pytest.mark.parametrize("call", ["odds pool --dice 31", "roll pool --dice 1000000000", "odds elemental --yang 31"])
def test_more_than_30_dice_is_refused(hexwright, call):
    ran = hexwright(*call.split())
    assert (ran.status, "30 dice at most" in ran.err) == (2, True)
