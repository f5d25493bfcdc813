"""Title page, credits and back cover; where an embedded entry is printed; and the tags for screen readers."""

import json
import os
import shutil
import subprocess

import pikepdf
import pytest

from tests.helpers import ROOT, pdf_image, pdf_pages, words
from tests.outputs.pdf.test_filled_pages import D100_TABLES
from tests.outputs.test_cards import picture
from tests.outputs.test_look import fonts_in, own_font

VERAPDF = ROOT / ".verapdf"  # where ./run test puts it
ITEMS = "[{name: Rope, text: Hempen.}, {name: Lamp, text: 'Brass. See [[Rope]].'}]"


def pages(built, settings, more):
    return pdf_pages(built({"game.yaml": f"title: Ferry\nrules: false\n{settings}"} | more, "book") / "rulebook.pdf")


def test_the_title_and_credits_come_first_and_the_blurb_last(built):
    found = pages(built, "subtitle: By night\nauthors: Ila\ntext: Come aboard.", {"items.yaml": ITEMS})
    assert found[1].startswith("Ferry By night Ila Credits")
    assert [number for number, page in enumerate(found) if "Come aboard." in page] == [len(found) - 1]


@pytest.mark.parametrize("settings", ["text: Come aboard.\nblurb: Buy it.", f"text: Come aboard. {words(300)}"])
def test_a_text_that_is_not_the_blurb_stays_above_the_contents(built, settings):
    found = pages(built, settings, {"items.yaml": ITEMS})
    assert "Come aboard." in found[2]
    assert ("Buy it." in found[-1]) == ("blurb" in settings)


def test_an_embedded_entry_can_be_printed_once(built):
    files = {"items.yaml": ITEMS, "rules/a.md": "![[Rope]]", "theme.css": ".chapter.runs-on { break-before: page }"}
    assert " ".join(pages(built, "", files)).count("Hempen.") == 2
    *_, chapter, items, index = pages(built, "print: {embedded: once}", files)
    assert ("Hempen." in chapter, "Hempen." in items) == (True, False)
    assert "See Rope (p. 4)" in items and "Rope, 4, 5" in index


def test_a_kind_can_have_no_chapter(built):
    files = {"items.yaml": ITEMS, "kinds/items.yaml": "chapter: false", "rules/a.md": "![[Lamp]] [[items]]"}
    *_, contents, chapter, index = pages(built, "", files)
    assert "Items" not in contents
    assert "Brass. See Rope." in chapter and "(p." not in chapter
    assert "Lamp, 4" in index and "Rope" not in index


def test_a_games_own_font_is_in_its_running_heads_and_credits(built, tmp_path):
    font = own_font()
    files = {"game.yaml": "title: Ferry\nrules: false\ntheme: {fonts: {text: own.ttf}}", "fonts/own.ttf": font}
    path = built(files | {"rules/a.md": words(1100)}, "book") / "rulebook.pdf"
    assert "Set in Alegreya Sans." in pdf_pages(path)[1]
    subprocess.run(["pdftohtml", "-xml", "-q", "-f", "5", "-l", "5", path, tmp_path / "page"], check=True)
    used = [line for line in (tmp_path / "page.xml").read_text().splitlines() if "<fontspec" in line]
    assert len(used) >= 3 and all("Game-text" in line for line in used)
    assert any(name.startswith("Game-text") for name in fonts_in(path))


def test_a_zero_is_as_tall_as_a_capital(built):
    css = ".text { color: red; font-size: 100pt } .text p { margin: 0 }"

    def height(sign):
        files = {"game.yaml": "title: T\nrules: false", "items.yaml": f"{{name: A, text: '{sign}'}}", "theme.css": css}
        image = pdf_image(built(files, "book") / "rulebook.pdf", 3)
        _, top, _, bottom = image.convert("HSV").getchannel("S").point(lambda level: 255 * (level == 255)).getbbox()
        return bottom - top

    assert height("0") > height("o") * 1.2


TAGGED = {
    "game.yaml": "title: Ferry\nchecks: elemental\ncore_rules: false\ntext: A blurb.",
    "art/map.png": picture("red", (300, 100)),
    "items.yaml": ITEMS,
    "rules/a.md": "\n\n".join(
        [
            "---\nimage: map.png\n---\n# A",
            "#### Too deep [[icon:sword]]",
            '![The marsh](map.png "Caption"){.bottom}',
            "- See [[Rope]]\n  - or [*the* web](https://example.org)",
            "![[diagram:elements]]",
            "<table><tr><td>Short<tr><td>Longer<td>row</table>",
            "| Roll | Result |\n|-|-|\n" + "| 1 | |\n" * 90,
        ]
    ),
}


def tags(tag):
    yield tag
    for child in tag.K:
        if child.get("/Type") == "/StructElem":
            yield from tags(child)


def test_the_screen_edition_is_tagged_for_screen_readers(built):
    with pikepdf.open(built(TAGGED, "book") / "rulebook.pdf") as pdf:
        every = list(tags(pdf.Root.StructTreeRoot.K[0]))
        roles = [str(tag.S)[1:] for tag in every]
        assert [str(tag.Alt)[:9] for tag in every if tag.S == "/Figure"] == ["sword", "Each elem", "The marsh"]
        assert (roles.count("Table"), roles.count("TH"), roles.count("TD")) == (2, 2, 184)
        assert [role for role in roles if role[0] == "H"][2:4] == ["H1", "H2"]
        owners = pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree)
        links = [link for page in pdf.pages for link in page.get("/Annots", ())]
        assert {str(owners[int(link.StructParent)].S) for link in links} == {"/Link"}
        assert {"the web", "Rope\xa0(p."} <= {str(link.Contents)[:8] for link in links}
        assert pdf.open_metadata()["pdfuaid:part"] == "1"


def assert_are_pdf_ua(*paths):
    # So short a run gains nothing from optimising, or from more threads.
    variables = os.environ | {"JAVA_OPTS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"}
    if VERAPDF.exists():
        variables |= {"PATH": f"{VERAPDF / 'bin'}{os.pathsep}{os.environ['PATH']}", "JAVA_HOME": f"{VERAPDF}/lib/jvm"}
    program = shutil.which("verapdf", path=variables["PATH"])
    assert program, "veraPDF is missing: ./run test gets it, with micromamba, mamba or conda"
    ran = subprocess.run([program, "-f", "ua1", "--format", "json", *paths], stdout=subprocess.PIPE, env=variables)
    for path, job in zip(paths, json.loads(ran.stdout)["report"]["jobs"], strict=True):
        (result,) = job["validationResult"]
        assert result["compliant"], (path, result["details"])


def test_verapdf_passes_it_and_tables_in_columns_as_pdf_ua(built):
    assert_are_pdf_ua(*(built(files, "book") / "rulebook.pdf" for files in (TAGGED, D100_TABLES)))


def test_verapdf_passes_the_sample_as_pdf_ua(sample):
    out, _ = sample
    assert_are_pdf_ua(out / "rulebook.pdf")
