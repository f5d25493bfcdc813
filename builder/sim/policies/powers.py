"""When a skilled character uses a power: whenever it is worth more, in successes, than it costs."""

from builder.sim import codes as w
from builder.sim.records import Fight, Plan, Setup, compiled
from builder.sim.state import rounds_left, spare_magic
from builder.sim.steps.effects import amount_of, at_work, fits, neediest, use


@compiled
def offer(setup: Setup, plan: Plan, fight: Fight, moment: int, who: int, facet: int, stake: int) -> bool:
    """Uses each power that suits this moment. True if one took the action of `who`, which is a mask.

    `stake` is the cost or damage that a discount would be taken from.
    """
    for power in range(setup.powers):
        if setup.power_moments[power] & moment and _ready(setup, fight, power, moment):
            worth, owner = 0.0, setup.power_owner[power]
            if moment == w.TURN and who != 1 << owner:
                continue
            for effect in range(setup.power_first[power], setup.power_first[power + 1]):
                if moment == w.TURN or fits(setup, effect, who, facet):
                    worth += _worth(setup, plan, fight, effect, moment, stake)
            if worth > _price(setup, plan, power):
                use(setup, fight, power, moment)
                if setup.power_action[power]:
                    return True
                if moment == w.ATTACKED:  # one guard for one blow; the rest keep for the next
                    break
    return False


@compiled
def _ready(setup: Setup, fight: Fight, power: int, moment: int) -> bool:
    owner = setup.power_owner[power]
    return bool(
        fight.used[power] < setup.power_uses[power]
        and fight.used_in[power] < fight.round_number
        and (fight.stands[owner] or (moment == w.DOWN and fight.fallen == owner))
        and setup.power_magic[power] <= spare_magic(setup, fight, owner)
        and (not setup.power_health[power] or setup.power_health[power] < fight.health[owner])
        # The last box would bring the Consequence, which the model cannot weigh.
        and (not setup.power_assist[power] or fight.assist[owner] + setup.power_assist[power] < setup.track[owner])
        and setup.power_advantage[power] <= fight.pool
    )


@compiled
def _price(setup: Setup, plan: Plan, power: int) -> float:
    spent = (setup.power_magic[power] + setup.power_health[power]) * plan.power_price
    action = setup.power_action[power] * setup.income[setup.power_owner[power]]
    return float(spent + setup.power_advantage[power] + action + setup.power_assist[power] * plan.assist_price)


@compiled
def _worth(setup: Setup, plan: Plan, fight: Fight, effect: int, moment: int, stake: int) -> float:
    if at_work(setup, fight, effect):
        return 0.0
    gain, amount, owner = setup.gain[effect], float(amount_of(setup, fight, effect)), setup.owner[effect]
    if gain == w.DICE:
        amount *= setup.die_worth
    elif gain == w.SAFE_EDGES:
        amount = 0.5
    elif gain == w.ACTIONS:
        amount *= fight.income if setup.everyone[effect] else setup.income[owner]
    elif gain == w.ADVANCES:
        amount *= setup.difficulty
    elif gain == w.UNBLOCK:
        amount = _unblocking(setup, fight, effect)
    elif gain == w.HEAL or gain == w.RESTORE:
        who = neediest(setup, fight, effect)
        lack = 0 if who < 0 else setup.health - fight.health[who] if gain == w.HEAL else setup.magic - fight.magic[who]
        # Wait until none of it is wasted, unless the fight is about to end.
        amount = min(amount, lack) * (lack >= amount or rounds_left(setup, fight) <= 1)
        amount *= fight.standing if setup.everyone[effect] else 1
    elif gain == w.CHEAP_DEFENCE or gain == w.CHEAP_SPELL or gain == w.PREVENT:
        stake = (fight.threat if gain == w.PREVENT else stake) if moment & (w.ATTACKED | w.SPELL) else 2
        amount = stake // 2 if amount < 0 else min(amount, stake)
    return amount * max(1.0, min(setup.rounds[effect], rounds_left(setup, fight)))


@compiled
def _unblocking(setup: Setup, fight: Fight, effect: int) -> float:
    freed = 0.0
    for who in range(setup.party):
        best = setup.favourite[who, 1]
        if (
            fight.stands[who]
            and setup.covers[effect] >> who & 1
            and (fight.blocked[who] & setup.amount[effect]) >> best & 1
        ):
            freed += setup.die_worth
    return freed
