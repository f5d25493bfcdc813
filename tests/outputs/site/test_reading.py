import re
from functools import partial
from html import unescape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.helpers import ROOT

WCAG = "{preload: false, runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa']}"


def violations(page):
    page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    found = page.evaluate(f"axe.run({WCAG})")["violations"]
    return [(page.url[-30:], one["id"], one["nodes"][0]["html"][:150]) for one in found]


def test_no_link_is_broken(site):
    links = [
        (page, unescape(link))
        for page in site.rglob("*.html")
        for link in re.findall(r'<\w[^>]* (?:href|src)="([^"]*)"', page.read_text())
    ]
    assert len(links) > 500
    for page, link in links:
        path, _, anchor = map(unquote, link.partition("#"))
        if not link.startswith("http"):
            target = page.parent / path if path else page
            assert target.is_file(), (page, link)
            assert not anchor or f'id="{anchor}"' in target.read_text(), (page, link)


@pytest.mark.parametrize(
    ("typed", "title"), [("恐怖", "恐怖"), ("Epee", "Épée"), ("walrus", "One"), ("wards door", "Salt & Iron")]
)
def test_search_by_keyboard(visit, typed, title):
    page = visit("index.html")
    page.keyboard.press("/")
    page.keyboard.insert_text(typed)
    expect(page.get_by_role("option").first).to_be_visible()
    for key in ("ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text(title)


def test_under_a_sub_path(visit, site):
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site.parent.parent)
    ) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        page = visit(f"http://127.0.0.1:{server.server_port}/build/site/rules/one.html")
        page.get_by_role("combobox").fill("epee")
        page.get_by_role("option").first.click()
        expect(page.locator("h1")).to_have_text("Épée")
        assert page.evaluate("document.fonts.load('1em Alegreya').then((faces) => faces[0].status)") == "loaded"
        page.wait_for_load_state("networkidle")
        server.shutdown()


def test_filters_and_sorting(visit):
    page = visit("lists/items.html")
    shown = page.locator(".listing > li:visible > a")
    page.get_by_label("Sort by").select_option("name")
    expect(shown).to_have_text(["Épée", "Ila's Map", "Salt & Iron"])
    page.locator("[name=tag]").select_option('a"b')
    expect(shown).to_have_text(["Épée"])
    page = visit("lists/encounters.html")
    page.locator("[name=season]").select_option("2")
    expect(page.locator(".listing > li:visible > a")).to_have_text(["Bear"])
    page.locator("[name=rating]").select_option(label="Deadly")
    expect(page.locator("output")).to_have_text("0 / 2")


def test_previews_on_hover_and_focus(visit):
    page = visit("rules/one.html")
    page.get_by_role("link", name="Salt & Iron").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("Wards the door. <img")
    page.get_by_role("link", name="Ila’s Map").focus()
    expect(page.get_by_role("tooltip")).to_contain_text("paper")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_be_hidden()


def test_it_reads_without_javascript(visit):
    page = visit("rules/one.html", java_script_enabled=False)
    page.get_by_role("link", name="恐怖").click()
    expect(page.locator(".fact")).to_have_text("Used by One")
    expect(page.get_by_role("combobox")).to_be_hidden()


def test_the_scheme_can_be_switched_and_is_remembered(visit):
    page = visit("index.html", color_scheme="light")
    page.get_by_label("Light or dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 25, 28)")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_every_kind_of_page_is_accessible_and_fits(visit, site, scheme, width):
    page = visit("index.html", color_scheme=scheme, viewport={"width": width, "height": 800})
    paths = [
        "index",
        "rules/one",
        "core/checks",
        "lists/encounters",
        "encounters/wolf",
        "classes/scout",
        "characters/ila",
        "tables/finds",
        "gm/balance",
    ]
    steps = {
        "play/character": lambda: page.get_by_label("Ready-made").select_option(label="Ila"),
        "play/roller": lambda: page.get_by_role("button", name="Roll").click(),
        "play/tracker": lambda: page.get_by_label("Encounter", exact=True).select_option("wolf"),
        "about/credits": lambda: page.get_by_role("combobox").fill("e"),
    }
    found = []
    for path in (*paths, *steps):
        page.goto(f"{site.as_uri()}/{path}.html")
        steps.get(path, lambda: None)()
        found += violations(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
    assert found == []
