import pytest
from playwright.sync_api import expect

from builder import build_game
from tests.helpers import words, write


@pytest.fixture(scope="module")
def long_menu(tmp_path_factory):
    links = " ".join(["[[Rope]]"] * 30)
    files = {f"rules/chapter-{at}.md": f"# Chapter {at}\n\n{links} {words(400)}" for at in range(40)}
    source = write(tmp_path_factory.mktemp("long"), files | {"game.yaml": "title: Long", "items.yaml": "name: Rope"})
    assert build_game(source, source / "build", only=["site"], balance=False).ok
    return (source / "build/site/rules/chapter-25.html").as_uri()


def test_every_part_of_a_long_menu_is_in_sight_and_so_is_the_readers_page(visit, long_menu):
    page = visit(long_menu, viewport={"width": 1280, "height": 800})
    menu = page.locator(".menu")
    for name in ("Chapter 25", "Items", "Dice roller", "Downloads"):
        expect(menu.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    expect(menu.locator("ul").first).to_have_class("more-above more-below")
    expect(menu.locator("ul").last).to_have_css("mask-image", "none")


def test_the_keyboard_skips_to_the_menu(visit, long_menu):
    page = visit(long_menu)
    for key in ("Tab", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_role("link", name="Skip to the menu")).to_be_in_viewport()
    for key in ("Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.locator(".menu a").first).to_be_focused()


def test_long_names_fit_a_small_phone(visit, built):
    name = "Donaudampfschifffahrtsgesellschaftskapitänin"
    files = {"classes.yaml": f"[{{name: {name}}}, {{name: Lamplighter}}]", "rules/a.md": f"# {name}\n\n{name}"}
    site = built(files, "site", "sheets") / "site"
    page = visit((site / "index.html").as_uri(), viewport={"width": 320, "height": 640})
    spilling = "(tiles) => tiles.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent)"
    for path in ("index.html", "about/downloads.html", "lists/classes.html", *site.glob("[cr][lu]*/don*.html")):
        page.goto((site / path).as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 320, path
        assert page.locator(".tiles a").evaluate_all(spilling) == [], path


@pytest.mark.parametrize("path", ["classes/scout.html", "lists/abilities.html", "characters/ila.html"])
def test_an_ability_looks_like_a_link(visit, path):
    expect(visit(path).locator("main a[href*='abilities/']").first).to_have_css("text-decoration-line", "underline")
