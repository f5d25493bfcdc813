"""The fields that kinds/characters.yaml declares are on both sheets, and survive the browser."""

from playwright.sync_api import expect

from tests.helpers import load
from tests.outputs.site.test_playing import enter, exported
from tests.outputs.site.test_reading import violations
from tests.outputs.test_sheets import fields

FILES = {
    "game.yaml": "title: Test\nchecks: pool\ncharacters: {abilities: 0, skills: 0}",
    "kinds/characters.yaml": """
        fields:
          motto: text
          coins: whole number
          sworn: yes/no
          home: [Coast, Hills]
          heirloom: items
          debts: {type: text, list: true}
    """,
    "items.yaml": "[{name: Old Key}, {name: Rope}]",
    "characters.yaml": """
        name: Ila
        motto: "No: never"
        coins: 0
        sworn: yes
        home: Hills
        heirloom: Old Key
        debts: [The ferryman, "007"]
    """,
}


def test_the_paper_sheet_has_them(built):
    sheets = built(FILES, "sheets") / "sheets"
    filled = " | ".join(value for value, _ in fields(sheets / "characters/ila.pdf").values())
    assert [
        words for words in ("No: never", "0", "Hills", "Old Key", "The ferryman", "007") if words not in filled
    ] == []
    assert set(fields(sheets / "blank.pdf")) == set(fields(sheets / "characters/ila.pdf"))


def test_the_browser_shows_changes_and_exports_them(built, visit, folder):
    out = built(FILES, "site")
    (original,) = load(out.parent).characters
    page = visit((out / "site/play/character.html").as_uri())
    page.get_by_label("Ready-made").select_option(label="Ila")
    expect(page.get_by_label("Motto")).to_have_value("No: never")
    assert violations(page) == []
    assert load(folder(FILES | {"characters.yaml": exported(page)})).characters[0].extra == original.extra

    enter(page, "Coins", "12")
    page.get_by_label("Heirloom").select_option(label="Rope")
    changed = folder(FILES | {"characters.yaml": exported(page)})
    assert load(changed).characters[0].extra == original.extra | {"coins": 12, "heirloom": "rope"}

    page.get_by_label("Import").set_input_files(out.parent / "characters.yaml")
    expect(page.get_by_label("Coins")).to_have_value("0")
    assert load(folder(FILES | {"characters.yaml": exported(page)})).characters[0].extra == original.extra
