"""What `odds` shows of elemental dice."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from builder.dice.mechanic import ExactOdds, Words, chance_cells
from builder.model.answers import Table
from builder.systems.harmony.model.settings import ElementalRules
from builder.systems.harmony.rules.mechanics.elemental.roll import ElementEffects, Score, every_score, outcomes
from builder.systems.harmony.rules.mechanics.hands import FACES
from builder.systems.harmony.rules.mechanics.roll_effects import RollEffects, as_fraction

Chance = Fraction | float


def on_elements(effects: RollEffects) -> ElementEffects:
    return ElementEffects(attuned=effects.attuned, weak_to=effects.weak_to, resists=effects.resists, per=effects.per)


def _score_chances(yang: int, yin: int, rules: ElementalRules, key: bool, effects: RollEffects) -> dict[Score, Chance]:
    """Work out the chance of each score, before the points that effects add to any roll."""
    elements = on_elements(effects)
    if not effects.reroll:
        counted = outcomes(yang, yin, rules, key, elements)
        return {score: Fraction(ways, len(FACES) ** (yang + yin)) for score, ways in counted.items()}
    import numpy as np  # slow to import, and a single roll does not need it

    from builder.systems.harmony.rules.mechanics.elemental.rerolls import rerolled

    every, _ = every_score(yang, yin, rules, key, elements)
    totals = np.zeros((2, every.advantage.max() + 1, every.challenge.max() + 1))
    ends = rerolled(yang, yin, rules, key, rerolls=effects.reroll, effects=elements).chances
    np.add.at(totals, (every.yang_wins.astype(int), every.advantage, every.challenge), ends)
    throws = yang + yin + min(yang, effects.reroll)
    return {
        Score(bool(wins), advantage, challenge): as_fraction(float(totals[wins, advantage, challenge]), throws)
        for wins, advantage, challenge in np.argwhere(totals).tolist()
    }


def _row(yang: int, yin: int, rules: ElementalRules, key: bool, effects: RollEffects) -> dict[str, Any]:
    success: Chance = Fraction()
    advantage: dict[int, Chance] = defaultdict(Fraction)
    challenge: dict[int, Chance] = defaultdict(Fraction)
    for score, chance in _score_chances(yang, yin, rules, key, effects).items():
        success += chance if score.yang_wins else 0
        advantage[max(0, score.advantage + effects.successes)] += chance
        challenge[score.challenge] += chance
    return {
        "yang": yang,
        "yin": yin,
        "key": key,
        "success": success,
        "advantage": sum(count * chance for count, chance in advantage.items()),
        "challenge": sum(count * chance for count, chance in challenge.items()),
        "advantage_points": dict(sorted(advantage.items())),
        "challenge_points": dict(sorted(challenge.items())),
    }


def exact_odds(
    rolls: Iterable[tuple[bool, int, int]], rules: ElementalRules, effects: RollEffects, t: Words
) -> ExactOdds:
    """Make the rows and tables. Each roll is whether a Key word is marked, the Yang dice and the Yin dice."""
    rows = [_row(yang, yin, rules, key, effects) for key, yang, yin in rolls]
    cells = []
    for row in rows:
        means = [f"{float(row[side]):.2f}" for side in ("advantage", "challenge")]
        cells.append([row["yang"], row["yin"], t("key") if row["key"] else "", *chance_cells(row["success"]), *means])
    headings = [t("yang"), t("yin"), "", f"{t('yang')} wins", "", t("advantage_pool"), t("challenge_pool")]
    tables = [Table("Elemental dice, with each side's mean points", headings, cells)]
    if len(rows) == 1:
        advantage = rows[0]["advantage_points"]
        challenge = rows[0]["challenge_points"]
        cells = [
            [count, *chance_cells(advantage.get(count, 0)), *chance_cells(challenge.get(count, 0))]
            for count in range(max(*advantage, *challenge) + 1)
        ]
        tables.append(Table("Points", ["Points", t("advantage_pool"), "", t("challenge_pool"), ""], cells))
    return ExactOdds(rows=rows, summary={}, tables=tables)
