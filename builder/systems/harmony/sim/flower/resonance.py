"""Resonance rolls, one after another. The rule itself is not here: `rules.flower.give` filled in its table.

A flower is an array with the state of each hex, and then of each thing that is carried outside it.
"""

from typing import Any

import numpy as np

from builder.systems.harmony.sim.chance import number_from
from builder.systems.harmony.sim.flower.effects import act_afterwards, aids_in_use, take_triad, use_what_helps
from builder.systems.harmony.sim.flower.records import SPARE, SPARED, Resonance
from builder.systems.harmony.sim.jit import compiled, inlined

Dice = tuple[int, int, int]
_ORDERS = ((0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0))  # in which three dice can be given
_NUMBERS_A_ROLL = 4  # one picks the triad, and three are the dice
_FIRST_FOR_AIDS = 1 << 30  # from here, one orders the dice that effects have changed, and three are rerolls


@compiled
def wear_out(
    resonance: Resonance, bearer: tuple[Any, Any], most: int, careful: bool, stream: np.uint64
) -> tuple[int, int]:
    """Roll until a flower is spent, or `most` times. `bearer` is the flower and each power's uses, and is changed.

    Return the number of rolls made, and the hex whose thing was lost first, or -1.
    """
    flower, used = bearer
    lives = resonance.lives
    has_effects = len(resonance.effects) > 0
    first_lost = -1
    for roll in range(most):
        count = _list_legal_triads(resonance, flower)
        if not count:
            return roll, first_lost
        counter = _NUMBERS_A_ROLL * roll
        pick = int(number_from(stream, counter) * count)
        dice = (_die(stream, counter + 1), _die(stream, counter + 2), _die(stream, counter + 3))
        if careful:
            _weigh_hexes(resonance, flower)
            pick = _safest_triad(resonance, flower, count, pick)
        triad = resonance.legal[pick]
        if has_effects:
            take_triad(resonance, flower, triad)
            if careful:
                use_what_helps(resonance, flower, used, resonance.hand_numbers[dice])
            dice = _aided(resonance, dice, stream, _FIRST_FOR_AIDS + counter)
        order = _safest_order(resonance, flower, triad, dice) if careful else _ORDERS[0]
        for place in range(3):
            at = resonance.triads[triad, place]
            before = flower[at]
            flower[at] = resonance.after[before, dice[order[place]]]
            if first_lost < 0 and lives[before] > 1 and lives[flower[at]] == 1:
                first_lost = at
        if has_effects:
            act_afterwards(resonance, flower, used, careful)
    return most, first_lost


@compiled
def _aided(resonance: Resonance, dice: Dice, stream: np.uint64, counter: int) -> Dice:
    """Reroll, nudge and spare, as the powers in use allow. The dice come back in a random order."""
    aids = aids_in_use(resonance)
    if not aids:
        return dice
    hand = resonance.hand_numbers[dice]
    thrown = (
        _kept_or_thrown(resonance.kept[aids, hand, 0], stream, counter + 1),
        _kept_or_thrown(resonance.kept[aids, hand, 1], stream, counter + 2),
        _kept_or_thrown(resonance.kept[aids, hand, 2], stream, counter + 3),
    )
    hand = resonance.hand_numbers[thrown]
    order = _ORDERS[_die(stream, counter)]
    return (
        _ending(resonance, aids, hand, order[0]),
        _ending(resonance, aids, hand, order[1]),
        _ending(resonance, aids, hand, order[2]),
    )


@compiled
def _kept_or_thrown(kept: int, stream: np.uint64, counter: int) -> int:
    return _die(stream, counter) if kept < 0 else kept


@compiled
def _ending(resonance: Resonance, aids: int, hand: int, place: int) -> int:
    """Give one die of a hand after nudging. The dice that cost are the lowest, and so are those that are spared."""
    die = int(resonance.turned[aids, hand, place])
    return SPARED if place < resonance.totals[SPARE] and resonance.costs[die] else die


@compiled
def _die(stream: np.uint64, counter: int) -> int:
    return int(number_from(stream, counter) * 6)


@inlined
def _list_legal_triads(resonance: Resonance, flower: Any) -> int:
    """Fill in `legal` and `triads_through`, and return how many triads are legal."""
    lives, triads, through = resonance.lives, resonance.triads, resonance.triads_through
    for at in range(len(flower)):
        through[at] = 0
    count = 0
    for triad in range(len(triads)):
        a = triads[triad, 0]
        b = triads[triad, 1]
        c = triads[triad, 2]
        if lives[flower[a]] and lives[flower[b]] and lives[flower[c]]:
            resonance.legal[count] = triad
            count += 1
            through[a] += 1
            through[b] += 1
            through[c] += 1
    return count


@inlined
def _weigh_hexes(resonance: Resonance, flower: Any) -> None:
    """Fill in `harm`. A hex's last life is worth the triads that go with it."""
    for at in range(len(flower)):
        lives = resonance.lives[flower[at]]
        resonance.harm[at] = 1 + resonance.triads_through[at] if lives <= 1 else 1 / lives


@inlined
def _safest_triad(resonance: Resonance, flower: Any, count: int, start: int) -> int:
    """Pick the legal triad of least expected harm, if each cost goes where it hurts least. `start` breaks ties."""
    triads, harm, chances = resonance.triads, resonance.harm, resonance.cost_chances
    best, least = start, np.inf
    for step in range(count):
        pick = (start + step) % count
        triad = resonance.legal[pick]
        aids = 0
        if len(resonance.effects):
            take_triad(resonance, flower, triad)
            aids = aids_in_use(resonance)
        a = harm[triads[triad, 0]]
        b = harm[triads[triad, 1]]
        c = harm[triads[triad, 2]]
        low = min(a, b, c)
        high = max(a, b, c)
        middle = a + b + c - low - high
        expected = chances[aids, 0] * low + chances[aids, 1] * middle + chances[aids, 2] * high
        if expected < least - 1e-9:
            best, least = pick, expected
    return best


@inlined
def _safest_order(resonance: Resonance, flower: Any, triad: int, dice: Dice) -> tuple[int, int, int]:
    """Pick the order of giving the dice to a triad's hexes that does least harm."""
    best = _ORDERS[0]
    least = np.inf
    for order in _ORDERS:
        total = 0.0
        for place in range(3):
            at = resonance.triads[triad, place]
            after = resonance.after[flower[at], dice[order[place]]]
            total += resonance.harm[at] * (resonance.lives[flower[at]] - resonance.lives[after])
        if total < least:
            best, least = order, total
    return best
