"""What a player wrote is kept: in a list, in a file, in a backup and on paper."""

from io import BytesIO

import pikepdf
import yaml

from tests.browser import violations
from tests.play.games import GAMES
from tests.play.publishing import LIST, SHEET
from tests.player import _CATCH_EXPORT, eventually

PHONE = {"width": 360, "height": 640}
OWN = {
    "game.yaml": "{title: Own, rules: false}",
    "kinds/characters.yaml": """
        fields:
          might: {type: whole number, max: 3}
          harm: {type: whole number, track: true, max: 4}
          bonds: {type: text, list: true}
          weapons: {list: true, fields: {name: text, damage: dice}}
          armed: {formula: count(weapons)}
    """,
    "characters.yaml": "{name: Wren, harm: 1, bonds: [Ma, Pa, Sis], weapons: [{name: Sling}, {name: Axe}]}",
}
_IS_IN_VIEW = """(selector) => {
  const {left, top, width, height} = document.querySelector(selector).getBoundingClientRect();
  return Boolean(document.elementFromPoint(left + width / 2, top + height / 2)?.closest(selector));
}"""


def test_a_cleared_row_stays_and_is_not_counted(host):
    you = host.publish(OWN).open(SHEET)
    you.press("Play Wren")
    for label, within, typed in [("Bonds", (), "Gran"), ("Name", "Weapons 1", "Bow")]:
        you.type(label, "", within)
        assert you.text("[aria-label=Armed] output") == ("1" if within else "2")
        you.page.keyboard.type(typed)
    exported = yaml.safe_load(you.export())
    assert (exported["bonds"], exported["weapons"]) == (["Gran", "Pa", "Sis"], [{"name": "Bow"}, {"name": "Axe"}])


def test_the_sheet_agrees_with_check_on_scores_names_and_required_fields(host):
    files = OWN | {"kinds/characters.yaml": "fields: {might: {type: whole number, max: 3, required: true}}"}
    files |= {"characters.yaml": None}
    you = host.publish(files).open(SHEET)
    you.press("New character")
    you.type("Name", "???")
    for might, fault in [("", "Might must be filled in."), ("9", "Might cannot be “9”.")]:
        you.type("Might", might)
        you.sees(fault, at=".lacking")
        assert len(host.errors_with(files, you.export("Export anyway"))) == 1
    you.type("Might", "3")
    assert host.errors_with(files, you.export()) == []


def test_a_printed_sheet_has_all_its_words_and_no_controls(host):
    you = host.publish(OWN).open(SHEET)
    you.press("Play Wren")
    long = "Owes the ferryman for a crossing. " * 20 + "The end."
    you.type("Bonds", long)
    you.page.emulate_media(media="print")
    controls = "main :is(input, select, textarea, button)"
    assert (
        you.run("(all) => [...document.querySelectorAll(all)].some((one) => one.checkVisibility())", controls) is False
    )
    you.sees(long, "Sling", "Armed 2")
    assert len(pikepdf.open(BytesIO(you.page.pdf())).pages) == 1
    assert you.run("() => [...document.querySelectorAll('.printed i')].map((box) => box.className)") == [
        "ticked",
        *[""] * 3,
    ]


def test_a_carried_items_dot_is_seen_mended_and_its_own(host):
    files = {"game.yaml": "{title: T, checks: pool}", "characters.yaml": "{name: Cy, items: Flask}"}
    you = host.publish(files | {"items.yaml": "{name: Flask, effects: {heal: 1}, cost: {dots: 1}}"}).open(SHEET)
    you.press("Play Cy", "Health −1", "Health −1", "Health −1", "Use")
    assert you.number("Dots on Flask") == "1"
    you.press("Dots on Flask −1", "Use", "Remove Flask")
    you.choose("Something to carry", "Flask")
    you.press("Add")
    assert you.number("Dots on Flask") == "0"


def test_a_published_characters_next_file_takes_the_place_of_the_first(host):
    you = host.publish(OWN).open(SHEET)
    you.press("New character")
    you.type("Name", "Cy")
    first = you.export()
    host.publish(OWN | {"characters/cy.yaml": first})
    assert you.open(SHEET).export() == first
    you.type("Name", "Cyrus")
    assert yaml.safe_load(you.export())["id"] == "cy"


def test_a_file_of_a_character_who_is_here_offers_to_replace_them(host):
    you = host.publish(OWN).open(SHEET)
    you.press("Play Wren")
    first = you.export()
    you.open(LIST).import_file(host.file(first))
    you.sees("Story")
    assert you.open(LIST).text(".listed b") == "Wren"
    newer = host.file(first.replace("Ma,", "Gran,"))
    you.import_file(newer)
    you.press("Cancel")
    you.import_file(newer)
    you.press("Replace")
    assert you.typed("Bonds") == "Gran"
    you.press("Undo")
    assert you.typed("Bonds") == "Ma"
    you.open(LIST).import_file(newer)
    you.press("Keep both")
    assert you.open(LIST).text(".listed b") == "Wren Wren"


def test_a_file_that_does_not_fit_may_be_imported_anyway(host):
    you = host.publish(OWN).open(SHEET)
    you.import_file(host.file("{name: Di, might: 9, items: [old-lamp], slots: {2: a, 5: b}}"))
    you.sees("Might cannot be “9”.", "“Old Lamp” is not among", "None yet")
    you.press("Import anyway")
    you.sees("Old Lamp", "2: a, 5: b", at=".gone-things")
    you.type("Might", "2")
    exported = you.export()
    host.forget_everything()
    you.open(LIST).import_file(host.file(exported))
    you.sees("Old Lamp", "2: a, 5: b", at=".gone-things")


def test_lasting_storage_is_asked_for_and_a_backup_brings_everyone_back(host):
    you = host.publish(GAMES["elemental"]).open(SHEET)
    you.run("() => { navigator.storage.persist = async () => { window.asked = true; }; }")
    you.press("Play Ila", "All Characters", "Play Bo", "Magic −1")
    assert you.run("() => window.asked")
    you.sees("A backup is due.")
    you.run(_CATCH_EXPORT)
    you.press("Back up all")
    backup = eventually(lambda: you.run("() => window.exported"), "no backup")
    you.press("Magic −1")
    assert "is due" not in you.text()
    you.page.clock.set_fixed_time(you.run("() => Date.now() / 1000") + 6 * 24 * 3600)
    you.open(LIST).sees("A backup is due.")
    assert violations(you.page) == []
    assert host.errors_with(GAMES["elemental"], backup) == []
    host.forget_everything()
    you.open(LIST).import_file(host.file(backup))
    you.sees("Ila Scout", "Bo Witch · Season 1 · Grit 10 · Magic 9")


def test_on_a_phone_a_finale_and_a_full_storage_stay_in_view(player):
    you = player("elemental", SHEET, viewport=PHONE)
    you.press("Play Ila")
    for ending in ("End an arc", "End the Season"):
        you.press(ending)
        assert you.run(_IS_IN_VIEW, "h2:focus")
        you.press("Apply")
        assert you.run(_IS_IN_VIEW, "h2:focus")
    you.fill_storage()
    you.type("Story", "x" * 20_000)
    assert you.run(_IS_IN_VIEW, ".not-saved")
