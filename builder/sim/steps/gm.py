"""One action of the GM's: which, on whom, whether it is defended, and what it does."""

from builder.sim import codes as w
from builder.sim.chance import GM_SLOTS, uniform
from builder.sim.policies.powers import offer
from builder.sim.policies.skilled import defence_worth, wants_defence
from builder.sim.records import Fight, Plan, Setup, compiled, inlined
from builder.sim.state import tell, would_fall
from builder.sim.steps.effects import bonus, discharge


@inlined
def gm_action(setup: Setup, plan: Plan, fight: Fight, turn: int) -> None:
    fight.richest = max(fight.richest, fight.challenge)
    action = _choose_action(setup, plan, fight, uniform(fight, GM_SLOTS + 2 * turn))
    if action < 0:
        tell(fight, w.GM_PASSES, 0, 0, 0, 0)
        return
    target, hit = -1, (1 << setup.party) - 1
    if not setup.hits_all[action]:
        target = _choose_target(setup, plan, fight, action, uniform(fight, GM_SLOTS + 2 * turn + 1))
        hit = 1 << target
    cost = setup.cost[action]
    fight.challenge -= cost * setup.elemental
    tell(fight, w.GM_ACTS, target, action, 0, 0)
    if plan.skilled:
        worth = defence_worth(setup, plan, fight, action, hit)
        if setup.effects and worth > 0:
            fight.threat = setup.damage[action]
            if setup.moments & w.ATTACKED:
                offer(setup, plan, fight, w.ATTACKED, hit, -1, cost)
            cost = max(0, cost - bonus(setup, fight, w.CHEAP_DEFENCE, w.ATTACKED, hit, -1, cost))
            if target >= 0 and fight.threat:
                saved = bonus(setup, fight, w.PREVENT, w.ATTACKED, hit, -1, 0)
                worth *= 1 - min(saved, fight.threat) / (fight.threat + setup.drain[action])
        defends = wants_defence(setup, plan, fight, worth, cost)
    else:
        defends = (
            cost <= fight.pool
            and (setup.damage[action] + setup.drain[action]) * (fight.standing if target < 0 else 1) > cost
        )
    if defends:
        fight.pool -= cost
        tell(fight, w.DEFENDED, 0, cost, 0, 0)
    else:
        for who in range(max(target, 0), target + 1 if target >= 0 else setup.party):
            if fight.stands[who]:
                _hit(setup, plan, fight, action, who)
    if setup.effects:
        discharge(setup, fight, w.ATTACKED, hit, -1)


@inlined
def _hit(setup: Setup, plan: Plan, fight: Fight, action: int, who: int) -> None:
    damage, drain = setup.damage[action], setup.drain[action]
    if setup.effects:
        damage = max(0, damage - bonus(setup, fight, w.PREVENT, w.ATTACKED, 1 << who, -1, 0))
    falls = would_fall(setup, fight, who, damage, drain)
    fight.health[who] = max(0, fight.health[who] - damage)
    fight.magic[who] = max(0, fight.magic[who] - drain)
    fight.blocked[who] |= setup.block[action]
    tell(fight, w.HIT, who, fight.health[who], fight.magic[who], action)
    if falls:
        fight.stands[who], fight.fallen = 0, who
        fight.standing -= 1
        fight.income -= setup.income[who]
        tell(fight, w.FALLS, who, 0, 0, 0)
    moment = w.DOWN if falls else w.HURT * (damage + drain > 0)
    if setup.moments & moment:
        offer(setup, plan, fight, moment, 1 << who, -1, 0)


@inlined
def _choose_action(setup: Setup, plan: Plan, fight: Fight, chance: float) -> int:
    """-1 to pass."""
    budget = fight.challenge if setup.elemental else 999
    if plan.gm_finishes:
        for action in range(setup.actions):
            if fight.pool < setup.cost[action] <= budget:
                for who in range(setup.party):
                    if fight.stands[who] and would_fall(setup, fight, who, setup.damage[action], setup.drain[action]):
                        return action
    if budget < plan.gm_saves and not fight.spending:
        return -1
    fight.spending = budget >= setup.dearest
    if plan.gm_favourite >= 0:
        if setup.cost[plan.gm_favourite] <= budget:
            return plan.gm_favourite
        if plan.gm_waits:
            return -1
    if plan.gm_style != w.EVENLY:
        return _worst_action(setup, plan, fight, budget)
    if budget >= setup.dearest:
        return int(chance * setup.actions) if setup.actions else -1
    choices = 0
    for action in range(setup.actions):
        choices += setup.cost[action] <= budget
    skip = int(chance * choices)
    for action in range(setup.actions):
        skip -= setup.cost[action] <= budget
        if skip < 0:
            return action
    return -1


@compiled
def _worst_action(setup: Setup, plan: Plan, fight: Fight, budget: int) -> int:
    worst, most = -1, 0.0
    for action in range(setup.actions):
        cost = setup.cost[action]
        harm = setup.damage[action] + setup.drain[action] + 0.4 * (setup.block[action] != 0)
        harm *= fight.standing if setup.hits_all[action] else 1
        if plan.gm_style == w.BEST_VALUE:
            harm /= cost + 0.1
        elif plan.gm_style == w.DEAREST and cost <= fight.pool:
            harm = min(harm, cost) + harm / 100  # the party will pay if that is the cheaper
        if cost <= budget and harm > most:
            worst, most = action, harm
    return worst


@inlined
def _choose_target(setup: Setup, plan: Plan, fight: Fight, action: int, chance: float) -> int:
    skip = int(chance * fight.standing)
    if plan.gm_target == w.ANYONE and not plan.gm_finishes and fight.standing == setup.party:
        return skip
    damage, drain, target, least = setup.damage[action], setup.drain[action], 0, 1e9
    for who in range(setup.party):
        if fight.stands[who]:
            rank = 1.0 if skip else 0.0
            skip -= 1
            if plan.gm_target != w.ANYONE:
                rank = float(fight.health[who] if damage else fight.magic[who] if drain else 0)
                rank *= 1 if plan.gm_target == w.WEAKEST else -1
                rank -= 0.5 * ((setup.block[action] & ~fight.blocked[who]) >> setup.favourite[who, 1] & 1)
            if plan.gm_finishes and would_fall(setup, fight, who, damage, drain):
                rank -= 1000
            if rank < least:
                target, least = who, rank
    return target
