"""One fight, from the opening roll to its end. The statistics and the told fight both come from here."""

from builder.model.balance import MAX_PARTY
from builder.sim import codes as w
from builder.sim.policies.powers import offer
from builder.sim.records import Fight, Plan, Rolls, Setup, compiled, inlined
from builder.sim.state import tell
from builder.sim.steps.effects import discharge, repeat_lasting
from builder.sim.steps.gm import gm_action
from builder.sim.steps.players import act, roll

_MOST_ACTIONS = 8


@compiled
def play(setup: Setup, rolls: Rolls, plan: Plan, fight: Fight) -> None:
    _begin(setup, fight)
    for who in range(setup.party if setup.opens else 0):
        if setup.moments & w.OPENING:
            offer(setup, plan, fight, w.OPENING, 1 << who, setup.opening_facet, 0)
        successes = roll(setup, rolls, plan, fight, who, who, w.OPENING, setup.opening_facet, 0)
        fight.pool += successes
        tell(fight, w.BANKED, who, successes, 0, 0)
        discharge(setup, fight, w.OPENING, 1 << who, setup.opening_facet)
    while fight.standing and fight.round_number < setup.max_rounds and fight.progress < setup.advances:
        fight.round_number += 1
        tell(fight, w.ROUND, 0, fight.round_number, 0, 0)
        _player_turn(setup, rolls, plan, fight)
        for turn in range(setup.turns):
            if fight.standing and fight.progress < setup.advances:
                gm_action(setup, plan, fight, turn)


@compiled
def _begin(setup: Setup, fight: Fight) -> None:
    fight.round_number = fight.pool = fight.challenge = fight.progress = fight.told = fight.charges = fight.spending = 0
    fight.standing, fight.richest, fight.income = setup.party, -1, 0.0
    for who in range(setup.party):
        fight.stands[who], fight.health[who], fight.magic[who] = 1, setup.health, setup.magic
        fight.blocked[who] = fight.magic_spent[who] = fight.keys_marked[who] = 0
        fight.assist[who] = fight.extra_actions[who] = 0
        fight.income += setup.income[who]
    for power in range(setup.powers):
        fight.used[power], fight.used_in[power] = 0, -1
    for effect in range(setup.effects):
        fight.until[effect], fight.charged[effect] = -1, 0


@inlined
def _player_turn(setup: Setup, rolls: Rolls, plan: Plan, fight: Fight) -> None:
    if setup.effects:
        repeat_lasting(setup, fight)
    # Everyone acts once; then come any extra actions.
    for lap in range(_MOST_ACTIONS if setup.gains >> w.ACTIONS & 1 else 1):
        acted = False
        for who in range(setup.party):
            if not fight.stands[who] or fight.progress >= setup.advances or (lap and not fight.extra_actions[who]):
                continue
            acted = True
            if lap:
                fight.extra_actions[who] -= 1
            elif setup.moments & w.TURN and offer(setup, plan, fight, w.TURN, 1 << who, -1, 0):
                continue
            if fight.progress < setup.advances:
                bound = lap > 0 and setup.extras_contribute >> who & 1 == 1
                after = act(setup, rolls, plan, fight, who, who + lap * MAX_PARTY, bound)
                if setup.moments & after and fight.progress < setup.advances:
                    offer(setup, plan, fight, after, 1 << who, fight.rolled, 0)
        if not acted:
            break
    for who in range(setup.party):
        fight.blocked[who] = 0
