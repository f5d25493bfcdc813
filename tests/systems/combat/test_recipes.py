"""Each recipe of docs/combat.md checks clean, and does what the page says."""

import re
from dataclasses import replace

import pytest
import yaml

from builder.systems.combat.sim.fights import simulate, tell
from tests.helpers import ROOT, load, problems, write
from tests.systems.combat.games import matchup

PAGE = (ROOT / "docs" / "combat.md").read_text(encoding="utf-8")
FILES = dict(reversed(re.findall(r"^```yaml (\S+)\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)))
RECIPES = dict(re.findall(r"^### ([^\n]+)\n(.*?)(?=^##)", PAGE.partition("\n## Recipes")[2], re.MULTILINE | re.DOTALL))
KNIGHT = 0


def game_with(title, folder, more_fighters=()):
    """Add a recipe to the page's example, with its action first among the Knight's."""
    keys = yaml.safe_load(RECIPES[title].split("```")[1].removeprefix("yaml"))
    settings = yaml.safe_load(FILES["game.yaml"])
    moves = settings["combat"]["moves"] | keys.get("moves", {})
    settings["combat"] |= keys | {"moves": moves}
    fighters = [*yaml.safe_load(FILES["fighters.yaml"]), *more_fighters]
    for action in re.findall(r"`(\{name: .*?)`", RECIPES[title]):
        fighters[KNIGHT]["attacks"].insert(0, yaml.safe_load(action))
    changed = {"game.yaml": yaml.safe_dump(settings, sort_keys=False), "fighters.yaml": yaml.safe_dump(fighters)}
    return load(write(folder, FILES | changed))


def stories(title, folder):
    fight = matchup(game_with(title, folder), "The Pack")
    return [tell(fight, tactics="practised", gm="typical", seed=1, number=number) for number in range(12)]


def changes(story, track):
    return [
        (event, change)
        for event in story.events
        if event.what == "step"
        for change in event.changes
        if change.track == track
    ]


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_has_no_mistake(tmp_path, title):
    game_with(title, tmp_path)
    assert problems(tmp_path) == ()


@pytest.mark.parametrize(
    ("title", "target", "chance"),
    [
        # Only a 20 hits, and the two d8 then make 9 or more in 36 of 64 throws.
        ("A d20 against armour", {"HP": 9, "Armour": 30}, 36 / 64 / 20),
        # A 7 wounds by 1 and an 8 by 2, which leaves a Body of 9 or 8 to save with.
        ("Damage less armour, with a save", {"HP": 4, "Armour": 2}, (11 / 20 + 12 / 20) / 8),
        # Of four dice, it takes two hits, or else one hit that is not soaked.
        ("A dice pool against soak", {"HP": 3, "Armour": 1}, 33 / 81 + 32 / 81 / 2),
        # The Knight has no wounds yet, so an 8 hits.
        ("Wounds that count up", {"HP": 1, "Armour": 2}, 13 / 20),
        # Every blow is a hit or a graze, and none is both: two points take a hit, and then a 2 or more.
        ("A hit, or else a graze", {"HP": 1, "Armour": 2}, 1),
        ("A hit, or else a graze", {"HP": 2, "Armour": 2}, 13 / 20 * 7 / 8),
        # Five of the hits up to 65 are doubles, and only two d8 can make 9.
        ("A d100 under a skill, with doubles", {"HP": 9}, 5 / 100 * 36 / 64),
        ("Blows that land together", {"HP": 5, "Armour": 2}, 2 / 8),
    ],
)
def test_one_blow_wins_as_often_as_it_should(tmp_path, title, target, chance):
    fight = matchup(game_with(title, tmp_path, [{"name": "Post", **target}]), "Post")
    one_blow = replace(fight, party=fight.party[:1], rounds=1)
    win = simulate(one_blow, tactics="plain", gm="typical", fights=20_000, seed=1).win
    assert win.value == pytest.approx(chance, abs=win.high - win.low)


def test_healing_goes_to_those_at_half(tmp_path):
    full = {0: 14, 1: 9}
    healed = [one for story in stories("Healing", tmp_path) for _, one in changes(story, 0) if one.after > one.before]
    assert healed
    assert all(one.before <= full[one.fighter] // 2 for one in healed)


def test_a_blast_hits_every_enemy(tmp_path):
    for story in stories("Blasts", tmp_path):
        blasts = [event for event in story.events if (event.what, event.fighter, event.action) == ("action", KNIGHT, 0)]
        assert [event.target for event in blasts] == [2, 3, 4]


def test_poison_hurts_as_it_wears_off(tmp_path):
    ticks = [
        event for story in stories("Poison", tmp_path) for event, one in changes(story, 1) if one.after < one.before
    ]
    assert ticks
    for event in ticks:
        health, poison = sorted(event.changes, key=lambda one: one.track)
        assert (health.after, poison.after) == (max(health.before - 2, 0), poison.before - 1)


def test_the_stunned_miss_a_turn(tmp_path):
    told = stories("Stun", tmp_path)
    missed = [(story, event) for story in told for event, one in changes(story, 1) if one.after < one.before]
    assert missed
    for story, stun in missed:
        assert not any(
            (one.what, one.fighter, one.round) == ("action", stun.fighter, stun.round) for one in story.events
        )


def test_morale_is_rolled_once_by_the_last_wolf(tmp_path):
    rolls = [
        [event for event in story.events if event.what == "step" and event.action is None and event.throws]
        for story in stories("Morale", tmp_path)
    ]
    assert max(map(len, rolls)) == 1
    assert {event.holds for some in rolls for event in some} == {True, False}
    assert all(event.holds == (event.throws[0].total > 8) for some in rolls for event in some)


def test_stress_is_rolled_for_once_it_has_risen_from_its_start(tmp_path):
    armour = [3, 1, 1, 1, 1]
    events = [event for story in stories("Stress that starts above 0", tmp_path) for event in story.events]
    rolls = [event for event in events if event.what == "step" and event.action is None and event.throws]
    assert min(armour[event.fighter] + event.round for event in rolls) == 4
    assert {event.fighter for event in rolls if event.round == 1} == {KNIGHT}
