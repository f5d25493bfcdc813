from types import SimpleNamespace

import pytest

from builder.simulation.figure_forms import real_differences
from builder.simulation.intervals import Estimate


@pytest.mark.parametrize(
    ("name", "before", "after", "margin", "is_starred"),
    [
        ("spent", 0.3300, 0.3310, 0.0001, False),
        ("win", 0.9990, 0.9940, 0.0001, False),  # real, but too small to notice
        ("toll", 0.2000, 0.2120, 0.0056, False),  # 20.0% ±0.6 meets 21.2% ±0.6, though only as printed
        ("toll", 0.2000, 0.2130, 0.0056, True),
        ("win", 0.9999, 0.9800, 0.0001, True),
        ("rounds", 4.00, 4.05, 0.001, False),
        ("rounds", 4.20, 4.00, 0.02, True),
    ],
)
def test_a_star_needs_a_difference_that_shows_and_matters(name, before, after, margin, is_starred):
    sides = [SimpleNamespace(**{name: Estimate(value, value - margin, value + margin)}) for value in (before, after)]
    assert real_differences(*sides, [name]) == [name] * is_starred
