"""Skilled tactics in the GM's turn: whether an action is worth stopping."""

from builder.systems.harmony.sim.codes import EMPTY, EVERYONE, NOTHING, has, only
from builder.systems.harmony.sim.jit import compiled
from builder.systems.harmony.sim.policies.estimates import dice_blocked, rounds_left, successes_needed, worth_of_a_step
from builder.systems.harmony.sim.policies.flower import loss_to_action
from builder.systems.harmony.sim.records.fight import Fight
from builder.systems.harmony.sim.records.plan import Context
from builder.systems.harmony.sim.records.setup import Action, Setup
from builder.systems.harmony.sim.steps.gm import action_in_hand, damage_prevented
from builder.systems.harmony.sim.steps.harm import would_fall
from builder.systems.harmony.sim.steps.hexes import empty_slot, item_count, strength_of, thing_in

_PRICE_OF_LOSING = 1000.0  # as the last character goes down


@compiled
def defence_worth(context: Context, victims: int) -> float:
    """Work out what it is worth, in successes, to stop the action in hand from hitting these members."""
    setup, plan, fight = context.setup, context.plan, context.fight
    action = action_in_hand(setup, fight)
    stage = setup.stages[fight.stage]
    left = rounds_left(setup, fight)
    rounds_at_risk = max(left - plan.lookahead, 0.0)
    harm_to_come = rounds_at_risk * stage.harm_rate / fight.standing
    # Near the round limit, saving Health is no use if it stalls the fight.
    has_time = setup.rules.max_rounds - fight.round_number > 1.5 * left
    harm_price = plan.harm_price if has_time else 0.0
    worth = float(min(action.sap, fight.pool))
    for who in range(setup.party_size):
        if not (fight.stands[who] and has(victims, who)):
            continue
        health = fight.health[who]
        magic = fight.magic[who]
        damage, drain = action.damage, action.drain
        if action.leaves_marks:
            more_damage, lost_successes = _cost_of_marks(setup, fight, action, who, left)
            damage += more_damage
            worth += plan.block_price * lost_successes
        health_lost = min(damage, health)
        magic_lost = min(drain, magic)
        harm = health_lost + magic_lost * plan.drain_weight
        if action.rolls_harm:  # the whole numbers are only the nearest to the means
            harm += action.mean_damage - action.damage + (action.mean_drain - action.drain) * plan.drain_weight
        # Health that will not be needed before the end is cheap.
        in_reserve = health - health_lost / 2 if damage else magic - magic_lost / 2
        stamina = in_reserve * plan.stamina
        pressure = plan.pressure_price * harm_to_come**2 / (harm_to_come**2 + stamina**2 + 1e-9)
        worth += harm * (harm_price + pressure)
        if would_fall(setup, fight, who, damage, drain):
            absence = plan.absence_price * setup.members[who].income * left
            losing = _PRICE_OF_LOSING if fight.standing == 1 else 0.0
            worth += plan.down_price + absence + losing
        else:
            more_peril = stage.health_peril[health - health_lost] - stage.health_peril[health]
            more_peril += stage.magic_peril[magic - magic_lost] - stage.magic_peril[magic]
            worth += plan.peril_price * more_peril * min(rounds_at_risk, 4.0)
            worth += plan.block_price * dice_blocked(setup, fight, action, who) * setup.die_worth
    return worth


@compiled
def _cost_of_marks(setup: Setup, fight: Fight, action: Action, who: int, left: float) -> tuple[int, float]:
    """Work out the damage and the successes that an action would cost, beyond its blow, in the rounds `left`."""
    damage = int(max(0, action.ongoing - fight.ongoing[who]) * left)
    lost_successes = max(0, action.penalty - fight.penalty[who]) * setup.die_worth
    for state, is_emotion in ((action.stir, True), (action.afflict, False)):
        if state == EMPTY:
            continue
        thing = thing_in(setup, state)
        strength = strength_of(fight, who, thing)
        needs_a_slot = not is_emotion or strength == 0
        if needs_a_slot and empty_slot(setup, fight, who, central=False) == NOTHING:
            damage += 1
        elif is_emotion or strength == 0:
            lost_successes -= worth_of_a_step(setup, who, thing, strength + 1) * left
    if action.dots and not item_count(setup, fight, who):
        damage += 1
    return damage, lost_successes + loss_to_action(setup, fight, action, who, left)


@compiled
def worth_of_stepping_in(context: Context, who: int) -> float:
    """Work out what is saved if this member takes the action in hand. A blow that will be paid off costs only that."""
    setup, fight = context.setup, context.fight
    theirs = defence_worth(context, only(fight.target)) * _share_that_lands(setup, fight, fight.target)
    own = defence_worth(context, only(who)) * _share_that_lands(setup, fight, who)
    cost = float(action_in_hand(setup, fight).cost)
    if cost <= fight.pool:
        return min(theirs, cost) - min(own, cost)
    return theirs - own


@compiled
def _share_that_lands(setup: Setup, fight: Fight, who: int) -> float:
    action = action_in_hand(setup, fight)
    if not action.damage:
        return 1.0
    prevented = min(damage_prevented(setup, fight, who), action.damage)
    return 1 - prevented / (action.damage + action.drain)


@compiled
def defends(context: Context, cost: int) -> bool:
    setup, plan, fight = context.setup, context.plan, context.fight
    worth = plan.defence_worth
    if setup.effect_count and fight.target != EVERYONE:
        worth *= _share_that_lands(setup, fight, fight.target)
    if worth <= 0:
        return False
    if cost == 0 or successes_needed(setup, fight) + cost <= 0:
        return True
    # The last of the pool is dearer, as the next blow may be worse.
    short_of_dearest = setup.dearest_cost - (fight.pool - cost)
    from_cushion = max(0, min(cost, short_of_dearest))
    return worth > cost + plan.cushion * from_cushion
