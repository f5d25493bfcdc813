"""When a skilled character uses a power: whenever it is worth more, in successes, than it costs."""

from builder.systems.harmony.sim.codes import (
    ADVANCE,
    AIMED,
    ANY_ROLL,
    ATTACKED,
    CONTRIBUTE,
    GAIN,
    NO_ELEMENT,
    NO_POWER,
    NOBODY,
    SPELL,
    element_counted,
    has,
    tends_flower,
)
from builder.systems.harmony.sim.jit import compiled, inlined
from builder.systems.harmony.sim.policies.defence import worth_of_stepping_in
from builder.systems.harmony.sim.policies.elements import worth_of_attuning
from builder.systems.harmony.sim.policies.estimates import rounds_left, spare_magic, successes_needed, worth_of_a_step
from builder.systems.harmony.sim.policies.flower import loss_to_neighbours, worth_of_tending
from builder.systems.harmony.sim.records.fight import Fight, Occasion
from builder.systems.harmony.sim.records.plan import Context
from builder.systems.harmony.sim.records.setup import Effect, Power, Setup
from builder.systems.harmony.sim.steps.actions import dice_due
from builder.systems.harmony.sim.steps.at_once import neediest
from builder.systems.harmony.sim.steps.effects import amount_of, conditions_hold, is_worth_offering, uses_at_work
from builder.systems.harmony.sim.steps.gm import action_in_hand, defence_cost
from builder.systems.harmony.sim.steps.hexes import strength_of

_USUAL_STAKE = 2  # what a discount is taken to be from, before there is a blow or a spell in hand


@compiled
def uses_power(context: Context, power: Power, occasion: Occasion, last_chosen: int) -> bool:
    """Decide whether to use a power. `last_chosen` is the one that was chosen last on this occasion, or NO_POWER."""
    setup, fight = context.setup, context.fight
    if _is_ruled_out(context, power, occasion.moment, last_chosen):
        return False
    worth = 0.0
    for number in range(power.first_effect, power.end_effect):
        effect = setup.effects[number]
        if _would_add(context, power, effect, occasion):
            rounds = max(1.0, min(float(effect.rounds), rounds_left(setup, fight))) if effect.rounds else 1.0
            worth += _worth(context, effect, occasion) * rounds
    return worth > _price(context, power) + _price_of_wear(context, power)


@inlined
def _is_ruled_out(context: Context, power: Power, moment: int, last_chosen: int) -> bool:
    setup, plan, fight = context.setup, context.plan, context.fight
    if power.magic_cost > spare_magic(setup, fight, power.owner):
        return True
    if plan.saves and (power.uses_outlast_fight or power.assist_cost or power.wear_cost):
        return True
    if moment == ATTACKED:
        # One guard for one blow: the rest keep for the next.
        has_another_guard = last_chosen != NO_POWER and last_chosen != power.number
        return plan.defence_worth <= 0 or has_another_guard
    if moment & (CONTRIBUTE | ADVANCE):
        return last_chosen == NO_POWER and successes_needed(setup, fight) <= 0
    return False


@inlined
def _would_add(context: Context, power: Power, effect: Effect, occasion: Occasion) -> bool:
    """Tell whether one more use would get anything from an effect."""
    setup, fight = context.setup, context.fight
    most_uses = 1 if effect.rounds else power.uses_a_round
    if uses_at_work(setup, fight, effect) >= most_uses:
        return False
    is_dice_for_this_roll = effect.gain == GAIN.extra_dice and occasion.moment & ANY_ROLL != 0 and effect.rounds == 0
    if context.plan.thrift and is_dice_for_this_roll and not _has_room_for_dice(setup, fight, occasion):
        return False
    return conditions_hold(setup, fight, effect) and is_worth_offering(effect, occasion)


@compiled
def _has_room_for_dice(setup: Setup, fight: Fight, occasion: Occasion) -> bool:
    for who in range(setup.party_size):
        if has(occasion.members, who):  # a roll has only one
            return dice_due(setup, fight, who, occasion) < setup.rules.max_dice
    return False


@inlined
def _price(context: Context, power: Power) -> float:
    plan = context.plan
    for_tracks = (power.magic_cost + power.health_cost) * plan.power_price
    roll_given_up = context.setup.members[power.owner].income if power.takes_action else 0.0
    price_of_a_success = max(1.0, plan.power_price) if plan.thrift else 1.0
    for_successes = (power.advantage_cost + roll_given_up) * price_of_a_success
    return for_tracks + for_successes + power.assist_cost * plan.assist_price


@inlined
def _price_of_wear(context: Context, power: Power) -> float:
    """Price the steps or dots that a power costs. With each goes what it would have added to the rolls to come."""
    setup, fight = context.setup, context.fight
    price = 0.0
    for paid in range(power.wear_cost):
        strength = strength_of(fight, power.owner, power.thing) - paid
        each_roll = worth_of_a_step(setup, power.owner, power.thing, strength)
        rolls_to_come = max(0.0, rounds_left(setup, fight) - 1)
        price += context.plan.flower_price + each_roll * rolls_to_come
    if power.wear_cost and setup.members[power.owner].next_tos:
        price += loss_to_neighbours(setup, fight, power, max(0.0, rounds_left(setup, fight) - 1))
    return price


