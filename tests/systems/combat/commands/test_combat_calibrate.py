"""`calibrate`, for a game with combat. The records are simulated, with a `slips` that the fit is not told."""

import json

import pytest

from builder.systems.combat.model.game import rules_of
from builder.systems.combat.sim.fights import outcomes
from tests.helpers import load
from tests.systems.combat.games import copy_of, matchup

# Foes that each take four blows, so that it matters much whom the party picks.
DRILL = {
    "game.yaml": """
        title: Drill
        rules: false
        combat:
          party: [Pike, Pike, Pike, Pike]
          actions: attacks
          tracks: [HP]
          out: HP = 0
          moves: {attack: [{lose: {HP: action.damage}}]}
    """,
    "kinds/troops.yaml": "fields: {HP: whole number, attacks: {list: true, fields: {name: text, damage: dice}}}",
    "troops.yaml": """
        - {name: Pike, HP: 20, attacks: [{name: Thrust, damage: d3}]}
        - {name: Ram, HP: 8, attacks: [{name: Butt, damage: d4}]}
    """,
    "encounters.yaml": "{name: Flock, foes: {Ram: 4}}",
}
FEWEST = ("--fights", 2000)


def with_records(source, slips, count):
    fight = matchup(load(source), "Flock")
    ended = outcomes(fight, tactics="practised", gm="typical", fights=count, seed=77, slips=slips)
    columns = (ended.won, ended.rounds, ended.toll, ended.down)
    records = [
        {"encounter": "Flock", "won": won, "rounds": rounds, "toll": f"{toll:.0%}", "down": down > 0}
        for won, rounds, toll, down in zip(*(values.tolist() for values in columns), strict=True)
    ]
    (source / "playtests.yaml").write_text(json.dumps(records, indent=0), encoding="utf-8")
    return source


@pytest.mark.parametrize("slips", [0.2, 0.7])
def test_it_recovers_a_known_slips(folder, hexwright, slips):
    source = with_records(folder(DRILL), slips, count=200)
    found = hexwright("calibrate", source, *FEWEST, "--write", "--json").json
    low, high = found["interval"]
    assert low <= slips <= high < low + 0.3
    assert (found["records"], found["verdict"]) == (200, "less-careful")
    assert "of targets are picked carelessly" in found["message"]
    assert rules_of(load(source)).balance.slips == found["slips"]


def test_a_record_that_names_somebody_unknown_is_left_out(folder, hexwright):
    record = "{encounter: Flock, party: Pike and Pike, won: yes, rounds: 4}"
    ran = hexwright("calibrate", folder(DRILL | {"playtests.yaml": f"[{record}]"}), *FEWEST)
    assert 'no fighter called "Pike and Pike"' in " ".join((ran.out + ran.err).split())
    assert "party of 1" not in ran.out


def test_a_careful_table_is_as_assumed(folder, hexwright):
    found = hexwright("calibrate", with_records(folder(DRILL), 0, count=40), *FEWEST, "--json").json
    assert found["verdict"] == "as-assumed"


def test_a_record_is_held_against_its_own_foes_and_party(tmp_path, hexwright):
    records = """
        - {encounter: Nest, won: yes, rounds: 2}
        - {encounter: Nest, foes: {Grave Rats: 2}, party: 2, won: yes, rounds: 2}
        - {foes: "2 Grave Rats", party: [Digger, Poacher], won: yes, rounds: 1}
        - {encounter: Crypt, won: yes, rounds: 2}
        - {won: yes, rounds: 2}
    """
    source = copy_of("barrow", tmp_path, {"playtests.yaml": records})
    found = hexwright("calibrate", source, *FEWEST, "--json").json
    _, changed, typed = found["playtests"]
    flags = ("--encounter", "2 Grave Rat", "--party", 2, *FEWEST, "--json")
    (result,) = hexwright("balance", source, *flags).json["results"]
    assert changed["expected"] == typed["expected"] == {name: result[name] for name in typed["expected"]}
    assert [one["line"] for one in found["left_out"]] == [5, 6]
    assert "Nest with 2 Grave Rat, for Digger and Poacher" in hexwright("calibrate", source, *FEWEST).out
