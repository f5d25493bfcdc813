"""The search for a foe's counts, and the trend over a field, against made-up figures whose answers are known."""

import random
from math import exp, log

import pytest

from builder.simulation.bands import RatingLimits, rating
from builder.simulation.intervals import Estimate, share
from builder.systems.combat.balance.bestiary.against import NoTrend, Point, trend_of
from builder.systems.combat.balance.bestiary.search import Search, Sides
from builder.systems.combat.balance.bestiary.weights import COUNTED_RATINGS, Strength
from builder.systems.combat.model.results import Figures

LIMITS = RatingLimits()
PARTY = 4


def figures_for(strength, sides, fights=20_000):
    """The party wins 75% when it has `strength` members for each foe."""
    pressure = strength * sides.foes / sides.party
    win = 1 / (1 + exp(6 * log(pressure)) / 3)
    toll = min(0.6 * pressure**2, 1)
    return Figures(
        fights=fights,
        win=share(round(win * fights), fights),
        rounds=Estimate(3, 3, 3),
        toll=Estimate(toll, toll - 0.3 / fights**0.5, toll + 0.3 / fights**0.5),
        down=share(round(min(0.7 * pressure**5, 1) * fights), fights),
        stalemate=share(0, fights),
        actions_taken=(),
    )


def searched(strength):
    search = Search(party=PARTY, most_foes=20, largest_party=32, fights=20_000, limits=LIMITS)
    while trials := search.next_trials():
        for sides, fights in trials:
            search.note(sides, figures_for(strength, sides, fights), is_whole=fights == 20_000)
    return search.weight()


def test_the_counts_are_those_that_trying_every_number_gives():
    chance = random.Random(1)
    for _ in range(60):
        strength = exp(chance.uniform(log(0.22), log(25)))
        every = [rating(figures_for(strength, Sides(foes, PARTY)), LIMITS) for foes in range(1, 21)]
        weight = searched(strength)
        expected = {word: every.index(word) + 1 if word in every else None for word in COUNTED_RATINGS}
        assert {word: weight.count(word) for word in COUNTED_RATINGS} == expected
        assert weight.strength.value == pytest.approx(strength, rel=0.06)


@pytest.mark.parametrize(
    ("strength", "lacks", "in_words"),
    [
        (100, ["one is too many", "one is too many", "one is too many", None], ">32"),
        (0.01, ["none is enough"] * 4, "<0.20"),
    ],
)
def test_a_foe_past_either_end_of_the_search_says_so(strength, lacks, in_words):
    weight = searched(strength)
    assert ([weight.lack(word) for word in COUNTED_RATINGS], weight.strength.in_words) == (lacks, in_words)


def test_a_rating_that_one_more_foe_leaps_over_has_no_count():
    weight = searched(1.4)
    assert [(band.rating, band.fewest) for band in weight.bands] == [("trivial", 1), ("standard", 2), ("deadly", 3)]
    assert (weight.lack("easy"), weight.lack("hard")) == ("passed over", "passed over")


def point(stated, strength, bound=""):
    return Point(stated, Strength(value=strength, bound=bound))


@pytest.mark.parametrize("usual", [lambda level: 0.4 * (level + 1), lambda level: 0.3 * 1.4**level])
def test_only_the_foes_that_are_far_off_are_named_however_strength_grows(usual):
    chance = random.Random(2)
    honest = [point(level, usual(level) * chance.uniform(0.85, 1.15)) for level in [*range(13)] * 3]
    planted = [point(1, usual(9)), point(11, usual(2))]
    trend = trend_of(honest + planted)
    assert {trend.verdict(one) for one in honest} == {"fits"}
    assert [trend.verdict(one) for one in planted] == ["stronger", "weaker"]
    assert trend.nearest(planted[1].strength, range(13)) == 2


def test_a_bound_is_judged_only_in_the_direction_that_is_known():
    trend = trend_of([point(level, level) for level in range(1, 7)])
    bounds = [point(100, 32, "more"), point(2, 32, "more"), point(0.01, 0.2, "less")]
    assert [trend.verdict(one) for one in bounds] == ["fits", "stronger", "fits"]


@pytest.mark.parametrize(
    ("pairs", "reason"),
    [
        ([(1, 1), (2, 2)], "takes 5 foes"),
        ([(3, strength) for strength in range(1, 7)], "same value"),
        ([(1, 3), (2, 1), (3, 5), (4, 4), (5, 2), (6, 2.5)], "almost nothing"),
    ],
)
def test_no_trend_is_made_up(pairs, reason):
    with pytest.raises(NoTrend, match=reason):
        trend_of([point(*pair) for pair in pairs])


@pytest.mark.parametrize("second_level", [point(2, 0.27), point(2, 0.2, "less")])
def test_one_misplaced_foe_does_not_stand_for_a_level_whose_others_are_too_weak_to_measure(second_level):
    weak = [point(level, 0.2, "less") for level in (1, 1, 2)]
    honest = [*weak, second_level, point(3, 1.1), point(4, 2.4), point(6, 5.9)]
    misplaced = point(1, 3.1)
    trend = trend_of([misplaced, *honest])
    assert {trend.verdict(one) for one in honest} == {"fits"}
    assert trend.verdict(misplaced) == "stronger"


def test_it_says_so_when_too_few_strengths_were_measured():
    with pytest.raises(NoTrend, match=r"4 of these 6 are too weak or too strong for that \(<0.20\)"):
        trend_of([*(point(level, 0.2, "less") for level in range(4)), point(5, 1), point(6, 2)])
