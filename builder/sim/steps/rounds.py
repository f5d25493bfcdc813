"""The start of a fight, and the start and end of its turns."""

from builder.sim.codes import EVENT, NOBODY
from builder.sim.compiling import inlined
from builder.sim.records.fight import Fight, Party
from builder.sim.records.setup import Setup
from builder.sim.steps.effects import happen
from builder.sim.steps.gm import would_fall
from builder.sim.steps.log import log


@inlined
def begin(setup: Setup, party: Party, fight: Fight) -> None:
    fight.round_number = fight.pool = fight.challenge = fight.progress = fight.logged = fight.any_waiting = 0
    fight.standing, fight.richest, fight.income = 0, -1, 0.0
    for who in range(setup.party):
        fight.health[who], fight.magic[who] = party.health[who], party.magic[who]
        fight.keys_marked[who], fight.assist[who] = party.keys_marked[who], party.assist[who]
        fight.blocked[who] = fight.magic_spent[who] = fight.keys_spent[who] = fight.extra_actions[who] = 0
        fight.stands[who] = not would_fall(setup, fight, who, 0, 0)
        if fight.stands[who]:
            fight.standing += 1
            fight.income += setup.income[who]
    for power in range(setup.powers):
        fight.used[power], fight.last_used_in[power] = party.used[power], -1
    for effect in range(setup.effects):
        fight.until[effect], fight.waiting[effect] = -1, 0


@inlined
def is_open(setup: Setup, fight: Fight) -> bool:
    return fight.standing > 0 and fight.progress < setup.advances


@inlined
def start_round(setup: Setup, fight: Fight) -> None:
    """A gain such as an extra action comes again in each round that it lasts."""
    fight.round_number += 1
    log(setup, fight, EVENT.round, NOBODY, 0)
    for effect in range(setup.effects):
        if setup.at_once[effect] and fight.until[effect] >= fight.round_number:
            happen(setup, fight, effect)


@inlined
def tell_of_slip(setup: Setup, fight: Fight) -> None:
    log(setup, fight, EVENT.slips, NOBODY, 0)


@inlined
def take_extra_action(fight: Fight, who: int) -> None:
    fight.extra_actions[who] -= 1


@inlined
def end_players_turn(setup: Setup, fight: Fight) -> None:
    for who in range(setup.party):
        fight.blocked[who] = 0
    log(setup, fight, EVENT.turn_ends, NOBODY, 0)
