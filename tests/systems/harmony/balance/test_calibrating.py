"""`calibrate`, on records that are simulated or made up."""

import pytest

from builder.authoring.settings_edits import with_settings
from builder.diagnostics import WrongCall
from tests.helpers import load, reference_files, write
from tests.systems.harmony.balance.simulated_records import as_file, simulated_records

WOLVES = "{name: Wolves, turns: 2, goals: {Destroy: 5}, actions: [{name: Bite, cost: 3, damage: 3}]}"
RECORD = {"encounter": "Wolves", "party": 3, "won": True, "rounds": 5}
QUICKLY = ("--fights", 5000)


@pytest.fixture
def brute(folder):
    """Give a game with simulated records of a hard fight."""

    def with_records(slips, count, settings="", **changed):
        game = folder(reference_files(settings))
        records = simulated_records(load(game), "Brute", "Outlast", slips, fights=count, size=3)
        (game / "playtests.yaml").write_text(as_file(record | changed for record in records))
        return game

    return with_records


@pytest.mark.parametrize(("slips", "verdict"), [(0.1, "more-careful"), (0.5, "as-assumed"), (0.85, "less-careful")])
def test_it_recovers_a_known_slips(brute, hexwright, slips, verdict):
    found = hexwright("calibrate", brute(slips, 100, "balance: {slips: 0.5}"), "--json", *QUICKLY).json
    low, high = found["interval"]
    assert low <= slips <= high
    assert low <= found["slips"] <= high < low + 0.3
    assert (found["records"], found["verdict"]) == (100, verdict)


def test_what_is_expected_is_what_balance_shows(brute, hexwright):
    game = brute(0.5, 3)
    record = hexwright("calibrate", game, "--json", *QUICKLY).json["playtests"][0]
    results = hexwright("balance", game, "--encounter", "brute", "--party", 3, "--json", *QUICKLY).json["results"]
    (result,) = [one for one in results if one["goal"] == "Outlast"]
    assert record["expected"] == pytest.approx({key: result[key] for key in record["expected"]}, abs=1e-4)


def test_write_puts_the_figure_where_the_ratings_use_it(brute, hexwright):
    game = brute(0.5, 100, "balance: {table: plain}  # for now\n")
    slips = hexwright("calibrate", game, "--write", "--json", *QUICKLY).json["slips"]
    assert (
        game / "game.yaml"
    ).read_text() == f"title: Test\nbalance: {{table: practised, slips: {slips}}}  # for now\n"
    assert "about as careful as assumed" in hexwright("calibrate", game, *QUICKLY).out
    assert hexwright("calibrate", game, "--write", "--set", "health=12").status == 2


@pytest.mark.parametrize(
    ("count", "changed", "words"),
    [
        (0, {}, "too few records to tell"),
        (3, {}, "too few records to tell"),
        (40, {"won": True, "down": False, "rounds": 7, "toll": 35}, "No value of slips explains"),
        (40, {"won": True, "rounds": 1}, "ended as hardly any simulated fight does"),
    ],
)
def test_nothing_is_written_without_support(brute, hexwright, count, changed, words):
    game = brute(0.5, count, **changed)
    ran = hexwright("calibrate", game, "--write", *QUICKLY)
    assert ran.status == 0
    assert words in " ".join(ran.out.split())
    assert (game / "game.yaml").read_text() == "title: Test\n"


def test_a_fight_that_care_does_not_change_cannot_tell(folder, hexwright):
    records = [{"encounter": "Door", "party": 4, "won": True, "rounds": 2}] * 10
    files = {
        "game.yaml": "title: Test\nbalance: {magic: 0, keys: 0, edge: false}",
        "encounters.yaml": "{name: Door, turns: 0, goals: {Destroy: 1}}",
        "playtests.yaml": as_file(records),
    }
    assert hexwright("calibrate", folder(files), "--json", *QUICKLY).json["verdict"] == "cannot-tell"


