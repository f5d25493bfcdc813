"""One fight, from the opening roll to its end."""

from builder.balance.kernel.chance import GM_SLOTS, draw, uniform
from builder.balance.kernel.records import Fight, Rolls, Setup, compiled


@compiled
def play(setup: Setup, rolls: Rolls, fight: Fight) -> None:
    fight.round = fight.pool = fight.challenge = fight.progress = 0
    fight.standing = setup.party
    for who in range(setup.party):
        fight.stands[who], fight.blocked[who] = 1, 0
        fight.health[who], fight.magic[who] = setup.health, setup.magic
        if setup.opens:
            fight.pool += _roll(setup, rolls, fight, who, setup.opening_dice[who])
    while fight.standing and fight.round < setup.max_rounds:
        fight.round += 1
        for who in range(setup.party):
            if fight.stands[who]:
                _act(setup, rolls, fight, who)
                if fight.progress >= setup.advances:
                    return
            fight.blocked[who] = 0
        for turn in range(setup.turns):
            if fight.standing:
                _gm_action(setup, fight, turn)


@compiled
def _roll(setup: Setup, rolls: Rolls, fight: Fight, who: int, dice: int) -> int:
    successes, other = draw(rolls, min(dice, setup.max_dice), 0, uniform(fight, who))
    fight.challenge += other * setup.elemental
    return successes


@compiled
def _best_score(setup: Setup, who: int, usable: int) -> int:
    best = 0
    for facet in range(setup.facets):
        if usable >> facet & 1:
            best = max(best, setup.scores[who, facet])
    return best


@compiled
def _act(setup: Setup, rolls: Rolls, fight: Fight, who: int) -> None:
    usable = ~fight.blocked[who]
    may_advance = setup.goal_facets == -1 or (setup.goal_facets & usable) != 0
    advance = may_advance and (setup.bank != 0 or fight.pool >= setup.difficulty - 1)
    score = _best_score(setup, who, usable & setup.goal_facets if advance else usable)
    successes = _roll(setup, rolls, fight, who, score + setup.skill_dice[who])
    if setup.bank or not advance:
        fight.pool += successes
        successes = 0
    if advance and successes + fight.pool >= setup.difficulty:
        fight.pool -= max(0, setup.difficulty - successes)
        fight.progress += 1


@compiled
def _gm_action(setup: Setup, fight: Fight, turn: int) -> None:
    budget = fight.challenge if setup.elemental else 999
    choices = 0
    for action in range(setup.actions):
        choices += setup.cost[action] <= budget
    if not choices:
        return
    skip, action = int(uniform(fight, GM_SLOTS + 2 * turn) * choices), -1
    while skip >= 0:
        action += 1
        skip -= setup.cost[action] <= budget
    skip, target = int(uniform(fight, GM_SLOTS + 2 * turn + 1) * fight.standing), -1
    while skip >= 0:
        target += 1
        skip -= fight.stands[target]
    cost = setup.cost[action]
    fight.challenge -= cost * setup.elemental
    harm = (setup.damage[action] + setup.drain[action]) * (fight.standing if setup.hits_all[action] else 1)
    if fight.pool >= cost and harm > cost:
        fight.pool -= cost
        return
    for who in range(setup.party):
        if fight.stands[who] and (setup.hits_all[action] or who == target):
            fight.health[who] = max(0, fight.health[who] - setup.damage[action])
            fight.magic[who] = max(0, fight.magic[who] - setup.drain[action])
            fight.blocked[who] |= setup.block[action]
            if (setup.health and not fight.health[who]) or (setup.magic and not fight.magic[who]):
                fight.stands[who] = 0
                fight.standing -= 1
