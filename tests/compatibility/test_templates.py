"""A game that has copied some or all of a release's templates into its templates/."""

import json
from zipfile import ZipFile

import pypdfium2
import pytest
from jinja2 import Environment, meta

from tests.compatibility.comparing import gone
from tests.compatibility.playing import SESSIONS, shown
from tests.compatibility.running import build, copy_game, recorded, run, templates_used
from tests.player import ChromiumPlayer

# A block or macro that has been renamed fails silently, so each product must still say what the game does.
WORDS = {
    "site/index.html": ["Cross the river"],
    "site/rules/the-river.html": ["Lights tinder", "Mind the eels"],
    "site/items/rope.html": ["Thirty feet of hemp", "3 pence"],
    "site/encounters/wolves.html": ["Drive them off", "It holds on"],
    "site/classes/scout.html": ["You go first", "It shrieks"],
    "site/tables/finds.html": ["Mud", "Gold"],
    "rulebook.pdf": ["Mind the eels", "Drive them off", "It shrieks", "A week in bed", "Raging", "Shoot the weir"],
    "cards/items.pdf": ["Thirty feet of hemp", "3 pence"],
    "sheets/characters/ila.pdf": ["Run for it", "It shrieks"],
}
FAULTS = {"template", "lost-text", "doubled-text"}


def released_templates(release):
    refused = recorded(release, "templates")["refused"]
    with ZipFile(release / "templates.zip") as archive:
        return {name: archive.read(name).decode() for name in gone(archive.namelist(), refused)}


def everything(templates):
    return list(templates)


def parts(templates):
    """Those that another extends, imports or includes. With only these, new templates call old ones."""
    parsed = (Environment().parse(text) for text in templates.values())
    referenced = {name for tree in parsed for name in meta.find_referenced_templates(tree)}
    return [name for name in templates if name in referenced]


def all_but_parts(templates):
    return gone(list(templates), parts(templates))


def even_files(templates):
    return list(templates)[0::2]


def odd_files(templates):
    return list(templates)[1::2]


def game_with(release, choose, folder):
    game, templates = copy_game(release, folder), released_templates(release)
    for name in choose(templates):
        (game / "templates" / name).parent.mkdir(parents=True, exist_ok=True)
        (game / "templates" / name).write_text(templates[name], encoding="utf-8")
    return game


def text_in(path):
    if path.suffix == ".pdf":
        return " ".join(" ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)).split())
    return path.read_text(encoding="utf-8")


def assert_whole(game, diagnostics, files):
    assert [found for found in diagnostics if found["code"] in FAULTS or found["file"].startswith("templates/")] == []
    for file in files:
        text = text_in(game / "build" / file)
        assert [words for words in WORDS[file] if words not in text] == [], file


def test_every_name_can_be_replaced(release, old_game):
    for name in recorded(release, "templates")["names"]:
        (old_game / "templates" / name).parent.mkdir(parents=True, exist_ok=True)
        (old_game / "templates" / name).write_text("Our own.")
    diagnostics = json.loads(run(old_game, "check --no-balance --json").stdout)["diagnostics"]
    assert [found["file"] for found in diagnostics if found["file"].startswith("templates/")] == []


@pytest.mark.parametrize("dice", ["elemental", "pool"])
def test_all_of_them_are_used_and_work(release, dice, tmp_path, visit):
    game, old = game_with(release, everything, tmp_path), recorded(release, "templates")["builds"][dice]
    with templates_used(game) as used:
        diagnostics = build(game, old["flags"])
    assert_whole(game, diagnostics, WORDS)
    assert gone(old["used"], used) == []
    # The old frame names scripts and styles, and a missing one is an error in the browser's console.
    _, path, play = SESSIONS[f"{dice} tracker"]
    page = visit((game / "build/site" / path).as_uri())
    play(ChromiumPlayer(page, ""))
    assert "Ila, Grit = 6" in shown(page)


@pytest.mark.parametrize(("choose", "dice"), [(parts, "pool"), (all_but_parts, "elemental")])
def test_old_and_new_call_each_other(release, choose, dice, tmp_path):
    game = game_with(release, choose, tmp_path)
    # The generated chapters are half of the book's cost, and the test below has them.
    flags = f"--cards rope --no-balance --theme ink --set core_rules=false --set encounters.dice={dice}"
    assert_whole(game, build(game, flags), WORDS)


@pytest.mark.parametrize("dice", ["elemental", "pool"])
@pytest.mark.parametrize("choose", [even_files, odd_files])
def test_any_mix_makes_a_site(release, choose, dice, tmp_path):
    game = game_with(release, choose, tmp_path)
    diagnostics = build(game, f"--only site --no-balance --set encounters.dice={dice}")
    assert_whole(game, diagnostics, [file for file in WORDS if file.startswith("site/")])
