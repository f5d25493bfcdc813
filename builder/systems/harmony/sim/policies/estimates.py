"""How a fight stands, as a player would reckon it."""

from builder.systems.harmony.sim.codes import NO_FACET, PER, has
from builder.systems.harmony.sim.jit import compiled, inlined
from builder.systems.harmony.sim.records.fight import Fight
from builder.systems.harmony.sim.records.setup import Action, Member, Setup
from builder.systems.harmony.sim.steps.actions import score


@inlined
def successes_needed(setup: Setup, fight: Fight) -> int:
    """Count the successes that are still to be found, taking those in the pool as found."""
    return int(setup.to_find[fight.progress]) - fight.pool


@compiled
def rounds_left(setup: Setup, fight: Fight) -> float:
    """Guess how long the fight will go on: the longer of finding the successes and taking the actions."""
    to_find_successes = successes_needed(setup, fight) / max(fight.income, 0.3)
    to_take_actions = (setup.rules.advances - fight.progress) / max(fight.standing, 1)
    left = max(to_find_successes, to_take_actions)
    if setup.rules.has_clock:
        return min(left, setup.rules.max_rounds - fight.round_number + 0.5)
    return left


@compiled
def worth_of_a_step(setup: Setup, who: int, thing: int, strength: int) -> float:
    """Work out what carrying a thing at this strength adds to each roll, over carrying it one step weaker."""
    worth = 0.0
    member = setup.members[who]
    for place in range(member.first_always_at_work, member.carried_count):
        effect = setup.effects[member.carried_effects[place]]
        if effect.thing == thing and (strength == 1 or effect.per == PER.step):
            worth += effect.roll_worth
    return worth


@inlined
def dice_without_effects(setup: Setup, member: Member, facet: int) -> int:
    return min(setup.rules.max_dice, member.skill_dice + score(member, facet))


def usual_dice(setup: Setup, member: Member) -> int:
    """Count the dice of a member's best roll for the Goal, without effects."""
    return dice_without_effects(setup, member, member.best_for_goal)


@inlined
def expected_roll(setup: Setup, who: int, facet: int) -> float:
    return float(setup.expected[dice_without_effects(setup, setup.members[who], facet)])


@compiled
def highest_facet(setup: Setup, member: Member, among: int) -> int:
    best = NO_FACET
    for facet in range(setup.rules.facet_count):
        if has(among, facet) and (best == NO_FACET or member.scores[facet] > member.scores[best]):
            best = facet
    return best


@inlined
def spare_magic(setup: Setup, fight: Fight, who: int) -> int:
    """Count the Magic that a character may still spend in this fight, and stay standing."""
    allowed: int = setup.rules.magic_to_spend - fight.magic_spent[who]
    affordable: int = fight.magic[who] - 1
    return max(0, min(allowed, affordable))


@inlined
def blocks_best_facet(setup: Setup, fight: Fight, action: Action, who: int) -> bool:
    newly_blocked = action.block & ~fight.blocked[who]
    return has(newly_blocked, setup.members[who].best_for_goal)


@compiled
def dice_blocked(setup: Setup, fight: Fight, action: Action, who: int) -> int:
    """Count the dice that an action would take from a character's next roll."""
    if not blocks_best_facet(setup, fight, action, who):
        return 0
    member = setup.members[who]
    still_open = setup.goal_facets & ~(fight.blocked[who] | action.block)
    next_best = highest_facet(setup, member, still_open)
    return score(member, member.best_for_goal) - score(member, next_best)
