"""Fingers, keys and screen readers."""

import pytest
from playwright.sync_api import expect

from tests.browser import too_small, violations
from tests.helpers import pdf_text
from tests.play.games import GAMES
from tests.player import eventually

SHEET, TRACKER = "play/character.html", "play/tracker.html"
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True}
TWO_FRAMES = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
IN_VIEW = "(node) => { const box = node.getBoundingClientRect(); return box.top >= 50 && box.bottom <= innerHeight; }"


@pytest.mark.parametrize("how", ["mouse", "finger", "held key"])
def test_a_double_tap_acts_once(player, how):
    gm = player("pool", TRACKER, **PHONE)
    gm.press("Start Wolf", "Begin")

    def twice(name):
        gm.page.wait_for_timeout(450 if how == "finger" else 0)  # or this would be the second tap of the last
        button = gm.find("button", name)
        gm.run("(node) => node.scrollIntoView({block: 'center'})", button)
        box = button.bounding_box()
        at = (box["x"] + 20, box["y"] + 20)
        if how == "mouse":
            gm.page.mouse.dblclick(*at)
        for _ in range(2):
            if how == "finger":
                gm.page.touchscreen.tap(*at)
            if how == "held key":
                gm.run("(node) => node.isConnected && node.focus()", button)
                gm.page.keyboard.down("Enter")
        gm.page.keyboard.up("Enter")

    twice("Pass")
    gm.sees("2 have yet to act")
    twice("End the players’ turn")
    gm.sees("the GM, 1 of 2")
    twice("Take")
    gm.sees("the GM, 2 of 2")


def test_arrow_keys_on_the_list_of_encounters_change_nothing(player):
    gm = player("pool", TRACKER)
    gm.press("Ila")
    gm.find("select", "Encounter").press("ArrowDown")
    gm.sees("Ila joins the party")
    gm.press("Start Wight")
    assert gm.number("Health", "Ila") == "4"


def test_a_round_is_played_by_keyboard_alone(player):
    gm = player("pool", TRACKER)
    focused = "document.activeElement.ariaLabel ?? document.activeElement.textContent"

    def reach(name, key="Enter"):
        for _ in range(40):
            gm.page.keyboard.press("Tab")
            if gm.page.evaluate(focused) == name:
                return gm.page.keyboard.press(key)
        pytest.fail(f"Tab never reached {name}")

    for name in ("Start Wolf", "Successes +1", "Contribute", "Begin", "End the players’ turn", "Defend", "Undo"):
        reach(name)
        assert gm.page.evaluate("document.activeElement.closest('.tool') !== null"), name
    gm.sees("Undone: The party defends Character 1 against Bite")


def test_on_a_phone_each_step_and_each_result_is_in_view(player):
    you = player("elemental", SHEET, **PHONE)
    you.press("New character")
    for _ in range(9):
        you.press("Next")
        assert you.run(IN_VIEW, you.element("() => document.querySelector('.panel h2')"))
    you.open(TRACKER).press("Start Wolf", "Roll")
    eventually(lambda: you.run(IN_VIEW, you.find("button", "Contribute")), "Contribute is out of view")
    you.press("Contribute")
    assert you.run(IN_VIEW, you.element("() => document.querySelector('.last-move')"))


@pytest.mark.parametrize(("game", "scheme"), [("elemental", "light"), ("pool", "dark")])
def test_every_screen_is_accessible_and_fits_a_small_phone(player, game, scheme):
    you, found = player(game, SHEET, color_scheme=scheme, viewport=PHONE["viewport"]), []

    def look(*presses):
        you.press(*presses)
        you.run("() => document.querySelectorAll('details').forEach((one) => { one.open = true; })")
        you.run(TWO_FRAMES)  # in which the page scrolls to a roll's result
        you.run("() => scrollTo(0, 0)")  # or the header would cover part of a button
        found.extend([*violations(you.page), *too_small(you.page)])
        assert you.run("() => document.documentElement.scrollWidth") <= 320, presses

    look()
    look("Play Ila", "Roll")
    look("End an arc")
    look("Edit", "Class")
    look("Flower" if game == "elemental" else "Facets")
    look("All Characters", "Delete")
    you.open("play/roller.html")
    look("Roll")
    you.open(TRACKER)
    look("Ila", "Bo")
    look("Start The Moor")
    look("Start Wolf", "Begin", "Roll")
    look("End the players’ turn")
    assert found == [], "\n".join(map(str, found))


def test_the_sheet_prints_without_its_buttons_and_exports_as_a_file(player):
    you = player("elemental", SHEET)
    you.press("Play Ila")
    text = pdf_text(you.page.pdf())
    assert [
        words for words in ("Ila", "Épée", "Made up", "Dash", "Once per encounter", "story*: long") if words not in text
    ] == [], text
    assert [words for words in ("Export", "Undo", "Search", "Glossary", "Edit hexes") if words in text] == []
    with you.page.expect_download() as download:
        you.press("Export")
    assert download.value.suggested_filename.startswith("ila-")
    assert download.value.path().read_text(encoding="utf-8").startswith("name: Ila\n")


def test_a_save_opens_in_a_game_that_has_changed(host):
    you = host.publish(GAMES["elemental"]).open(SHEET)
    you.press("Play Ila")
    you.open(TRACKER).press("Ila", "Start Wolf")
    changed = {"game.yaml": "title: Test", "encounters.yaml": "{name: Bear, goals: {Destroy: 1}}"}
    host.publish(changed)
    you.open(TRACKER).press("Start Bear")
    assert you.number("Health", "Ila") == "4"
    you.open(SHEET).sees("Épée", "Made up")
    expect(you.page.locator(".live-flower button")).to_have_count(19)
