import json

import pytest

from builder.systems.harmony.sim.simulation import Simulation
from builder.systems.harmony.sim.trials import simulate
from tests.helpers import FIGURES, reference_files, trial
from tests.systems.harmony.sim.perfect import best_win, unseen_encounter

BARE = ("balance.magic=0", "balance.keys=0", "balance.edge=false")
OGRE = """
    name: Ogre
    tags: giant
    turns: 2
    challenge: 4
    goals: {Destroy: %d}
    actions:
      - {name: Club, cost: 3, damage: 4}
      - {name: Roar, cost: 3, drain: 1, target: all, block: [Daring, Understanding, Sensitivity]}
"""


@pytest.mark.parametrize("row", FIGURES["best_play"])
def test_skilled_play_is_near_perfect_play_and_never_past_it(game, row):
    loaded = game(reference_files(), *BARE)
    plain, skilled = (
        simulate(trial(loaded, "Brute", row["goal"], row["party"], tactics=tactics, fights=100_000)).win
        for tactics in ("plain", "skilled")
    )
    assert plain.value == pytest.approx(row["plain_win"], abs=plain.high - plain.low + 1e-4)
    assert row["best_win"] - 0.02 < skilled.value
    assert skilled.low <= row["best_win"]


def test_the_brute_force_of_perfect_play_agrees_with_the_reference():
    row = next(row for row in FIGURES["best_play"] if (row["party"], row["goal"]) == (3, "Destroy"))
    assert best_win(FIGURES["encounters"]["Brute"], "Destroy", 3) == pytest.approx(row["best_win"], abs=0.002)


@pytest.mark.parametrize(("seed", "harms"), [(3, ["damage"]), (12, ["damage", "drain"]), (21, ["damage", "block"])])
def test_skilled_play_is_near_perfect_on_an_unseen_encounter(game, seed, harms):
    encounter = unseen_encounter(seed, harms)
    loaded = game({"encounters.yaml": json.dumps(encounter)}, *BARE, "health=7", "magic=6")
    win = simulate(trial(loaded, "Unseen", "Destroy", 3)).win
    best = best_win(encounter, "Destroy", 3, 7, 6)
    assert 0.05 < best < 0.95
    assert best - 0.02 < win.high and win.low < best + 0.005


@pytest.mark.parametrize(
    ("party", "settings"), [(8, ["health=99"]), (1, ["magic=false"]), (2, ["health=false", "magic=false"])]
)
def test_the_solver_never_makes_play_worse(game, monkeypatch, party, settings):
    loaded = game(reference_files(), "balance.rounds=8", *settings)
    asked = trial(loaded, "Shipwreck", "Redirect", party, fights=4000)
    solved = simulate(asked)
    monkeypatch.setattr(Simulation, "solve", lambda _: False)
    assert solved.score.high >= simulate(asked).score.low


def score(game, ability="", *overrides, dice="pool"):
    files = {
        "encounters.yaml": OGRE % (5 if dice == "pool" else 14),
        "classes.yaml": "{name: C, assist_pool: {name: P}}",
    }
    loaded = game(
        files | {"abilities.yaml": f"{{name: A, class: C, {ability}}}"}, *BARE, f"encounters.dice={dice}", *overrides
    )
    return simulate(trial(loaded, "Ogre", "Destroy", 3, tactics="practised", fights=6000)).score


@pytest.mark.parametrize("allowance", ["balance.magic=3", "balance.keys=2", "balance.edge=true"])
def test_spells_keys_and_edges_help(game, allowance):
    assert score(game, "", allowance).low > score(game).high


@pytest.mark.parametrize("dice", ["pool", "elemental"])
@pytest.mark.parametrize(
    "ability",
    [
        "effects: {extra_dice: 2, facet: Adaptability}",
        "effects: {extra_successes: 2, target: ally}, uses: 2",
        "effects: {extra_successes: 3, when: opening, against: giant}",
        "effects: {extra_successes: 1, per: health lost}, uses: 2",
        "effects: {extra_successes: 2, when: hurt, lasts: round}",
        "effects: {lower_difficulty: 2, goal: Destroy}",
        "effects: {cheaper_defence: half}",
        "effects: {cheaper_defence: free, target: party}, cost: {assist: 2}",
        "effects: {prevent_damage: 2}",
        "effects: {heal: 4, target: ally}, uses: 2",
        "effects: {extra_actions: 1, lasts: 3 rounds}, uses: 1",
        "effects: {extra_actions: 1, when: contribute}",
        "effects: {free_advances: 1, when: down}",
        "effects: {add_to_pool: 9}, uses: 1, cost: {action: true}",
        "effects: {unblock: all}",
    ],
)
def test_a_party_finds_a_use_for_each_sort_of_effect(game, ability, dice):
    # What each one does is in test_effects.py.
    assert score(game, ability, dice=dice).low > score(game, dice=dice).high


def test_a_party_finds_a_use_for_cheaper_spells_and_safe_edges(game):
    assert score(game, "effects: {cheaper_spell: 2}", "balance.magic=2").low > score(game, "", "balance.magic=2").high
    assert score(game, "effects: {safe_edges: 1}").low > score(game).high


def test_a_ruthless_gm_finds_siren_song(game):
    figures = simulate(trial(game(reference_files()), "Shipwreck", "Outlast", 4, tactics="plain", gm="ruthless"))
    assert figures.win.high < 0.17
