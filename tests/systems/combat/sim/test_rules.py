"""Each rule of a fight, mostly in fights without dice."""

from collections import Counter

import pytest

from tests.systems.combat.sim.made_up import (
    HIT,
    action,
    blows,
    endings,
    events,
    fight,
    fighter,
    figures,
    is_near,
    left,
    move,
    rules,
    step,
    told,
)

HERO = fighter(10, action())
POST = fighter(10)


def after_one_blow(*steps, hero=HERO, foe=POST, **options):
    return told(fight(hero, foe, rules(move(*steps), **options), rounds=1))


def test_a_track_starts_at_its_field_or_else_at_0():
    story = after_one_blow(step(let={"a": "mp", "b": "target.mp", "c": "mark"}), hero=fighter(10, action(), mp=4))
    assert events(story, "step")[0].lets == (("a", 4), ("b", 0), ("c", 0))


def test_a_track_of_dice_is_rolled_for_each_fighter_and_fight_and_is_never_below_0():
    foe = fighter("d4 - 2")
    stories = [told(fight(POST, [foe, foe], rounds=1), number) for number in range(100)]
    starts = {(left(story, 1), left(story, 2)) for story in stories}
    assert starts == {(one, other) for one in range(3) for other in range(3)}


def test_only_a_track_that_is_a_field_has_a_ceiling():
    story = after_one_blow(step(lose={"hp": 3}), step(gain={"hp": 50, "mark": 50}))
    assert (left(story, 1), left(story, 1, "mark")) == (10, 50)


def test_no_track_goes_below_0():
    assert left(after_one_blow(step(lose={"hp": 50}), step(gain={"hp": 2})), 1) == 2


def test_an_amount_below_0_counts_as_0():
    assert left(after_one_blow(step(lose={"hp": 4}), step(lose={"hp": -2}), step(gain={"hp": -3})), 1) == 6


def test_all_amounts_are_worked_out_first():
    story = after_one_blow(step(lose={"hp": 4, "mp": "target.hp"}, gain={"mark": "target.hp"}), foe=fighter(10, mp=30))
    assert [left(story, 1, track) for track in ("hp", "mp", "mark")] == [6, 20, 10]


def test_who_me_changes_ones_own_tracks():
    story = after_one_blow(step(lose={"hp": 4}, who="me"))
    assert (left(story, 0), left(story, 1)) == (6, 10)


def test_a_step_is_passed_over_unless_its_test_holds():
    story = after_one_blow(step("foe", let={"a": 5}, lose={"hp": 5}, out=True), step("not foe", lose={"hp": "a + 1"}))
    assert [event.holds for event in events(story, "step")] == [False, True]
    assert (left(story, 1), story.result) == (9, "stalemate")


def test_lets_are_named_in_order_and_last_for_one_run():
    blow = move(step("round = 1", let={"a": 2, "b": "a + 1"}), step(lose={"hp": "b"}))
    assert left(told(fight(HERO, POST, rules(blow), rounds=2)), 1) == 7


def test_names_are_the_fighters_own_or_the_targets_or_the_actions():
    hero = fighter(10, action(might=3), might=1)
    story = after_one_blow(
        step(lose={"hp": 4}),
        step(let={"a": "might * 100 + target.might * 10 + action.might", "b": "full(target.hp) - target.hp"}),
        hero=hero,
        foe=fighter(20, might=2),
    )
    assert events(story, "step")[1].lets == (("a", 123), ("b", 4))


def test_the_facts_of_a_fight_are_as_each_fighter_sees_them():
    facts = step(let={"a": "round * 10 + foe", "b": "allies * 100 + fallen * 10 + enemies"})
    story = told(fight([fighter(5, action(9, uses=1)), POST], [fighter(1), *[POST] * 3], rules(each_turn=[facts]), 2))
    seen = [tuple(value for _, value in event.lets) for event in events(story, "step") if event.lets]
    assert seen[:3] == [(10, 204), (10, 203), (11, 312)]
    assert seen[5] == (20, 203)


def test_out_is_looked_at_after_a_run_and_not_within_it():
    assert after_one_blow(step(lose={"hp": 10}), step(gain={"hp": 1})).result == "stalemate"


