"""Which action the GM takes, and against whom. `chance` is a random number from 0 up to 1."""

import numpy as np

from builder.systems.harmony.sim.codes import ANYONE, BEST_VALUE, DEAREST, EVENLY, NO_ACTION, NOTHING, WEAKEST
from builder.systems.harmony.sim.jit import compiled, inlined
from builder.systems.harmony.sim.policies.estimates import blocks_best_facet
from builder.systems.harmony.sim.records.fight import Fight
from builder.systems.harmony.sim.records.plan import Context
from builder.systems.harmony.sim.records.setup import Action, Setup
from builder.systems.harmony.sim.steps.gm import budget, is_open_to_gm
from builder.systems.harmony.sim.steps.harm import would_fall
from builder.systems.harmony.sim.steps.hexes import strength_of


@inlined
def choose_action(context: Context, chance: float) -> int:
    setup, plan, fight = context.setup, context.plan, context.fight
    points = budget(setup, fight)
    if plan.gm_finishes:
        finishing = _finishing_action(setup, fight, points)
        if finishing != NO_ACTION:
            return finishing
    if points < plan.gm_saves and not plan.gm_spending:
        return NO_ACTION
    can_afford_any = points >= setup.dearest_cost
    plan.gm_spending = can_afford_any
    if plan.gm_favourite != NO_ACTION and is_open_to_gm(setup, fight, plan.gm_favourite):
        if setup.actions[plan.gm_favourite].cost <= points:
            return plan.gm_favourite
        if plan.gm_waits:
            return NO_ACTION
    if plan.gm_style != EVENLY:
        return _worst_action(setup, fight, plan.gm_style, points)
    stage = setup.stages[fight.stage]
    count = stage.end_action - stage.first_action
    if can_afford_any and count > 0 and not setup.limits_actions:
        return stage.first_action + int(chance * count)
    return _any_affordable(setup, fight, points, chance)


@inlined
def _can_take(setup: Setup, fight: Fight, number: int, points: int) -> bool:
    return setup.actions[number].cost <= points and is_open_to_gm(setup, fight, number)


@compiled
def _finishing_action(setup: Setup, fight: Fight, points: int) -> int:
    """Find an action that puts someone down, and that the party cannot pay to stop."""
    for number in range(setup.action_count):
        action = setup.actions[number]
        if fight.pool < action.cost and _can_take(setup, fight, number, points):
            for who in range(setup.party_size):
                if fight.stands[who] and would_fall(setup, fight, who, action.damage, action.drain):
                    return number
    return NO_ACTION


@compiled
def _any_affordable(setup: Setup, fight: Fight, points: int, chance: float) -> int:
    affordable = 0
    for number in range(setup.action_count):
        if _can_take(setup, fight, number, points):
            affordable += 1
    to_skip = int(chance * affordable)
    for number in range(setup.action_count):
        if _can_take(setup, fight, number, points):
            if to_skip == 0:
                return number
            to_skip -= 1
    return NO_ACTION


@compiled
def _worst_action(setup: Setup, fight: Fight, style: int, points: int) -> int:
    """Find the action that is worst for the party, as a GM of this style reckons it."""
    worst, most = NO_ACTION, 0.0
    for number in range(setup.action_count):
        action = setup.actions[number]
        harm = _harm_of(fight, action)
        if style == BEST_VALUE:
            harm /= action.cost + 0.1
        elif style == DEAREST and action.cost <= fight.pool:
            harm = min(harm, float(action.cost)) + harm / 100  # the party will pay if that is the cheaper
        if harm > most and _can_take(setup, fight, number, points):
            worst, most = number, harm
    return worst


@inlined
def _harm_of(fight: Fight, action: Action) -> float:
    for_block = 0.4 if action.block else 0.0
    for_affliction = 0.8 if action.afflict else 0.0
    harm = action.mean_damage + action.mean_drain + for_block
    harm += 2 * action.ongoing + 0.4 * action.penalty + for_affliction
    harm += 0.6 * action.dots + (0.0 if action.calm == NOTHING else 0.4)
    if action.hits_all:
        harm *= fight.standing
    return harm + min(action.sap, fight.pool)


@inlined
def choose_target(context: Context, action: Action, chance: float) -> int:
    plan, fight = context.plan, context.fight
    drawn = int(chance * fight.standing)
    if plan.gm_target == ANYONE and not plan.gm_finishes and fight.standing == context.setup.party_size:
        return drawn
    return _first_in_rank(context, action, drawn)


@compiled
def _first_in_rank(context: Context, action: Action, drawn: int) -> int:
    """Find the target of lowest rank. `drawn` is the one that chance picked, counted among those who stand."""
    setup, plan, fight = context.setup, context.plan, context.fight
    target, least = 0, np.inf
    place = 0
    for who in range(setup.party_size):
        if not fight.stands[who]:
            continue
        if plan.gm_target == ANYONE:
            rank = 0.0 if place == drawn else 1.0
        else:
            left = _points_at_stake(fight, action, who)
            rank = left if plan.gm_target == WEAKEST else -left
            if blocks_best_facet(setup, fight, action, who):
                rank -= 0.5
            if strength_of(fight, who, action.calm):
                rank -= 0.5
        if plan.gm_finishes and would_fall(setup, fight, who, action.damage, action.drain):
            rank -= 1000
        if rank < least:
            target, least = who, rank
        place += 1
    return target


@inlined
def _points_at_stake(fight: Fight, action: Action, who: int) -> float:
    """Give what a character has left of the track that an action strikes at."""
    if action.damage:
        return float(fight.health[who])
    if action.drain:
        return float(fight.magic[who])
    return 0.0
