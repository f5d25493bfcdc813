"""A character's effects in one resonance roll. `rules/mechanics/resonance/bearers.py` has the same rules, exactly."""

from typing import Any

from builder.systems.harmony.sim.flower.records import (
    CURE,
    MEND,
    NO_HEX,
    PER_NEIGHBOUR,
    PER_STEP,
    SPARE,
    STIR,
    Resonance,
)
from builder.systems.harmony.sim.jit import compiled


@compiled
def take_triad(resonance: Resonance, flower: Any, triad: int) -> None:
    """Fill in `times` and `places` for a roll on a triad, and put in use the powers that need no use."""
    for number in range(len(resonance.powers)):
        resonance.in_use[number] = resonance.powers[number].is_free
        resonance.places[number] = NO_HEX
    flower_size = len(resonance.touches)
    for number in range(len(resonance.effects)):
        effect = resonance.effects[number]
        if not effect.needs_hex:
            resonance.times[number] = _times_from(resonance, flower, number, NO_HEX)
            continue
        resonance.times[number] = 0
        for place in range(3 + len(flower) - flower_size):  # the triad, and then what is carried outside the flower
            at = resonance.triads[triad, place] if place < 3 else flower_size + place - 3
            if resonance.holds_thing[number, flower[at]]:
                resonance.times[number] = max(resonance.times[number], _times_from(resonance, flower, number, at))
                resonance.places[effect.power] = at


@compiled
def _times_from(resonance: Resonance, flower: Any, number: int, at: int) -> int:
    """Count how many times over an effect holds, with its thing at one place."""
    effect = resonance.effects[number]
    step = 0 if at == NO_HEX else resonance.steps[flower[at]]
    if effect.needs_feeling:
        step = 0
        for other in range(len(flower)):
            step = max(step, resonance.felt[number, flower[other]])
        if not step:
            return 0
    neighbours = 0
    if effect.needs_neighbour and 0 <= at < len(resonance.touches):
        for other in range(len(resonance.touches)):
            if resonance.touches[at, other] and resonance.fits[number, flower[other]]:
                neighbours += 1
    if effect.needs_neighbour and not neighbours:
        return 0
    if effect.per == PER_NEIGHBOUR:
        return neighbours
    return step if effect.per == PER_STEP else 1


@compiled
def aids_in_use(resonance: Resonance) -> int:
    """Fill in `totals` from the powers that are in use, and return the number of that combination."""
    totals = resonance.totals
    for gain in range(len(totals)):
        totals[gain] = 0
    for number in range(len(resonance.effects)):
        effect = resonance.effects[number]
        if effect.gain <= SPARE and resonance.in_use[effect.power]:
            totals[effect.gain] += effect.amount * resonance.times[number]
    aids = 0
    for gain in range(len(totals)):
        totals[gain] = min(totals[gain], resonance.most_aids[gain])
        aids = aids * (resonance.most_aids[gain] + 1) + totals[gain]
    return aids


@compiled
def use_what_helps(resonance: Resonance, flower: Any, used: Any, hand: int) -> None:
    """Use each limited power that would improve the dice that have just been thrown."""
    for number in range(len(resonance.powers)):
        power = resonance.powers[number]
        if power.aids_dice and _can_use(resonance, used, number):
            without = resonance.promise[aids_in_use(resonance), hand]
            resonance.in_use[number] = True
            if resonance.promise[aids_in_use(resonance), hand] > without:
                _pay_for(resonance, flower, used, number)
            else:
                resonance.in_use[number] = False


@compiled
def _can_use(resonance: Resonance, used: Any, number: int) -> bool:
    power = resonance.powers[number]
    return bool(not power.is_free and used[number] < power.uses)


@compiled
def _pay_for(resonance: Resonance, flower: Any, used: Any, number: int) -> None:
    used[number] += 1
    at = resonance.places[number]
    for _ in range(resonance.powers[number].wear):
        if at != NO_HEX and resonance.lives[flower[at]] > 1:
            flower[at] = resonance.paid[flower[at]]


@compiled
def act_afterwards(resonance: Resonance, flower: Any, used: Any, careful: bool) -> None:
    """Stir, calm, mend and cure, once a roll's costs are paid. A limited power is spent only if it does something."""
    for number in range(len(resonance.powers)):
        may_use = careful and not resonance.powers[number].aids_dice and _can_use(resonance, used, number)
        if not (may_use or resonance.in_use[number]):
            continue
        has_acted = False
        for at in range(len(resonance.effects)):
            effect = resonance.effects[at]
            if effect.power == number and effect.gain > SPARE:
                for _ in range(effect.amount * resonance.times[at]):
                    has_acted |= _act(resonance, flower, at)
        if may_use and has_acted:
            _pay_for(resonance, flower, used, number)


@compiled
def _act(resonance: Resonance, flower: Any, number: int) -> bool:
    """Apply one point of a gain, and tell whether it changed anything. Mending goes to the item nearest its end."""
    effect = resonance.effects[number]
    chosen = NO_HEX
    for at in range(len(flower)):
        if not resonance.acts_on[number, flower[at]]:
            continue
        if chosen == NO_HEX or (effect.gain == MEND and resonance.lives[flower[at]] < resonance.lives[flower[chosen]]):
            chosen = at
    if chosen != NO_HEX:
        before = flower[chosen]
        flower[chosen] = resonance.changed[number, before]
        if effect.gain == CURE and before != resonance.paid[0]:  # one that a cost made up has no name, and is alone
            for at in range(len(flower)):
                if flower[at] == before:
                    flower[at] = 0
        return bool(flower[chosen] != before)
    if effect.gain == STIR:
        for at in resonance.fill_order:
            if flower[at] == 0:
                flower[at] = effect.enters
                return True
    return False
