"""That a fight is the same however it is reached, and that work and memory have bounds."""

import subprocess
import sys
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from builder.systems.combat.sim import chunks, state
from builder.systems.combat.sim.fights import BrokenRule, CannotPlay, Sample, TooMuchWork, fingerprint, play_on
from tests.helpers import ROOT, load
from tests.systems.combat.games import copy_of, game_named, matchup
from tests.systems.combat.sim.made_up import (
    HIT,
    action,
    endings,
    events,
    fight,
    fighter,
    figures,
    move,
    rules,
    step,
    told,
)

RULES = rules(
    move(
        step(let={"a": "(skill)d6!"}),
        step("count(a, 5+) > 0", lose={"hp": "highest(action.damage) + matches(a)"}),
        step("d6 = 1", gain={"mark": 2}),
        prefer="target.skill",
    ),
    move(step(lose={"hp": "action.damage"}), targets="enemies", when="d3 > 1"),
    move(step(gain={"hp": "action.damage"}), targets="ally", when="target.hp < full(target.hp) / 2"),
    order="d6 + skill",
    each_turn=[step("mark > 0", lose={"hp": 1, "mark": 1}), step("d8 = 1", skip=True)],
)
PARTY = [fighter(14, action("d6+d4"), skill=5), fighter("3d6", action("2d4", move=2, uses=2), action(2), skill=3)]
WOLF = fighter("2d4+1", action("d4", times=2), skill=2)
DRAKE = fighter(20, action("3d4kh2", move=1, uses=1), action("d8"), skill=6)
MIXED = fight(PARTY, [WOLF, DRAKE], RULES, rounds=6)
SLOPPY = {"tactics": "practised", "gm": "typical", "seed": 1, "slips": 0.4}


def test_the_figures_do_not_depend_on_the_size_of_a_chunk(monkeypatch):
    whole = figures(MIXED, 1_200, **SLOPPY)
    assert 0.05 < whole.win.value < 0.95
    monkeypatch.setattr(chunks, "MOST_FIGHTS", 333)
    assert figures(MIXED, 1_200, **SLOPPY) == whole
    assert figures(MIXED, 1_200, **{**SLOPPY, "seed": 2}) != whole


def test_the_figures_are_the_same_when_there_is_room_for_only_a_few_dice(monkeypatch):
    whole = figures(MIXED, 200)
    monkeypatch.setattr(state, "MAX_DICE_AT_ONCE", 300)
    assert figures(MIXED, 200) == whole


@pytest.mark.parametrize("by", [RULES, replace(RULES, order="sides", after_side=(step("d4 = 1", lose={"hp": "d6"}),))])
def test_matchups_that_are_played_together_and_in_stages_have_the_figures_that_they_have_alone(by):
    post = fighter(3, skill=0)
    sides = [(PARTY, [WOLF] * 4), (PARTY[:1], [DRAKE]), ([DRAKE, *PARTY], [WOLF, DRAKE]), (PARTY, [post])]
    every = [fight(party, foes, by, rounds=2 + at) for at, (party, foes) in enumerate(sides)]
    samples = [Sample(one, wanted=1_100) for one in every]
    for fights in (300, 1_100, 1_100):
        samples = play_on([(sample, fights) for sample in samples], **SLOPPY)
    assert [sample.figures for sample in samples] == [figures(one, 1_100, **SLOPPY) for one in every]


def test_one_refusal_leaves_the_other_matchups_their_figures():
    every = [MIXED, fight(PARTY, fighter(9, action("d4")), RULES), fight(PARTY, [WOLF] * 59, RULES)]
    first, lacking, crowded = play_on([(Sample(one, wanted=50), 50) for one in every], **SLOPPY)
    assert first.figures == figures(MIXED, 50, **SLOPPY)
    assert isinstance(lacking, BrokenRule)
    assert crowded.message == "this fight has 61 fighters, and 60 is the most"


def test_a_told_fight_is_the_one_that_is_simulated_under_its_number():
    ended = endings(MIXED, 30, **SLOPPY)
    stories = [told(MIXED, number, **SLOPPY) for number in range(30)]
    assert {story.result for story in stories} == {"won", "lost", "stalemate"}
    assert [story.result == "won" for story in stories] == ended.won.tolist()
    assert [story.rounds for story in stories] == ended.rounds.tolist()
    assert [story.toll for story in stories] == ended.toll.tolist()
    assert [sum(event.fighter < 2 for event in events(story, "out")) for story in stories] == ended.down.tolist()
    assert figures(MIXED, 30, **SLOPPY).toll.value == pytest.approx(ended.toll.mean(), abs=1e-6)


