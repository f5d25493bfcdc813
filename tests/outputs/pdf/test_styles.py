"""Styles, fonts and lines are kept from one job for the next, and no job is the worse for it."""

from builder.outputs.pdf.layout.boxes import boxes
from builder.outputs.pdf.layout.typeset import Typesetter, warnings_kept
from tests.helpers import ROOT

FACE = '@font-face { font-family: Ours; src: url("fonts/Alegreya-Regular.ttf") }\n'


def text_box(folder, css, theme_css=""):
    (page,) = Typesetter(folder, FACE + css, theme_css).layout("<p>Mud crab</p>").pages
    (box,) = (box for box in boxes(page) if hasattr(box, "text"))
    return box


def test_a_font_that_theme_css_adds_is_not_there_for_the_next_job(tmp_path):
    (tmp_path / "a.ttf").write_bytes((ROOT / "templates/fonts/AlegreyaSans-Bold.ttf").read_bytes())
    own = "@FONT-FACE { font-family: Theirs; src: url(a.ttf) }"
    css = "p { font-family: Theirs, Ours }"
    before, with_it, after = (text_box(tmp_path, css, theme_css).width for theme_css in ("", own, ""))
    assert before == after != with_it


def test_every_job_tells_of_a_bad_variable_in_one_of_our_rules(tmp_path):
    for _ in range(2):
        with warnings_kept() as told:
            text_box(tmp_path, "p { width: var(--wide) }", "p { --wide: green }")
        assert ["width: green" in warning for warning in told] == [True]


def test_later_sections_win_and_a_comment_in_a_rule_does_not_cut_it(tmp_path):
    css = "p { font-size: 5px }\n/* Next */\n@media print {\n/* Inside */\np { font-size: 7px } }"
    with warnings_kept() as told:
        assert text_box(tmp_path, css).style["font_size"] == 7
    assert told == []


def test_a_line_is_set_anew_for_any_style(tmp_path):
    styles = """
        font: italic small-caps 700 condensed 12px Ours, serif; font-feature-settings: "liga" 0, "onum";
        font-variation-settings: "wght" 500; font-language-override: "TRK"; font-kerning: none; tab-size: 2em;
        font-variant-ligatures: no-contextual; font-variant-numeric: tabular-nums ordinal; font-variant-position: sub;
        font-variant-east-asian: ruby jis78; font-variant-alternates: historical-forms; text-decoration: underline;
        hyphenate-limit-zone: calc(1em + 5%); hyphenate-limit-chars: 6 2; hyphenate-character: "="; word-spacing: 1px;
    """
    with warnings_kept() as told:
        plain, spaced = (text_box(tmp_path, f"p {{ {styles} letter-spacing: {gap}px }}").width for gap in (0, 5))
    assert (told, spaced - plain > 30) == ([], True)
