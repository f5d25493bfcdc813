"""Pool dice: each high die is a success, and each low one an Edge."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from msgspec import structs

from builder.dice.mechanic import Words
from builder.systems.harmony.model.settings import PoolRules
from builder.systems.harmony.rules.mechanics.hands import FACES, limit_dice


class PoolRoll(NamedTuple):
    successes: int
    edges: int


def with_lower_bar(rules: PoolRules, success_on: int) -> PoolRules:
    """Lower the face that succeeds, but never to that of an Edge. A `success_on` of 0 changes nothing."""
    if not success_on:
        return rules
    return structs.replace(rules, success_at=max(rules.edge_at + 1, min(rules.success_at, success_on)))


def resolve(dice: Sequence[int], rules: PoolRules) -> PoolRoll:
    successes = sum(die >= rules.success_at for die in dice)
    edges = sum(die <= rules.edge_at for die in dice)
    return PoolRoll(successes, edges)


def explain(
    dice: Sequence[int], rules: PoolRules, t: Words, needed: int | None = None, with_effects: PoolRoll | None = None
) -> list[str]:
    """Put a roll into words, step by step."""
    roll = resolve(dice, rules)
    steps = [t("roll_shows", faces=t.join(dice) or t("nothing")), t("roll_successes", n=roll.successes)]
    if with_effects and with_effects != roll:
        roll = with_effects
        steps.append(f"With effects: {t('roll_successes', n=roll.successes)}")
    if roll.edges:
        steps.append(t("roll_edges", n=roll.edges, total=roll.successes + roll.edges))
    if needed:
        short = needed - roll.successes
        if short <= 0:
            steps.append(t("roll_enough"))
        elif short <= roll.edges:
            steps.append(t("roll_with_edges", n=short))
        else:
            steps.append(t("roll_short"))
    return steps


@cache
def outcomes(dice: int, rules: PoolRules) -> dict[PoolRoll, int]:
    """Count how many of the 6^dice rolls give each outcome."""
    if limit_dice(dice) == 0:
        return {PoolRoll(0, 0): 1}
    rolls: Counter[PoolRoll] = Counter()
    for one in (resolve([face], rules) for face in FACES):
        for rest, ways in outcomes(dice - 1, rules).items():
            rolls[PoolRoll(rest.successes + one.successes, rest.edges + one.edges)] += ways
    return dict(sorted(rolls.items()))


def chance(dice: int, needed: int, rules: PoolRules, edges_taken: bool = False) -> Fraction:
    enough = 0
    for roll, ways in outcomes(dice, rules).items():
        successes = roll.successes + roll.edges if edges_taken else roll.successes
        if successes >= needed:
            enough += ways
    return Fraction(enough, 6**dice)
