"""From a Scenario to the kernel's records."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from builder.model.balance import Scenario
from builder.model.settings import ElementalRules, PoolRules
from builder.rules import elemental, pool
from builder.rules.dice import MAX_DICE
from builder.rules.handfuls import skill_dice
from builder.sim.codes import ANY_FACET
from builder.sim.packing.powers import facet_mask
from builder.sim.records import GUIDE, MAX_TRACK, Rolls, Setup, new


def rolls_for(scenario: Scenario) -> Rolls:
    rules = scenario.rules
    assert rules.encounters
    if rules.encounters.dice == "pool":
        return _pool_rolls(rules.pool)
    return _elemental_rolls(rules.elemental, min(scenario.challenge, rules.elemental.max_dice))


@lru_cache(maxsize=8)
def _pool_rolls(rules: PoolRules) -> Rolls:
    rolls = new(Rolls)
    for dice in range(MAX_DICE + 1):
        _fill(rolls, dice, 0, sorted(pool.outcomes(dice, rules).items()))
    return rolls


@lru_cache(maxsize=32)
def _elemental_rolls(rules: ElementalRules, yin: int) -> Rolls:
    rolls = new(Rolls)
    for yang in range(rules.max_dice + 1):
        for key in (False, True):
            points: Counter[tuple[int, int]] = Counter()
            for score, ways in elemental.outcomes(yang, yin, rules, key).items():
                points[score.advantage, score.challenge] += ways
            _fill(rolls, yang, key, sorted(points.items(), key=lambda found: (found[0][0], -found[0][1])))
    return rolls


def _fill(rolls: Rolls, dice: int, key: int, outcomes: Iterable[tuple[tuple[int, int], int]]) -> None:
    """Outcomes come worst first, so that one random number is as lucky with more dice as with fewer."""
    results, ways = zip(*outcomes, strict=True)
    upto = np.cumsum(np.array(ways, dtype=float))
    upto /= upto[-1]
    row = (dice, int(key), slice(len(ways)))
    rolls.upto[row] = upto
    rolls.successes[row], rolls.other[row] = zip(*results, strict=True)
    rolls.guide[row[:2]] = np.searchsorted(upto, np.arange(GUIDE) / GUIDE, side="right")


def setup_for(scenario: Scenario) -> Setup:
    """Without the party's powers, which plain tactics never use."""
    rules, setup = scenario.rules, new(Setup)
    assert rules.encounters
    opening = rules.encounters.opening
    setup.elemental, setup.bank = rules.encounters.dice == "elemental", rules.encounters.surplus == "bank"
    setup.advances, setup.max_rounds = rules.encounters.advances, rules.balance.rounds
    setup.max_dice = rules.elemental.max_dice if setup.elemental else MAX_DICE
    setup.health, setup.magic, setup.facets = rules.health, rules.magic, len(rules.facets.names)
    setup.opens, setup.opening_facet = bool(opening), rules.facets.names.index(opening.facet) if opening else 0
    setup.key_words, setup.key_dice = rules.characters.key, 0 if setup.elemental else rules.pool.key_dice
    setup.magic_budget, setup.key_budget = min(rules.balance.magic, rules.magic), rules.balance.keys
    setup.edges = rules.balance.edge and not setup.elemental and rules.health > 0
    setup.difficulty, setup.goal_facets = scenario.difficulty, facet_mask(scenario, scenario.goal_facets) or ANY_FACET
    rolls = rolls_for(scenario)
    chances = np.diff(rolls.upto[:, 0], prepend=0).clip(0)
    setup.expected[:] = (chances * rolls.successes[:, 0]).sum(axis=1)
    setup.die_worth = setup.expected[min(3, setup.max_dice)] - setup.expected[min(3, setup.max_dice) - 1]
    _pack_party(scenario, setup)
    _pack_actions(scenario, setup)
    return setup


def _pack_party(scenario: Scenario, setup: Setup) -> None:
    setup.party = len(scenario.party)
    allowed = [facet for facet in range(setup.facets) if setup.goal_facets >> facet & 1]
    for who, member in enumerate(scenario.party):
        setup.scores[who, : setup.facets] = member.facets
        setup.favourite[who] = [max(among, key=member.facets.__getitem__) for among in (range(setup.facets), allowed)]
        setup.skill_dice[who] = skill = skill_dice(bool(setup.elemental), member.season)
        setup.opening_dice[who] = skill * member.opening_skill
        setup.seasons[who], setup.marked[who], setup.track[who] = member.season, member.marked_keys, member.track
        setup.income[who] = setup.expected[min(max(member.facets) + skill, setup.max_dice)]


def _pack_actions(scenario: Scenario, setup: Setup) -> None:
    setup.turns, setup.actions = scenario.turns, len(scenario.actions)
    left = np.arange(MAX_TRACK + 1)
    for at, action in enumerate(scenario.actions):
        setup.cost[at], setup.hits_all[at] = action.cost, action.target == "all"
        setup.damage[at], setup.drain[at] = action.damage, action.drain
        setup.block[at], setup.dearest = facet_mask(scenario, action.block), max(setup.dearest, action.cost)
        hits = scenario.turns / setup.actions * (setup.party if action.target == "all" else 1)
        setup.harm_rate += hits * (action.damage + action.drain)
        for track, harm in enumerate((action.damage, action.drain)):
            # A blow that would be the last must be paid for; one that would be the last but one counts less.
            setup.peril[track] += hits / setup.party * action.cost * ((left <= harm) + 0.3 * (left <= 2 * harm))
