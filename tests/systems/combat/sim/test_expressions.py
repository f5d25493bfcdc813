"""Every part of the notation in a fight, against the exact odds that the notation has by itself."""

from math import sqrt

import numpy as np
import pytest

from builder.dice.notation.odds import Calculator
from builder.dice.notation.pools import pool_of
from builder.dice.notation.reader import read
from builder.dice.notation.tree import Place
from builder.dice.own.throwing import throw_pool
from builder.systems.combat.sim.fights import BrokenRule
from tests.systems.combat.sim.made_up import action, endings, events, fight, fighter, figures, move, rules, step, told

FIGHTS = 20_000
MIDDLE = 5_000
EXPRESSIONS = [
    *("d20", "3d6+2", "d%", "d66", "4dF", "2d[0,0,1,3]", "0d6", "7"),
    *("4d6kh3", "2d20kl1", "5d4dl2", "3d6kh0", "2d6kh5", "3dFkh2", "3d[-3,-1]kh1"),
    *("2d6r2", "d4!", "d1!", "3d3r1!kh2", "2d[1,1,2]!", "d(d4)!"),
    *("(d4)d6", "(d4-2)d6", "d(d6)", "(d3)d(d4+1)r(d2)kh(d2)", "(d4-1)d[-2,-1]kl2"),
    *("count(6d6, 5+)", "count((d6)d10, 3-7)", "count(4d6, (d6))", "count(5d6kh2, 2 or less)", "5d6cs>=5"),
    *("highest(3d8)", "lowest((d3-1)d6)", "highest((d3)d[-3,-1])", "matches(5d4)", "matches((d5-1)d3kh3)", "sum(2d6)"),
    *("max(d6, d8, 3)", "min(2d4, d8)", "d6 * d6 - d10", "(d20 - 10) / 3", "d12 / (d3 - 4)", "-d6"),
    *("d6 > d6", "(d6 = 3) + (d6 != 3)", "d6 <= 2 or not d4 < 3 and d8 >= 5", "d8 if d2 = 1 else 2d4"),
    "highest(3d6 if d2 = 1 else d10)",
]


def values_of(amount, lets=None, **fields):
    """Read an expression's values from the toll of fights that have one blow."""
    blow = move(step(let=lets), step(lose={"hp": f"{MIDDLE} + ({amount})"}))
    # A second action and a second fighter give each field other shapes and numbers beside its own.
    other = dict.fromkeys(fields, "3d7+1")
    foe = fighter(1, action(**fields), action(**other), **fields)
    found = endings(fight(fighter(2 * MIDDLE, **other), foe, rules(blow), rounds=1), FIGHTS)
    return np.rint(found.toll * 2 * MIDDLE).astype(int) - MIDDLE


def assert_odds(values, typed, **names):
    names = {key: read(one) for key, one in names.items()}
    chances = Calculator(Place()).spread(read(typed), names).chances()
    assert set(values.tolist()) <= set(chances)
    so_far = np.cumsum([float(chance) for chance in chances.values()])
    found = np.searchsorted(np.sort(values), list(chances), side="right") / len(values)
    assert np.abs(found - so_far).max() < 2 / sqrt(len(values))  # Kolmogorov's test, which fails 1 in 1,500 by luck


@pytest.mark.parametrize("typed", EXPRESSIONS)
def test_an_expression_has_its_exact_odds_in_a_step_and_in_a_field(typed):
    assert_odds(values_of(typed), typed)
    assert_odds(values_of("action.power", power=typed), typed)


def test_a_let_is_one_throw_that_keeps_its_dice_apart():
    typed = "highest(b) * 10 + count(a, 1) - matches(b) + a"
    assert_odds(values_of(typed, {"a": "(d4)d6", "b": "a"}), typed, a="(d4)d6", b="a")


def test_a_dice_field_is_thrown_anew_wherever_it_is_named():
    assert_odds(values_of("power - power + action.power", power="d6"), "d6 - d6 + d6")


def test_a_field_may_size_a_pool_and_is_thrown_once_when_dice_are_dropped():
    assert_odds(values_of("(power)d6dl1", power="d4"), "(a)d6dl1", a="d4")


