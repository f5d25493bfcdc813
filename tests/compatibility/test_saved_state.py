"""What a released site saved in a browser, or exported from it."""

import json

import pytest
import yaml

from tests.compatibility.comparing import gone, lost_values
from tests.compatibility.playing import shown
from tests.compatibility.running import DICE, build, copy_game, recorded, run, site_with
from tests.player import ChromiumPlayer
from tests.tabs import wipe

# Controls that have gone. The same facts are in the heading, and in the rows of the party.
RETIRED = ["Encounter = Wolves", "Characters = 3"]


@pytest.fixture(scope="module")
def sites(release, tmp_path_factory):
    game = copy_game(release, tmp_path_factory.mktemp("sites"))
    made = {dice: site_with(game, dice) for dice in DICE}
    for site in made.values():
        (site.parent / "blank.html").touch()
    return made


def restored(page, sites, session):
    site = sites[session["dice"]]
    page.goto((site.parent / "blank.html").as_uri())  # all files share one store, and this one is quick to open
    page.evaluate("(saved) => Object.assign(localStorage, saved)", session["storage"])
    page.goto((site / session["page"]).as_uri())
    return page


def lost_from_character(release, page):
    old = yaml.safe_load((release / "character.yaml").read_bytes())
    for step in old["history"]:  # these were written as ids, and are now written as names
        step |= {key: step[key].title() for key in ("skill", "ability") if key in step}
    return lost_values(old, yaml.safe_load(ChromiumPlayer(page, "").export()))


def test_each_tool_opens_its_saved_state_and_can_undo(release, sites, visit):
    page = visit("about:blank")
    for name, session in recorded(release, "browser").items():
        restored(page, sites, session)
        assert gone(session["shown"], shown(page) + RETIRED) == [], name
        if name == "sheet":
            assert lost_from_character(release, page) == []
        if "shown after undo" in session:
            ChromiumPlayer(page, "").press("Undo")
            assert gone(session["shown after undo"], shown(page) + RETIRED) == [], name
        wipe(page)


def test_a_saved_fight_can_go_on(release, sites, visit):
    page = restored(visit("about:blank"), sites, recorded(release, "browser")["elemental tracker"])
    ila, grit = next(line for line in shown(page) if line.startswith("Ila") and "Grit" in line).split(" = ")
    ChromiumPlayer(page, "").press("Take")
    assert {f"{ila} = {int(grit) - 3}", "Challenge Pool = 7"} <= set(shown(page))


def test_the_sheet_imports_an_exported_character(release, sites, visit):
    session = recorded(release, "browser")["sheet"]
    page = visit((sites[session["dice"]] / session["page"]).as_uri())
    page.get_by_label("Import").set_input_files(release / "character.yaml")
    page.get_by_role("button", name="Edit", exact=True).wait_for()
    assert gone(session["shown"], shown(page)) == []
    assert lost_from_character(release, page) == []


def test_an_exported_character_passes_check(release, old_game):
    (old_game / "characters.yaml").write_bytes((release / "character.yaml").read_bytes())
    ran = run(old_game, "check --no-balance")
    assert ran.exit_code == 0, ran.output
    build(old_game, "--only data --no-balance")
    (character,) = json.loads((old_game / "build/game.json").read_bytes())["characters"]
    saved = yaml.safe_load((release / "character.yaml").read_bytes())
    in_play = ("health", "magic", "assist", "marked_keys")
    assert [character[key] for key in in_play] == [saved[key] for key in in_play]
