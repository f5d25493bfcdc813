"""Logos, short cards, boxes and lists take up the room that they have."""

import json

import pikepdf
import pytest
from PIL import ImageChops

from tests.helpers import html_text, pdf_image, pdf_words

PLAIN = "title: T\nrules: false\n"


def test_a_broad_logo_takes_half_of_the_title_page(built):
    logo = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 10"><path d="M0 0h60v10H0z" fill="#f00"/></svg>'
    out = built({"game.yaml": f"{PLAIN}logo: logo.svg", "logo.svg": logo, "items.yaml": "{name: Rope}"}, "book")
    for number in (0, 1):
        page = pdf_image(out / "rulebook.pdf", number)
        red, green, _ = page.split()
        left, _, right, _ = ImageChops.subtract(red, green).point(lambda more: more > 200).getbbox()
        assert (right - left) / page.width == pytest.approx(0.56, abs=0.02)
        assert left == pytest.approx(page.width - right, abs=2)


def test_a_short_card_with_no_ornament_has_its_words_in_the_middle(built):
    settings = f"{PLAIN}theme: {{ornament: none}}\nprint: {{cards: {{formats: [single]}}}}"
    out = built({"game.yaml": settings, "items.yaml": "{name: Rope, text: Coiled.}"}, "cards")
    (top,) = (top for word, _, top, *_ in pdf_words(out / "cards/single/items.pdf")[0] if word == "Coiled.")
    assert 0.38 < top / pdf_image(out / "cards/single/items.pdf", 0).height < 0.52


def test_a_sheets_only_box_is_as_wide_as_the_page(built):
    with pikepdf.open(built({"game.yaml": "title: T"}, "sheets") / "sheets/blank.pdf") as pdf:
        (box,) = (field.Rect for field in pdf.Root.AcroForm.Fields if field.T == "notes")
        assert box[2] - box[0] > 500


def test_a_list_of_bare_names_runs_on(built):
    gear = [{"name": "Rope"}, {"name": "Tin"}, {"name": "Map"}, {"name": "Axe", "weight": 2}]
    files = {
        "game.yaml": PLAIN,
        "kinds/foes.yaml": "fields: {gear: {list: true, fields: {name: text, weight: number}}}",
        "foes.yaml": json.dumps({"name": "Imp", "gear": gear}),
    }
    assert "Gear Rope; Tin; Map; Axe (Weight 2)" in html_text(built(files, "site") / "site/foes/imp.html")


def test_on_the_site_a_glossary_hangs_and_a_rolls_column_is_narrow(built, visit):
    files = {
        "game.yaml": "title: T\ntheme: novel",
        "rules/a.md": "# A\n\n| d6 | Name |\n|-|-|\n| 1-5 | Al |\n| 6 | Bo |",
    }
    site = built(files, "site") / "site"
    page = visit((site / "core/glossary.html").as_uri())
    assert page.evaluate("parseFloat(getComputedStyle(document.querySelector('.prose > p + p')).textIndent)") < 0
    page.goto((site / "rules/a.html").as_uri())
    assert page.locator("td").first.bounding_box()["width"] < page.locator("td").last.bounding_box()["width"] / 3
