"""Each mechanic that Harmony Drive's example abilities and Specialties use can be written as an effect."""

import pytest

from builder.views.lines import action_line, effect_line, price_line
from builder.views.terms import Terms
from tests.helpers import reference_files

MECHANICS = {
    "effects: {lower_difficulty: 2, goal: Redirect, against: [demon, imp]}": (
        "−2 difficulty toward Redirect against demon or imp."
    ),
    "effects: {extra_successes: 1, when: contribute, skill: Archery}": "+1 success when contributing with Archery.",
    "effects: [{unblock: Subtlety}, {extra_dice: 1, when: advance, facet: Subtlety}]": (
        "Roll Subtlety even when blocked. +1 die when advancing with Subtlety."
    ),
    "effects: {safe_edges: 1, if: you are riding}": "1 Edge with no consequence, if you are riding.",
    "effects: {cheaper_spell: 1, if: you sing}": "A spell costs 1 less Magic, if you sing.",
    "effects: {extra_actions: 1, when: contribute}, cost: 2": "An extra action when contributing. Costs 2 Magic.",
    "effects: {extra_actions: 1, if: you guard someone}": "An extra action, if you guard someone.",
    "effects: {cheaper_spell: half}, uses: once per arc": "A spell costs half. Once per arc.",
    "cost: {health: 1, action: true}": "Costs 1 Health and your action.",
    "effects: {extra_successes: 4, goal: Destroy}, cost: {assist: 2}": "+4 successes toward Destroy. Costs 2 boxes.",
    "effects: {unblock: all, target: party, lasts: round}, cost: 1": (
        "Ignore all blocks for everyone, this round. Costs 1 Magic."
    ),
    "effects: {cheaper_defence: free, when: attacked}, uses: 2": "Defend for free when attacked. Twice per encounter.",
    "effects: {free_advances: 1, goal: Destroy, when: down}": "A free advance on going down toward Destroy.",
    "effects: {extra_successes: 1, per: health lost}, uses: 3": "+1 success per Health lost. 3 times per encounter.",
    "effects: {extra_actions: 1, lasts: 3 rounds}, cost: 2": "An extra action, for 3 rounds. Costs 2 Magic.",
    "effects: {heal: 2, target: ally}, uses: 1": "Restore 2 Health for one ally. Once per encounter.",
}


@pytest.mark.parametrize("typed", MECHANICS)
def test_rules_line_of_a_power(game, typed):
    loaded = game({"abilities.yaml": f"{{name: A, {typed}}}", "skills.yaml": "name: Archery"})
    ability, t = loaded.of("abilities")[0], Terms(loaded)
    lines = [*(effect_line(effect, loaded, t) for effect in ability.effects), price_line(ability, t)]
    assert " ".join(lines).strip() == MECHANICS[typed]


def test_rules_line_of_an_action_uses_the_games_terms(game):
    loaded = game(reference_files("terms: {Magic: Breath, Daring: Nerve}"))
    lines = [action_line(action, Terms(loaded)) for action in loaded.encounters[0].actions[1:3]]
    assert lines == ["2 damage; blocks Nerve.", "Everyone: drains 2 Breath."]
