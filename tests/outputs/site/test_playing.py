from playwright.sync_api import expect

from builder import build_game
from tests.helpers import load
from tests.outputs.site.conftest import GAME
from tests.outputs.site.test_reading import violations
from tests.outputs.test_sheets import fields


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).first.click()
        page.wait_for_function(
            "new Promise((done) => setTimeout(() => done(true)))"
        )  # the tool redraws after the click


def enter(page, label, text):
    page.get_by_label(label, exact=True).and_(page.locator("input")).fill(text)
    page.keyboard.press("Tab")
    page.wait_for_function("new Promise((done) => setTimeout(() => done(true)))")


def exported(page):
    with page.expect_download() as download:
        press(page, "Export")
    return download.value.path().read_bytes()


def test_a_full_resonance_roll_survives_a_reload_and_can_be_undone(visit):
    page = visit("play/character.html")
    page.get_by_label("Ready-made").select_option(label="Ila")
    hexes = page.locator(".live-flower button")
    expect(hexes.nth(6)).to_be_disabled()
    hexes.nth(0).click()
    expect(page.locator(".live-flower button:enabled")).to_have_count(4)
    hexes.nth(1).click()
    hexes.nth(3).click()
    enter(page, "Or type real dice", "6 1 2")
    expect(page.locator(".verdict")).to_contain_text("Failure")
    page.get_by_label("Die for Anger").select_option("6")
    enter(page, "Affliction", "lame")
    assert violations(page) == []
    press(page, "Apply")
    page.reload()
    labels = [hexes.nth(at).get_attribute("aria-label") for at in (0, 1, 3)]
    assert labels == ["1: Épée, Item, 1/1", "2: Rage, Emotion, 3/3", "4: Lame, Affliction"]
    expect(page.locator(".tool")).to_contain_text("you are spent")
    press(page, "Undo")
    expect(hexes.nth(1)).to_contain_text("Anger")


def test_marking_the_last_key_word_refills_magic(visit):
    page = visit("play/character.html")
    page.get_by_label("Ready-made").select_option(label="Ila")
    press(page, "Grit −1")
    for word, magic in (("Hope", "4"), ("Pride", "10")):
        page.get_by_label(word).check()
        expect(page.locator(".stepper b")).to_have_text(["9", magic])


def test_a_character_is_made_exported_and_built_into_a_pdf(visit, folder):
    page = visit("play/character.html")
    press(page, "New character")
    enter(page, "Name", "Роза: #1")
    press(page, "Next")
    page.get_by_label("Scout").check()
    press(page, "Next", "Daring +1", "Daring +1")
    expect(page.get_by_label("Daring +1")).to_be_disabled()
    press(page, "Next")
    page.get_by_label("No", exact=True).check()
    expect(page.get_by_label("Rowing")).to_be_disabled()
    assert violations(page) == []
    press(page, "Abilities")
    expect(page.locator(".picks .tick")).to_have_text(["Dash"])
    press(page, "Key")
    enter(page, "Key 1", "null")
    press(page, "Flower")
    page.get_by_label("Hex 1").select_option(label="Skill: No")
    press(page, "Done")
    source = folder(GAME | {"characters.yaml": exported(page)})
    assert build_game(source, source / "build", only=["sheets"], balance=False, strict=True).ok
    sheet = fields(source / "build/sheets/characters/роза-1.pdf")
    assert [sheet[name][0] for name in ("name", "class", "facet_1", "hex_1", "key_1")] == [
        "Роза: #1",
        "Scout",
        "3",
        "No",
        "null",
    ]


def test_import_then_export_changes_nothing(visit, folder, site):
    page, original = visit("play/character.html"), site.parent.parent
    page.get_by_label("Import").set_input_files(original / "characters.yaml")
    expect(page.locator(".tool")).to_contain_text("Season 2")
    assert load(folder(GAME | {"characters.yaml": exported(page)})).characters == load(original).characters
    page.get_by_label("Import").set_input_files(folder({"a.yaml": "{name: A, class: Wizard}"}) / "a.yaml")
    expect(page.locator(".notice")).to_contain_text("“Wizard” does not fit")
    expect(page.locator(".tool")).to_contain_text("Season 2")


def test_the_roller_shows_each_step_and_the_odds(visit):
    page = visit("play/roller.html")
    enter(page, "Yang: Or type real dice", "4 3 2 1")
    enter(page, "Yin: Or type real dice", "5 5 1")
    expect(page.locator(".tool li")).to_have_text(["Wood cancels on both sides.", "Yang Fire eliminates Metal."])
    expect(page.locator(".verdict")).to_contain_text("Yang wins. 4 to the Advantage Pool, 1 to")
    expect(page.locator(".chances")).to_contain_text("Yang wins 76%")


def test_the_pool_roller(visit, built):
    page = visit((built({}, "site") / "site/play/roller.html").as_uri())
    press(page, "Successes needed +1")
    enter(page, "Or type real dice", "6,1")
    expect(page.locator(".verdict")).to_have_text("1 success. That is enough if you accept 1 Edge.")
    expect(page.locator(".chances")).to_contain_text("11%, or 25%")


def test_an_encounter_runs_to_its_end_across_a_reload(visit):
    page = visit("play/tracker.html")
    page.get_by_label("Encounter", exact=True).select_option("wolf")
    press(page, *["Yang +1"] * 4, *["Yin +1"] * 2, "Contribute", "Begin", "Advance Destroy")
    expect(page.get_by_role("button", name="Advance Destroy")).to_be_disabled()
    press(page, "End the players’ turn", "Take")
    page.reload()
    expect(page.get_by_role("group", name="Ila")).to_contain_text("Grit−4+Magic−10+Blocked: Daring")
    assert violations(page) == []
    press(page, "Take")
    expect(page.get_by_role("group", name="Ila")).to_contain_text("Down")
    press(page, "Undo", "Defend", *["Yang +1"] * 3, "Advance Destroy")
    expect(page.locator(".verdict")).to_have_text("The party wins: Destroy.")


def test_a_table_rolls(visit):
    page = visit("tables/finds.html")
    page.evaluate("Math.random = () => 0.7")
    press(page, "Roll")
    expect(page.locator("output")).to_have_text("10: High")
