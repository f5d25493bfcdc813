"""The fixed rules by which a player picks a hex: to stir an emotion into, or to calm, mend or cure.

Each goes by what the character's things would then add to the fight, in successes.
"""

from typing import NamedTuple

import numpy as np

from builder.systems.harmony.sim.codes import ANYTHING, EMPTY, GAIN, HOLDING, NOTHING
from builder.systems.harmony.sim.jit import compiled, inlined
from builder.systems.harmony.sim.records.fight import Fight
from builder.systems.harmony.sim.records.setup import Effect, HexState, Setup
from builder.systems.harmony.sim.steps.effects import conditions_hold, times_carried
from builder.systems.harmony.sim.steps.hexes import (
    empty_slot,
    put,
    state_in,
    strength_of,
    strongest_slot,
    thing_in,
    update_strengths,
)

USUAL_ROUNDS = 2.0  # that a player looks ahead, in picking a hex
_FOR_ITS_OWN_SAKE = 0.05  # what it is worth to be rid of a dot or an affliction that does nothing in this fight
_SHARE_USED = 0.5  # of the chances to use a power that does not wear its thing out


class Change(NamedTuple):
    """A new state for one of a character's slots. The slot is NOTHING if there is none to change."""

    slot: int
    state: int
    worth: float


class Outlook(NamedTuple):
    """How a change is weighed: over so many rounds, and for all things or only for those `beside` one."""

    rounds: float
    beside: int


@compiled
def _carried_worth(setup: Setup, fight: Fight, who: int, outlook: Outlook) -> float:
    total = 0.0
    member = setup.members[who]
    for place in range(member.carried_count):
        effect = setup.effects[member.carried_effects[place]]
        if outlook.beside != NOTHING and (not effect.next_to or effect.thing == outlook.beside):
            continue
        if conditions_hold(setup, fight, effect):
            each_time = effect.carried_worth * times_carried(setup, fight, effect)
            total += each_time * _times_to_come(setup, fight, effect, outlook.rounds)
    return total


@inlined
def _times_to_come(setup: Setup, fight: Fight, effect: Effect, rounds: float) -> float:
    if effect.is_always_at_work:
        return rounds
    power = setup.powers[effect.power]
    uses = min(rounds, float(power.uses - fight.used[power.number]))
    if power.wear_cost:
        return min(uses, float(strength_of(fight, power.owner, power.thing) // power.wear_cost))
    return uses * _SHARE_USED


@compiled
def worth_of_change(setup: Setup, fight: Fight, who: int, change: Change, outlook: Outlook) -> float:
    """Work out what a change would gain, by making it and taking it back."""
    before = _carried_worth(setup, fight, who, outlook)
    for slot in range(setup.hexes.slot_count):
        fight.slots_before[slot] = fight.hexes[who, slot]
    put(setup, fight, who, change.slot, change.state)
    after = _carried_worth(setup, fight, who, outlook)
    for slot in range(setup.hexes.slot_count):
        fight.hexes[who, slot] = fight.slots_before[slot]
    update_strengths(setup, fight, who)
    return after - before


@compiled
def slot_to_fill(setup: Setup, fight: Fight, who: int, state: int) -> int:
    """Pick an empty slot for an emotion or an affliction, or NOTHING. It is the usual one, unless nearness tells."""
    is_emotion = setup.hexes.states[state].holds == HOLDING.emotion
    best = empty_slot(setup, fight, who, central=is_emotion)
    if best == NOTHING or not (fight.minds_nearness and setup.members[who].has_neighbour_effects):
        return best
    most = -np.inf
    count = setup.hexes.fillable_count
    for tried in range(count):
        slot = setup.hexes.fill_order[count - 1 - tried if is_emotion else tried]
        if fight.hexes[who, slot] != EMPTY:
            continue
        put(setup, fight, who, slot, state)
        worth = _carried_worth(setup, fight, who, Outlook(USUAL_ROUNDS, NOTHING))
        fight.hexes[who, slot] = EMPTY
        if worth > most:
            best, most = slot, worth
    update_strengths(setup, fight, who)
    return best


@compiled
def change_by_stirring(setup: Setup, fight: Fight, who: int, weakest: int) -> Change:
    """Find how an emotion rises a step, or enters in its `weakest` state. The change is not weighed."""
    thing = thing_in(setup, weakest)
    if not fight.strength[who, thing]:
        return Change(slot_to_fill(setup, fight, who, weakest), weakest, 0.0)
    slot = strongest_slot(setup, fight, who, thing)
    return Change(slot, state_in(setup, fight, who, slot).after_stirring, 0.0)


@inlined
def _state_after(effect: Effect, state: HexState) -> int:
    """Give what a gain that calms, mends or cures would make of a hex, or NOTHING if it is not for that hex."""
    if effect.gain == GAIN.mend:
        return state.after_mending
    if effect.names != ANYTHING and (effect.names == NOTHING or effect.names != state.thing):
        return NOTHING
    if effect.gain == GAIN.calm:
        return state.after_paying if state.holds == HOLDING.emotion else NOTHING
    return EMPTY if state.holds == HOLDING.affliction else NOTHING


@compiled
def best_change(setup: Setup, fight: Fight, who: int, effect: Effect, rounds: float) -> Change:
    """Find the best change that a stir, a calm, a mend or a cure can make in a character. On a tie, it is the first."""
    outlook = Outlook(rounds, NOTHING)
    if effect.gain == GAIN.stir:
        change = change_by_stirring(setup, fight, who, effect.names)
        if change.slot == NOTHING:
            return Change(NOTHING, change.state, -1.0)  # for the damage
        return Change(change.slot, change.state, worth_of_change(setup, fight, who, change, outlook))
    best = Change(NOTHING, EMPTY, 0.0)
    for slot in range(setup.hexes.slot_count):
        state = _state_after(effect, state_in(setup, fight, who, slot))
        if state == NOTHING:
            continue
        worth = worth_of_change(setup, fight, who, Change(slot, state, 0.0), outlook)
        if effect.gain != GAIN.calm:
            worth += _FOR_ITS_OWN_SAKE
        if best.slot == NOTHING or worth > best.worth:
            best = Change(slot, state, worth)
    return best
