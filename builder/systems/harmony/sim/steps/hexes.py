"""What the characters carry, and where. The table of states was filled in by rules/flower.py."""

from builder.systems.harmony.sim.codes import EMPTY, HOLDING, NOTHING
from builder.systems.harmony.sim.jit import compiled, inlined
from builder.systems.harmony.sim.records.fight import Fight
from builder.systems.harmony.sim.records.setup import HexState, Setup


@inlined
def strength_of(fight: Fight, who: int, thing: int) -> int:
    """Give the strength at which a character carries a thing, or 0 if they do not."""
    return 0 if thing == NOTHING else int(fight.strength[who, thing])


@compiled
def update_strengths(setup: Setup, fight: Fight, who: int) -> None:
    """Work out how strongly a character carries each thing, and in which hexes, from what is in their slots."""
    for thing in range(setup.hexes.thing_count):
        fight.strength[who, thing] = 0
        fight.last_hex[who, thing] = NOTHING
    for slot in range(setup.hexes.slot_count):
        state = setup.hexes.states[fight.hexes[who, slot]]
        if state.thing == NOTHING:
            continue
        if state.strength > fight.strength[who, state.thing]:
            fight.strength[who, state.thing] = state.strength
        if slot < setup.hexes.flower_size:
            fight.hex_before[who, slot] = fight.last_hex[who, state.thing]
            fight.last_hex[who, state.thing] = slot


@compiled
def strongest_slot(setup: Setup, fight: Fight, who: int, thing: int) -> int:
    for slot in range(setup.hexes.slot_count):
        state = setup.hexes.states[fight.hexes[who, slot]]
        if state.thing == thing and state.strength == fight.strength[who, thing]:
            return slot
    return NOTHING


@compiled
def empty_slot(setup: Setup, fight: Fight, who: int, central: bool) -> int:
    """Find an empty slot, or NOTHING.

    A player puts an affliction where it closes fewest triads, and an emotion in the centre, where it shields most.
    """
    count = setup.hexes.fillable_count
    for tried in range(count):
        place = count - 1 - tried if central else tried
        slot: int = setup.hexes.fill_order[place]
        if fight.hexes[who, slot] == EMPTY:
            return slot
    return NOTHING


@inlined
def thing_in(setup: Setup, state: int) -> int:
    return setup.hexes.states[state].thing


@inlined
def state_in(setup: Setup, fight: Fight, who: int, slot: int) -> HexState:
    state: HexState = setup.hexes.states[fight.hexes[who, slot]]
    return state


@compiled
def put(setup: Setup, fight: Fight, who: int, slot: int, state: int) -> None:
    """Put a state in a slot. An affliction that leaves one slot leaves every other that it has filled."""
    before = state_in(setup, fight, who, slot)
    if before.holds == HOLDING.affliction and before.thing != NOTHING:
        for other in range(setup.hexes.slot_count):
            if state_in(setup, fight, who, other).thing == before.thing:
                fight.hexes[who, other] = EMPTY
    fight.hexes[who, slot] = state
    update_strengths(setup, fight, who)


@compiled
def neighbour_count(setup: Setup, fight: Fight, who: int, thing: int, next_to: int) -> int:
    """Count the hexes around a thing that meet a condition, as rules/neighbours.py does."""
    most = 0
    slot = NOTHING if thing == NOTHING else fight.last_hex[who, thing]
    while slot != NOTHING:
        count = 0
        for side in range(6):
            other = setup.hexes.touching[slot, side]
            if other != NOTHING and state_in(setup, fight, who, other).fits & next_to:
                count += 1
        most = max(most, count)
        slot = fight.hex_before[who, slot]
    return most


@compiled
def item_count(setup: Setup, fight: Fight, who: int) -> int:
    count = 0
    for slot in range(setup.hexes.slot_count):
        if state_in(setup, fight, who, slot).holds == HOLDING.item:
            count += 1
    return count


@compiled
def slot_of_item(setup: Setup, fight: Fight, who: int, place: int) -> int:
    """Find the slot of a character's first item, or of their second, and so on, counting from 0."""
    to_skip = place
    for slot in range(setup.hexes.slot_count):
        if state_in(setup, fight, who, slot).holds == HOLDING.item:
            if to_skip == 0:
                return slot
            to_skip -= 1
    return NOTHING