def test_a_record_is_held_against_the_version_that_was_played(folder, hexwright):
    def calibrated():
        found = hexwright("calibrate", game, "--json", "--fights", 2000).json
        tolls = {one["line"]: one["expected"]["toll"] for one in found["playtests"]}
        return tolls, {one["line"]: one["reason"] for one in found["left_out"]}

    records = [RECORD | {"version": "1", "goal": "Destroy"}, RECORD, RECORD | {"version": "0.9"}]
    settings = "title: Test\nversion: '1.0'\n"
    game = folder({"game.yaml": settings, "encounters.yaml": WOLVES, "playtests.yaml": as_file(records)})
    hexwright("release", game, "--no-balance")
    before, reasons = calibrated()
    assert before[1] == before[2]
    assert "version 0.9 has no release" in reasons[3]

    write(game, {"game.yaml": settings, "encounters.yaml": WOLVES.replace("damage: 3", "damage: 4")})
    assert "has changed since release 1.0" in calibrated()[1][1]

    write(game, {"game.yaml": settings.replace("1.0", "1.1")})
    assert hexwright("rename", "Wolves", "Hounds", game).status == 0
    assert hexwright("rename", "Destroy", "Slay", game).status == 0
    after, _ = calibrated()
    assert before[1] == after[1] != after[2]

    (game / "encounters.yaml").unlink()
    after, reasons = calibrated()
    assert 'no encounter called "Hounds"' in reasons[2]


def test_each_record_that_cannot_be_used_has_its_reason(folder, hexwright):
    records = [
        RECORD | {"goal": "Outlast"},
        RECORD | {"encounter": "Flood"},
        RECORD | {"encounter": "Flood", "goal": "Outlast", "rounds": 7},
        RECORD | {"party": ["Ila", "Bob", "Sue"]},
        RECORD | {"party": "Ila and Amos"},
        RECORD | {"party": ["Ila", "Amoz"]},
    ]
    files = {
        "encounters.yaml": f"- {WOLVES}\n- {{name: Flood, rounds: 6, goals: {{Destroy: 4, Outlast: 4}}}}",
        "characters.yaml": "[{name: Ila}, {name: Amos}]",
        "playtests.yaml": as_file(records),
    }
    found = hexwright("calibrate", folder(files), "--json", "--fights", 2000).json
    reasons = ['no Goal called "Outlast"', "has several Goals", "ends after round 6"]
    reasons += ['no character called "Bob" or "Sue"', "type [Ila, Amos]", 'did you mean "Amos"?']
    assert all(words in one["reason"] for words, one in zip(reasons, found["left_out"], strict=True))
    assert found["playtests"] == []


def test_it_says_whom_a_number_stands_for(folder, hexwright):
    files = {
        "game.yaml": "{title: T, balance: {party: [Ila, Amos]}}",
        "encounters.yaml": WOLVES,
        "characters.yaml": "[{name: Ila}, {name: Amos}]",
        "playtests.yaml": as_file([RECORD]),
    }
    said = " ".join(hexwright("calibrate", folder(files), "--fights", 2000).out.split())
    assert "for a party of 3 (Ila, Amos and Ila 2)" in said
    assert "If others fought, it will mislead" in said


def test_a_few_odd_records_among_a_few_are_too_few(folder, hexwright):
    records = [RECORD, RECORD, RECORD | {"rounds": 900}, RECORD | {"rounds": 900}]
    game = folder({"encounters.yaml": WOLVES, "playtests.yaml": as_file(records)})
    found = hexwright("calibrate", game, "--json", "--fights", 2000).json
    assert (found["records"], len(found["left_out"]), found["verdict"]) == (2, 2, "too-few")


def test_a_mistake_in_a_record_stops_it(folder, hexwright):
    game = folder({"encounters.yaml": WOLVES, "playtests.yaml": as_file([RECORD | {"won": "narrowly"}])})
    ran = hexwright("calibrate", game)
    assert ran.status == 1
    assert "playtests.yaml:1:" in ran.out


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("title: Café", "title: Café\nbalance:\n  slips: 0.4"),
        (
            "\ufefftitle: A\r\nbalance:\r\n    haste: 0 # !\r\n",
            "\ufefftitle: A\r\nbalance:\r\n    haste: 0 # !\r\n    slips: 0.4\r\n",
        ),
        ("balance:\n  Slips: '0,25' # a guess\ntitle: A\n", "balance:\n  Slips: '0.4' # a guess\ntitle: A\n"),
        ("balance:\n# none\ntitle: A\n", "balance: {slips: 0.4}\n# none\ntitle: A\n"),
        ("balance:\n  slips:\ntitle: A\n", "balance:\n  slips: 0.4\ntitle: A\n"),
        ("{title: A}", "{title: A, balance: {slips: 0.4}}"),
    ],
)
def test_a_setting_is_written_and_no_other_byte(folder, before, after):
    game = folder({"game.yaml": before.encode()})
    assert with_settings(game, {("balance", "slips"): "0.4"})[1] == after.encode()


def test_a_value_that_another_setting_shares_is_left_alone(folder):
    game = folder({"game.yaml": "title: A\nbalance: {haste: &both 0.1, slips: *both}"})
    with pytest.raises(WrongCall, match="cannot be changed safely"):
        with_settings(game, {("balance", "slips"): "0.4"})
