"""How a fight stands, as a player would reckon it."""

from builder.sim.codes import NO_FACET, has
from builder.sim.compiling import compiled, inlined
from builder.sim.records.fight import Fight
from builder.sim.records.setup import Setup
from builder.sim.steps.actions import score


@inlined
def needed(setup: Setup, fight: Fight) -> int:
    """Successes still to be found, counting those in the pool as found."""
    return (setup.advances - fight.progress) * setup.difficulty - fight.pool


@compiled
def rounds_left(setup: Setup, fight: Fight) -> float:
    """A guess: the longer of finding the successes and taking the actions."""
    finding = needed(setup, fight) / max(fight.income, 0.3)
    return max(finding, (setup.advances - fight.progress) / max(fight.standing, 1))


@inlined
def expected_roll(setup: Setup, who: int, facet: int) -> float:
    return float(setup.expected[min(setup.max_dice, setup.skill_dice[who] + score(setup, who, facet))])


@compiled
def highest_facet(setup: Setup, who: int, among: int) -> int:
    best = NO_FACET
    for facet in range(setup.facets):
        if has(among, facet) and (best == NO_FACET or setup.scores[who, facet] > setup.scores[who, best]):
            best = facet
    return best


@inlined
def spare_magic(setup: Setup, fight: Fight, who: int) -> int:
    return int(max(0, min(setup.magic_to_spend - fight.magic_spent[who], fight.magic[who] - 1)))


@compiled
def dice_blocked(setup: Setup, fight: Fight, who: int) -> int:
    """What the action in hand would take from a character's next roll."""
    best, block = setup.best_for_goal[who], setup.block[fight.action]
    if not has(block & ~fight.blocked[who], best):
        return 0
    other = highest_facet(setup, who, setup.goal_facets & ~(fight.blocked[who] | block))
    return score(setup, who, best) - score(setup, who, other)
