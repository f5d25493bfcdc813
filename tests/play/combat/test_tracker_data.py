"""What an edition's tracker is given, and what it makes of typed dice and of rules that go nowhere."""

import json

import pytest

from builder import build_game
from tests.helpers import snapshot, write
from tests.play.publishing import changed
from tests.scripts import in_node

GAME = {
    "game.yaml": """
        title: Test
        rules: false
        combat:
          party: [Ann, Turncoat]
          actions: weapons
          tracks: [HP]
          out: HP = 0
          moves: {hit: [{lose: {HP: action.damage - target.ward}}]}
    """,
    "kinds/weapons.yaml": "fields: {damage: dice, curse: {type: whole number, audience: gm}}",
    "kinds/folk.yaml": """
        fields:
          HP: whole number
          ward: {type: whole number, default: 0}
          greed: {type: whole number, audience: gm}
          weapons: {type: weapons, list: true}
    """,
    "weapons.yaml": "[{name: Club, damage: d6, curse: 7001}, {name: Nightfang, damage: d7002, audience: gm}]",
    "folk.yaml": """
        - {name: Ann, HP: 5, weapons: Club}
        - {name: Turncoat, HP: 7003, weapons: Club, audience: gm}
        - {name: Thug, HP: 4, greed: 7004, weapons: Club}
        - {name: Duke, HP: 6, weapons: [Nightfang, Club]}
        - {name: Lich, HP: 7005, weapons: Club, audience: gm}
    """,
    "encounters.yaml": """
        - {name: Alley, foes: {Thug: 2}}
        - {name: Crypt, foes: {Thug: 1, Lich: 1}, audience: all}
        - {name: Ambush, foes: {Thug: 3}, audience: gm}
    """,
}


def data_in(site):
    """The part of the site's data that is combat's, as text."""
    return (site / "assets/play-data.js").read_text(encoding="utf-8").partition(r"\"combat\":{")[2]


def test_players_get_no_hidden_fighter_weapon_encounter_or_field(built):
    full = data_in(built(GAME, "site", edition="full") / "site")
    site = built(GAME, "site", edition="players") / "site"
    players = data_in(site)
    secrets = ["Nightfang", "7002", "turncoat", "7003", "lich", "7005", "Ambush"]
    not_whole = ["Duke", "Crypt"]
    assert [word for word in secrets + not_whole if word not in full] == []
    assert [word for word in [*secrets, *not_whole, "greed", "curse"] if word in players] == []
    assert "Alley" in players and "Thug" in players
    pages = {name: (site / f"encounters/{name}.html").read_text(encoding="utf-8") for name in ("alley", "crypt")}
    assert [name for name, page in pages.items() if "tracker.html?" in page] == ["alley"]


@pytest.mark.parametrize("secret", ["target.greed", "action.curse"])
def test_players_get_no_tracker_if_the_rules_read_a_field_of_the_gms(built, secret):
    files = changed(GAME, ("target.ward", secret), ("whole number, audience", "whole number, default: 1, audience"))
    site = built(files, "site", edition="players") / "site"
    assert data_in(site) == ""
    assert not (site / "play/tracker.html").exists()


@pytest.mark.parametrize(("edition", "codes"), [("players", ["no-tracker"]), ("full", [])])
def test_a_build_says_why_it_has_no_tracker(tmp_path, edition, codes):
    files = changed(GAME, ("target.ward", "target.greed"), ("number, audience", "number, default: 1, audience"))
    folder = write(tmp_path / "game", files)
    found = build_game(folder, tmp_path / "out", only=["site"], edition=edition, balance=False).diagnostics
    assert [one.code for one in found] == codes
    for one in found:
        assert "the GM's greed" in one.message
        assert one.span.source[one.span.column - 1 :].startswith("target.greed")


