"""Playtests in the commands that write an author's files, and their absence from all that is published."""

import json
from datetime import date

import pytest
import yaml
from jsonschema import Draft7Validator
from openpyxl import Workbook

from tests.helpers import snapshot

RECORD = "- {encounter: Wolves, goal: Destroy, party: 4, won: yes, rounds: 3, toll: 35%, text: Zqmarker}\n"
GAME = {
    "game.yaml": "title: Test\nversion: '1.0'\n",
    "encounters.yaml": "name: Wolves\ngoals: {Destroy: 4}\nactions: [{name: Bite, cost: 2, damage: 2}]\n",
    "characters.yaml": "- name: Ila\n- name: Amos\n",
}


def test_no_output_has_a_record(built):
    out = built(GAME | {"playtests.yaml": RECORD + "- {encounter: Gone, won: perhaps}"}, "site", "data")
    assert not [name for name, content in snapshot(out).items() if b"Zqmarker" in content or "playtest" in name]


def test_a_release_has_no_record_and_a_new_record_is_no_change(folder, hexwright):
    game = folder(GAME | {"playtests.yaml": RECORD})
    assert hexwright("release", game, "--no-balance").status == 0
    assert "Zqmarker" not in (game / "releases/1.0.json").read_text()
    (game / "playtests.yaml").write_text(RECORD * 2)
    assert hexwright("release", game, "--no-balance").status == 0
    assert hexwright("changes", game, "--no-balance", "--json").json["changes"] == []


def test_rename_follows_into_records(folder, hexwright):
    typed = "- encounter: wolves  # close\n  goal: Destroy\n  party: Ila,  Amos\n  won: no\n  rounds: 3\n"
    game = folder(GAME | {"playtests.yaml": typed})
    for old, new in (("Wolves", "Dire Wolves"), ("Destroy", "Slay"), ("Amos", "Amos Reed")):
        assert hexwright("rename", old, new, game).status == 0
    renamed = typed.replace("wolves", "Dire Wolves").replace("Destroy", "Slay").replace("Amos", "Amos Reed")
    assert (game / "playtests.yaml").read_text() == renamed
    assert hexwright("rename", "Ila", "Ila, the Bold", game).status == 2


def test_import_reads_a_workbook_as_people_keep_one(folder, hexwright):
    game = folder(GAME)
    book = Workbook()
    sheet = book.active
    sheet.append(["Date", "Encounter", "Party", "Won?", "Rounds", "Toll", "GM"])
    sheet.append([date(2031, 3, 7), "Wolves", 4, "Y", 3, 0.35, "Sam"])
    sheet.append([None, "Wolfs", "Ila, Amos", False, 6, "-", None])
    sheet["A2"].number_format = "mm-dd-yy"
    sheet["F2"].number_format = "0%"
    book.save(game / "March.xlsx")
    ran = hexwright("import", game / "March.xlsx", "--kind", "playtests", "--into", game, "--json")
    assert [one["code"] for one in ran.json["diagnostics"]] == ["extra-column", "unknown-in-playtest"]
    first = {"date": "2031-03-07", "encounter": "Wolves", "party": 4, "won": True, "rounds": 3, "toll": 35}
    assert yaml.safe_load((game / "playtests/march.yaml").read_text()) == [
        first | {"fields": {"GM": "Sam"}},
        {"encounter": "Wolfs", "party": ["Ila", "Amos"], "won": False, "rounds": 6},
    ]


def test_import_names_the_cell_of_a_mistake_and_writes_nothing(folder, hexwright):
    game = folder(GAME | {"a.csv": "encounter,party,won,rounds,toll\nWolves,4,yes,3,0.35\n"})
    ran = hexwright("import", game / "a.csv", "--kind", "playtests", "--into", game)
    assert ran.status == 1
    assert 'row 2, column E ("toll")' in ran.out
    assert not (game / "playtests").exists()


@pytest.mark.parametrize("name", ["all.csv", "all.xlsx"])
def test_an_export_that_comes_back_does_not_count_twice(folder, hexwright, name):
    game = folder(GAME | {"playtests.yaml": RECORD + RECORD.replace("party: 4", "party: [Ila, Amos]")})
    assert hexwright("export", game / name, "--kind", "playtests", "--from", game).status == 0
    importing = ("import", game / name, "--kind", "playtests", "--into", game)
    assert "count twice" in hexwright(*importing).err
    assert hexwright(*importing, "--replace").status == 0
    assert not (game / "playtests.yaml").exists()
    assert (game / ".replaced/1/playtests.yaml").exists()
    assert [one["party"] for one in yaml.safe_load((game / "playtests/all.yaml").read_text())] == [4, ["Ila", "Amos"]]


def test_import_warns_of_a_row_that_the_game_has(folder, hexwright):
    rows = "encounter,goal,party,won,rounds,toll\nWolves,Destroy,4,yes,3,35\n"
    game = folder(GAME | {"playtests.yaml": RECORD + RECORD.replace("35", "40"), "a.csv": rows})
    ran = hexwright("import", game / "a.csv", "--kind", "playtests", "--into", game, "--json")
    assert [one["code"] for one in ran.json["diagnostics"]] == ["repeated-playtest"]


def test_the_editors_schema_takes_what_check_takes(folder, hexwright):
    game = folder(GAME)
    assert hexwright("schemas", game).status == 0
    validator = Draft7Validator(json.loads((game / ".hexwright/schemas/playtests.json").read_bytes()))
    for party in ("4", "[Ila, Amos]", "Ila"):
        assert validator.is_valid(yaml.safe_load(RECORD.replace("party: 4", f"party: {party}")))
    assert not validator.is_valid(yaml.safe_load(RECORD.replace("won: yes", "won: maybe")))
    assert "/playtests.{yaml,yml}" in (game / ".vscode/settings.json").read_text()