@pytest.mark.parametrize(
    ("damage", "same_as"), [("d8+d8", "max(d8, d8)"), ("d4+2d6", "max(d4, highest(2d6))"), ("d10", "d10"), (3, "3")]
)
def test_highest_looks_at_all_the_dice_of_a_sum(damage, same_as):
    assert_odds(values_of("highest(action.power)", power=damage), same_as)
    assert_odds(values_of("highest(a)", {"a": "power"}, power=damage), same_as)


def test_a_let_may_be_named_again_in_some_fights():
    blow = move(
        step(let={"a": "3d6"}), step("d2 = 1", let={"a": "d4"}), step(lose={"hp": "10 * count(a, 1+) + sum(a)"})
    )
    found = endings(fight(fighter(100), fighter(1, action()), rules(blow), rounds=1), FIGHTS)
    assert_odds(np.rint(found.toll * 100).astype(int), "10 + d4 if d2 = 1 else 30 + 3d6")


@pytest.mark.parametrize(
    ("typed", "numbers"), [("4d3r1!kh2", (4, 3, 1, 2)), ("3d2!", (3, 2, None, None)), ("3dFr(0)kl1", (3, None, 0, 1))]
)
def test_a_told_throw_has_its_faces_in_the_order_of_the_roller(typed, numbers):
    duel = fight(fighter(1, action(typed)), fighter(9_000), rounds=60)
    throws = [throw for event in told(duel).events for throw in event.throws]
    assert len(throws) == 60
    for throw in throws:
        faces = list(throw.faces)
        dice = throw_pool(pool_of(read(typed), numbers), lambda _, faces=faces: faces.pop(0))
        assert not faces
        assert throw.total == sum(sum(die.rolls) for die in dice if die.kept)
        assert throw.dice == typed.replace("(0)", "0")


def test_only_the_dice_that_are_needed_are_thrown():
    blow = move(step("(round = 2 and d4 > 0) or (d6 > 0 or d8 > 0)", lose={"hp": "d10 if foe else count(d12, (d20))"}))
    (event,) = events(told(fight(fighter(1, action()), fighter(9), rules(blow), rounds=1)), "step")
    assert [throw.dice for throw in event.throws] == ["d6", "d12", "d20"]


def test_words_are_compared_and_told():
    blow = move(step(let={"a": "target.size"}), step('a = "large" and size != a', lose={"hp": 1}), targets="enemies")
    foes = [fighter(5, size='"small"'), fighter(5, size='"large"')]
    story = told(fight(fighter(1, action(), size='"small"'), foes, rules(blow), rounds=1))
    assert [event.lets for event in events(story, "step")[::2]] == [(("a", "small"),), (("a", "large"),)]
    assert [event.holds for event in events(story, "step")[1::2]] == [False, True]


@pytest.mark.parametrize(
    ("amount", "message", "at"),
    [
        ("6 / (d20 - 1)", "this can divide by 0", "/"),
        ("d20 * 1000000000", "this can come to more than 1,000,000,000", "*"),
        ("0 - 1000000000 - d2", "this can come to more than 1,000,000,000", "-"),
        ("1 + d(d4 - 1)", "a die cannot have 0 sides", "d(d4 - 1)"),
        ("d(d2 * 20000)", "a die may have 20,000 sides at most", "d(d2 * 20000)"),
        ("(d2 + 99)d6", "this throws 101 dice together, and 100 is the most", "(d2 + 99)d6"),
        ("1 + target.luck", 'One has no value for "target.luck"', "target.luck"),
        ("action.reach", 'One\'s Act has no value for "action.reach"', "action.reach"),
    ],
)
def test_what_has_no_value_is_refused_with_its_place(amount, message, at):
    duel = fight(fighter(9, action(), luck=1), fighter(9), rules(move(step(lose={"hp": amount}))))
    with pytest.raises(BrokenRule) as raised:
        figures(duel, fights=200)
    assert raised.value.message == message
    assert amount[raised.value.place.start : raised.value.place.end] == at


def test_a_mistake_counts_only_where_the_answer_needs_it():
    guarded = "(6 / a if a > 0 else 9) + (a = 0 or 6 / a > 2)"
    assert_odds(values_of(guarded, {"a": "d4 - 1"}), guarded, a="d4 - 1")


def test_a_track_cannot_grow_without_end():
    duel = fight(fighter(9), fighter(9), rules(each_turn=[step(gain={"mark": "mark + 1"})]), rounds=100)
    with pytest.raises(BrokenRule, match="raise a track past"):
        figures(duel, fights=1)
