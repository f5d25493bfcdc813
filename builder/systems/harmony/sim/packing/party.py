"""A party's state, on its way into a fight and out of it."""

from collections import Counter
from typing import Any

from msgspec import structs

from builder.diagnostics import WrongCall
from builder.systems.harmony.model.balance import CharacterState, PartyState, Scenario
from builder.systems.harmony.model.entries import Hex
from builder.systems.harmony.rules.flower import stirred, strength, triads
from builder.systems.harmony.rules.neighbours import touching
from builder.systems.harmony.sim.codes import EMPTY, HOLDING, MAX_IN_A_SET, NOTHING, only
from builder.systems.harmony.sim.flower.states import HexStates
from builder.systems.harmony.sim.jit import array_of
from builder.systems.harmony.sim.records import MAX_POWERS, MAX_SLOTS, MAX_THINGS
from builder.systems.harmony.sim.records.fight import Party
from builder.systems.harmony.sim.records.setup import Hexes


class Numbering:
    """Numbers for what a party takes from fight to fight: its things, their states, and the powers whose uses last.

    Scenarios share a numbering if they have the same `givable`, and the same `start` with all such powers in its
    `uses`. A character's slots are their flower's hexes, then their loose things, then room for those of a list.
    """

    def __init__(self, scenario: Scenario) -> None:
        rules = scenario.rules
        carried = [hex_ for character in scenario.start for hex_ in (*character.hexes, *character.loose)]
        hexes = [*carried, *scenario.givable]
        self.states = HexStates(hexes, rules.resonance)

        addresses = {hex_.address for hex_ in hexes if hex_.address}
        emotions = {hex_.address for hex_ in hexes if hex_.address and hex_.holds == "emotion"}
        in_order = [*sorted(emotions), *sorted(addresses - emotions)]  # emotions first, as a `feeling` is a set of them
        self.things = {address: number for number, address in enumerate(in_order)}

        self.flower_size = rules.flower.hexes if rules.flower else 0
        most_loose = max(len(character.loose) for character in scenario.start)
        room_in_list = 0 if rules.flower else len(scenario.givable)
        self.slot_count = self.flower_size + most_loose + room_in_list

        self.tallies = {power: number for number, power in enumerate(_powers_with_lasting_uses(scenario))}

        _check_limit("emotions", len(emotions), MAX_IN_A_SET)
        _check_limit("things", len(self.things), MAX_THINGS)
        _check_limit("things on one character", self.slot_count, MAX_SLOTS)
        _check_limit("powers with uses per arc", len(self.tallies), MAX_POWERS)

    def pack_hexes(self, hexes: Hexes) -> None:
        hexes.has_flower = self.flower_size > 0
        hexes.flower_size = self.flower_size
        for slot in range(self.flower_size):
            hexes.touching[slot] = sum(map(only, touching(self.flower_size, slot)))
        hexes.thing_count = len(self.things)
        hexes.slot_count = self.slot_count
        order = self._fill_order()
        hexes.fillable_count = len(order)
        hexes.fill_order[: len(order)] = order
        states = self.states
        for number, hex_ in enumerate(states.all):
            packed = hexes.states[number]
            packed.thing = self.things.get(hex_.address, NOTHING)
            packed.strength = strength(hex_, states.rules)
            packed.after_paying = states.numbers[states.after_paying(hex_)]
            packed.after_stirring = states.numbers[stirred(hex_)]
            packed.after_mending = states.numbers.get(structs.replace(hex_, dots=hex_.dots - 1), NOTHING)
            packed.holds = HOLDING._fields.index(hex_.holds)

    def _fill_order(self) -> list[int]:
        if not self.flower_size:
            return list(range(self.slot_count))
        triads_through = Counter(slot for triad in triads(self.states.rules) for slot in triad)
        return sorted(range(self.flower_size), key=triads_through.__getitem__)

    def pack(self, state: PartyState) -> Any:
        """Pack a party's state as an array of one Party."""
        parties = array_of(Party, 1)
        party: Party = parties[0]
        for who, character in enumerate(state):
            party.health[who] = character.health
            party.magic[who] = character.magic
            party.keys_marked[who] = character.marked_keys
            party.assist[who] = character.assist
            flower = character.hexes or (Hex(),) * self.flower_size
            slots = (*flower, *character.loose)
            party.hexes[who, : len(slots)] = [self.states.numbers[hex_] for hex_ in slots]
            for address, count in character.uses.items():
                party.uses[self.tallies[who, address]] = count
        return parties

    def unpack(self, party: Party, party_size: int) -> PartyState:
        return tuple(self._unpack_character(party, who) for who in range(party_size))

    def _unpack_character(self, party: Party, who: int) -> CharacterState:
        flower = party.hexes[who, : self.flower_size].tolist()
        if all(state == EMPTY for state in flower):
            flower = []
        loose = party.hexes[who, self.flower_size : self.slot_count].tolist()
        uses = {}
        for (owner, address), tally in self.tallies.items():
            if owner == who and party.uses[tally]:
                uses[address] = int(party.uses[tally])
        return CharacterState(
            health=int(party.health[who]),
            magic=int(party.magic[who]),
            marked_keys=int(party.keys_marked[who]),
            assist=int(party.assist[who]),
            uses=uses,
            hexes=tuple(self.states.all[state] for state in flower),
            loose=tuple(self.states.all[state] for state in loose if state != EMPTY),
        )


def _powers_with_lasting_uses(scenario: Scenario) -> list[tuple[int, str]]:
    """List the owner and the address of each power whose uses outlast a fight."""
    powers = {(who, address) for who, character in enumerate(scenario.start) for address in character.uses}
    for who, fighter in enumerate(scenario.party):
        powers |= {(who, power.address) for power in fighter.powers if power.uses_outlast_a_fight}
    return sorted(powers)


def _check_limit(what: str, count: int, most: int) -> None:
    if count > most:
        raise WrongCall(f"a simulated party may have or meet {most} different {what} at most")
