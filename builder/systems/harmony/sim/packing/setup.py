"""The rules, the party and the encounter, without the party's powers."""

from itertools import accumulate
from typing import Any

import numpy as np

from builder.systems.harmony.model import entries
from builder.systems.harmony.model.balance import Scenario
from builder.systems.harmony.rules.blows import harm_chances, mean_harm
from builder.systems.harmony.rules.ruleset import ruleset_of
from builder.systems.harmony.sim.codes import EMPTY, EVERY_FACET, NOTHING, UNLIMITED, has, only
from builder.systems.harmony.sim.jit import new
from builder.systems.harmony.sim.packing.odds import affinity_numbers, dice_of
from builder.systems.harmony.sim.packing.party import Numbering
from builder.systems.harmony.sim.records.setup import MAX_TRACK, Rules, Setup, Stage
from builder.systems.harmony.sim.records.tables import Odds


def facet_set(scenario: Scenario, facets: tuple[str, ...]) -> int:
    names = scenario.rules.facets.names
    return sum(only(number) for number, name in enumerate(names) if name in facets or "all" in facets)


def setup_for(scenario: Scenario, numbering: Numbering, odds: Odds) -> Setup:
    """Pack a scenario, but for its powers. `odds` are those that the fight starts with."""
    setup = new(Setup)
    _pack_rules(scenario, setup.rules)
    setup.goal_facets = facet_set(scenario, scenario.goal_facets) or EVERY_FACET
    setup.expected[:] = odds.expected
    typical_dice = min(3, setup.rules.max_dice)
    setup.die_worth = odds.expected[typical_dice] - odds.expected[typical_dice - 1]
    _pack_party(scenario, setup)
    _pack_actions(scenario, setup, numbering)
    _pack_stages(scenario, setup)
    numbering.pack_hexes(setup.hexes)
    return setup


def _pack_rules(scenario: Scenario, rules: Rules) -> None:
    settings = scenario.rules
    ruleset = ruleset_of(settings)
    assert settings.encounters
    rules.gm_pays = ruleset.gm_pays
    rules.banks_surplus = ruleset.banks_surplus
    rules.takes_edges = ruleset.takes_edges
    rules.advances = settings.encounters.advances
    rules.max_dice = dice_of(scenario).max_dice
    rules.health = settings.health
    rules.magic = settings.magic
    rules.facet_count = len(settings.facets.names)
    rules.key_words = settings.characters.key
    rules.magic_to_spend = ruleset.magic_to_spend
    rules.keys_to_mark = ruleset.keys_to_mark
    rules.max_rounds = settings.balance.rounds
    if scenario.rounds and scenario.rounds <= settings.balance.rounds:
        rules.has_clock = True
        rules.max_rounds = scenario.rounds
    if opening := settings.encounters.opening:
        rules.has_opening = True
        rules.opening_facet = settings.facets.names.index(opening.facet)


def _pack_party(scenario: Scenario, setup: Setup) -> None:
    setup.party_size = len(scenario.party)
    ruleset = ruleset_of(scenario.rules)
    dice = dice_of(scenario)
    facets = range(setup.rules.facet_count)
    goal_facets = [facet for facet in facets if has(setup.goal_facets, facet)]
    for member, fighter in zip(setup.members, scenario.party, strict=False):
        skill_dice = dice.skill_dice(fighter.season)
        member.scores[: len(facets)] = fighter.facets
        member.season = ruleset.season(fighter.season)
        member.skill_dice = skill_dice
        member.opening_dice = skill_dice if fighter.opening_skill else 0
        member.assist_boxes = fighter.track
        member.best_facet = max(facets, key=fighter.facets.__getitem__)
        member.best_for_goal = max(goal_facets, key=fighter.facets.__getitem__)
        most_dice = min(max(fighter.facets) + skill_dice, dice.max_dice)
        member.income = setup.expected[most_dice]


