import json
import re
from collections import Counter

import pikepdf
import pytest

from builder import build_game
from builder.outputs.pdf.jobs import gutter_for
from tests.helpers import pdf_pages, pdf_text, pdf_words, words
from tests.outputs.test_cards import picture

BARE = {"game.yaml": "title: Test\nrules: false"}


def test_each_number_in_the_contents_is_the_right_page_and_a_link(built):
    chapter = "# Big\n" + "".join(f"\n## Head{number}z\n\n{words(25)}\n" for number in range(150))
    path = built(BARE | {"rules/a.md": chapter}, "book") / "rulebook.pdf"
    pages = pdf_pages(path)
    listed = re.findall(r"(Head\d+z) ?\.{3,} ?(\d+)", " ".join(pages))
    assert len(listed) == 150
    assert all(f"{heading} w0x" in pages[int(number) - 1] for heading, number in listed)
    with pikepdf.open(path) as pdf:
        homes = pikepdf.NameTree(pdf.Root.Names.Dests)
        linked = {str(link.Dest) for page in pdf.pages[2:6] for link in page.get("/Annots", ())}
        for heading, number in listed:
            anchor = f"rules/a/{heading.lower()}"
            assert anchor in linked
            assert homes[anchor][0].objgen == pdf.pages[int(number) - 1].obj.objgen
        assert pdf.Root.MarkInfo.Marked
        assert len(pdf.open_outline().root[2].children) == 150


def test_stat_blocks_stay_whole_and_tall_ones_lose_nothing(built):
    action = {"name": "Bite", "cost": 1, "text": "last"}
    encounters = [
        {"name": f"Foe{n}q", "text": words(30), "goals": {"Destroy": 3}, "actions": [action | {"text": f"end{n}q"}]}
        for n in range(30)
    ]
    encounters.append({"name": "Tall", "text": words(1500, "t"), "goals": {"Destroy": 3}})
    table = {"name": "Hundred", "rows": words(100, "r").split()}
    files = {
        "game.yaml": "title: Test\ncore_rules: false",
        "encounters.yaml": json.dumps(encounters),
        "tables.yaml": json.dumps(table),
    }
    pages = pdf_words(built(files, "book") / "rulebook.pdf")[:-1]
    column = {word: (number, left > 297) for number, page in enumerate(pages) for word, left, *_ in page}
    assert all(
        column[f"Foe{n}q"][0] == column[f"end{n}q"][0] and column[f"Foe{n}q"][1] == column[f"end{n}q"][1]
        for n in range(30)
    )
    counts = Counter(word for page in pages for word, *_ in page)
    assert {counts[word] for word in f"{words(1500, 't')} {words(100, 'r')} Foe7q end29q".split()} == {1}
    assert all(50 < left < right < 546 and bottom < 810 for page in pages[1:] for _, left, _, right, bottom in page)


def test_references_carry_page_numbers_and_the_index_repeats_none(built):
    files = {"rules/a.md": "See [[Rope]], [[Rope]] and [[Rope]].", "items.yaml": "{name: Rope, text: '[[Rope]]'}"}
    files["theme.css"] = ".chapter.runs-on { break-before: page }"
    pages = pdf_pages(built(BARE | files, "book") / "rulebook.pdf")
    assert pages[3].count("Rope (p. 5)") == 3
    assert "Rope, 4, 5" in pages[5]
    assert "5, 5" not in pages[5]


@pytest.mark.parametrize(("size", "points"), [("letter", (612, 792)), ("a5", (419.5, 595.3)), ("6x9", (432, 648))])
def test_the_print_edition_has_bleed_and_whole_sheets(folder, size, points):
    files = {
        "game.yaml": f"title: Test\nrules: false\nprint: {{book: {size}, press: true}}",
        "art/a.png": picture("red", (300, 200)),
    }
    source = folder(files | {"rules/a.md": f"![Map](a.png)\n\n{words(900)}"})
    found = build_game(source, source / "build", only=["book"]).diagnostics
    assert [(one.code, one.span.file) for one in found] == [("low-resolution", "art/a.png")]
    with (
        pikepdf.open(source / "build/rulebook-print.pdf") as press,
        pikepdf.open(source / "build/rulebook.pdf") as screen,
    ):
        assert len(press.pages) % 4 == 0
        assert [float(side) for side in screen.pages[0].MediaBox] == pytest.approx([0, 0, *points], abs=0.1)
        for page in press.pages:
            assert [float(side) for side in page.TrimBox] == pytest.approx([0, 0, *points], abs=0.1)
            assert [float(side) for side in page.MediaBox] == pytest.approx(
                [-9, -9, points[0] + 9, points[1] + 9], abs=0.1
            )
    every = [box for page in pdf_words(source / "build/rulebook-print.pdf") for _, *box in page]
    assert all(
        min(left, top, points[0] + 18 - right, points[1] + 18 - bottom) >= 9 + 35 for left, top, right, bottom in every
    )


def test_a_thick_book_gets_a_gutter_on_the_inner_side(built):
    files = {f"rules/{number}.md": f"# C{number}\n\ntext{number}" for number in range(62)}
    pages = pdf_words(
        built(files | {"game.yaml": "title: T\nrules: false\nprint: {press: true}"}, "book") / "rulebook-print.pdf"
    )
    lefts = {
        (number % 2, round(left))
        for number, page in enumerate(pages, 1)
        for word, left, *_ in page
        if word.startswith("text")
    }
    assert lefts == {(0, 9 + 51), (1, 9 + 51 + gutter_for(64))} != {(0, 60), (1, 60)}


def test_hyphenation_follows_the_language(built):
    def hyphens(language):
        files = {
            "game.yaml": f"title: T\nrules: false\nlanguage: {language}",
            "rules/a.md": " ".join("а" * (n % 7 + 1) + " достопримечательности" for n in range(60)),
        }
        return sum(word.endswith("‐") for page in pdf_words(built(files, "book") / "rulebook.pdf") for word, *_ in page)

    assert hyphens("ru") > hyphens("en") == 0


def test_the_reference_is_one_page_and_the_glossary_takes_the_authors_words(built):
    settings = {"title": "T", "checks": "pool", "encounters": {"dice": "elemental"}}
    settings["glossary"] = {"Want": "A lost *thing*."}
    settings["core_rules"] = dict.fromkeys(("checks", "characters", "magic", "encounters", "advancement"), False)
    out = built({"game.yaml": json.dumps(settings)}, "book")
    (page,) = pdf_pages(out / "reference.pdf")
    assert all(part in page for part in ("Pool dice", "Elemental dice", "Spells"))
    assert "Want — A lost thing" in pdf_text(out / "rulebook.pdf")
