"""`balance` and `compare`, for a game with combat."""

import csv

import pytest

from tests.systems.combat.games import BLADE, copy_of

FEW = ("--fights", 300)
HEROES = [f"heroes/{name}" for name in ("guard", "scout", "brawler", "adept")]


def test_it_gives_each_size_of_party_and_says_who_is_in_it(hexwright):
    results = hexwright("balance", BLADE, "--encounter", "War Band", *FEW, "--json").json["results"]
    assert [one["members"] for one in results] == [(HEROES * 2)[:size] for size in range(2, 7)]
    assert [one["win"] for one in results] == sorted({one["win"] for one in results})
    four = results[2]
    assert (four["encounter"], four["party"], four["tactics"], four["gm"]) == ("war-band", 4, "practised", "typical")
    assert "goal" not in four
    assert four["intervals"]["win"][0] < 0.7947 < four["intervals"]["win"][1]
    assert "5: 2 Guard, Scout, Brawler and Adept" in hexwright("balance", BLADE, "--encounter", "War Band", *FEW).out


def test_foes_and_parties_by_name_give_the_figures_of_the_same_encounter(hexwright):
    def figures(*flags):
        (result,) = hexwright("balance", BLADE, *flags, *FEW, "--json").json["results"]
        return result["intervals"]

    typed = figures("--encounter", "Troll, 1 raider", "--party", "Guard, scout, Brawler, Adept, Guard")
    assert typed == figures("--encounter", "under-the-bridge", "--party", 5)
    assert typed != figures("--encounter", "Troll, 2 Raiders", "--party", 5)


def test_tactics_gms_and_slips_each_change_the_figures(hexwright):
    flags = ("balance", BLADE, "--encounter", "War Band", "--party", 4, *FEW)
    rows = list(csv.DictReader(hexwright(*flags, "--tactics", "all", "--gm", "both", "--csv").out.splitlines()))
    tolls = {(row["tactics"], row["gm"]): float(row["toll"]) for row in rows}
    assert tolls["practised", "typical"] < tolls["plain", "typical"] < tolls["plain", "ruthless"]
    assert (rows[0]["foes"], rows[0]["members"]) == ("6 Raider", "Guard, Scout, Brawler, Adept")
    assert float(rows[0]["toll_low"]) < float(rows[0]["toll"]) < float(rows[0]["toll_high"])
    (slipping,) = hexwright(*flags, "--set", "balance.slips=1", "--json").json["results"]
    assert slipping["toll"] == pytest.approx(tolls["plain", "typical"], abs=0.04)


def test_an_encounters_own_party_is_named_and_prose_is_said_not_to_count(hexwright, tmp_path):
    files = {"encounters.yaml": "[{name: Duel, foes: Troll, party: [Brawler]}, {name: Raid, foes: Raider}]"}
    changes = {"monsters.yaml": ("name: Troll,", 'name: Troll, text: "**Mend.** It regains d6 HP.",')}
    source = copy_of("blade", tmp_path, files, changes)
    shown = hexwright("balance", source, *FEW).out
    assert "Who is in the party in Duel:\n  1: Brawler\n  2: 2 Brawler" in shown
    assert "Not counted in these figures:\n  Troll has rules in its text (Mend)." in shown
    assert hexwright("balance", source, *FEW, "--json").json["uncounted"] == ["Troll"]


def test_a_draft_is_left_out_and_named(hexwright, tmp_path):
    source = copy_of("blade", tmp_path, changes={"monsters.yaml": ("name: Troll,", "name: Troll, draft: true,")})
    ran = hexwright("balance", source, *FEW, "--party", 4)
    assert (ran.status, "Under the Bridge:" in ran.out) == (0, False)
    assert "Troll is a draft" in hexwright("balance", source, "--encounter", "Troll").err


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--encounter", "War Bnad"], 'did you mean "War Band"?'),
        (["--encounter", "3 Raidr"], 'did you mean "Raider"?'),
        (["--encounter", ""], "no foe is named"),
        (["--encounter", "59 Raider"], "60 fighters at most"),
        (["--encounter", "d6 Raider"], "one number of foes"),
        (["--party", "Gaurd"], 'did you mean "Guard"?'),
        (["--party", "0"], "1 to 12"),
        (["--party", "2-999999999"], "1 to 12"),
        (["--party", "999999999 Guard"], "1 to 12"),
        (["--party", "5-3"], "type 3-5"),
    ],
)
def test_wrong_fights_and_parties_are_refused(hexwright, flags, words):
    ran = hexwright("balance", BLADE, *flags, *FEW)
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err


