import pytest
from fontTools.ttLib import TTFont

from tests.helpers import words


def test_an_old_address_leads_to_its_new_chapter(built, visit):
    out = built({"game.yaml": "title: T\nrules: false", "rules/book.md": "# One\n## Rest\n# Two\n## Rest"}, "site")
    old = f"{(out / 'site/rules/book.html').as_uri()}#rest-1"
    visit(old).wait_for_url("**/rules/two.html#rest")
    assert (
        visit(old, java_script_enabled=False)
        .locator(".moved a:visible")
        .get_attribute("href")
        .endswith("two.html#rest")
    )


@pytest.mark.parametrize("width", [360, 1280])
def test_a_right_to_left_site_is_mirrored(built, visit, width):
    files = {"game.yaml": "title: T\nrules: false\nlanguage: ar", "items.yaml": f"{{name: حبل, text: {words(40)}}}"}
    page = visit((built(files, "site") / "site/items/حبل.html").as_uri(), viewport={"width": width, "height": 700})
    sign, entry, brand = (page.locator(one).bounding_box() for one in (".entry .sign", ".entry", ".brand"))
    assert min(sign["x"], brand["x"]) > entry["x"] + entry["width"] / 2
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_the_site_brings_the_chinese_characters_that_it_uses(built):
    with_some, without = (built({"rules/a.md": text}, "site") / "site/assets" for text in ("道德", "Way"))
    assert set(TTFont(with_some / "fonts/NotoSerifSC-Common.ttf").getBestCmap()) == set(map(ord, "道德"))
    assert ["NotoSerifSC-Common" in (one / "game.css").read_text() for one in (with_some, without)] == [True, False]
    assert not list(without.glob("fonts/*Common*"))
