"""Pool dice with an entry's effects: their odds, and one throw. The rules are those of twists.py."""

from fractions import Fraction
from random import Random

from builder.diagnostics import listing
from builder.dice.notation.tree import MAX_EXPLOSIONS
from builder.systems.harmony.model.settings import PoolRules
from builder.systems.harmony.rules.mechanics.hands import FACES
from builder.systems.harmony.rules.mechanics.mechanic import Twist
from builder.systems.harmony.rules.mechanics.pool.roll import PoolRoll, outcomes, resolve
from builder.systems.harmony.rules.mechanics.roll_effects import RollEffects, as_fraction


def with_gains(roll: PoolRoll, effects: RollEffects) -> PoolRoll:
    safe = min(effects.safe_edges, roll.edges)
    return PoolRoll(successes=max(0, roll.successes + safe + effects.successes), edges=roll.edges - safe)


def roll_chances(dice: int, rules: PoolRules, effects: RollEffects) -> list[tuple[PoolRoll, Fraction | float]]:
    """List the ways that a roll can end, each with its chance. `rules` have the lower bar already."""
    if not (effects.reroll or effects.exploding):
        counts = outcomes(dice, rules).items()
        return [(with_gains(roll, effects), Fraction(ways, len(FACES) ** dice)) for roll, ways in counts]
    from builder.systems.harmony.rules.mechanics.pool.twists import chances  # NumPy is slow to import

    throws = (dice + min(dice, effects.reroll)) * (1 + MAX_EXPLOSIONS if effects.exploding else 1)
    twisted = chances(dice, rules, Twist(rerolls=effects.reroll, exploding=effects.exploding))
    return [
        (with_gains(PoolRoll(outcome.successes, outcome.edges), effects), as_fraction(chance, throws))
        for outcome, chance in twisted.items()
    ]


def thrown_on(first: list[int], rules: PoolRules, effects: RollEffects, random: Random) -> tuple[list[int], list[str]]:
    """Reroll the blanks and add a die for each 6, as far as effects allow. Give the faces, and what was done."""
    faces = list(first)
    steps = []
    blanks = [at for at, face in enumerate(faces) if not any(resolve([face], rules))]
    for at in blanks[: effects.reroll]:
        faces[at] = random.choice(FACES)
        steps.append(f"The {first[at]} is rolled again, and shows {faces[at]}.")
    newest = list(faces)
    for _ in range(MAX_EXPLOSIONS if effects.exploding else 0):
        newest = [random.choice(FACES) for face in newest if face == FACES[-1]]
        faces += newest
        if newest:
            steps.append(f"Each 6 adds a die: {listing(newest)}.")
    if steps:
        steps.insert(0, f"The first throw is {listing(first, most=len(first))}.")
    return faces, steps
