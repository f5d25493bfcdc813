"""The elements and an action's dice at the tracker, and the record of a finished fight."""

import pytest

from builder import build_game
from builder.diagnostics import Report
from builder.load.playtests import read_playtests
from tests.browser import too_small, violations
from tests.helpers import load, problems, write

FILES = {
    "game.yaml": "{title: T, version: '1.10', encounters: {dice: elemental, opening: false, advances: 1}}",
    "items.yaml": "[{name: Flint, effects: {attuned: Fire}}, {name: Rope}]",
    "characters.yaml": """
        - {name: Ana, facets: {Daring: 2}, items: [Flint, Rope]}
        - {name: 'No', health: 2}
    """,
    "encounters.yaml": """
        name: "Wisp: the Last"
        challenge: 1
        weak_to: Fire
        resists: Wood
        goals: {Destroy: 4, Outlast: 9}
        actions: [{name: Sear, cost: 0, damage: 1d2+1, dots: 1, target: all}]
    """,
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source = write(tmp_path_factory.mktemp("elements"), FILES)
    assert build_game(source, source / "build", only=["site"], balance=False).ok
    return source / "build/site"


@pytest.fixture
def gm(player, site):
    return player(site, "play/tracker.html", viewport={"width": 320, "height": 568})


def record_of(gm):
    gm.press("Keep a record of this fight")
    return gm.run("() => document.querySelector('.record').textContent")


def test_a_die_is_set_and_the_faces_that_count_otherwise_are_shown(gm):
    gm.press("Ana", "Start Wisp: the Last", "Set one Yang die to Fire")
    gm.type("Yang: Or type real dice", "wood earth fire")
    gm.type("Yin: Or type real dice", "earth")
    gm.press("Read these dice")
    gm.sees("This roll takes 2 dice")
    gm.type("Yang: Or type real dice", "wood earth")
    gm.press("Read these dice")
    gm.sees("Wood counts 0", "Fire set counts 2", at=".thrown")
    assert gm.number("Yang points") == "3"
    assert (violations(gm.page), too_small(gm.page)) == ([], [])


def test_an_actions_dice_are_typed_or_rolled_once_and_the_fight_leaves_a_record(gm, tmp_path):
    gm.press("Ana", "No", "Start Wisp: the Last", "End the players’ turn")
    gm.type("Damage, if you roll 1d2+1 yourself", "4")
    gm.sees("1d2+1 cannot give that. It gives 2 to 3.")
    assert gm.is_refused("Take")
    gm.type("Damage, if you roll 1d2+1 yourself", "")
    gm.press("Take")
    gm.sees(f"1d2+1 comes to {10 - int(gm.number('Health', 'Ana'))} damage.", "No has no item")
    gm.press("Undo")
    gm.type("Damage, if you roll 1d2+1 yourself", "3")
    gm.choose("Which item of Ana’s", "Rope")
    gm.press("Take")
    gm.sees("Ana: Rope gets a dot. Ana, Health: 10 → 7.")
    gm.press(*["Yang points +1"] * 4, "Advance Destroy")
    record_of(gm)
    gm.type("Notes", "Close: very.\n- Ana")
    typed = gm.run("() => document.querySelector('.record').textContent")
    source = write(tmp_path / "game", FILES)
    (source / "playtests.yaml").write_text(typed * 2, encoding="utf-8")
    assert [found.message for found in problems(source) if "playtests" in found.span.file] == []
    first, second = (dict(one.values) for one in read_playtests(load(source), Report()))
    assert first == second
    assert first | {"date": ""} == {
        "encounter": "Wisp: the Last",
        "goal": "Destroy",
        "party": ["Ana", "No"],
        "won": True,
        "rounds": 2,
        "toll": 33,
        "down": True,
        "date": "",
        "version": "1.10",
        "text": "Close: very.\n- Ana",
    }


def test_a_party_that_came_hurt_has_no_toll(gm):
    gm.press("Add one without a sheet")
    gm.press("Health −1", "Start Wisp: the Last", *["Yang points +1"] * 4, "Advance Destroy")
    record = record_of(gm)
    gm.sees("The party began this fight hurt")
    assert "party: [Character 1]\n  won: true\n  rounds: 1\n  down: false\n" in record


def test_nobody_stands_in_for_a_stranger_unless_the_gm_agrees(gm):
    gm.press("Ana", "Add one without a sheet", "Start Wisp: the Last", *["Yang points +1"] * 4, "Advance Destroy")
    assert "party: [Ana, Character 1]\n" in record_of(gm)
    gm.sees("The game’s files do not have Character 1.")
    gm.press("Let the party that the ratings are for stand in for this one")
    gm.sees("party: 2", at=".record")
    assert (violations(gm.page), too_small(gm.page)) == ([], [])


def test_with_nobody_chosen_the_named_party_fights(player, tmp_path):
    files = {
        "game.yaml": FILES["game.yaml"].replace("title: T,", "title: T, balance: {party: [Ana, 'No']},"),
        "encounters.yaml": "{name: Wisp, party: 3, goals: {Destroy: 4}}",
    }
    source = write(tmp_path, FILES | files)
    assert build_game(source, source / "build", only=["site"], balance=False).ok
    gm = player(source / "build/site", "play/tracker.html")
    gm.sees("or it starts with Ana, No and Ana.")
    gm.press("Start Wisp", *["Yang points +1"] * 4, "Advance Destroy")
    assert gm.number("Health", "No") == "2"
    assert "party: [Ana, 'No', Ana]\n" in record_of(gm)