@inlined
def _worth(context: Context, effect: Effect, occasion: Occasion) -> float:
    """Value one round of an effect. A gain that is not named is worth a success for each of its amount."""
    setup, fight, gain = context.setup, context.fight, effect.gain
    moment = occasion.moment
    if gain == GAIN.attuned:
        return worth_of_attuning(context, effect, occasion)
    if element_counted(effect.per) != NO_ELEMENT and not effect.is_at_once:
        return effect.roll_worth  # the dice are yet to be thrown
    if gain == GAIN.cheaper_defence or gain == GAIN.cheaper_spell or gain == GAIN.prevent_damage:
        return _worth_of_discount(context, effect, moment)
    if gain == GAIN.take_hit:
        return max(0.0, worth_of_stepping_in(context, effect.owner)) if moment == AIMED else 0.5
    if gain == GAIN.unblock:
        return _worth_of_unblocking(setup, fight, effect)
    amount = float(amount_of(setup, fight, effect, 0))
    if effect.is_at_once:
        return _worth_at_once(context, effect, amount)
    return _worth_in_a_roll(setup, effect, amount)


@inlined
def _worth_in_a_roll(setup: Setup, effect: Effect, amount: float) -> float:
    gain = effect.gain
    if gain == GAIN.extra_dice:
        return amount * setup.die_worth
    if gain == GAIN.fewer_dice:
        return -amount * setup.die_worth
    if gain == GAIN.fewer_successes:
        return -amount
    if gain == GAIN.reroll or gain == GAIN.exploding or gain == GAIN.success_on:
        return effect.roll_worth if amount else 0.0
    if gain == GAIN.safe_edges:
        return 0.5
    return amount


@inlined
def _worth_at_once(context: Context, effect: Effect, amount: float) -> float:
    setup, fight, gain = context.setup, context.fight, effect.gain
    stage = setup.stages[fight.stage]
    if tends_flower(gain):
        return worth_of_tending(setup, fight, effect) if amount else 0.0
    if gain == GAIN.take_turns:
        turns_to_take = float(stage.turns - fight.turns_lost)
        return min(amount, turns_to_take) * stage.mean_cost
    if gain == GAIN.drain_challenge:
        return _unless_wasted(setup, fight, amount, fight.challenge)
    if gain == GAIN.revive:
        return _worth_of_reviving(context, effect)
    if gain == GAIN.extra_actions:
        income = fight.income if effect.is_for_everyone else setup.members[effect.owner].income
        return amount * income
    if gain == GAIN.free_advances:
        return amount * stage.difficulty
    if gain == GAIN.heal or gain == GAIN.restore_magic or gain == GAIN.refill_assist:
        return _worth_of_mending(setup, fight, effect, amount)
    return amount


@inlined
def _worth_of_discount(context: Context, effect: Effect, moment: int) -> float:
    setup, plan, fight = context.setup, context.plan, context.fight
    if moment == SPELL:
        stake = plan.spell_size
    elif moment == ATTACKED:
        action = action_in_hand(setup, fight)
        stake = action.damage if effect.gain == GAIN.prevent_damage else action.cost
    else:
        stake = _USUAL_STAKE
    amount = amount_of(setup, fight, effect, stake)
    if plan.thrift and moment == ATTACKED and effect.gain == GAIN.cheaper_defence:
        left_to_pay = defence_cost(setup, fight) - amount
        if left_to_pay > fight.pool or left_to_pay >= plan.defence_worth:
            return 0.0
    left_to_save = stake - amount * fight.waiting[effect.number]
    return float(max(0, min(amount, left_to_save)))


@inlined
def _worth_of_mending(setup: Setup, fight: Fight, effect: Effect, amount: float) -> float:
    who = neediest(setup, fight, effect)
    if who == NOBODY:
        return 0.0
    if effect.gain == GAIN.restore_magic:
        lack = setup.rules.magic - fight.magic[who]
    elif effect.gain == GAIN.heal:
        lack = setup.rules.health - fight.health[who]
        if fight.ongoing[who]:
            damage_stopped: float = fight.ongoing[who] * rounds_left(setup, fight)
            return min(amount, float(lack)) + damage_stopped
    else:
        lack = fight.assist[who]
    gainers = fight.standing if effect.is_for_everyone else 1
    return _unless_wasted(setup, fight, amount, lack) * gainers


@inlined
def _unless_wasted(setup: Setup, fight: Fight, amount: float, room: int) -> float:
    """Value an amount at nothing while some of it would be wasted, unless the fight is about to end."""
    if room < amount and rounds_left(setup, fight) > 1:
        return 0.0
    return min(amount, float(room))


@inlined
def _worth_of_reviving(context: Context, effect: Effect) -> float:
    setup, fight = context.setup, context.fight
    who = neediest(setup, fight, effect)
    if who == NOBODY:
        return 0.0
    return effect.amount + context.plan.down_price + setup.members[who].income * rounds_left(setup, fight)


@inlined
def _worth_of_unblocking(setup: Setup, fight: Fight, effect: Effect) -> float:
    worth = 0.0
    for who in range(setup.party_size):
        freed = fight.blocked[who] & effect.frees
        if fight.stands[who] and has(effect.covers, who) and has(freed, setup.members[who].best_for_goal):
            worth += setup.die_worth
    return worth
