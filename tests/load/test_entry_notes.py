"""Notes and the GM's passages in the texts of YAML files."""

import pytest

from tests.helpers import problems, snapshot


def game_with(mark):
    text = f"'Shown {mark} too'"
    return {
        "game.yaml": f"title: T\ntext: {text}\nglossary: {{Word: {text}}}",
        "items.yaml": f"{{name: Rope, text: {text}, fields: {{Weight: {text}}}}}",
        "tables.yaml": f"{{name: Rain, rows: [{text}, Sun]}}",
        "encounters.yaml": f"{{name: Rat, goals: {{Destroy: {{difficulty: 4, text: {text}}}}}}}",
        "rolls.yaml": f"{{name: Try, dice: 1d6, results: {{Hit: {{when: otherwise, text: {text}}}}}}}",
        "kinds/spells.yaml": f"text: {text}\nfields: {{Effect: text}}",
        "spells.yaml": f"{{name: Glow, Effect: {text}}}",
    }


def holding(word, out):
    return [name for name, content in snapshot(out).items() if word in content]


@pytest.mark.parametrize("note", ["%%SECRET [[Gone]]%%", "<!-- SECRET -->", "<span hidden>SECRET</span>"])
def test_a_note_is_in_no_file(built, folder, note):
    assert problems(folder(game_with(note))) == ()
    out = built(game_with(note), "site", "data")
    assert holding(b"Shown", out)
    assert holding(b"SECRET", out) == []


def test_a_passage_for_the_gm_is_in_no_file_of_the_players(built):
    files = game_with('<section class="secret">SECRET</section>')
    full = built(files, "site", edition="full")
    assert "Shown SECRET too" in (full / "site/items/rope.html").read_text(encoding="utf-8")
    assert holding(b"SECRET", built(files, "site", "data", edition="players")) == []


def test_a_note_that_is_never_closed_hides_the_rest_of_its_text(folder, game):
    files = {"items.yaml": "name: Rope\ntext: |\n  Long.\n  <!-- SECRET\ntags: [gear]"}
    assert [(one.code, one.span.line) for one in problems(folder(files))] == [("unclosed-comment", 4)]
    assert game(files).entries["items/rope"].text == "Long."
