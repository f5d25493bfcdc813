"""What `check` finds in a game with combat, by simulating."""

import re

import pytest

from builder import check_game
from builder.diagnostics import Report
from builder.pipeline.checking import read_and_lint
from builder.pipeline.rating import simulation_job
from builder.systems.combat.balancer import CombatBalancer
from tests.systems.combat.games import copy_of

RAID = {"encounters.yaml": "name: Raid\nfoes: {Raider: 3}"}


def findings(source):
    """Check a game, with fewer fights than the command plays."""
    report = Report()
    game = read_and_lint(source, report)
    assert not report.has_errors
    CombatBalancer().check(simulation_job(game, fights=500), report)
    return report.diagnostics


def place_of(found):
    span = found.span
    return found.code, span.file, span.source[span.column - 1 :][: span.length]


def test_a_wrong_rating_gets_a_remedy_that_mends_it(tmp_path):
    typed = "name: Raid\nfoes: {Raider: 1}\nrating: standard"
    source = copy_of("barrow", tmp_path, {"encounters.yaml": typed.replace("Raider", "Grave Rat")})
    (found,) = check_game(source).diagnostics
    assert place_of(found) == ("wrong-rating", "encounters.yaml", "standard")
    assert found.message == "Raid is meant to be standard, but is trivial for 3 practised characters"
    (count,) = re.findall(r"change Grave Rat from 1 to (\d+)", found.hints[1])
    copy_of("barrow", tmp_path, {"encounters.yaml": typed.replace("Raider: 1", f"Grave Rat: {count}")})
    assert check_game(source).diagnostics == ()


def test_a_rating_out_of_reach_gets_no_remedy(tmp_path):
    (found,) = findings(copy_of("blade", tmp_path, {"encounters.yaml": "{name: Lair, foes: Troll, rating: easy}"}))
    assert 'no number of these foes was found to be easy ("Troll" is ' in found.hints[1]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("  moves:", "  each_turn: [{gain: {HP: 99}}]\n  moves:"), "limit the healing"),
        (("- let: {roll: d20}", "- let: {roll: d20 if round = 1 else 1}"), "give one side a way to harm"),
        (("rules: false", "rules: false\nbalance: {rounds: 2}"), 'allow more "rounds"'),
    ],
)
def test_a_fight_that_does_not_end_is_told_with_its_cause(tmp_path, change, words):
    files = {"encounters.yaml": "name: Lair\nfoes: {Troll: 1}\nparty: [Guard]\nrating: easy"}
    files["heroes.yaml"] = "{name: Guard, HP: 60, AC: 17, speed: 0, attacks: [{name: Sword, bonus: 5, damage: d8}]}"
    source = copy_of("blade", tmp_path, files, {"game.yaml": change})
    settings = source / "game.yaml"
    settings.write_text(settings.read_text(encoding="utf-8").replace(", Scout, Brawler, Adept", ""), encoding="utf-8")
    (found,) = findings(source)
    assert place_of(found) == ("endless-fight", "encounters.yaml", "{Troll: 1}")
    assert found.hints[0] == "one such fight ends with Guard against Troll"
    assert words in found.hints[1]


def test_when_no_fight_ends_that_is_one_finding(tmp_path):
    changes = {"game.yaml": ("out: HP = 0", "out: HP = 0 and round > 4"), "heroes.yaml": ("uses: 2", "uses: 1")}
    source = copy_of("blade", tmp_path, changes=changes)
    with (source / "game.yaml").open("a", encoding="utf-8") as settings:
        settings.write("balance: {rounds: 3}\n")
    (found,) = findings(source)
    assert place_of(found)[:2] == ("endless-fight", "game.yaml")


def test_an_action_that_no_fight_comes_to_is_told_at_its_name(tmp_path):
    source = copy_of("blade", tmp_path, RAID, {"heroes.yaml": ("uses: 2", "uses: 25")})
    (found,) = findings(source)
    assert place_of(found) == ("unused-action", "heroes.yaml", "Staff")
    assert "Bolt never ran out" in found.hints[0]


def test_an_action_that_one_encounter_uses_is_not_told(tmp_path):
    files = {"encounters.yaml": "[{name: Brawl, foes: 6 Raider}, {name: Stray, foes: Raider}]"}
    changes = {"heroes.yaml": ("uses: 2", "uses: 5")}
    assert findings(copy_of("blade", tmp_path / "both", files, changes)) == ()
    files = {"encounters.yaml": "{name: Stray, foes: Raider}"}
    assert [one.code for one in findings(copy_of("blade", tmp_path / "one", files, changes))] == ["unused-action"]


def test_what_the_rules_alone_show_is_not_told_twice(tmp_path):
    source = copy_of("blade", tmp_path, RAID, {"heroes.yaml": (", uses: 2", "")})
    assert [one.code for one in findings(source)] == ["unused-action"]


def test_a_division_by_0_is_told_once_at_its_sign(tmp_path, hexwright):
    source = copy_of("blade", tmp_path, changes={"game.yaml": ("{roll: d20}", "{roll: d20 + 1 / (3 - round)}")})
    (found,) = findings(source)
    assert (found.severity, *place_of(found)) == ("error", "bad-expression", "game.yaml", "/")
    ran = hexwright("playtest", "War Band", source, "--json")
    assert (ran.status, ran.json["diagnostics"][0]["column"]) == (1, found.span.column)


def test_an_encounter_that_waits_for_a_draft_is_passed_over(folder, hexwright):
    files = {
        "game.yaml": """
            title: T
            rules: false
            combat: {party: [Ila], actions: arms, tracks: [HP], out: HP = 0, moves: {hit: [{lose: {HP: action.harm}}]}}
        """,
        "kinds/weapons.yaml": "fields: {harm: dice}",
        "kinds/folk.yaml": "fields: {HP: whole number, arms: {type: weapons, list: true}}",
        "weapons.yaml": "[{name: Club, harm: d4}, {name: Net, harm: d2, draft: true}]",
        "folk.yaml": "[{name: Ila, HP: 5, arms: [Club]}, {name: Bo, HP: 5, arms: [Net]}]",
        "encounters.yaml": "{name: Bout, foes: Bo, rating: trivial}",
    }
    source = folder(files)
    assert "wrong-rating" not in [one.code for one in findings(source)]
    assert "depending on one: Bout." in hexwright("balance", source).out
