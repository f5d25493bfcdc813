"""A released game opens whole, and its output is where it was."""

import json
from dataclasses import replace

import pytest

from builder.views.view import View
from tests.compatibility.breaks import RESPELT_VALUES, promised, upgraded_flags
from tests.compatibility.comparing import changed_types, gone, lost_values
from tests.compatibility.observing import build_result
from tests.compatibility.running import RELEASES, build, copy_game, recorded

# These have the rules of c9786fa, whose books are laid out whole. Their sites still have the chapters.
SAME_RULES_AS_ANOTHER = ("a2306af",)


def view_without_rules_in_the_book(edition, medium):
    if medium.is_paged:
        contents = tuple(part for part in edition.game.contents if not part.startswith("core/"))
        edition = replace(edition, game=replace(edition.game, contents=contents))
    return View(edition, medium)


@pytest.mark.parametrize(
    ("folder", "name"),
    [pytest.param(one, name, id=f"{one.name}-{name}") for one in RELEASES for name in recorded(one, "builds")],
)
def test_files_anchors_and_json_stay(folder, name, tmp_path, monkeypatch):
    if folder.name in SAME_RULES_AS_ANOTHER:
        monkeypatch.setattr("builder.outputs.book.rulebook.View", view_without_rules_in_the_book)
    game, old = copy_game(folder, tmp_path), recorded(folder, "builds")[name]
    build(game, upgraded_flags(old["flags"]))
    new = build_result(game / "build")
    assert gone(promised(old["files"]), new["files"]) == []
    assert gone(promised(old["zipped"]), new["zipped"]) == []
    moved = [f"{page}#{one}" for page, ids in old["anchors"].items() for one in gone(ids, new["anchors"][page])]
    assert moved == []
    for file, types in old["json"].items():
        assert changed_types(types, new["json"][file]) == [], file


def test_the_game_means_what_it_meant(release, old_game):
    build(old_game, "--only data --no-balance")
    old = recorded(release, "game")
    # The format may grow, and the simulator's assumptions may get better.
    del old["format"], old["rules"]["balance"]
    lost = lost_values(old, json.loads((old_game / "build/game.json").read_bytes()))
    assert gone(lost, RESPELT_VALUES) == []


def test_what_was_hidden_stays_hidden(old_game):
    build(old_game, "--only data --no-balance --edition players")
    names = [item["name"] for item in json.loads((old_game / "build/game.json").read_bytes())["items"]]
    assert "Rope" in names
    assert "Ferry Token" not in names and "Sketch" not in names