def test_out_is_looked_at_for_both_fighters_and_a_fight_that_nobody_survives_is_lost():
    story = after_one_blow(step(lose={"hp": 10}, who="me"), step(lose={"hp": 10}))
    assert [event.fighter for event in events(story, "out")] == [1, 0]
    assert story.result == "lost"


def test_a_step_puts_its_target_out_and_the_later_steps_still_run():
    story = after_one_blow(step(out=True), step(gain={"mark": 1}, who="me"))
    assert (story.result, left(story, 1), left(story, 0, "mark")) == ("won", 10, 1)


def test_a_fighter_who_is_out_stops_at_once():
    flee = move(step(out=True, who="me"), step(lose={"hp": 1}), targets="enemies")
    story = told(fight([fighter(5, action(times=3)), POST], [POST, POST], rules(flee), rounds=2))
    assert blows(story) == [(0, 2)]
    assert left(story, 2) == 10
    assert [event.fighter for event in events(story, "turn")] == [0, 1, 2, 3, 1, 2, 3]


def test_each_turn_has_the_fighter_as_its_target_and_can_put_it_out_before_it_acts():
    story = told(fight(fighter(9, action(0)), fighter(2, action()), rules(each_turn=[step(lose={"hp": "foe"})])))
    assert (story.result, story.rounds, left(story, 0)) == ("won", 2, 8)


def test_skip_ends_the_turn():
    steps = [step("round = 1", skip=True), step(gain={"mark": 1})]
    story = told(fight(HERO, POST, rules(each_turn=steps), rounds=3))
    assert (left(story, 1), left(story, 0, "mark")) == (8, 2)


@pytest.mark.parametrize(
    ("order", "turns"), [("party first", (0, 1, 2, 3)), ("foes first", (2, 3, 0, 1)), ("speed", (3, 1, 2, 0))]
)
def test_the_order_is_highest_first_and_then_the_party_and_then_as_listed(order, turns):
    slow, quick, quickest = (fighter(5, speed=speed) for speed in (-1, 2, 3))
    story = told(fight([slow, quick], [quick, quickest], rules(order=order), rounds=2))
    assert story.order == turns
    assert tuple(event.fighter for event in events(story, "turn")) == turns * 2


@pytest.mark.parametrize("order", ["sides", "d20"])
def test_the_order_is_rolled_once_a_fight(order):
    stories = [told(fight(POST, POST, rules(order=order), rounds=5), number) for number in range(12)]
    assert {story.order for story in stories} == {(0, 1), (1, 0)}
    for story in stories:
        assert tuple(event.fighter for event in events(story, "turn")) == story.order * 5
        faces = [throw.total for event in events(story, "order") for throw in event.throws]
        assert (story.order == (0, 1)) == (faces == [1] if order == "sides" else faces[0] >= faces[1])


def test_a_fighter_takes_its_first_action_that_has_uses_and_a_target_or_else_passes():
    finish = move(step(lose={"hp": 1}), when="target.hp = 8")
    hero = fighter(5, action(move=1), action(2, uses=1), action(uses=2, times=2))
    duel = fight(hero, POST, rules(HIT, finish), rounds=5)
    story = told(duel)
    assert [event.action for event in events(story, "action")] == [1, 0, 2, 2, 2, 2]
    assert [event.round for event in events(story, "pass") if event.fighter == 0] == [5]


def test_the_figures_say_in_how_many_fights_each_action_was_taken():
    hero = fighter(5, action(uses=2), action(), action())
    assert figures(fight(hero, [fighter(3), fighter(1, action(0))]), fights=7).actions_taken == ((7, 7, 0), (), (0,))


def test_the_target_is_picked_afresh_for_each_of_times_and_the_fight_ends_at_once():
    story = told(fight([fighter(5, action(times=5)), HERO], [fighter(2), fighter(1)]))
    assert blows(story) == [(0, 3), (0, 2), (0, 2)]
    assert [event.what for event in story.events[-2:]] == ["out", "end"]
    assert (story.result, story.rounds) == ("won", 1)


def test_an_action_ends_when_no_target_passes_any_more():
    mark = move(step(gain={"mark": 1}), when="target.mark = 0")
    assert blows(told(fight(fighter(5, action(times=5)), [POST, POST], rules(mark), 1))) == [(0, 1), (0, 2)]


