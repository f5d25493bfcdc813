"""What a GM presses, in the order in which it happens at a table."""

import pytest

from builder import build_game
from tests.browser import too_small, violations
from tests.helpers import write
from tests.player import eventually

SHEET, TRACKER, ROLLER = "play/character.html", "play/tracker.html", "play/roller.html"
ROUND = "Round 1: the players"
PHONE = {"width": 320, "height": 568}
FILES = {
    "items.yaml": """
        - {name: Shield, effects: {take_hit: true}, uses: 2}
        - {name: Charm, effects: {extra_dice: 1}, uses: 2}
        - {name: Salve, effects: {heal: 2, when: hurt}, uses: 1}
        - {name: Ember, effects: {revive: 3, when: down}, uses: 1}
        - {name: Chain, effects: {fewer_successes: 2}}
        - {name: Luck, effects: {reroll: 2}}
    """,
    "characters.yaml": """
        - {name: Ana, facets: {Daring: 2}, items: [Charm, Salve]}
        - {name: Bo, facets: {Daring: 2}, items: [Shield], magic: 2}
        - {name: Cy, facets: {Daring: 2}, items: [Ember], health: 4}
        - {name: Di, facets: {Daring: 2}, items: [Chain, Luck]}
    """,
    "encounters.yaml": """
        - {name: Wolf, goals: {Destroy: 4}, actions: [{name: Bite, cost: 1, damage: 4, block: Daring}]}
        - {name: Tide, rounds: 1, goals: {Outlast: 4}, actions: [{name: Rise, cost: 1, damage: 1}]}
    """,
    "adventures.yaml": "{name: The Shore, scenes: [Tide]}",
    "rolls.yaml": "{name: Move, dice: 2d6, results: {Hit: 7+, Miss: otherwise}}",
    "game.yaml": "{title: T, encounters: {opening: false}}",
}
DICE_ARE_IN_VIEW = """(panel) => {
  const dice = [...document.querySelectorAll(`[aria-label^="${panel}"] .rolled .die`)];
  const floor = document.querySelector(".bar-below").getBoundingClientRect().top;
  const ceiling = document.querySelector(".top").getBoundingClientRect().bottom;
  const boxes = dice.map((die) => die.getBoundingClientRect());
  return boxes.length > 0 && boxes.every(({top, bottom}) => top >= ceiling && bottom <= floor);
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source = write(tmp_path_factory.mktemp("tracker"), FILES)
    assert build_game(source, source / "build", only=["site"], balance=False).ok
    return source / "build/site"


@pytest.fixture
def fight(player, site):
    def start(*party, **options):
        gm = player(site, TRACKER, **options)
        gm.press(*party, "Start Wolf")
        return gm

    return start


def read(gm, faces):
    gm.type("Or type real dice", faces)
    gm.press("Read these dice")


def dice_of(gm):
    return gm.text(".now .thrown .die").split()


def test_a_hit_that_was_paid_for_is_taken(fight):
    gm = fight("Di", "Bo")
    gm.press("End the players’ turn", "Could be used now: 1")
    gm.press("Use", within=["Round 1: the GM, 1 of 1", "Shield"])
    assert gm.is_ticked("Bo takes the hit")
    gm.press("Take")
    gm.sees("Bite hits Bo. Bo takes the hit for Di.")
    assert (gm.number("Health", "Di"), gm.number("Health", "Bo")) == ("10", "6")


def test_ending_the_turn_plays_nothing_that_was_refused(fight):
    gm = fight("Bo")
    gm.press("Daring, with Skill · Dice 3", "Spell", *["Successes +1"] * 3, "End the players’ turn")
    gm.sees("Bo’s move is not played. Not enough: Magic.", "Advantage Pool 0")
    gm.press("Take", "Understanding, with Skill · Dice 2", "Daring", "Successes +1", "End the players’ turn")
    gm.sees("Bo’s move is not played. Daring is blocked.", "Advantage Pool 0")
    assert gm.number("Magic", "Bo") == "2"


def test_ending_the_turn_does_not_bank_a_declared_advance(fight):
    gm = fight("Bo")
    gm.press("To advance", "Successes +1", "End the players’ turn")
    gm.sees("Bo falls short of Destroy", "Advantage Pool 0")


def test_each_character_starts_afresh(fight):
    gm = fight("Ana", "Bo")
    gm.press("Daring, with Skill · Dice 3", "Dice +1", "Spell", "Successes +1")
    gm.press("Bo", within="Who acts")
    gm.sees("Daring, with Skill · Dice 3")
    assert gm.number("Successes") == "–"
    gm.press("Successes +1", "Choose the party")
    gm.press("Bo", within="Ready-made")
    assert gm.number("Successes") == "–"


def test_a_die_that_is_gained_after_the_roll_is_added(fight):
    gm = fight("Ana")
    gm.press("Roll", "Could be used now: 1")
    before = dice_of(gm)
    gm.press("Use", within=[ROUND, "Charm"])
    assert (len(dice_of(gm)), dice_of(gm)[:3]) == (4, before)
    gm.press("Undo")
    assert dice_of(gm) == before


def test_a_die_that_would_be_wasted_is_pointed_out(player, built):
    files = FILES | {"game.yaml": "{title: T, encounters: {opening: false, dice: elemental}}"}
    gm = player(built(files, "site") / "site", TRACKER)
    gm.press("Ana", "Start Wolf", "Could be used now: 1", "Daring, with Skill · Yang dice 3 · Yin dice 1")
    gm.press("Yang dice +1")
    assert "all the dice" not in gm.text()
    gm.press("Yang dice +1")
    gm.sees("This roll has all the dice that it can take.")


def test_typed_dice_must_be_as_many_as_are_due(fight):
    gm = fight("Ana")
    read(gm, "6 6 6 6 6")
    gm.sees("This roll takes 3 dice, and you have typed 5.")
    assert gm.is_refused("Contribute")
    read(gm, "6 6 6")
    gm.press("Could be used now: 1")
    gm.press("Use", within=[ROUND, "Charm"])
    gm.sees("This roll takes 4 dice, and you have typed 3.")
    assert gm.is_refused("Contribute")
    read(gm, "6 6 6 5")
    gm.press("Contribute")
    gm.sees("Advantage Pool 4")
    gm.open(ROLLER).type("Or type real dice", "6 6 6 6 6", within="Pool dice")
    gm.press("Read these dice")
    gm.sees("This roll takes 2 dice, and you have typed 5.")


def test_a_reaction_is_offered_at_its_moment_and_no_other(fight):
    gm = fight("Ana", viewport=PHONE)
    gm.press("Abilities and sheet")
    assert gm.is_refused("Use", ["Party", "Salve"])
    gm.press("End the players’ turn")
    assert gm.is_refused("Use", ["Party", "Salve"])
    gm.press("Take")
    gm.reload()
    assert [*violations(gm.page), *too_small(gm.page)] == []
    gm.press("Use", within="Ana is hurt")
    gm.sees("Round 2: the players")
    assert gm.number("Health", "Ana") == "8"
    gm.press("Undo", "Go on", "Abilities and sheet")
    assert gm.is_refused("Use", ["Party", "Salve"])
    gm.open(SHEET).press("Play Ana")
    assert gm.is_refused("Use", "Salve")
    gm.press("Health −1")
    assert not gm.is_refused("Use", "Salve")


@pytest.mark.parametrize("presses", [["End the players’ turn", "Take"], ["Health −1"] * 4], ids=["hit", "by hand"])
def test_the_last_to_fall_may_get_up_before_the_fight_is_lost(fight, presses):
    gm = fight("Cy")
    gm.press(*presses)
    gm.press("Use", within="Cy goes down")
    gm.sees(": the players")
    assert gm.number("Health", "Cy") == "3"


def test_undo_takes_back_a_roll_and_redo_brings_the_same_dice(fight):
    gm = fight("Ana", "Bo")
    gm.press("Successes +1", "Successes +1", "Contribute", "Roll")
    thrown = dice_of(gm)
    gm.press("Undo")
    gm.sees("Undone: Bo rolls", "Ana ✓ acted", "Advantage Pool 2")
    assert dice_of(gm) == []
    gm.press("Undo", "Undo")
    assert gm.number("Successes") == "–"
    gm.reload()
    gm.press("Redo", "Redo", "Redo")
    gm.sees("Advantage Pool 2")
    assert dice_of(gm) == thrown
    gm.press("Undo", "Pass")
    assert "Redo" not in gm.text()


def test_a_roll_on_a_sheet_is_undone_too(player, site):
    you = player(site, SHEET)
    you.press("Play Ana", "Health −1")
    you.hex(1, 2, 5)
    for panel in ("Flower", "Pool dice", "Move"):
        you.press("Roll", within=panel)
        assert you.text(".rolled")
        you.press("Undo")
        assert (you.text(".rolled"), you.number("Health")) == ("", "9")


def test_the_steps_end_at_what_goes_in(fight):
    gm = fight("Di")
    gm.sees("Enter it with the effects counted in (−2).")
    read(gm, "6 6 5")
    gm.press("Step by step")
    gm.sees("3 successes. Chain: −2 successes. With what is at work, that makes 1.", at=".dice-steps")
    gm.press("Contribute")
    gm.sees("Advantage Pool 1")


def test_dice_are_rerolled_together_and_once(fight):
    gm = fight("Di")
    read(gm, "2 3 6")
    gm.run("() => { Math.random = () => 0.7; }")
    gm.press("Reroll 2")
    assert dice_of(gm) == ["2", "3", "6"]
    gm.press("Roll these again")
    assert dice_of(gm) == ["5", "3", "6"]
    assert gm.text(".thrown button") == ""


def test_after_a_loss_the_downed_get_up_and_the_reason_is_true(fight):
    gm = fight("Cy")
    gm.press("End the players’ turn", "Take", "Go on")
    gm.sees("Nobody is left standing. Anyone who is down gets up, with 1.")
    gm.press("Go on", "Start The Shore", "Start Tide")
    assert gm.number("Health", "Cy") == "1"
    gm.press("End the players’ turn", "Pass", "Go on")
    gm.sees("Time has run out, and the Adventure is lost.")


def test_a_link_to_another_fight_asks_first(fight):
    gm = fight("Ana")
    gm.press("Successes +1", "Contribute")
    gm.open(f"{TRACKER}?encounter=wolf")
    assert gm.text("dialog") == ""
    gm.open(f"{TRACKER}?adventure=the-shore").sees("Wolf is still in the tracker. End it, and start The Shore?")
    gm.press("Go back to Wolf")
    gm.reload()
    gm.sees("Advantage Pool 1")
    assert gm.text("dialog") == ""
    gm.open(f"{TRACKER}?encounter=tide").press("Start Tide")
    gm.sees("Round 1 of 1")
    gm.press("Undo")
    gm.sees("Advantage Pool 1 Destroy")


def test_on_a_phone_dice_land_in_view(fight):
    you = fight("Ana", viewport=PHONE)

    def roll(panel):
        button = you.find("button", "Roll", panel)
        # As low as a thumb would find it, just above the bar.
        you.run("(node) => scrollBy(0, node.getBoundingClientRect().bottom - innerHeight + 110)", button)
        you.run("(node) => node.click()", button)
        eventually(lambda: you.run(DICE_ARE_IN_VIEW, panel), f"the dice of {panel} are out of view")

    roll(ROUND)
    you.open(SHEET).press("Play Ana")
    you.hex(1, 2, 5)
    for panel in ("Flower", "Pool dice", "Move"):
        roll(panel)
    you.open(ROLLER)
    for panel in ("Resonance", "Pool dice", "Move"):
        roll(panel)
