"""Plain tactics. They are fixed, so that any implementation can be checked against the same figures."""

import numpy as np

from builder.systems.harmony.sim.codes import ADVANCE, EVERYONE, GAIN, NO_FACET, has, only
from builder.systems.harmony.sim.jit import compiled, inlined
from builder.systems.harmony.sim.policies.estimates import highest_facet
from builder.systems.harmony.sim.records.fight import Fight, Occasion
from builder.systems.harmony.sim.records.setup import Setup
from builder.systems.harmony.sim.steps.actions import dice_due
from builder.systems.harmony.sim.steps.effects import bonus
from builder.systems.harmony.sim.steps.gm import action_in_hand


@inlined
def best_facet(setup: Setup, fight: Fight, who: int, among: int, moment: int) -> int:
    """Pick the Facet for a roll to ADVANCE or to CONTRIBUTE. Every policy picks so."""
    member = setup.members[who]
    if member.has_facet_effects:
        return _best_with_effects(setup, fight, who, among, moment)
    usual = member.best_for_goal if moment == ADVANCE else member.best_facet
    if has(among, usual):
        return usual
    return highest_facet(setup, member, among)


@compiled
def _best_with_effects(setup: Setup, fight: Fight, who: int, among: int, moment: int) -> int:
    best = NO_FACET
    most = -np.inf
    for facet in range(setup.rules.facet_count):
        if has(among, facet):
            occasion = Occasion(moment, only(who), facet)
            dice = min(dice_due(setup, fight, who, occasion), setup.rules.max_dice)
            worth = setup.expected[dice]
            worth += bonus(setup, fight, GAIN.extra_successes, occasion)
            worth -= bonus(setup, fight, GAIN.fewer_successes, occasion)
            worth += bonus(setup, fight, GAIN.lower_difficulty, occasion)
            worth += bonus(setup, fight, GAIN.reroll, occasion) * setup.die_worth / 2
            if worth > most:
                best, most = facet, worth
    return best


@inlined
def advances(setup: Setup, fight: Fight, difficulty: int) -> bool:
    if setup.rules.banks_surplus:
        return fight.pool >= difficulty
    return fight.pool >= difficulty - 1


@inlined
def defends(setup: Setup, fight: Fight, cost: int) -> bool:
    action = action_in_hand(setup, fight)
    victims = fight.standing if fight.target == EVERYONE else 1
    harm = action.mean_damage + action.mean_drain + 2 * action.ongoing
    return harm * victims + action.sap > cost
