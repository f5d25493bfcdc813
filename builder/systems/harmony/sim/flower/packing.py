"""A flower's rules and its bearer's effects, as the arrays of a Resonance."""

from collections import Counter
from itertools import product
from math import prod
from typing import Any

import numpy as np
from msgspec import structs

from builder.schema.referents import ANY
from builder.systems.harmony.model.balance import Bearer
from builder.systems.harmony.model.effects import Effect
from builder.systems.harmony.model.entries import Hex
from builder.systems.harmony.model.gains import GAINS
from builder.systems.harmony.model.settings import FlowerRules
from builder.systems.harmony.rules.flower import costs, give, pay, stirred, touch, triads
from builder.systems.harmony.rules.mechanics.hands import FACES, hands
from builder.systems.harmony.rules.mechanics.resonance.aids import (
    DICE,
    MOST_AIDS,
    Aids,
    best_to_keep,
    cost_odds,
    nudged,
    promise_of,
)
from builder.systems.harmony.rules.mechanics.resonance.bearers import AFTERWARDS, needs_a_hex
from builder.systems.harmony.rules.neighbours import fits
from builder.systems.harmony.sim.flower.records import (
    ONCE,
    PER_NEIGHBOUR,
    PER_STEP,
    FlowerEffect,
    FlowerPower,
    Resonance,
)
from builder.systems.harmony.sim.flower.states import HexStates
from builder.systems.harmony.sim.jit import array_of

_GAINS = (*Aids._fields, *AFTERWARDS)
_AIDS_SHAPE = tuple(most + 1 for most in MOST_AIDS)
_MOST_TIMES = 6  # a hex has no more neighbours
_OUTWEIGHS = 1000  # more than any part of a promise, so that an earlier part counts before a later one


def pack_resonance(states: HexStates, bearer: Bearer, slot_count: int) -> Resonance:
    rules = states.rules
    effects = _effect_tables(states, bearer)
    return Resonance(
        **_flower_tables(states),
        **_dice_tables(rules, _reachable_aids(states, bearer)),
        **effects,
        triads_through=np.zeros(slot_count, np.int64),
        legal=np.zeros(len(triads(rules)), np.int64),
        harm=np.zeros(slot_count),
        times=np.zeros(len(effects["effects"]), np.int64),
        places=np.zeros(len(bearer.powers), np.int64),
        in_use=np.zeros(len(bearer.powers), bool),
        totals=np.zeros(len(MOST_AIDS), np.int64),
    )


def _flower_tables(states: HexStates) -> dict[str, Any]:
    rules = states.rules
    numbers = states.numbers
    places = range(rules.hexes)
    triads_through = Counter(at for triad in triads(rules) for at in triad)

    def lives(hex_: Hex) -> int:
        return 0 if hex_.holds == "affliction" else 1 + lives(states.after_paying(hex_))

    def after_each_die(hex_: Hex) -> list[int]:
        return [*(numbers[give(hex_, die, rules)[0]] for die in FACES), numbers[hex_]]

    return {
        "after": np.array([after_each_die(hex_) for hex_ in states.all]),
        "paid": np.array([numbers[states.after_paying(hex_)] for hex_ in states.all]),
        "lives": np.array([lives(hex_) for hex_ in states.all]),
        "steps": np.array([hex_.step for hex_ in states.all]),
        "costs": np.array([costs(die, rules) for die in FACES]),
        "triads": np.array(triads(rules)),
        "touches": np.array([[touch(rules.hexes, one, other) for other in places] for one in places]),
        "fill_order": np.array(sorted(places, key=triads_through.__getitem__)[::-1]),  # as in a fight
    }


def _reachable_aids(states: HexStates, bearer: Bearer) -> set[Aids]:
    """List each combination that some of a bearer's effects could add up to."""
    most_times = max(_MOST_TIMES, *(hex_.step for hex_ in states.all))
    reachable = {Aids()}
    for effect in (effect for power in bearer.powers for effect in power.effects):
        amounts = np.array([_amount(bearer, effect, gain) for gain in Aids._fields])
        counts = range(most_times + 1 if effect.per in ("step", "neighbour") else 2)
        sums = (amounts * times + aids for aids in reachable for times in counts)
        reachable = {Aids(*one.tolist()).within_reach() for one in sums}
    return reachable


