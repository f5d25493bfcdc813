"""What the effects that are at work add up to, and what those that work at once do."""

from builder.sim.codes import EVENT, EVERY_FACET, GAIN, NO_FACET, NOBODY, PER, UNLIMITED, has
from builder.sim.compiling import compiled, inlined
from builder.sim.records.fight import Fight
from builder.sim.records.setup import Setup
from builder.sim.steps.log import log


@compiled
def times_over(setup: Setup, fight: Fight, effect: int) -> int:
    per, owner = setup.per[effect], setup.owner[effect]
    if per == PER.season:
        return int(setup.seasons[owner])
    if per == PER.health_lost:
        return int(setup.health - fight.health[owner])
    if per == PER.magic_spent:
        return int(fight.magic_spent[owner])
    if per == PER.ally_down:
        return setup.party - fight.standing
    if per == PER.advance_made:
        return fight.progress
    if per == PER.key_marked:
        return int(fight.keys_marked[owner])
    return 1


@inlined
def amount_of(setup: Setup, fight: Fight, effect: int, cost: int) -> int:
    """`cost` is what a discount of half is half of."""
    times = times_over(setup, fight, effect)
    if setup.halves[effect]:
        return cost // 2 if times else 0
    return int(setup.amount[effect] * times)


@inlined
def fits(setup: Setup, effect: int, members: int, facet: int) -> bool:
    """`members` is a set, as an action may hit everyone."""
    if not setup.covers[effect] & members:
        return False
    return setup.needs_facet[effect] == EVERY_FACET or (facet != NO_FACET and has(setup.needs_facet[effect], facet))


@inlined
def uses_at_work(setup: Setup, fight: Fight, effect: int) -> int:
    if setup.always[effect]:
        return int(fight.stands[setup.owner[effect]])
    return 1 if fight.until[effect] >= fight.round_number else int(fight.waiting[effect])


@inlined
def bonus(setup: Setup, fight: Fight, gain: int, moment: int, members: int, facet: int) -> int:
    return _total(setup, fight, gain, moment, members, facet, 0) if has(setup.gains, gain) else 0


@inlined
def discount(setup: Setup, fight: Fight, gain: int, moment: int, members: int, cost: int) -> int:
    return _total(setup, fight, gain, moment, members, NO_FACET, cost) if has(setup.gains, gain) else 0


@compiled
def _total(setup: Setup, fight: Fight, gain: int, moment: int, members: int, facet: int, cost: int) -> int:
    total = 0
    for at in range(setup.gain_first[gain], setup.gain_first[gain + 1]):
        effect = setup.by_gain[at]
        if setup.applies[effect] & moment and fits(setup, effect, members, facet):
            uses = uses_at_work(setup, fight, effect)
            if uses:
                total += uses * amount_of(setup, fight, effect, cost)
    return total


@compiled
def unblocked(setup: Setup, fight: Fight, who: int) -> int:
    facets = 0
    for at in range(setup.gain_first[GAIN.unblock], setup.gain_first[GAIN.unblock + 1]):
        effect = setup.by_gain[at]
        if has(setup.covers[effect], who) and uses_at_work(setup, fight, effect):
            facets |= setup.frees[effect]
    return facets


@compiled
def use_up_waiting(setup: Setup, fight: Fight, moment: int, members: int, facet: int) -> None:
    """The effects that were waiting for an action like this one have had it."""
    for effect in range(setup.effects):
        if fight.waiting[effect] and setup.applies[effect] & moment and fits(setup, effect, members, facet):
            fight.any_waiting -= fight.waiting[effect]
            fight.waiting[effect] = 0


@compiled
def neediest(setup: Setup, fight: Fight, effect: int) -> int:
    """Of those standing whom an effect covers, the one with least of what it gives."""
    found, least = NOBODY, UNLIMITED
    for who in range(setup.party):
        left = fight.magic[who] if setup.gain[effect] == GAIN.restore_magic else fight.health[who]
        if fight.stands[who] and has(setup.covers[effect], who) and left < least:
            found, least = who, left
    return found


@compiled
def happen(setup: Setup, fight: Fight, effect: int) -> None:
    gain, amount = setup.gain[effect], amount_of(setup, fight, effect, 0)
    if gain == GAIN.add_to_pool:
        fight.pool += amount
        log(setup, fight, EVENT.pool_grows, setup.owner[effect], amount)
    elif gain == GAIN.free_advances:
        fight.progress = min(setup.advances, fight.progress + amount)
        log(setup, fight, EVENT.free_advance, setup.owner[effect], amount)
    else:
        one = neediest(setup, fight, effect)
        for who in range(setup.party):
            if who == one or (setup.everyone[effect] and fight.stands[who]):
                _give(setup, fight, who, gain, amount)


@inlined
def _give(setup: Setup, fight: Fight, who: int, gain: int, amount: int) -> None:
    if gain == GAIN.extra_actions:
        fight.extra_actions[who] += amount
    elif gain == GAIN.heal:
        fight.health[who] = min(setup.health, fight.health[who] + amount)
        log(setup, fight, EVENT.mended, who, amount)
    elif gain == GAIN.restore_magic:
        fight.magic[who] = min(setup.magic, fight.magic[who] + amount)
        log(setup, fight, EVENT.mended, who, amount)