def test_enemies_runs_the_steps_for_each_that_passes_with_dice_of_its_own():
    blast = move(step(lose={"hp": "d1000"}), targets="enemies", when="target.hp > 10")
    giant = fighter(2_000)
    story = told(fight([HERO, POST], [giant, POST, giant], rules(blast), rounds=1))
    assert blows(story) == [(0, 2), (0, 4)]
    assert left(story, 2) != left(story, 4)


def test_an_ally_may_be_oneself_and_is_never_one_who_is_out():
    heal = move(step(gain={"mark": 1}), targets="ally")
    party = [fighter(3, action(move=1)), fighter(1), fighter(9)]
    story = told(fight(party, fighter(2, action(uses=1)), rules(HIT, heal), rounds=2))
    assert blows(story) == [(0, 1), (3, 1), (0, 0)]


def test_self_is_only_oneself():
    rest = move(step(gain={"mark": 1}), targets="self", when="mark < 2")
    assert blows(told(fight([fighter(1), HERO], POST, rules(rest), rounds=4))) == [(1, 1), (1, 1)]


def test_dice_in_when_are_thrown_for_one_candidate_after_another_and_anew_for_each_action():
    rare = move(step(), when="d4 > 0 and d1000 > 1000")
    story = told(fight(fighter(5, action(), action()), [POST, POST], rules(rare), rounds=1))
    throws = events(story, "pass")[0].throws
    assert [throw.dice for throw in throws] == ["d4", "d1000"] * 4
    assert len({throw.total for throw in throws[1::2]}) == 4


def test_dice_in_out_are_thrown_for_each_fighter_and_told():
    story = after_one_blow(step(), out="d1000 > 1000")
    tests = events(story, "out")
    assert [(event.fighter, event.holds) for event in tests] == [(1, False), (0, False)]
    assert tests[0].throws != tests[1].throws


def test_careful_sides_pick_the_least_in_the_first_toll_track_and_the_first_on_a_tie():
    side = [fighter(1, action(0), mp=9), fighter(9, mp=4), fighter(5, mp=4)]
    assert blows(told(fight(side, side, rules(toll=("mp", "hp")), rounds=1))) == [(0, 4), (3, 1)]


def test_careful_sides_pick_what_the_move_prefers():
    blow = move(step(), prefer="-target.armour")
    foes = [fighter(1, armour=3), fighter(9, armour=2), fighter(5, armour=2)]
    assert blows(told(fight(HERO, foes, rules(blow), rounds=1))) == [(0, 2)]


@pytest.mark.parametrize(
    ("options", "weakest"),
    [({"tactics": "plain"}, 1 / 3), ({}, 1), ({"slips": 0.3}, 0.8), ({"slips": 1.0, "gm": "ruthless"}, 1 / 3)],
)
def test_plain_players_pick_evenly_and_practised_ones_do_when_they_slip(options, weakest):
    # The party wins only if it hits the weakest foe, since the others then flee.
    flee = step("foe and fallen > 0", out=True)
    duel = fight(HERO, [fighter(3), fighter(2), fighter(1)], rules(each_turn=[flee]), rounds=1)
    won = endings(duel, 20_000, **options).won.mean()
    assert won == pytest.approx(weakest, abs=0.012)


def test_a_typical_gm_picks_evenly_among_those_who_stand():
    party = [fighter(hp, mp=1) for hp in (1, 2, 3, 4, 5)]
    duel = fight(party, fighter(1, action(9)), rounds=2)
    pairs = Counter(round(toll * 15) for toll in endings(duel, 20_000, slips=0.5).toll)
    shares = [pairs[total] / 20_000 for total in range(3, 10)]
    assert shares == pytest.approx([0.1, 0.1, 0.2, 0.2, 0.2, 0.1, 0.1], abs=0.01)


def test_the_toll_is_the_share_of_the_partys_toll_tracks_that_is_gone():
    blow = move(step(lose={"hp": 2, "mp": 1}, out=True))
    party = [fighter(4, mp=6), fighter(10)]
    found = figures(fight(party, fighter(9, action(uses=1)), rules(blow, toll=("hp", "mp")), 2), 5, gm="ruthless")
    assert is_near(found.toll, 3 / 20)
    assert found.down.value == 1


