import pytest

from builder.sim.intervals import share
from builder.sim.trials import simulate
from tests.helpers import FIGURES, reference_files, trial


@pytest.mark.parametrize("row", FIGURES["plain"])
def test_plain_fights_match_the_reference(game, row):
    loaded = game(reference_files(), f"encounters.dice={row['dice']}", f"elemental.qi={row.get('qi', 'double')}")
    figures = simulate(trial(loaded, row["encounter"], row["goal"], row["party"], tactics="plain", fights=100_000))
    for name in ("win", "rounds", "toll", "down"):
        found = getattr(figures, name)
        # Four standard errors, and the reference's rounding.
        assert found.value == pytest.approx(row[name], abs=found.high - found.low + 1e-4), name


def test_results_depend_on_the_seed_and_not_on_the_cores(game):
    one, two = (trial(game(reference_files()), "Brute", "Destroy", 3, fights=70_000, seed=seed) for seed in (1, 2))
    assert simulate(one, cores=1) == simulate(one, cores=3) != simulate(two)


def test_a_fight_that_nobody_can_win_or_lose_is_a_stalemate(game):
    loaded = game({"encounters.yaml": "{name: Wall, goals: {Destroy: 99}}"})
    figures = simulate(trial(loaded, "Wall", "Destroy", 2, fights=1000))
    assert (figures.win.value, figures.stalemate.value, figures.rounds.value) == (0, 1, 30)


def test_an_interval_is_not_empty_when_every_fight_is_won():
    assert share(100, 100).low == pytest.approx(0.963, abs=1e-3)
