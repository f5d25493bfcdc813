"""What the characters carry, and where. The table of states was filled in by rules/flower.py."""

from builder.systems.harmony.sim.codes import EMPTY, HOLDING, NOTHING, all_below, only, size_of, without_first
from builder.systems.harmony.sim.jit import compiled, first_in, inlined, wide
from builder.systems.harmony.sim.records.fight import Fight
from builder.systems.harmony.sim.records.setup import HexState, Setup


@inlined
def strength_of(fight: Fight, who: int, thing: int) -> int:
    """Give the strength at which a character carries a thing, or 0 if they do not."""
    return 0 if thing == NOTHING else int(fight.strength[who, thing])


@compiled
def note_empty_flowers(setup: Setup, fight: Fight) -> None:
    """Ready a new Fight, whose slots are all empty, for `set_slot`."""
    conditions = setup.hexes.states[EMPTY].fits
    while conditions:
        for who in range(setup.party_size):
            fight.hexes_fitting[who, first_in(conditions)] = all_below(setup.hexes.flower_size)
        conditions = without_first(conditions)


@compiled
def set_slot(setup: Setup, fight: Fight, who: int, slot: int, state: int) -> None:
    """Change one slot, and with it how strongly the character carries each thing, and in which hexes."""
    old = state_in(setup, fight, who, slot)
    new = setup.hexes.states[state]
    fight.hexes[who, slot] = state
    hex_ = only(slot) if slot < setup.hexes.flower_size else 0
    conditions = old.fits ^ new.fits
    while conditions:
        fight.hexes_fitting[who, first_in(conditions)] ^= hex_
        conditions = without_first(conditions)
    if old.thing != NOTHING:
        fight.hexes_with[who, old.thing] &= ~hex_
        fight.strength[who, old.thing] = _greatest_strength(setup, fight, who, old.thing)
    if new.thing != NOTHING:
        fight.hexes_with[who, new.thing] |= hex_
        fight.strength[who, new.thing] = max(fight.strength[who, new.thing], new.strength)


@inlined
def _greatest_strength(setup: Setup, fight: Fight, who: int, thing: int) -> int:
    most = 0
    hexes = fight.hexes_with[who, thing]
    while hexes:
        most = max(most, state_in(setup, fight, who, first_in(hexes)).strength)
        hexes = without_first(hexes)
    for slot in range(setup.hexes.flower_size, setup.hexes.slot_count):
        state = state_in(setup, fight, who, slot)
        if state.thing == thing:
            most = max(most, state.strength)
    return most


@compiled
def strongest_slot(setup: Setup, fight: Fight, who: int, thing: int) -> int:
    hexes = fight.hexes_with[who, thing]
    for slot in range(first_in(hexes) if hexes else setup.hexes.flower_size, setup.hexes.slot_count):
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


@inlined
def leaves_every_slot(state: HexState) -> bool:
    """Tell whether a state is of an affliction, which cannot leave one slot without leaving the others."""
    return bool(state.holds == HOLDING.affliction and state.thing != NOTHING)


@compiled
def put(setup: Setup, fight: Fight, who: int, slot: int, state: int) -> None:
    """Put a state in a slot. An affliction that leaves one slot leaves every other that it has filled."""
    before = state_in(setup, fight, who, slot)
    if leaves_every_slot(before):
        for other in range(setup.hexes.slot_count):
            if state_in(setup, fight, who, other).thing == before.thing:
                set_slot(setup, fight, who, other, EMPTY)
    set_slot(setup, fight, who, slot, state)


@inlined
def restore_slot(setup: Setup, fight: Fight, who: int, slot: int, state: int) -> None:
    """Give a slot a state that it is likely to have already."""
    if fight.hexes[who, slot] != state:
        set_slot(setup, fight, who, slot, wide(state))


@inlined
def neighbour_count(setup: Setup, fight: Fight, who: int, thing: int, next_to: int) -> int:
    """Count the hexes around a thing that meet a condition, as rules/neighbours.py does."""
    if thing == NOTHING or not next_to:
        return 0
    fitting = fight.hexes_fitting[who, first_in(next_to)]
    most = 0
    hexes = fight.hexes_with[who, thing]
    while hexes:
        most = max(most, size_of(setup.hexes.touching[first_in(hexes)] & fitting))
        hexes = without_first(hexes)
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