def test_a_fight_that_is_open_after_its_last_round_is_not_won():
    found = figures(fight(HERO, fighter(31)), fights=5)
    assert (found.win.value, found.stalemate.value, found.rounds.value) == (0, 1, 30)
    assert figures(fight(HERO, fighter(30)), fights=5).win.value == 1


def who_goes(story):
    return [(event.what[0], event.fighter) for event in story.events if event.what in ("turn", "after side")]


@pytest.mark.parametrize("order", ["party first", "foes first"])
def test_after_side_is_run_by_each_of_one_side_when_the_other_has_had_its_turns(order):
    story = told(fight(POST, [POST, POST], rules(order=order, after_side=[step(gain={"mark": "round"})]), rounds=2))
    party = [("t", 0), ("a", 1), ("a", 2)]
    foes = [("t", 1), ("t", 2), ("a", 0)]
    assert who_goes(story) == (party + foes if order == "party first" else foes + party) * 2
    assert [left(story, number, "mark") for number in range(3)] == [3, 3, 3]


def test_after_side_lets_a_sides_blows_land_together():
    aim = move(step(gain={"mark": "action.damage - target.mark"}))
    land = step(lose={"hp": "mark", "mark": "mark"})
    party = [fighter(5, action(damage)) for damage in (2, 4, 3)]
    story = told(fight(party, [fighter(2), fighter(8)], rules(aim, after_side=[land])))
    assert blows(story)[:3] == [(0, 3), (1, 3), (2, 3)]
    assert (story.result, story.rounds) == ("won", 3)
    assert [event.what for event in story.events[-4:]] == ["after side", "step", "out", "end"]


def test_after_side_follows_a_side_whose_last_fighter_is_out_before_its_turn():
    betray = move(step(out=True), targets="ally")
    story = told(fight([HERO, fighter(1)], POST, rules(betray, after_side=[step()]), rounds=1))
    assert who_goes(story) == [("t", 0), ("a", 2), ("t", 2), ("a", 0)]


def test_after_side_is_not_run_once_the_fight_is_over():
    story = told(fight(fighter(5, action(1)), fighter(1), rules(after_side=[step()])))
    assert who_goes(story) == [("t", 0)]


def test_with_a_rolled_order_after_side_is_run_whenever_the_turn_passes_to_the_other_side():
    party = [fighter(5, speed=speed) for speed in (4, 3, 1)]
    story = told(fight(party, fighter(5, speed=2), rules(order="speed", after_side=[step()]), rounds=1))
    assert who_goes(story) == [("t", 0), ("t", 1), ("a", 3), ("t", 3), ("a", 0), ("a", 1), ("a", 2), ("t", 2), ("a", 3)]


def test_after_side_throws_new_dice_each_time_in_a_round():
    party = [fighter(5, speed=speed) for speed in (3, 1)]
    by = rules(order="speed", after_side=[step("foe", let={"a": "d1000"})])
    first, second = (one for one in events(told(fight(party, fighter(5, speed=2), by, 1)), "step") if one.holds)
    assert first.lets != second.lets
    assert len(first.throws) == len(second.throws) == 1


def test_a_fighter_who_is_its_own_target_takes_the_test_for_out_once():
    story = told(fight(POST, POST, rules(out="d6 > 6", each_turn=[step()]), rounds=1))
    assert [event.fighter for event in events(story, "out")] == [0, 1]


def test_a_ruthless_gm_never_slips():
    duel = fight([fighter(9), fighter(1)], fighter(1, action()), rounds=1)
    assert figures(duel, 100, gm="ruthless", slips=1.0).down.value == 1


def test_each_of_times_has_its_own_dice_and_its_own_even_pick():
    duel = fight(fighter(1, action("d1000", times=12)), [fighter(20_000)] * 2, rounds=1)
    story = told(duel, tactics="plain")
    assert set(blows(story)) == {(0, 1), (0, 2)}
    assert len({event.throws for event in events(story, "step")}) > 10


def test_a_toll_track_counts_only_for_those_who_have_it_as_a_field():
    blow = move(step(lose={"hp": 2}, gain={"mp": 5}))
    assert is_near(figures(fight(POST, HERO, rules(blow, toll=("hp", "mp")), rounds=1), 5).toll, 0.2)
