from statistics import fmean

import pytest

from builder.systems.harmony.sim.trials import simulate
from tests.helpers import reference_files, trial

SHOWN = ("win", "rounds", "toll", "down", "spent")


def figures(game, tactics, *settings, files=None):
    loaded = game(reference_files() | (files or {}), *settings)
    found = simulate(trial(loaded, "Brute", "Outlast", 4, tactics=tactics, fights=3000))
    return {name: getattr(found, name).value for name in SHOWN}


@pytest.mark.parametrize("dice", ["encounters.dice=pool", "encounters.dice=elemental"])
def test_a_table_that_always_slips_is_plain(game, dice):
    assert figures(game, "practised", dice, "balance.slips=1") == figures(game, "plain", dice)


def test_one_that_never_slips_or_hurries_is_skilled(game):
    assert figures(game, "practised", "balance.slips=0", "balance.haste=0") == figures(game, "skilled")


def test_a_practised_table_does_not_stall(game):
    practised = figures(game, "practised")
    skilled = figures(game, "skilled")
    assert practised["rounds"] < 6 < 12 < skilled["rounds"]
    assert practised["toll"] == pytest.approx(0.24, abs=0.04)


def test_in_a_slip_only_what_needs_no_choice_holds(game):
    def rounds(ability):
        files = {"classes.yaml": "name: C", "abilities.yaml": f"{{name: A, class: C, {ability}}}"}
        return figures(game, "practised", "balance.slips=1", files=files)["rounds"]

    plain = figures(game, "plain")["rounds"]
    assert rounds("effects: {extra_successes: 1}, uses: 9") == plain
    assert rounds("effects: {extra_successes: 1}") < plain > rounds("effects: {add_to_pool: 1, when: hurt}")


def test_spent_counts_key_words_boxes_and_uses_per_arc(game):
    files = {
        "encounters.yaml": "{name: Brute, goals: {Outlast: 99}}",
        "classes.yaml": "{name: C, assist_pool: {name: P, abilities: [{name: B, cost: 2, effects: {add_to_pool: 9}}]}}",
        "abilities.yaml": "{name: A, class: C, uses: 2 per arc, effects: {add_to_pool: 1}}",
    }
    found = figures(game, "skilled", "balance.rounds=3", files=files)
    # Of each character's 5 words, 5 boxes and 2 uses: one word, all the boxes but the last, and both uses.
    assert found["spent"] == pytest.approx((1 + 4 + 2) / 12)


def test_an_interval_covers_the_search_for_habits(game):
    loaded = game(reference_files())
    found = [
        simulate(trial(loaded, "Brute", "Outlast", 4, tactics="practised", fights=5000, seed=seed)).toll
        for seed in range(20)
    ]
    mean = fmean(toll.value for toll in found)
    assert sum(toll.low <= mean <= toll.high for toll in found) >= 17