def comparisons(hexwright, *arguments):
    return {one["encounter"]: one for one in hexwright("compare", *arguments, *FEW, "--json").json["comparisons"]}


def test_a_changed_weapon_moves_only_the_fights_that_it_is_in(hexwright, tmp_path):
    source = copy_of("blade", tmp_path, changes={"monsters.yaml": ("damage: 1d8+3", "damage: 1d4")})
    found = comparisons(hexwright, BLADE, source)
    assert (found["war-band"]["differs"], found["war-band"]["changes"]) == ([], [])
    assert found["war-band"]["before"] == found["war-band"]["after"]
    assert {"win", "toll"} <= set(found["under-the-bridge"]["differs"])
    (change,) = found["under-the-bridge"]["changes"]
    assert (change["name"], "d4" in change["details"][0]) == ("Troll", True)
    rows = hexwright("compare", BLADE, source, *FEW).out.splitlines()
    assert [at for at, row in enumerate(rows[1:]) if "*" in row] == [9]


def test_a_changed_rule_is_named_and_luck_is_not_starred(hexwright, tmp_path):
    """The die is thrown in another place, so the fights differ, though their chances do not."""
    changes = {"game.yaml": ("- let: {roll: d20}", "- let: {spare: d20}\n      - let: {roll: 21 - d20}")}
    found = comparisons(hexwright, BLADE, copy_of("blade", tmp_path, changes=changes))["war-band"]
    assert found["before"]["toll"] != found["after"]["toll"]
    assert found["differs"] == []
    assert "combat.moves.attack.steps gains {let: {roll: 21 - d20}}" in found["changes"][0]["details"]


def test_a_release_is_compared_under_todays_names(hexwright, tmp_path):
    source = copy_of("blade", tmp_path, changes={"game.yaml": ("title: Blade", "title: Blade\nversion: '1'")})
    assert hexwright("release", source, "--no-balance").status == 0
    for old, new in (("Raider", "Reaver"), ("War Band", "Horde"), ("Guard", "Warden")):
        assert hexwright("rename", old, new, source).status == 0
    (same,) = comparisons(hexwright, source, "--since", 1, "--encounter", "Horde").values()
    assert same["before"]["intervals"] == same["after"]["intervals"]
    typed = comparisons(hexwright, source, "--since", 1, "--encounter", "2 Reaver", "--party", "Warden")["2 Reaver"]
    assert (typed["before"]["members"], typed["before"]["win"]) == (["heroes/guard"], typed["after"]["win"])


def test_a_changed_party_or_number_of_foes_is_still_one_comparison(hexwright, tmp_path):
    files = {"encounters.yaml": "[{name: War Band, foes: {Raider: 4}, party: [Guard]}, {name: New, foes: Troll}]"}
    found = comparisons(hexwright, BLADE, copy_of("blade", tmp_path, files))
    assert found["war-band"]["changes"][0]["details"] == [
        "the foes are 4 Raider (were 6 Raider)",
        "the party is Guard (was Guard, Scout, Brawler and Adept)",
    ]
    assert (found["new"]["before"], found["toll-bridge"]["after"]) == (None, None)


def test_a_rating_on_the_line_is_called_so_by_balance_and_tune(hexwright):
    (result,) = hexwright("balance", BLADE, "--encounter", "War Band", "--party", 4, "--json").json["results"]
    flags = ["--set", f"balance.ratings.deadly_win={100 * result['win'] - 0.1}"]
    assert "hard/deadly" in hexwright("balance", BLADE, "--party", 4, "--encounter", "War Band", *flags).out
    said = hexwright("tune", "War Band", BLADE, "--to", "deadly", *flags).out
    assert "is on the line between hard and deadly" in said
    assert 'check accepts "rating: deadly"' in said


def test_a_renamed_field_is_no_change_to_the_rules(hexwright, tmp_path):
    source = copy_of("blade", tmp_path, changes={"game.yaml": ("title: Blade", "title: Blade\nversion: '1'")})
    assert hexwright("release", source, "--no-balance").status == 0
    for old, new in (("HP", "Life Blood"), ("speed", "haste"), ("bonus", "aim")):
        assert hexwright("rename", old, new, source).status == 0
    errata = hexwright("changes", source, "--since", 1, "--no-balance").out
    assert "now have Life Blood (was HP)" in errata
    assert [words for words in ("The move", "order of turns", "in a fight") if words in errata] == []
    flags = ("--since", 1, "--encounter", "War Band", "--set", "balance.rounds=2")
    (change,) = comparisons(hexwright, source, *flags)["war-band"]["changes"]
    assert change["details"] == ["balance.rounds is 2 (was 30)"]