def _dice_tables(rules: FlowerRules, reachable: set[Aids]) -> dict[str, Any]:
    every_hand = [hand for hand, _ in hands(DICE)]
    hand_numbers = [every_hand.index(tuple(sorted(dice))) for dice in product(FACES, repeat=DICE)]
    count = prod(_AIDS_SHAPE)
    cost_chances = np.zeros((count, DICE))
    kept = np.full((count, len(every_hand), DICE), -1, np.int64)
    turned = np.zeros_like(kept)
    promise = np.zeros((count, len(every_hand)), np.int64)
    for aids in reachable:
        number = np.ravel_multi_index(aids, _AIDS_SHAPE)
        chances = cost_odds(rules, aids)
        cost_chances[number] = [float(sum(chances[least:])) for least in (1, 2, 3)]
        for at, hand in enumerate(every_hand):
            best = best_to_keep(hand, rules, aids)
            kept[number, at, : len(best)] = [die - 1 for die in best]
            turned[number, at] = [die - 1 for die in nudged(hand, rules, aids)]
            successes, failures, paid = promise_of(best, rules, aids)
            promise[number, at] = (successes * _OUTWEIGHS + failures) * _OUTWEIGHS + paid
    return {
        "most_aids": np.array(MOST_AIDS),
        "hand_numbers": np.reshape(hand_numbers, (len(FACES),) * DICE),
        "cost_chances": cost_chances,
        "kept": kept,
        "turned": turned,
        "promise": promise,
    }


def _amount(bearer: Bearer, effect: Effect, gain: str) -> int:
    amount: int = getattr(effect, gain) if GAINS[gain].takes.counts else 1
    return amount * bearer.season if effect.per == "season" else amount


def _effect_tables(states: HexStates, bearer: Bearer) -> dict[str, Any]:
    powers = array_of(FlowerPower, len(bearer.powers))
    gains = []
    for number, power in enumerate(bearer.powers):
        own = [(number, effect, gain) for effect in power.effects for gain in effect.gains]
        powers[number].is_free = power.is_free
        powers[number].uses = power.uses.times if power.uses else 0
        powers[number].wear = power.cost.steps + power.cost.dots
        powers[number].aids_dice = any(gain in Aids._fields for _, _, gain in own)
        gains += own
    shape = (len(gains), len(states.all))
    effects = array_of(FlowerEffect, len(gains))
    tables = {name: np.zeros(shape, bool) for name in ("holds_thing", "fits", "acts_on")}
    tables |= {name: np.zeros(shape, np.int64) for name in ("felt", "changed")}
    for at, (number, effect, gain) in enumerate(gains):
        power = bearer.powers[number]
        _pack_effect(effects[at], states, bearer, effect, gain)
        effects[at].power = number
        effects[at].needs_hex = needs_a_hex(bearer, power)
        for state, hex_ in enumerate(states.all):
            changed = _changed_by(effect, gain, hex_, states.rules)
            tables["holds_thing"][at, state] = hex_.address == power.address
            tables["fits"][at, state] = fits(hex_, effect.next_to, {})
            tables["felt"][at, state] = hex_.step if hex_.id in effect.feeling else 0
            tables["acts_on"][at, state] = changed is not None
            tables["changed"][at, state] = state if changed is None else states.numbers[changed]
    return {"effects": effects, "powers": powers, **tables}


def _pack_effect(packed: FlowerEffect, states: HexStates, bearer: Bearer, effect: Effect, gain: str) -> None:
    packed.gain = _GAINS.index(gain)
    packed.amount = _amount(bearer, effect, gain)
    packed.per = {"step": PER_STEP, "neighbour": PER_NEIGHBOUR}.get(effect.per or "", ONCE)
    packed.needs_neighbour = bool(effect.next_to)
    packed.needs_feeling = bool(effect.feeling)
    packed.enters = next((states.numbers[hex_] for hex_ in bearer.stirred if hex_.id == effect.stir), 0)


def _changed_by(effect: Effect, gain: str, hex_: Hex, rules: FlowerRules) -> Hex | None:
    """Work out what a gain makes of a hex, or None if it is not for that hex."""
    match gain, hex_.holds:
        case "stir", "emotion" if hex_.id == effect.stir:
            return stirred(hex_)
        case "calm", "emotion" if effect.calm in (ANY, hex_.id):
            return pay(hex_, rules)[0]
        case "mend", "item" if hex_.dots:
            return structs.replace(hex_, dots=hex_.dots - 1)
        case "cure", "affliction" if effect.cure in (ANY, hex_.id):
            return Hex()
    return None
