import re
from html import unescape
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.browser import too_small, violations
from tests.helpers import html_text, pdf_text


def test_no_link_is_broken(site):
    links = [
        (page, unescape(link))
        for page in site.rglob("*.html")
        for link in re.findall(r'<\w[^>]* (?:href|src)="([^"]*)"', page.read_text())
    ]
    assert len(links) > 500
    for page, link in links:
        path, _, anchor = map(unquote, re.sub(r"\?[^#]*", "", link).partition("#"))
        if not link.startswith("http"):
            target = page.parent / path if path else page
            assert target.is_file(), (page, link)
            assert not anchor or f'id="{anchor}"' in target.read_text(), (page, link)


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


def test_a_filter_takes_any_words_and_is_in_the_address(visit):
    page = visit("lists/items.html")
    shown, words = page.locator(".listing > li:visible > a"), page.get_by_label("Filter")
    for typed, names in {"epee ": ["Épée"], "doors,  salt": ["Salt & Iron"], "reroll die": ["Épée"], "x y": []}.items():
        words.fill(typed)
        expect(shown).to_have_text(names)
    words.fill("salt")
    shown.click()
    page.go_back()
    for one in (page, visit(page.url)):
        expect(one.locator(".listing > li:visible > a")).to_have_text(["Salt & Iron"])
    page = visit("lists/encounters.html?words=blocks+daring")
    expect(page.locator(".listing > li:visible > a")).to_have_text(["Wolf"])


def test_an_ability_leads_to_its_class(visit):
    page = visit("lists/abilities.html?class=scout")
    page.locator(".listing > li:visible > a").click()
    page.locator("main").get_by_role("link", name="Scout").first.click()
    expect(page.locator("h1")).to_have_text("Scout")


def test_next_leads_through_the_book(site):
    page, titles = site / "rules/one.html", []
    while link := re.search(r'<a [^>]*rel="next"[^>]*>', page.read_text()):
        page = (page.parent / re.search('href="(.*?)"', link[0])[1]).resolve()
        (heading,) = re.findall("<h1.*?</h1>", page.read_text(), re.DOTALL)
        titles.append(html_text(heading))
    assert {"Classes", "Abilities", "Encounters", "Glossary"} < set(titles)


def test_downloads_are_in_the_menu_and_a_page_prints_without_it(visit):
    page = visit("rules/one.html")
    page.evaluate("document.fonts.ready")  # text is invisible until its font arrives
    printed = pdf_text(page.pdf())
    assert ("A walrus" in printed, "Glossary" in printed, "Search" in printed) == (True, False, False)
    page.locator(".menu").get_by_role("link", name="Downloads").click()
    expect(page.locator("main a[href$='.pdf'] b")).to_have_text(["Character sheet", "Encounter sheet", "Ila", "Scout"])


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


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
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
    steps = {"about/downloads": lambda: page.get_by_role("combobox").fill("e")}
    found = []
    for path in (*paths, *steps):
        page.goto(f"{site.as_uri()}/{path}.html")
        steps.get(path, lambda: None)()
        found += violations(page) + (too_small(page) if width < 400 else [])
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
    assert found == []
