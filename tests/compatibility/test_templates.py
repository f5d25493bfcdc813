"""A game that began from a release's copies of the templates that an author may replace."""

import shutil

import pytest

from builder import check_game
from builder.views.templates import REPLACEABLE
from tests.compatibility.running import RELEASES, build, copy_game, files_in
from tests.helpers import ROOT, html_text, pdf_text

# A block or macro that has been renamed fails silently, so each product must still say what the game does.
WORDS = {
    "site/index.html": ["Cross the river"],
    "site/about/credits.html": ["Made for the tests"],
    "site/items/rope.html": ["Thirty feet of hemp", "3 pence"],
    "site/encounters/wolves.html": ["Drive them off", "It holds on"],
    "site/tables/finds.html": ["Mud", "Gold"],
    "rulebook.pdf": ["A game that must always open", "Drive them off", "A river, and what is beyond it"],
    "cards/items.pdf": ["Thirty feet of hemp", "3 pence"],
}


@pytest.mark.parametrize("folder", [one for one in RELEASES if (one / "templates").is_dir()], ids=lambda one: one.name)
def test_each_is_used_and_loses_nothing(folder, tmp_path):
    game = copy_game(folder, tmp_path)
    names = files_in(shutil.copytree(folder / "templates", game / "templates"))
    for at, name in enumerate(names):
        path, own = game / "templates" / name, f"<p>Own{at}x</p>"
        text = path.read_text(encoding="utf-8")
        end = next((end for end in ("</section>", "</main>") if end in text), "{% endblock %}")
        path.write_text(text.replace(end, own + end, 1) if end in text else text + own, encoding="utf-8")
    diagnostics = build(game, "--only site,book,cards --cards rope --no-balance --set core_rules=false")
    faults = [one for one in diagnostics if one["file"].startswith("templates/") or one["code"].endswith("-text")]
    assert faults == []
    texts = {file: (pdf_text if file.endswith(".pdf") else html_text)(game / "build" / file) for file in WORDS}
    assert [(file, words) for file in WORDS for words in WORDS[file] if words not in texts[file]] == []
    assert [name for at, name in enumerate(names) if f"own{at}x" not in " ".join(texts.values()).lower()] == []
    assert "data-roll=" in (game / "build/site/tables/finds.html").read_text(encoding="utf-8")


def test_the_manual_names_them_and_any_other_gets_a_warning(folder):
    manual = (ROOT / "docs/theming.md").read_text(encoding="utf-8")
    assert [name for name in REPLACEABLE if f"`{name}`" not in manual] == []
    files = {f"templates/{name}": "Ours." for name in (*REPLACEABLE, "entries/items.html", "parts.html")}
    found = check_game(folder(files), balance=False).diagnostics
    assert [(one.code, one.span.file) for one in found] == [("inner-template", "templates/parts.html")]
