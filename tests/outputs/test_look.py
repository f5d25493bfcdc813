import subprocess
from functools import cache
from io import BytesIO
from string import printable

import pypdfium2
import pytest
from fontTools import subset
from fontTools.ttLib import TTFont
from PIL import ImageStat

from builder import build_game, check_game
from tests.helpers import ROOT, html_text, pdf_text

ROPE = {"game.yaml": "title: Test\nrules: false", "items.yaml": "name: Rope"}


def fonts_in(path):
    return {
        line.split()[0].partition("+")[2]
        for line in subprocess.check_output(["pdffonts", path], text=True).splitlines()[2:]
    }


@cache
def own_font():
    """Alegreya Sans Italic, with few letters, since a build draws each of them again for the bold."""
    font, out = TTFont(ROOT / "templates/fonts/AlegreyaSans-Italic.ttf", recalcTimestamp=False), BytesIO()
    subsetter = subset.Subsetter(subset.Options(layout_features=[]))
    subsetter.populate(text=printable)
    subsetter.subset(font)
    font.save(out)
    return out.getvalue()


def test_other_alphabets_are_drawn_in_our_fonts(built):
    odd = "¡Ñandú! Ő Страх"
    item = (
        f"{{name: {odd}, tags: [{odd}], text: {odd} *{odd}* **{odd}** ***{odd}*** `{odd}` 木 ★, fields: {{{odd}: x}}}}"
    )
    out = built(ROPE | {"items.yaml": item}, "book", "cards")
    for path in (out / "rulebook.pdf", out / "cards/items.pdf"):
        assert all(font.startswith(("Alegreya", "Hexwright")) for font in fonts_in(path))
        assert pdf_text(path).count("Страх") >= 8


def test_the_ink_theme_saves_ink(built):
    def darkness(theme):
        out = built(ROPE, "cards", overrides=[f"theme={theme}", "print.cards.layout=fold", "print.cards.ink=full"])
        return (
            255
            - ImageStat.Stat(pypdfium2.PdfDocument(out / "cards/items.pdf")[0].render().to_pil().convert("L")).mean[0]
        )

    assert darkness("ink") * 5 < min(darkness("classic"), darkness("modern"))


def test_own_colours_fonts_and_styles(built):
    theme = 'theme: {colours: {items: "#123456"}, fonts: {headings: fonts/own.ttf}}'
    font = own_font()
    files = {"game.yaml": f"title: Test\n{theme}", "fonts/own.ttf": font, "theme.css": "h1::after { content: ' OWN' }"}
    out = built(ROPE | files, "site", "cards")
    assert "Rope OWN" in pdf_text(out / "cards/items.pdf")
    assert any(font.startswith("Game-headings") for font in fonts_in(out / "cards/items.pdf"))
    assert "#123456" in (out / "site/assets/game.css").read_text()
    assert (out / "site/game/fonts/own.ttf").read_bytes() == font


def test_a_template_can_build_on_ours(built):
    own = '{% extends "hexwright/entries/entry.html" %}{% block lead %}Mine: {{ entry.name }}{% endblock %}'
    out = built(ROPE | {"templates/entries/items.html": own}, "site", "cards")
    assert "Mine: Rope" in html_text(out / "site/items/rope.html")
    assert "Mine: Rope" in pdf_text(out / "cards/items.pdf")


@pytest.mark.parametrize("name", ["entries/items.html", "main.html"])
@pytest.mark.parametrize(
    "line",
    [
        "{% if %}",
        "{{ nonsense.x }}",
        "{{ ''.__class__.__mro__ }}",
        "{{ game.folder.iterdir() }}",
        "{{ picture('../x.png') }}",
        "{% include '../game.yaml' %}",
    ],
)
def test_a_templates_mistake_is_reported_at_its_line(folder, name, line):
    source = folder(ROPE | {f"templates/{name}": f"fine\n{line}"})
    (found,) = build_game(source, source / "build", only=["site"]).diagnostics
    assert (found.code, found.span.file, found.span.line) == ("template", f"templates/{name}", 2)
    assert not (source / "build").exists()


@pytest.mark.parametrize(
    "css",
    ["a { background: url(../x.png) }", '@import "https://example.org/a.css";', "a { background: url('/etc/passwd') }"],
)
def test_a_style_cannot_reach_outside_the_game(folder, css):
    assert [found.code for found in check_game(folder(ROPE | {"theme.css": css})).diagnostics] == ["outside-game"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("{{ entyr.name }}", ['did you mean "entry"?', "level", "prose"]),
        ("{{ entry.prize }}", ['the entry "Rope" has no "prize"', "extra.price", "tags"]),
        ("{{ entry.extra.prize }}", ['did you mean "price"?']),
        ("{{ settings.autors }}", ['did you mean "authors"?', "subtitle"]),
        ("{{ entry.image.size }}", ["is not set"]),
        ("{{ entry.name | uper }}", ['did you mean "upper"?', "alphabetical"]),
        ("{% include 'part.html' %}", ['did you mean "parts.html"?']),
        ("{% extends 'entries/entry.html' %}{% block leed %}{% endblock %}", ['"lead"', "details and lead"]),
    ],
)
def test_a_templates_mistake_says_what_is_available_there(folder, line, said):
    files = {"kinds/items.yaml": "fields: {price: number}", "items.yaml": "{name: Rope, price: 2}"}
    source = folder(ROPE | files | {"templates/entries/items.html": line})
    (found,) = build_game(source, source / "build", only=["site"]).diagnostics
    assert found.code == ("unused-block" if "block" in line else "template")
    assert [words for words in said if words not in " ".join((found.message, *found.hints))] == []


def test_a_template_may_use_our_filters(built):
    out = built(ROPE | {"templates/entries/items.html": "{{ ['b', 'Á'] | alphabetical | join }}"}, "site")
    assert "Áb" in html_text(out / "site/items/rope.html")


def test_a_declared_field_is_checked_for_missing_characters_whatever_it_is_called(folder):
    files = {"kinds/items.yaml": "fields: {background: text}", "items.yaml": "name: Rope\nbackground: ש"}
    source = folder(ROPE | files)
    found = build_game(source, source / "build", only=["cards"]).diagnostics
    assert [(one.code, one.span.line) for one in found] == [("missing-glyph", 2)]
