"""A character's opening roll and actions."""

from builder.sim import codes as w
from builder.sim.chance import draw, uniform
from builder.sim.policies.powers import offer
from builder.sim.policies.skilled import edges_to_take, wants_advance, wants_spell
from builder.sim.records import Fight, Plan, Rolls, Setup, compiled, inlined
from builder.sim.state import best_facet, needed, spare_magic, tell
from builder.sim.steps.effects import bonus, discharge


@inlined
def roll(
    setup: Setup, rolls: Rolls, plan: Plan, fight: Fight, who: int, slot: int, moment: int, facet: int, goal: int
) -> int:
    """`goal` is the difficulty of a declared advance, or 0."""
    dice, key, extra, safe = setup.scores[who, facet] if facet >= 0 else 0, 0, 0, 0
    dice += setup.opening_dice[who] if moment == w.OPENING else setup.skill_dice[who]
    if setup.effects:
        dice += bonus(setup, fight, w.DICE, moment, 1 << who, facet, 0)
        extra = bonus(setup, fight, w.SUCCESSES, moment, 1 << who, facet, 0)
        safe = bonus(setup, fight, w.SAFE_EDGES, moment, 1 << who, facet, 0)
    if plan.skilled and _marks_key(setup, plan, fight, who):
        key, dice = setup.elemental, dice + setup.key_dice
    dice = min(dice, setup.max_dice)
    successes, other = draw(rolls, dice, key, uniform(fight, slot))
    successes += extra
    fight.challenge += other * setup.elemental
    if not setup.elemental:
        successes, other = successes + min(safe, other), max(0, other - safe)
    tell(fight, w.ROLLED, who, facet + 16 * dice, successes, other)
    if plan.skilled and setup.edges and other:
        taken = edges_to_take(setup, plan, fight, who, other, successes, goal - successes - fight.pool)
        taken = min(taken, max(0, goal - successes)) if goal else taken
        if taken:
            fight.health[who] = max(0, fight.health[who] - taken)
            successes += taken
            tell(fight, w.EDGES, who, taken, fight.health[who], 0)
    return successes


@compiled
def _marks_key(setup: Setup, plan: Plan, fight: Fight, who: int) -> bool:
    left = setup.key_words - setup.marked[who] - fight.keys_marked[who]
    if left <= 0 or fight.keys_marked[who] >= setup.key_budget:
        return False
    # The last word refills Magic, so it is worth keeping until some is gone.
    if left == 1 and fight.magic[who] == setup.magic and fight.round_number < plan.key_patience:
        return False
    fight.keys_marked[who] += 1
    tell(fight, w.KEY, who, 0, 0, 0)
    if left == 1 and setup.magic:
        fight.magic[who] = setup.magic
        tell(fight, w.REFILL, who, 0, 0, 0)
    return True


@inlined
def _choose_facet(setup: Setup, fight: Fight, who: int, usable: int, moment: int, toward_goal: int) -> int:
    if toward_goal:
        usable &= setup.goal_facets
    best = int(setup.favourite[who, toward_goal])
    if not usable >> best & 1:
        best = best_facet(setup, who, usable)
    if setup.facet_effects >> who & 1:
        most = -1.0
        for facet in range(setup.facets):
            if usable >> facet & 1:
                dice = setup.scores[who, facet] + setup.skill_dice[who]
                dice += bonus(setup, fight, w.DICE, moment, 1 << who, facet, 0)
                worth = setup.expected[min(dice, setup.max_dice)] + bonus(
                    setup, fight, w.SUCCESSES, moment, 1 << who, facet, 0
                )
                worth += bonus(setup, fight, w.EASIER, moment, 1 << who, facet, 0)
                if worth > most:
                    best, most = facet, worth
    return best


@compiled
def _difficulty(setup: Setup, fight: Fight, who: int, facet: int) -> int:
    if not setup.effects:
        return setup.difficulty
    return max(1, setup.difficulty - bonus(setup, fight, w.EASIER, w.ADVANCE, 1 << who, facet, 0))


