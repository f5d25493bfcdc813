from statistics import fmean, stdev
from types import SimpleNamespace

import numpy as np
import pytest

from builder.simulation.intervals import Estimate, Z, margin, share, stretch
from builder.simulation.shares import contest, draw, even_shares
from builder.simulation.tallies import Drawn, added, narrow_enough, tally

FIGHTS = 4000


def shares_for(wins, random, fights=500):
    return contest(lambda way, _, count: (random.rand(count) < wins[way]).astype(float), len(wins), fights)


def estimate(shares, chances, random, seed):
    ways = draw(shares.each, seed, np.arange(FIGHTS))
    return tally(random.rand(FIGHTS) < np.take(chances, ways), [Drawn(shares, ways)]).share()


def coverage(estimates):
    mean = fmean(one.value for one in estimates)
    return fmean(one.low <= mean <= one.high for one in estimates)


def test_an_interval_covers_the_choice_between_ways_that_score_alike():
    random = np.random.RandomState(1)
    found = [estimate(shares_for([0.7, 0.7, 0.69], random), [0.2, 0.4, 0.6], random, seed) for seed in range(200)]
    assert 0.88 < coverage(found) < 0.99
    assert Z * stdev(one.value for one in found) > 3 * margin(share(FIGHTS * 4 // 10, FIGHTS))


@pytest.mark.parametrize("spread", [0, 0.05])
def test_an_interval_covers_how_much_independent_searches_differ(spread):
    random = np.random.RandomState(2)
    found = [estimate(even_shares(8), random.normal(0.4, spread, 8), random, seed) for seed in range(300)]
    assert 0.92 < coverage(found) < 0.995


def test_a_share_follows_a_score_smoothly():
    def first_share(lead):
        luck = np.random.RandomState(3).normal(0, 0.4, 1000)
        return contest(lambda way, first, count: luck[first:][:count] + lead * (way == 0), 2, 1000).each[0]

    assert first_share(0) == pytest.approx(0.5)
    assert 0.5 < first_share(0.001) < 0.52
    assert first_share(0.2) > 0.99


def test_chunks_add_up_to_the_whole():
    shares = even_shares(4)
    ways = draw(shares.each, 1, np.arange(1000))
    values = ways * 3 + np.arange(1000) % 7
    parts = [{"x": tally(values[rows], [Drawn(shares, ways[rows])])} for rows in (slice(300), slice(300, None))]
    assert added(parts)["x"].mean() == tally(values, [Drawn(shares, ways)]).mean()


def test_the_search_grows_until_the_intervals_are_narrow():
    def simulate(effort):
        figure = Estimate(0.5, 0.5, 0.5 + 0.04 / effort**0.5)
        return SimpleNamespace(win=figure, toll=figure, down=figure, effort=effort)

    assert narrow_enough(simulate, fights=20_000).effort == 4
    assert narrow_enough(simulate, fights=1000).effort == 1


def test_few_samples_stretch_an_interval_as_students_t_does():
    assert [Z * stretch(samples) for samples in (4, 8, 25)] == pytest.approx([3.182, 2.365, 2.064], rel=0.01)
