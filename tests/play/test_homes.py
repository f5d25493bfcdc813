"""Which saves in a browser are this game's."""

import pytest
import yaml

from tests.compatibility.running import RELEASES, recorded
from tests.play.publishing import LIST, SHEET, changed

LAMPS = {
    "game.yaml": "title: Lamps",
    "abilities.yaml": "[{name: Flare}, {name: Dirge}]",
    "items.yaml": "[{name: Pole}, {name: Flask}]",
    "characters.yaml": "{name: Wren, abilities: Flare, items: [Pole, Flask]}",
}
SHIPS = {
    "game.yaml": "title: Lamps",
    "abilities.yaml": "name: Swim",
    "items.yaml": "[{name: Oar}, {name: Net}]",
    "characters.yaml": "{name: Bo, abilities: Swim, items: [Oar, Net]}",
}
EACH_RELEASE = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def names_at(you):
    return you.open(LIST).text(".listed b")


def test_a_game_keeps_its_characters_through_new_titles_addresses_and_an_id(host):
    host.publish(LAMPS, at="html/1").open(SHEET).press("Play Wren")
    for settings, at in [
        ("title: Wicks", "html/1"),
        ("title: Wicks", "html/2"),
        ("{title: Wicks, id: w}", "html/30-7"),
        ("{title: Embers, id: w}", "elsewhere"),
    ]:
        assert names_at(host.publish(LAMPS | {"game.yaml": settings}, at=at)) == "Wren", settings


def test_two_games_of_one_title_share_nothing(host):
    lamps = host.publish(LAMPS, at="one")
    lamps.open(SHEET).press("Play Wren")
    ships = host.publish(SHIPS, at="two")
    assert "Wren" not in ships.open(LIST).text()
    ships.press("Play Bo")
    assert (names_at(lamps), names_at(ships)) == ("Wren", "Bo")


def test_the_same_title_and_entries_at_an_unrelated_address_share_nothing_unasked(host):
    host.publish(LAMPS, at="one").open(SHEET).press("Play Wren")
    other = host.publish(LAMPS, at="two")
    assert names_at(other) == ""
    other.press("Bring them here")
    assert names_at(other) == "Wren"
    assert host.publish(LAMPS, at="three").open(LIST).text(".strays b") == "Wren"


def test_ids_part_games_that_are_otherwise_the_same(host):
    host.publish(LAMPS | {"game.yaml": "{title: Lamps, id: a}"}, at="one").open(SHEET).press("Play Wren")
    other = host.publish(LAMPS | {"game.yaml": "{title: Lamps, id: b}"}, at="two")
    assert (names_at(other), other.text(".strays")) == ("", "")


def test_with_a_new_title_and_address_at_once_the_player_is_asked(host):
    first = host.publish(LAMPS, at="html/1")
    first.open(SHEET).press("Play Wren")
    you = host.publish(changed(LAMPS, ("Lamps", "Wicks")), at="html/2")
    assert names_at(you) == ""
    you.sees("Saved under “Lamps” Wren")
    you.press("That is another game")
    assert "Saved under" not in you.open(LIST).text()
    you.press("Characters of other games", "Bring them here")
    assert (names_at(you), you.text(".strays"), names_at(first)) == ("Wren", "", "Wren")


def with_released_saves(host, release, *replacements):
    settings = {"game.yaml": (release / "game/game.yaml").read_text(encoding="utf-8")}
    you = host.publish(changed(settings, *replacements), base=release / "game")
    sessions = recorded(release, "browser")
    saved = sessions["sheet"]["storage"] | sessions["elemental tracker"]["storage"]
    you.open(LIST).run("(saved) => void Object.assign(localStorage, saved)", saved)
    return you, saved


@EACH_RELEASE
def test_released_saves_under_a_former_title_are_offered_to_their_own_game_alone(host, release):
    you, saved = with_released_saves(host, release, ("title: Old Ford", "title: New Ford"))
    for title in ("Ships", "Old Ford"):
        assert names_at(host.publish(SHIPS | {"game.yaml": f"title: {title}"}, at=title[0])) == ""
    assert host.player("S").open(LIST).text(".strays") == ""
    you.open(SHEET).sees("Saved under “Old Ford” Ila")
    you.press("Bring them here", "Open")
    assert you.number("Grit") == "8"
    you.press("Grit −1")
    you.open("play/tracker.html").sees("Wolves", "Round 1")
    assert host.player("O").open(LIST).text(".strays") == ""
    assert saved.items() <= you.run("() => ({...localStorage})").items()


@EACH_RELEASE
def test_released_saves_come_to_a_game_whose_id_is_its_former_title(host, release):
    you, _ = with_released_saves(host, release, ("title: Old Ford", "title: New Ford\nid: old-ford"))
    assert names_at(you) == "Ila"
    you.press("Delete", "Delete for good")
    assert (names_at(you), you.text(".strays")) == ("", "")


def test_a_released_sheets_bookmark_opens_after_a_new_title_a_rename_and_a_loss(host):
    release = next(one for one in RELEASES if one.name == "a2306af")
    you, saved = with_released_saves(host, release)
    files = {name: (release / "game" / name).read_text(encoding="utf-8") for name in ("game.yaml", "abilities.yaml")}
    renames = [("Old Ford", "New Ford"), ("name: Dash", "name: Sprint\n  aliases: Dash"), ("Grudge", "Spite")]
    host.publish(changed(files, *renames) | {"characters.yaml": "name: Ila"}, base=release / "game")
    sheet = next(key for key in saved if "sheet-" in key).split("-")[1].split(".")[0]
    you.open(f"{SHEET}?who={sheet}").sees("Dash is now called Sprint.", "Grudge is no longer in the game.")
    exported = yaml.safe_load(you.export())
    assert (exported["abilities"], exported["no_longer_in_game"][0]["value"]) == (["Sprint"], "Grudge")
