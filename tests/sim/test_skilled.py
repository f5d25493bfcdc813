import pytest

from builder.sim.trials import simulate
from tests.helpers import FIGURES, reference_files, trial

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
    assert row["best_win"] - 0.045 < skilled.value
    assert skilled.low <= row["best_win"]


def score(game, ability="", *overrides, dice="pool"):
    files = {
        "encounters.yaml": OGRE % (5 if dice == "pool" else 14),
        "classes.yaml": "{name: C, assist_pool: {name: P}}",
    }
    loaded = game(
        files | {"abilities.yaml": f"{{name: A, class: C, {ability}}}"}, *BARE, f"encounters.dice={dice}", *overrides
    )
    return simulate(trial(loaded, "Ogre", "Destroy", 3, fights=8000)).score


@pytest.mark.parametrize("allowance", ["balance.magic=3", "balance.keys=2", "balance.edge=true"])
def test_spells_keys_and_edges_help(game, allowance):
    assert score(game, "", allowance).low > score(game).high


def test_the_last_key_word_refills_magic(game):
    spending = ("balance.keys=1", "balance.magic=6")
    assert score(game, "", *spending, "characters.key=1").low > score(game, "", *spending).high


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
def test_each_sort_of_effect_is_counted(game, ability, dice):
    assert score(game, ability, dice=dice).low > score(game, dice=dice).high


def test_cheaper_spells_and_safe_edges_are_counted(game):
    assert score(game, "effects: {cheaper_spell: 2}", "balance.magic=2").low > score(game, "", "balance.magic=2").high
    assert score(game, "effects: {safe_edges: 1}").low > score(game).high


@pytest.mark.parametrize("condition", ["if: it rains", "against: dwarf", "goal: Outlast"])
def test_an_effect_whose_condition_fails_changes_nothing(game, condition):
    assert score(game, f"effects: {{extra_dice: 5, {condition}}}") == score(game)


def test_uses_and_costs_are_limits(game):
    once, twice, unpaid = (
        score(game, f"effects: {{add_to_pool: 3}}, {limit}") for limit in ("uses: 1", "uses: 2", "cost: 1")
    )
    assert unpaid == score(game)
    assert unpaid.high < once.low < once.high < twice.low


def test_a_ruthless_gm_finds_siren_song(game):
    figures = simulate(trial(game(reference_files()), "Shipwreck", "Outlast", 4, tactics="plain", gm="ruthless"))
    assert figures.win.high < 0.17


def test_a_gain_after_a_roll_needs_its_facet(game):
    rolled, other = (
        score(game, f"effects: {{add_to_pool: 2, when: contribute, facet: {facet}}}")
        for facet in ("Daring", "Adaptability")
    )
    assert rolled.low > other.high
