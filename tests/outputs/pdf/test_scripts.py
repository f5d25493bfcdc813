"""Languages that are written otherwise than English."""

import pikepdf
import pytest

from builder import build_game
from tests.helpers import pdf_text, pdf_words


def fonts(path):
    with pikepdf.open(path) as pdf:
        named = (thing for thing in pdf.objects if isinstance(thing, pikepdf.Dictionary) and "/FontName" in thing)
        return {str(thing.FontName).partition("+")[2] for thing in named}


@pytest.mark.parametrize(
    ("language", "text", "font"),
    [
        ("ja", "ダイスを振り、**「成功」**を数える。", "Kanji"),
        ("zh-Hant", "擲骰子，並計算**「成功」**的數量。", "Hanzi"),
    ],
)
def test_chinese_and_japanese_print_in_our_fonts(built, language, text, font):
    out = built({"game.yaml": f"title: T\nrules: false\nlanguage: {language}", "rules/a.md": f"{text}\n" * 30}, "book")
    lines = [word for word, *_ in pdf_words(out / "rulebook.pdf")[3] if not word.isascii()]
    assert sorted("".join(lines)) == sorted(text.replace("*", "") * 30)
    assert {name for name in fonts(out / "rulebook.pdf") if "Alegreya" not in name} == {
        f"Hexwright-{font}",
        f"Hexwright-{font}-Bold",
    }


def test_right_to_left_turns_the_site_and_warns_of_print(folder):
    source = folder({"game.yaml": "title: T\nrules: false\nlanguage: he", "items.yaml": "name: חבל ופנס"})
    assert build_game(source, source / "build", only=["site"]).diagnostics == ()
    assert '<html lang="he" dir="rtl"' in (source / "build/site/index.html").read_text(encoding="utf-8")
    found = build_game(source, source / "build", only=["book", "cards"]).diagnostics
    assert [(one.code, one.span.line) for one in found] == [("right-to-left", 3), ("missing-glyph", 1)]


def test_a_card_has_the_books_typography(built):
    item = 'name: Rope\ntext: |\n  "Hold," she said. It\'s 5--6.'
    out = built({"game.yaml": "title: T\nrules: false", "items.yaml": item}, "book", "cards")
    for name in ("rulebook.pdf", "cards/items.pdf"):
        assert "“Hold,” she said. It’s 5–6." in pdf_text(out / name)
