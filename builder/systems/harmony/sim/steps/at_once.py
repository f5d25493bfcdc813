"""What the gains that work at once do."""

from builder.systems.harmony.sim.codes import EVENT, GAIN, NOBODY, UNLIMITED, has, tends_flower
from builder.systems.harmony.sim.jit import compiled, inlined
from builder.systems.harmony.sim.records.fight import Fight
from builder.systems.harmony.sim.records.setup import Effect, Setup
from builder.systems.harmony.sim.steps.actions import follow_phase
from builder.systems.harmony.sim.steps.effects import amount_of
from builder.systems.harmony.sim.steps.flower import tend
from builder.systems.harmony.sim.steps.harm import revive
from builder.systems.harmony.sim.steps.log import log


@inlined
def _can_gain(fight: Fight, effect: Effect, who: int) -> bool:
    must_stand: bool = effect.gain != GAIN.revive
    stands: bool = fight.stands[who] != 0
    return has(effect.covers, who) and stands == must_stand


@compiled
def neediest(setup: Setup, fight: Fight, effect: Effect) -> int:
    """Find the one with least of what an effect gives, among those who can gain it, or NOBODY."""
    found, least = NOBODY, UNLIMITED
    for who in range(setup.party_size):
        if effect.gain == GAIN.restore_magic:
            left = fight.magic[who]
        elif effect.gain == GAIN.refill_assist:
            left = -fight.assist[who]
        else:
            left = fight.health[who]
        if _can_gain(fight, effect, who) and left < least:
            found, least = who, left
    return found


@compiled
def apply_at_once(setup: Setup, fight: Fight, effect: Effect) -> None:
    amount = amount_of(setup, fight, effect, 0)
    if effect.gain == GAIN.add_to_pool:
        fight.pool += amount
        log(setup, fight, EVENT.pool_grows, effect.owner, amount)
    elif effect.gain == GAIN.free_advances:
        fight.progress = min(setup.rules.advances, fight.progress + amount)
        log(setup, fight, EVENT.free_advance, effect.owner, amount)
        follow_phase(setup, fight)
    elif effect.gain == GAIN.take_turns:
        fight.turns_lost += amount
    elif effect.gain == GAIN.drain_challenge:
        fight.challenge = max(0, fight.challenge - amount)
        log(setup, fight, EVENT.drained, effect.owner, amount)
    elif tends_flower(effect.gain):
        tend(setup, fight, effect, amount)
    elif amount:
        chosen = neediest(setup, fight, effect)
        for who in range(setup.party_size):
            if who == chosen or (effect.is_for_everyone and _can_gain(fight, effect, who)):
                _give(setup, fight, who, effect.gain, amount)


@inlined
def _give(setup: Setup, fight: Fight, who: int, gain: int, amount: int) -> None:
    if gain == GAIN.extra_actions:
        fight.extra_actions[who] += amount
    elif gain == GAIN.heal:
        fight.health[who] = min(setup.rules.health, fight.health[who] + amount)
        fight.ongoing[who] = 0
        log(setup, fight, EVENT.mended, who, amount)
    elif gain == GAIN.restore_magic:
        fight.magic[who] = min(setup.rules.magic, fight.magic[who] + amount)
        log(setup, fight, EVENT.mended, who, amount)
    elif gain == GAIN.revive:
        revive(setup, fight, who, amount)
    elif gain == GAIN.refill_assist:
        cleared = min(amount, fight.assist[who])
        fight.assist[who] -= cleared
        log(setup, fight, EVENT.boxes_cleared, who, cleared)
