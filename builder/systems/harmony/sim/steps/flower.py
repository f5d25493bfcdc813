"""What a fight does to the things that characters carry."""

import numpy as np

from builder.systems.harmony.sim.codes import EMPTY, EVENT, GAIN, NOBODY, NOTHING, has
from builder.systems.harmony.sim.jit import compiled, inlined, wide
from builder.systems.harmony.sim.records.fight import Fight
from builder.systems.harmony.sim.records.setup import Effect, Setup
from builder.systems.harmony.sim.steps.flower_choices import (
    USUAL_ROUNDS,
    Change,
    best_change,
    change_by_stirring,
    slot_to_fill,
)
from builder.systems.harmony.sim.steps.hexes import put, state_in, strength_of, strongest_slot, thing_in
from builder.systems.harmony.sim.steps.log import log


@compiled
def _gain(setup: Setup, fight: Fight, who: int, slot: int, state: int) -> bool:
    if slot == NOTHING:
        log(setup, fight, EVENT.no_room, who, state)
        return False
    fight.slot = slot
    put(setup, fight, who, slot, state)
    log(setup, fight, EVENT.gains, who, state)
    return True


@inlined
def stir(setup: Setup, fight: Fight, who: int, weakest: int) -> bool:
    """Give an emotion in its `weakest` state, or raise it a step. Return False if there is no room for it."""
    change = change_by_stirring(setup, fight, who, weakest)
    return _gain(setup, fight, who, change.slot, change.state)


@inlined
def afflict(setup: Setup, fight: Fight, who: int, state: int) -> bool:
    """Give an affliction. Return False if there is no room for it. A list has room for anything, but only once."""
    if not setup.hexes.has_flower and fight.strength[who, thing_in(setup, state)]:
        return True
    return _gain(setup, fight, who, slot_to_fill(setup, fight, who, state), state)


@compiled
def _change(setup: Setup, fight: Fight, who: int, new: tuple[int, int], event: int) -> None:
    """Give a slot a `new` state, and log the one that it had."""
    slot, state = new
    before = wide(fight.hexes[who, slot])
    fight.slot = slot
    put(setup, fight, who, slot, state)
    log(setup, fight, event, who, before)


@compiled
def _wear_slot(setup: Setup, fight: Fight, who: int, wear: tuple[int, int], event: int) -> None:
    """Take so many steps or dots from a slot. Those that are more than it has are lost."""
    slot, times = wear
    for _ in range(times):
        if fight.hexes[who, slot] != EMPTY:
            _change(setup, fight, who, (slot, state_in(setup, fight, who, slot).after_paying), event)


@inlined
def wear(setup: Setup, fight: Fight, who: int, thing: int, times: int) -> None:
    """Pay for a power with its emotion's steps or its item's dots, unless the power itself has taken them all."""
    if strength_of(fight, who, thing):
        _wear_slot(setup, fight, who, (strongest_slot(setup, fight, who, thing), times), EVENT.wears)


@inlined
def calm(setup: Setup, fight: Fight, who: int, thing: int) -> None:
    """Drop an emotion a step, if a character feels it."""
    if strength_of(fight, who, thing):
        _wear_slot(setup, fight, who, (strongest_slot(setup, fight, who, thing), 1), EVENT.worn)


@inlined
def dot(setup: Setup, fight: Fight, who: int, slot: int, dots: int) -> bool:
    """Put dots on the item in a slot. Return False if there is none, which is when the slot is NOTHING."""
    if slot == NOTHING:
        log(setup, fight, EVENT.no_item, who, 0)
        return False
    _wear_slot(setup, fight, who, (slot, dots), EVENT.worn)
    return True


@inlined
def can_be_tended(fight: Fight, effect: Effect, who: int) -> bool:
    return has(effect.covers, who) and fight.stands[who] != 0


@inlined
def does_something(effect: Effect, change: Change) -> bool:
    """Tell whether a gain has anything to work on. A stir always has, as it does damage where it finds no room."""
    return bool(change.slot != NOTHING or effect.gain == GAIN.stir)


@compiled
def tend(setup: Setup, fight: Fight, effect: Effect, amount: int) -> None:
    """Stir, calm, mend or cure: in all whom an effect covers, or in the one who gains most by it."""
    chosen = NOBODY if effect.is_for_everyone else _best_to_tend(setup, fight, effect)
    for who in range(setup.party_size):
        is_one_of_all = effect.is_for_everyone and can_be_tended(fight, effect, who)
        if who == chosen or is_one_of_all:
            for _ in range(amount):
                _tend_once(setup, fight, effect, who)


@inlined
def _best_to_tend(setup: Setup, fight: Fight, effect: Effect) -> int:
    best = NOBODY
    most = -np.inf
    for who in range(setup.party_size):
        if not can_be_tended(fight, effect, who):
            continue
        change = best_change(setup, fight, who, effect, USUAL_ROUNDS)
        if does_something(effect, change) and change.worth > most:
            best, most = who, change.worth
    return best


@inlined
def _tend_once(setup: Setup, fight: Fight, effect: Effect, who: int) -> None:
    change = best_change(setup, fight, who, effect, USUAL_ROUNDS)
    if effect.gain == GAIN.stir and change.slot == NOTHING:
        # As with a cost, nobody is put down by a power of the party's own.
        damage = 1 if fight.health[who] > 1 else 0
        fight.health[who] -= damage
        log(setup, fight, EVENT.stirred_in_vain, who, damage)
    elif effect.gain == GAIN.stir:
        _gain(setup, fight, who, change.slot, change.state)
    elif change.slot != NOTHING:
        _change(setup, fight, who, (change.slot, change.state), _event_of(effect.gain))


@inlined
def _event_of(gain: int) -> int:
    if gain == GAIN.calm:
        return int(EVENT.worn)
    return int(EVENT.dot_mended if gain == GAIN.mend else EVENT.cured)