def test_a_storys_changes_follow_on_from_each_other():
    tracks = {}
    for change in (change for event in told(MIXED).events for change in event.changes):
        assert change.before == tracks.get((change.fighter, change.track), 0)
        tracks[change.fighter, change.track] = change.after
    assert len(tracks) >= 4


def test_two_versions_of_a_fight_meet_the_same_dice(tmp_path):
    def first_rolls(story):
        return {(event.round, event.fighter): event.lets for event in reversed(events(story, "step")) if event.lets}

    blade = game_named("blade")
    extra_step = ("      - let: {roll: d20}", "      - {if: d6 > 6, lose: {HP: d4}}\n      - let: {roll: d20}")
    changed = load(copy_of("blade", tmp_path, changes={"game.yaml": extra_step, "heroes.yaml": ("1d8+3", "2d6")}))
    before = first_rolls(told(matchup(blade, "5 Raider")))
    after = first_rolls(told(matchup(changed, "6 Raider")))
    shared = before.keys() & after.keys()
    assert len(shared) > 15
    assert all(before[turn] == after[turn] for turn in shared)


def test_a_foe_rolls_the_same_tracks_against_a_larger_party():
    foes = [fighter("d1000"), fighter("d1000")]
    one, two = (events(told(fight([fighter(5)] * size, foes, rounds=1)), "start")[-2:] for size in (1, 2))
    assert [event.throws for event in one] == [event.throws for event in two]


def test_a_larger_die_is_never_unluckier():
    def tolls(damage):
        return endings(fight(fighter(20), fighter(1, action(damage)), rounds=1)).toll

    assert np.all(tolls("d8") >= tolls("d6"))
    assert tolls("d6+1") == pytest.approx(tolls("d6") + 1 / 20)


def test_the_largest_fight_uses_every_seat():
    found = endings(fight([fighter(1, action())] * 30, [fighter(1, action())] * 30, rules(order="sides")), 200)
    assert set(found.down.tolist()) == {0, 30}
    assert np.array_equal(found.won, found.down == 0)


def test_of_endless_fights_only_the_first_are_played():
    found = figures(fight(fighter(5, action(0)), fighter(5)), fights=10**9)
    assert (found.fights, found.stalemate.value) == (1_000, 1)
    assert 0 < found.win.high < 0.004


def test_of_very_long_fights_fewer_are_played():
    found = figures(fight(fighter(5, action("100d2", times=100)), fighter(15_000 * 6)), fights=1_500)
    assert (found.fights, found.win.value) == (1_000, 1)


@pytest.mark.parametrize(
    ("foes", "message"), [(40, "one round of this fight can take more than 40,000"), (3, "^this fight .* 600,000")]
)
def test_too_much_work_is_refused(foes, message):
    storm = move(step(lose={"hp": "action.damage - 999"}), targets="enemies")
    with pytest.raises(TooMuchWork, match=message):
        figures(fight(fighter(5, action("100d6", times=100)), [fighter(5)] * foes, rules(storm)), fights=1)


def test_a_fight_needs_two_sides():
    with pytest.raises(CannotPlay, match="someone on each side"):
        figures(fight([], fighter(5)))


@pytest.mark.parametrize(("damage", "fights"), [("d6", 400_000), ("highest(100d6 + 100d6 + 100d6)", 21_000)])
def test_memory_is_bounded(damage, fights):
    duel = fight(fighter(5, action(damage)), fighter(1), rules(HIT))
    tracemalloc.start()
    found = figures(duel, fights)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert found.fights == fights
    assert most < (20e6 if damage == "d6" else 120e6)


def test_a_fingerprint_changes_with_the_fight_and_not_with_its_spelling():
    def duel(damage="d6", hp=5, uses=None, **options):
        return fight(fighter(hp, action(damage, uses=uses)), fighter(5), rules(**options))

    others = [duel("d8"), duel("d6!"), duel(hp=6), duel(uses=1), duel(order="sides"), duel(out="hp < 2")]
    others += [replace(duel(), rounds=5), replace(duel(), party=duel().foes, foes=duel().party)]
    assert len({fingerprint(one) for one in [duel(), *others]}) == 9
    assert fingerprint(duel("1d6", out="HP  =  0")) == fingerprint(duel())


def test_the_simulator_does_without_numba():
    program = "import sys, builder.systems.combat.sim.fights; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=False).returncode == 0
