"""The simulator's fights are played again by the tracker's rules. The two must agree before every turn."""

import re
from dataclasses import fields

import pytest

from builder.systems.combat.foresight.expressions import steps_of
from builder.systems.combat.model.game import all_encounters, rules_of
from builder.systems.combat.sim.fights import tell
from tests.play.combat.games import EVERYTHING
from tests.play.publishing import changed
from tests.scripts import in_node
from tests.systems.combat.games import game_named, matchup

REPLAY = 'export { default } from "./tests/play/combat/replay";'
SIDES = [("practised", "typical"), ("plain", "ruthless")]


def script_for(story, encounter, tactics, gm, rounds):
    return {
        "encounter": encounter.id,
        "throws": [throw.faces for event in story.events for throw in event.throws if throw.faces],
        "runs": [[event.fighter, event.action, event.target] for event in story.events if event.what == "action"],
        "careful": [tactics == "practised", gm == "ruthless"],
        "rounds": rounds,
    }


def states_in(story, fight):
    """Everyone's tracks, and whether they are out: as each turn begins, and at the end."""
    fighters = fight.party + fight.foes
    tracks = [[0] * len(fight.rules.tracks) for _ in fighters]
    out = set()

    def state():
        return [[list(own), at in out] for at, own in enumerate(tracks)]

    turns = []
    for event in story.events:
        if event.what == "turn":
            turns.append([event.round, event.fighter, state()])
        if event.what == "out" and event.holds:
            out.add(event.fighter)
        for change in event.changes:
            tracks[change.fighter][change.track] = change.after
    return turns, state()


def steps_that_held(story, fight):
    """Each with the place of its move, or else with the event that opened its run."""
    fighters = fight.party + fight.foes
    run = None
    for event in story.events:
        if event.what in ("turn", "after side"):
            run = event.what
        if event.what == "action":
            run = fighters[event.fighter].actions[event.action].move
        if event.what == "step" and event.holds:
            yield run, event.step


def replay(game, seeds):
    """Hold the tracker to so many fights of each encounter. Gives the stories, and all that the tracker logged."""
    told = []
    for encounter in all_encounters(game):
        fight = matchup(game, encounter.name)
        for seed in range(seeds):
            tactics, gm = SIDES[seed % 2]
            story = tell(fight, tactics=tactics, gm=gm, seed=seed)
            told.append((fight, story, script_for(story, encounter, tactics, gm, fight.rounds)))
    replayed = in_node(REPLAY, [[script] for _, _, script in told], game)
    for (fight, story, script), found in zip(told, replayed, strict=True):
        turns, last = states_in(story, fight)
        assert found["order"] == list(story.order)
        assert found["turns"] == turns
        assert found["runs"] == script["runs"]
        assert found["ending"] == {"result": story.result, "rounds": story.rounds, "state": last}
        assert found["toll"] == pytest.approx(story.toll)
        assert found["unthrown"] == []
    return [story for _, story, _ in told], " ".join(line for found in replayed for line in found["lines"])


@pytest.mark.parametrize("name", ["blade", "barrow"])
def test_the_example_games(name):
    stories, _ = replay(game_named(name), seeds=16)
    assert {story.result for story in stories} == {"won", "lost"}


def test_every_part_of_the_language(game):
    loaded = game(EVERYTHING)
    stories, log = replay(loaded, seeds=16)
    fight = matchup(loaded, "Shrine")
    rules = fight.rules
    runs = {"turn": rules.each_turn, "after side": rules.after_side} | dict(enumerate(one.steps for one in rules.moves))
    held = {step for story in stories[:16] for step in steps_that_held(story, fight)}
    assert held == {(run, at) for run, steps in runs.items() for at in range(len(steps))}
    assert "d6 > 3 (Nerve): d6 shows" in log
    assert "flees." in log and "loses the turn." in log
    assert re.findall(r"NaN|undefined|null|has no value|[{}]", log) == []


@pytest.mark.parametrize("order", ["sides", "foes first"])
def test_orders_by_side(game, order):
    stories, _ = replay(game(changed(EVERYTHING, ("2d6kl1 + speed", order))), seeds=3)
    assert {story.order[0] for story in stories} == ({0, 3} if order == "sides" else {3})


def test_that_game_leaves_no_part_of_the_rules_unused(game):
    """A new part of the language must be added to it, and so to the tracker."""
    rules = rules_of(game(EVERYTHING)).fighting
    for parts in ([rules], rules.moves, steps_of(rules)):
        unused = [key.name for key in fields(parts[0]) if all(getattr(one, key.name) == key.default for one in parts)]
        assert unused == []
