"""When `compare` counts a rating as changed."""

from types import SimpleNamespace

import pytest

from builder.simulation.bands import RatingLimits, possible_ratings
from builder.simulation.comparisons import is_rerated
from builder.simulation.intervals import Estimate


def result(down):
    figures = SimpleNamespace(
        win=Estimate(1, 0.99, 1), toll=Estimate(0.1, 0.09, 0.11), down=Estimate(down, down - 0.01, down + 0.01)
    )
    return SimpleNamespace(figures=figures, ratings=possible_ratings(figures, RatingLimits()))


@pytest.mark.parametrize(
    ("before", "after", "counts"),
    [(0.05, 0.25, True), (0.02, 0.1, True), (0.055, 0.065, False), (0.1, 0.2, False)],
)
def test_a_rating_changes_only_by_more_than_luck(before, after, counts):
    assert is_rerated(result(before), result(after)) == counts
