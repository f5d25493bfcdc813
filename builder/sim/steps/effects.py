"""What the effects that are at work add up to, and what a use of a power does."""

from builder.sim import codes as w
from builder.sim.records import Fight, Setup, compiled
from builder.sim.state import tell


@compiled
def amount_of(setup: Setup, fight: Fight, effect: int) -> int:
    per, owner, times = setup.per[effect], setup.owner[effect], 1
    if per == w.PER_SEASON:
        times = setup.seasons[owner]
    elif per == w.PER_HEALTH:
        times = setup.health - fight.health[owner]
    elif per == w.PER_MAGIC:
        times = fight.magic_spent[owner]
    elif per == w.PER_DOWN:
        times = setup.party - fight.standing
    elif per == w.PER_ADVANCE:
        times = fight.progress
    elif per == w.PER_KEY:
        times = fight.keys_marked[owner] + setup.marked[owner]
    return int(setup.amount[effect] * (times if setup.amount[effect] > 0 else min(times, 1)))


@compiled
def fits(setup: Setup, effect: int, who: int, facet: int) -> bool:
    """`who` is a mask, as an action may hit everyone."""
    needs = setup.needs_facet[effect]
    return bool(setup.covers[effect] & who and (needs == w.ANY_FACET or (facet >= 0 and needs >> facet & 1)))


@compiled
def at_work(setup: Setup, fight: Fight, effect: int) -> bool:
    if setup.always[effect]:
        return bool(fight.stands[setup.owner[effect]])
    return bool(fight.charged[effect] or fight.until[effect] >= fight.round_number)


@compiled
def bonus(setup: Setup, fight: Fight, gain: int, moment: int, who: int, facet: int, base: int) -> int:
    """The sum of one gain. `base` is what "half" is half of; unblocked Facets add up as a mask."""
    total = 0
    if setup.gains >> gain & 1:
        for effect in range(setup.gain_first[gain], setup.gain_first[gain + 1]):
            at = setup.by_gain[effect]
            if setup.applies[at] & moment and at_work(setup, fight, at) and fits(setup, at, who, facet):
                if gain == w.UNBLOCK:
                    total |= setup.amount[at]
                else:
                    amount = amount_of(setup, fight, at)
                    total += base // 2 if amount == w.HALF else amount
    return total


@compiled
def discharge(setup: Setup, fight: Fight, moment: int, who: int, facet: int) -> None:
    """The effects that were waiting for an action like this one have had it."""
    if fight.charges:
        for effect in range(setup.effects):
            if fight.charged[effect] and setup.applies[effect] & moment and fits(setup, effect, who, facet):
                fight.charged[effect] = 0
                fight.charges -= 1


@compiled
def neediest(setup: Setup, fight: Fight, effect: int) -> int:
    """Of those standing whom an effect covers, the one with least of what it gives; or -1."""
    found, least = -1, 1000
    for who in range(setup.party):
        left = fight.magic[who] if setup.gain[effect] == w.RESTORE else fight.health[who]
        if fight.stands[who] and setup.covers[effect] >> who & 1 and left < least:
            found, least = who, left
    return found


@compiled
def happen(setup: Setup, fight: Fight, effect: int) -> None:
    """An effect that changes something at once."""
    gain, amount = setup.gain[effect], amount_of(setup, fight, effect)
    if gain == w.POOL:
        fight.pool += amount
        tell(fight, w.BANKED, setup.owner[effect], amount, 0, 0)
    elif gain == w.ADVANCES:
        fight.progress = min(setup.advances, fight.progress + amount)
        tell(fight, w.MOVED, setup.owner[effect], fight.progress, 0, 0)
    else:
        one = neediest(setup, fight, effect)
        for who in range(setup.party):
            if who == one or (setup.everyone[effect] and fight.stands[who]):
                if gain == w.ACTIONS:
                    fight.extra_actions[who] += amount
                    continue
                if gain == w.HEAL:
                    fight.health[who] = min(setup.health, fight.health[who] + amount)
                else:
                    fight.magic[who] = min(setup.magic, fight.magic[who] + amount)
                tell(fight, w.MENDED, who, fight.health[who], fight.magic[who], 0)


@compiled
def use(setup: Setup, fight: Fight, power: int, moment: int) -> None:
    owner = setup.power_owner[power]
    fight.used[power] += 1
    fight.used_in[power] = fight.round_number
    fight.magic[owner] -= setup.power_magic[power]
    fight.magic_spent[owner] += setup.power_magic[power]
    fight.health[owner] -= setup.power_health[power]
    fight.assist[owner] += setup.power_assist[power]
    fight.pool -= setup.power_advantage[power]
    tell(fight, w.USED, owner, power, 0, 0)
    for effect in range(setup.power_first[power], setup.power_first[power + 1]):
        if setup.rounds[effect]:
            # The GM acts last, so a gain for rolls that comes in reaction starts with the next round.
            late = moment >= w.ATTACKED and setup.applies[effect] & ~w.ATTACKED != 0
            fight.until[effect] = fight.round_number + setup.rounds[effect] - 1 + late
        if w.HEAL <= setup.gain[effect] <= w.POOL:
            happen(setup, fight, effect)
        elif not setup.rounds[effect] and not fight.charged[effect]:
            fight.charged[effect] = 1
            fight.charges += 1


@compiled
def repeat_lasting(setup: Setup, fight: Fight) -> None:
    """A gain such as an extra action comes again in each round that it lasts."""
    for effect in range(setup.effects):
        if w.HEAL <= setup.gain[effect] <= w.POOL and fight.until[effect] >= fight.round_number:
            happen(setup, fight, effect)