def test_a_move_that_only_hidden_foes_have_is_in_no_file_for_players(tmp_path):
    files = changed(
        GAME,
        ("moves: {hit:", "moves: {wither: [{lose: {HP: target.greed + 7006}, says: shrivels}], hit:"),
        ("fields: {damage", "fields: {move: text, damage"),
        ("name: Club,", "name: Club, move: hit,"),
        ("name: Nightfang,", "name: Nightfang, move: wither,"),
        ("greed: {type: whole number,", "greed: {type: whole number, default: 1,"),
        ("{name: Alley,", "{name: Alley, audience: all, party: [Ann, Turncoat],"),
    )
    folder = write(tmp_path / "game", files)
    secrets = [b"greed", b"shrivels", b"wither", b"7006", b"turncoat"]
    shown = {}
    for edition in ("full", "players"):
        assert build_game(folder, tmp_path / edition, only=["site", "data"], edition=edition, balance=False).ok
        built = snapshot(tmp_path / edition)
        data = (built["game.json"] + built["site/assets/play-data.js"]).lower()
        shown[edition] = [word for word in secrets if word in data]
    assert shown == {"full": secrets, "players": []}
    assert "Alley" in data_in(tmp_path / "players/site")
    assert json.loads(built["game.json"])["encounters"][0]["party"] == ["folk/ann", "hidden/member"]


def test_typed_dice_must_be_ones_that_could_have_fallen(game):
    source = """
        import { faultIn, readDice } from "./browser/play/combat/rules/dice";
        export default (more, numbers, needsFaces) => {
          const handful = { count: 2, sides: "6", faces: [1, 2, 3, 4, 5, 6], explodes: false, ...more };
          const call = { handful, purpose: "", needsFaces };
          return faultIn(numbers, call) ?? readDice(numbers, call).kept;
        };
    """
    cases = [
        ({}, [3, 4], False, [3, 4]),
        ({}, [12], False, [12]),
        ({}, [13], False, "2d6 comes to between 2 and 12. Leave out what is added to it."),
        ({}, [5], True, "This roll takes 2 dice, and you have typed 1."),
        ({}, [3, 7], False, "A d6 cannot show 7."),
        ({}, [1, 2, 3], False, "This roll takes 2 dice, and you have typed 3."),
        ({"keep": 1}, [7], False, "2d6kh1 comes to between 1 and 6. Leave out what is added to it."),
        ({"explodes": True}, [6, 2], False, "This roll takes 3 dice, and you have typed 2."),
        ({"explodes": True}, [6, 2, 3], False, [9, 2]),
        ({"reroll": 1}, [1, 2, 5], True, [5, 2]),
    ]
    assert in_node(source, [case[:3] for case in cases], game(GAME)) == [case[3] for case in cases]


def test_play_pauses_when_everyone_loses_their_turns(game):
    source = """
        import { COMBAT } from "./browser/play/combat/data";
        import { startFight } from "./browser/play/combat/rules/starting";
        import { proceed } from "./browser/play/combat/rules/turns";
        export default () => {
          const table = { fight: null, realDice: "nobody" };
          startFight(table, COMBAT.encounters[0]);
          proceed(table);
          return table.fight.round;
        };
    """
    asleep = changed(GAME, ("out: HP = 0", "out: HP = 0\n          each_turn: [{if: round < 20, skip: true}]"))
    assert in_node(source, [[]], game(asleep)) == [2]


def test_a_track_and_steps_that_only_hidden_foes_bring_in_are_in_no_file_for_players(tmp_path):
    steps = "[{if: doom > 0, lose: {HP: 7007}}, {if: ache > 0, lose: {HP: 7008}}, {if: round > 2, gain: {ache: 1}}]"
    files = changed(
        GAME,
        ("tracks: [HP]", f"tracks: [HP, doom, ache]\n          each_turn: {steps}"),
        ("moves: {hit:", "moves: {wither: [{gain: {doom: 1}}], hit:"),
        ("fields: {damage", "fields: {move: text, damage"),
        ("name: Club,", "name: Club, move: hit,"),
        ("name: Nightfang,", "name: Nightfang, move: wither,"),
    )
    folder = write(tmp_path / "game", files)
    words = [b"doom", b"7007", b"ache", b"7008"]
    shown = {}
    for edition in ("full", "players"):
        assert build_game(folder, tmp_path / edition, only=["site", "data"], edition=edition, balance=False).ok
        built = snapshot(tmp_path / edition)
        shown[edition] = [word for word in words if word in built["game.json"] + built["site/assets/play-data.js"]]
    assert shown == {"full": words, "players": [b"ache", b"7008"]}
