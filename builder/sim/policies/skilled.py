"""The party's choices. Plain tactics are fixed; skilled ones weigh things by the habits in the plan."""

from builder.sim.records import Fight, Plan, Setup, compiled, inlined
from builder.sim.state import best_facet, needed, rounds_left, would_fall


@inlined
def wants_advance(setup: Setup, plan: Plan, fight: Fight, difficulty: int, expected: float) -> bool:
    """`expected` is what the action will bring: nothing if it is already in the pool."""
    if not plan.skilled:
        return fight.pool >= difficulty - (not setup.bank)
    left = setup.advances - fight.progress
    if fight.pool + expected * (plan.last_gamble if left == 1 else plan.gamble) < difficulty:
        return False
    # Successes in the pool can defend and those spent cannot, so hoard until a burst can finish the fight.
    coming = expected + (left - 1) * fight.income / fight.standing
    kept = fight.pool + expected - difficulty
    return left == 1 or kept >= plan.reserve or needed(setup, fight) <= coming + plan.burst


@compiled
def wants_spell(setup: Setup, plan: Plan, fight: Fight, gives: int, costs: int, expected: float) -> bool:
    finishes = fight.progress == setup.advances - 1 and 0 < needed(setup, fight) <= gives
    if finishes and needed(setup, fight) > expected * plan.finishing_spell:
        return True
    return needed(setup, fight) >= gives and gives - expected > costs * plan.spell_price


@compiled
def edges_to_take(setup: Setup, plan: Plan, fight: Fight, who: int, edges: int, successes: int, short: int) -> int:
    """`short` is what a declared advance still lacks."""
    left = fight.health[who] if setup.health else 1000
    if 0 < short <= min(edges, left - 1) and (fight.progress == setup.advances - 1 or left - short >= plan.edge_floor):
        return short
    return int(max(0, min(edges, left - plan.edge_floor, needed(setup, fight) - successes)))


@compiled
def defence_worth(setup: Setup, plan: Plan, fight: Fight, action: int, hit: int) -> float:
    """What it is worth, in successes, to stop this action."""
    left, damage, drain = rounds_left(setup, fight), setup.damage[action], setup.drain[action]
    ahead = max(left - plan.lookahead, 0.0)
    exposure = ahead * setup.harm_rate / fight.standing
    # Near the round limit, saving Health is no use if it stalls the fight.
    price = plan.harm_price * (setup.max_rounds - fight.round_number > 1.5 * left)
    worth = 0.0
    for who in range(setup.party):
        if not (fight.stands[who] and hit >> who & 1):
            continue
        health, magic = fight.health[who], fight.magic[who]
        harm = min(damage, health) + min(drain, magic) * plan.drain_weight
        # Health that will not be needed before the end is cheap.
        stamina = (health - min(damage, health) / 2 if damage else magic - min(drain, magic) / 2) * plan.stamina
        worth += harm * (price + plan.pressure_price * exposure**2 / (exposure**2 + stamina**2 + 1e-9))
        if would_fall(setup, fight, who, damage, drain):
            worth += plan.down_price + plan.absence_price * setup.income[who] * left + 1000 * (fight.standing == 1)
            continue
        closer = setup.peril[0, max(0, health - damage)] - setup.peril[0, health]
        closer += setup.peril[1, max(0, magic - drain)] - setup.peril[1, magic]
        worth += plan.peril_price * closer * min(ahead, 4)
        best = setup.favourite[who, 1]
        if (setup.block[action] & ~fight.blocked[who]) >> best & 1:
            other = best_facet(setup, who, setup.goal_facets & ~(fight.blocked[who] | setup.block[action]))
            lost = setup.scores[who, best] - (setup.scores[who, other] if other >= 0 else 0)
            worth += plan.block_price * lost * setup.die_worth
    return worth


@compiled
def wants_defence(setup: Setup, plan: Plan, fight: Fight, worth: float, cost: int) -> bool:
    if worth <= 0 or cost > fight.pool:
        return False
    if cost == 0 or needed(setup, fight) + cost <= 0:
        return True
    # The last of the pool is dearer, as the next blow may be worse.
    return worth > cost + plan.cushion * max(0, min(cost, setup.dearest - fight.pool + cost))
