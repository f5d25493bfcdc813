"""A party's state, on its way into a fight and out of it."""

from builder.model.balance import CharacterState, PartyState
from builder.sim.compiling import new
from builder.sim.packing.powers import Owned
from builder.sim.records.fight import Party


def pack_party(state: PartyState, powers: list[Owned]) -> Party:
    party = new(Party)
    for who, character in enumerate(state):
        party.health[who], party.magic[who] = character.health, character.magic
        party.keys_marked[who], party.assist[who] = character.marked_keys, character.assist
    for at, owned in enumerate(powers):
        if owned.power.uses_outlast_a_fight:
            party.used[at] = state[owned.who].uses.get(owned.power.address, 0)
    return party


def unpack_party(party: Party, powers: list[Owned], before: PartyState) -> PartyState:
    """The uses of a power that did not count in this fight stay as they were `before`."""
    uses = [dict(character.uses) for character in before]
    for at, owned in enumerate(powers):
        if owned.power.uses_outlast_a_fight and party.used[at]:
            uses[owned.who][owned.power.address] = int(party.used[at])
    return tuple(
        CharacterState(
            health=int(party.health[who]),
            magic=int(party.magic[who]),
            marked_keys=int(party.keys_marked[who]),
            assist=int(party.assist[who]),
            uses=uses[who],
        )
        for who in range(len(before))
    )