def _pack_actions(scenario: Scenario, setup: Setup, numbering: Numbering) -> None:
    setup.action_count = len(scenario.actions)
    setup.limits_actions = any(action.uses for action in scenario.actions)
    setup.dearest_cost = max((action.cost for action in scenario.actions), default=0)
    states = {hex_.address: numbering.states.numbers[hex_] for hex_ in scenario.givable}
    for number, action in enumerate(scenario.actions):
        packed = setup.actions[number]
        packed.hits_all = action.target == "all"
        packed.leaves_marks = any((action.penalty, action.ongoing, action.changes_what_is_carried))
        packed.cost = action.cost
        packed.uses = action.uses or UNLIMITED
        packed.namesake = scenario.namesakes[number]
        _pack_harm(action, number, setup)
        packed.block = facet_set(scenario, action.block)
        packed.sap = action.sap
        packed.penalty = action.penalty
        packed.ongoing = action.ongoing
        packed.stir = states.get(f"emotions/{action.stir}", EMPTY) if action.stir else EMPTY
        packed.afflict = states.get(f"afflictions/{action.afflict}", EMPTY) if action.afflict else EMPTY
        packed.calm = numbering.things.get(f"emotions/{action.calm}", NOTHING) if action.calm else NOTHING
        packed.dots = action.dots


def _pack_harm(action: entries.Action, number: int, setup: Setup) -> None:
    packed = setup.actions[number]
    packed.damage = _usual(action.damage)
    packed.drain = _usual(action.drain)
    packed.mean_damage = mean_harm(action.damage)
    packed.mean_drain = mean_harm(action.drain)
    packed.rolls_harm = isinstance(action.damage, str) or isinstance(action.drain, str)
    if not packed.rolls_harm:
        return
    for track, harm in enumerate((action.damage, action.drain)):
        chances = harm_chances(harm)
        upto = accumulate(chances.get(amount, 0) for amount in range(MAX_TRACK + 1))
        setup.harm_upto[number, track] = [float(chance) for chance in upto]


def _usual(harm: int | str) -> int:
    """Give the whole number that is nearest to the mean of some harm. A half goes up."""
    return int(mean_harm(harm) + 0.5)


def _pack_stages(scenario: Scenario, setup: Setup) -> None:
    advances = setup.rules.advances
    setup.stage_count = len(scenario.stages)
    affinities = affinity_numbers(scenario)
    for number, stage in enumerate(scenario.stages):
        setup.stage_at[stage.after : advances + 1] = number
        packed = setup.stages[number]
        packed.difficulty = stage.difficulty
        packed.turns = stage.turns
        packed.challenge = stage.challenge
        packed.affinities = affinities[number]
        packed.first_action = stage.first
        packed.end_action = stage.last
        _pack_dangers(packed, scenario.actions[stage.first : stage.last], setup.party_size)
    setup.stage_at[advances] = setup.stage_at[advances - 1]  # no phase begins with the last advance
    difficulties = [scenario.stages[number].difficulty for number in setup.stage_at[:advances]]
    for made in range(advances):
        setup.to_find[made] = sum(difficulties[made:])


def _pack_dangers(stage: Stage, actions: tuple[entries.Action, ...], party_size: int) -> None:
    """Work out what a party can expect of a GM who picks evenly among a stage's actions."""
    for action in actions:
        victims = party_size if action.target == "all" else 1
        hits_a_round = stage.turns / len(actions) * victims
        stage.harm_rate += hits_a_round * (mean_harm(action.damage) + mean_harm(action.drain) + 2 * action.ongoing)
        stage.mean_cost += action.cost / len(actions)
        cost_a_member = hits_a_round / party_size * action.cost
        stage.health_peril[:] += cost_a_member * _peril_of(_usual(action.damage))
        stage.magic_peril[:] += cost_a_member * _peril_of(_usual(action.drain))


def _peril_of(harm: int) -> Any:
    """Weigh a blow, by the points left. One that would be the last must be paid for; the last but one counts less."""
    peril = np.zeros(MAX_TRACK + 1)
    peril[: 2 * harm + 1] = 0.3
    peril[: harm + 1] = 1.3
    return peril
