"""From a Scenario to the kernel's records."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from builder.balance.kernel.records import GUIDE, Rolls, Setup, new
from builder.model.balance import Scenario
from builder.model.settings import ElementalRules, PoolRules
from builder.rules import elemental, pool
from builder.rules.dice import MAX_DICE
from builder.rules.handfuls import skill_dice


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
    rules, setup = scenario.rules, new(Setup)
    assert rules.encounters
    names, opening = rules.facets.names, rules.encounters.opening

    def mask(facets: Iterable[str]) -> int:
        return sum(1 << names.index(facet) for facet in facets)

    setup.elemental, setup.bank = rules.encounters.dice == "elemental", rules.encounters.surplus == "bank"
    setup.advances, setup.max_rounds = rules.encounters.advances, rules.balance.rounds
    setup.max_dice = rules.elemental.max_dice if setup.elemental else MAX_DICE
    setup.health, setup.magic, setup.facets = rules.health, rules.magic, len(names)
    setup.party, setup.opens = len(scenario.party), opening is not None
    for who, member in enumerate(scenario.party):
        setup.scores[who, : len(names)] = member.facets
        setup.skill_dice[who] = skill = skill_dice(bool(setup.elemental), member.season)
        if opening:
            setup.opening_dice[who] = member.facets[names.index(opening.facet)] + skill * member.opening_skill
    setup.difficulty, setup.goal_facets = scenario.difficulty, mask(scenario.goal_facets) or -1
    setup.turns, setup.actions = scenario.turns, len(scenario.actions)
    for at, action in enumerate(scenario.actions):
        setup.cost[at], setup.hits_all[at] = action.cost, action.target == "all"
        setup.damage[at], setup.drain[at], setup.block[at] = action.damage, action.drain, mask(action.block)
    return setup
