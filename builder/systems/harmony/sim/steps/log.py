"""The log of a fight that is to be told."""

from builder.systems.harmony.sim.jit import compiled, inlined
from builder.systems.harmony.sim.records.fight import MAX_EVENTS, Fight
from builder.systems.harmony.sim.records.setup import Setup


@inlined
def log(setup: Setup, fight: Fight, event: int, who: int, amount: int) -> None:
    if fight.logging:
        _write(setup, fight, event, who, amount)


@compiled
def _write(setup: Setup, fight: Fight, event: int, who: int, amount: int) -> None:
    if fight.logged == MAX_EVENTS:
        return
    entry = fight.log[fight.logged]
    fight.logged += 1
    entry.event = event
    entry.who = who
    entry.amount = amount
    entry.round_number = fight.round_number
    entry.progress = fight.progress
    entry.pool = fight.pool
    entry.challenge = fight.challenge
    entry.facet = fight.facet
    entry.dice = fight.dice
    entry.key = fight.key
    entry.action = fight.action
    entry.successes = fight.successes
    entry.edges = fight.edges
    entry.gm_points = fight.gm_points
    entry.table = fight.table
    entry.thrown = fight.thrown
    entry.left = fight.left
    entry.stream = fight.stream
    entry.damage = fight.damage
    entry.drain = fight.drain
    entry.slot = fight.slot
    entry.aid_count = fight.aid_count
    for place in range(fight.aid_count):
        entry.aid_effects[place] = fight.aid_effects[place]
        entry.aid_amounts[place] = fight.aid_amounts[place]
    for member in range(setup.party_size):
        entry.health[member] = fight.health[member]
        entry.magic[member] = fight.magic[member]
        entry.blocked[member] = fight.blocked[member]
        entry.penalty[member] = fight.penalty[member]
        entry.ongoing[member] = fight.ongoing[member]