@inlined
def act(setup: Setup, rolls: Rolls, plan: Plan, fight: Fight, who: int, slot: int, only_contribute: bool) -> int:
    """Returns the moment after it: CONTRIBUTED or ADVANCED."""
    me, usable = 1 << who, ~fight.blocked[who]
    if setup.effects and fight.blocked[who]:
        usable |= bonus(setup, fight, w.UNBLOCK, w.CONTRIBUTE, me, -1, 0)
    facet = _choose_facet(setup, fight, who, usable, w.ADVANCE, 1)
    advance = (facet >= 0 or setup.goal_facets == w.ANY_FACET) and not only_contribute
    difficulty = _difficulty(setup, fight, who, facet)
    expected = setup.expected[
        min(setup.max_dice, setup.skill_dice[who] + (setup.scores[who, facet] if facet >= 0 else 0))
    ]
    successes = _cast(setup, plan, fight, who, expected) if plan.skilled and setup.magic_budget else 0
    if successes:
        facet, expected = -1, 0.0
        difficulty = _difficulty(setup, fight, who, facet)
        advance = setup.goal_facets == w.ANY_FACET and not only_contribute
    if advance and not setup.bank:
        fight.pool += successes
        advance = wants_advance(setup, plan, fight, difficulty, expected)
        fight.pool -= successes
    # Where every roll is banked, one that could advance does both.
    moment = w.CONTRIBUTE if not advance else w.CONTRIBUTE | w.ADVANCE if setup.bank else w.ADVANCE
    if not successes:
        if not advance:
            facet = _choose_facet(setup, fight, who, usable, moment, 0)
        if setup.moments & moment and needed(setup, fight) > 0:
            offer(setup, plan, fight, moment, me, facet, 0)
            difficulty = _difficulty(setup, fight, who, facet)
        successes = roll(setup, rolls, plan, fight, who, slot, moment, facet, difficulty * (moment == w.ADVANCE))
    fight.rolled = facet
    if moment & w.CONTRIBUTE:
        fight.pool += successes
        tell(fight, w.BANKED, who, successes, 0, 0)
        successes = 0
        advance = advance and wants_advance(setup, plan, fight, difficulty, 0.0)
    if setup.effects:
        discharge(setup, fight, moment if advance else w.CONTRIBUTE, me, facet)
    if not advance:
        return w.CONTRIBUTED
    if successes + fight.pool < difficulty:
        tell(fight, w.FELL_SHORT, who, 0, 0, 0)
        return 0
    paid = max(0, difficulty - successes)
    fight.pool -= paid
    fight.progress += 1
    tell(fight, w.MOVED, who, fight.progress, paid, 0)
    return w.ADVANCED | w.CONTRIBUTED * setup.bank


@compiled
def _cast(setup: Setup, plan: Plan, fight: Fight, who: int, expected: float) -> int:
    """The successes of a spell, or 0 if the character would rather roll."""
    spare, me = spare_magic(setup, fight, who), 1 << who
    if not spare:
        return 0
    gives = spare + (min(spare, bonus(setup, fight, w.CHEAP_SPELL, w.SPELL, me, -1, 2 * spare)) if setup.effects else 0)
    if not wants_spell(setup, plan, fight, gives, spare, expected):
        return 0
    if setup.moments & w.SPELL:
        offer(setup, plan, fight, w.SPELL, me, -1, gives)
        spare = spare_magic(setup, fight, who)
    gives = max(1, min(gives, needed(setup, fight)))
    costs = min(spare, max(0, gives - bonus(setup, fight, w.CHEAP_SPELL, w.SPELL, me, -1, gives)))
    gives = min(gives, costs + bonus(setup, fight, w.CHEAP_SPELL, w.SPELL, me, -1, gives))
    discharge(setup, fight, w.SPELL, me, -1)
    fight.magic[who] -= costs
    fight.magic_spent[who] += costs
    tell(fight, w.CAST, who, gives, costs, fight.magic[who])
    return gives
