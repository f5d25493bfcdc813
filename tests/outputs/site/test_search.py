import json

from playwright.sync_api import expect

from tests.helpers import words
from tests.scripts import in_node

PAGES = [
    {"title": "Rope", "text": "Thirty feet of hemp."},
    {"title": "Ropework", "text": "Knots. Rope, rope and more rope."},
    {"title": "Abilities", "text": ""},
    {"title": "Épée", "text": "It's sharp."},
    {"title": "Defending", "text": "Defend, defend, and defend again from the Advantage Pool."},
    {"title": "Defend", "text": "Pay the cost.", "defines": True},
    {"title": "The Drowned Bell", "text": "It calls."},
    {"title": "Elf", "text": "Lives on shelves."},
    {"title": "Wolf", "text": "It hunts mice, and fears a goblin with a staff."},
    {"title": "Dwarves", "text": "They dig."},
    {"title": "恐怖", "text": "夜晚的森林里有狼。"},
    {"title": "林中", "text": "森严"},
    {"title": "Страх", "text": "Ёлка и ночь."},
]
FIRST = {
    "rope": "Rope",
    "ropes": "Rope",
    "rope,": "Rope",
    "roep": "Rope",
    "ropew": "Ropework",
    "ability": "Abilities",
    "abilitys": "Abilities",
    "abilites": "Abilities",
    "roeps": "Rope",
    "elves": "Elf",
    "elfs": "Elf",
    "elevs": "Elf",
    "wolvs": "Wolf",
    "dwarf": "Dwarves",
    "mouse": "Wolf",
    "staves": "Wolf",
    "gobilns": "Wolf",
    "goblens": "Wolf",
    "epee": "Épée",
    "it’s sharp": "Épée",
    "defend": "Defend",
    "drownd bel": "The Drowned Bell",
    "how long is hemp?": "Rope",
    "knots ropes": "Ropework",
    "森林": "恐怖",
    "狼": "恐怖",
    "елка": "Страх",
    "страха": "Страх",
    "walrus": None,
    "林森": None,
    " ,": None,
}


def test_what_is_found_first():
    source = """import { finderFor } from "./browser/read/finder";
    export default (pages, query) => finderFor(pages, "en")(query)[0]?.page.title"""
    pages = [page | {"url": "", "kind": ""} for page in PAGES]
    assert dict(zip(FIRST, in_node(source, [(pages, query) for query in FIRST]), strict=True)) == FIRST


def test_by_keyboard_it_lands_on_the_heading_or_the_word_and_typing_does_not_scroll(visit, built):
    filler = "\n\n".join([words(40)] * 25)
    site = (
        built({"rules/a.md": f"# A\n\n{filler}\n\n## Sea\n\nWalruses.\n\n{filler}\n\nA 森林 narwhal."}, "site") / "site"
    )
    page = visit((site / "rules/a.html").as_uri())
    page.evaluate("scrollTo(0, 600)")
    page.keyboard.press("/")
    page.keyboard.type("walrus")
    expect(page.get_by_role("option").first.locator("mark")).to_have_text("Walruses")
    for key in ("ArrowDown", "ArrowUp"):
        page.keyboard.press(key)
    assert page.evaluate("scrollY") == 600
    page.keyboard.press("Enter")
    expect(page.locator("main mark")).to_be_in_viewport()
    expect(page.locator("#sea")).to_be_in_viewport()
    for typed, landing in (
        ("narwal 森林", "mark:text('森林 narwhal')"),
        ("spell pieces", "strong:has-text('Spell Piece')"),
    ):
        page.get_by_role("combobox").fill(typed)
        page.get_by_role("option").first.click()
        expect(page.locator(f"main {landing}")).to_be_in_viewport()
    expect(page.locator("h1")).to_have_text("Glossary")


def test_it_says_so_if_the_index_cannot_be_loaded(browser, built):
    site = built({}, "site") / "site"
    index = (site / "assets/site-index.js").rename(site / "away.js")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site / "index.html").as_uri())
        page.get_by_role("combobox").fill("dice")
        expect(page.get_by_role("status")).to_contain_text("Search could not be loaded")
        index.rename(site / "assets/site-index.js")
        page.get_by_role("combobox").fill("dic")
        expect(page.get_by_role("option").first).to_be_visible()


def test_it_lands_on_a_small_heading_an_authors_definition_and_the_best_part_of_an_entry(visit, built):
    filler = "\n\n".join([words(40)] * 25)
    files = {
        "rules/a.md": f"# A\n\nBring a torch.\n\n{filler}\n\n#### Torches\n\nThey burn.\n\n{filler}",
        "rules/b.md": f"# Glossary\n\nArc – Ends in a Zenith.\n\n{filler}\n\nZenith – The top.\n\n{filler}",
        "items.yaml": json.dumps({"name": "Map", "text": f"An elf drew it.\n\n{filler}\n\nThe elf king.\n\n{filler}"}),
    }
    page = visit((built(files, "site") / "site/index.html").as_uri())
    for typed, landing in (
        ("torhces", "#torches"),
        ("zenith", "p:has-text('The top')"),
        ("elves king", "mark:text('elf king')"),
    ):
        page.get_by_role("combobox").fill(typed)
        page.get_by_role("option").first.click()
        expect(page.locator(f"main {landing}")).to_be_in_viewport()
