"""Elemental dice: Yang and Yin cancel and eliminate each other."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from builder.dice.mechanic import Words
from builder.systems.harmony.model.elements import CYCLE
from builder.systems.harmony.model.settings import ElementalRules
from builder.systems.harmony.rules.mechanics.hands import hands

ELEMENTS = (*CYCLE, "qi")
NUMBERINGS = {"elimination": ELEMENTS, "generation": ("wood", "fire", "earth", "metal", "water", "qi")}
QI = ELEMENTS.index("qi")


class QiRule(NamedTuple):
    points: int  # for each Qi that is left
    shuts_out: bool  # a side that faces one scores nothing


QI_RULES = {"double": QiRule(points=2, shuts_out=False), "shutout": QiRule(points=1, shuts_out=True)}

# How many dice show each of ELEMENTS. The steps below use only arithmetic, so that they work alike on
# the numbers of one roll and on NumPy arrays that hold every possible roll at once.
Side = list[Any]


class Score(NamedTuple):
    yang_wins: bool
    advantage: int
    challenge: int


class Stage(NamedTuple):
    yang: Side
    yin: Side


def element(face: int, rules: ElementalRules) -> str:
    return NUMBERINGS[rules.numbering][face - 1]


def side(faces: Sequence[int], rules: ElementalRules, key: bool = False) -> Side:
    shown = [element(face, rules) for face in faces]
    if key:
        shown.append("qi")
    return [shown.count(name) for name in ELEMENTS]


def _unless(condition: Any, number: Any) -> Any:
    """Work out `0 if condition else number` by arithmetic, as arrays do not allow `if`."""
    return number * (condition == 0)


def _left(dice: Any, removed: Any) -> Any:
    return _unless(removed >= dice, dice - removed)


def _eliminate(attackers: Side, targets: Side) -> Side:
    return [_left(targets[at], attackers[(at - 1) % 5]) for at in range(5)] + [targets[QI]]


def stages(yang: Side, yin: Side) -> tuple[Stage, Stage, Stage]:
    """Work out the dice left after cancelling, after Yang eliminates, and after Yin does."""
    cancelled = Stage(yang=list(map(_left, yang, yin)), yin=list(map(_left, yin, yang)))
    yin_left = _eliminate(cancelled.yang, cancelled.yin)
    yang_left = _eliminate(yin_left, cancelled.yang)
    return cancelled, Stage(cancelled.yang, yin_left), Stage(yang_left, yin_left)


def score(left: Stage, rules: ElementalRules) -> Score:
    yang_qi = left.yang[QI]
    yin_qi = left.yin[QI]
    yang = sum(left.yang[:QI])
    yin = sum(left.yin[:QI])
    wins = (yang_qi > 0) | ((yin_qi == 0) & (yang >= yin))
    qi = QI_RULES[rules.qi]
    advantage = yang + qi.points * yang_qi + wins
    challenge = yin + qi.points * yin_qi + 1 - wins
    if qi.shuts_out:
        return Score(wins, _unless(yin_qi, advantage), _unless(yang_qi, challenge))
    return Score(wins, advantage, challenge)


def resolve(yang: Sequence[int], yin: Sequence[int], rules: ElementalRules, key: bool = False) -> Score:
    _, _, left = stages(side(yang, rules, key), side(yin, rules))
    return score(left, rules)


def explain(
    yang: Sequence[int],
    yin: Sequence[int],
    rules: ElementalRules,
    t: Words,
    key: bool = False,
    *,
    with_points: bool = True,
) -> list[str]:
    """Put a roll into words, step by step."""
    ours = side(yang, rules, key)
    cancelled, struck, left = stages(ours, side(yin, rules))
    result = score(left, rules)
    steps = []
    for name, faces in (("yang", yang), ("yin", yin)):
        names = t.join(t(element(face, rules)) for face in faces)
        steps.append(t("roll_side", side=t(name), names=names))
    if key:
        steps.append(t("roll_key"))
    steps += [t("roll_cancel", names=t(ELEMENTS[at])) for at in _removed(ours, cancelled.yang)]
    for name, gone in (("yang", _removed(cancelled.yin, struck.yin)), ("yin", _removed(struck.yang, left.yang))):
        steps += [t("roll_eliminate", side=t(name), element=t(CYCLE[at - 1]), victim=t(ELEMENTS[at])) for at in gone]
    for name, dice in (("yang", left.yang), ("yin", left.yin)):
        names = t.join(t(ELEMENTS[at]) for at in _each_die(dice))
        steps.append(t("roll_left", side=t(name), names=names or t("nothing")))
    verdict = "roll_wins_qi" if left.yang[QI] or left.yin[QI] else "roll_wins"
    steps.append(t(verdict, side=t("yang" if result.yang_wins else "yin")))
    if with_points:
        steps.append(t("roll_points", advantage=result.advantage, points=result.challenge))
    return steps


def _each_die(dice: Side) -> list[int]:
    """List each die by its place in ELEMENTS."""
    return [at for at, count in enumerate(dice) for _ in range(count)]


def _removed(before: Side, after: Side) -> list[int]:
    return _each_die([had - has for had, has in zip(before, after, strict=True)])


def every_score(yang: int, yin: int, rules: ElementalRules, key: bool) -> tuple[Any, Any]:
    """Score every pair of hands at once.

    The answer is a Score of arrays, by Yang's hand and Yin's, and the number of rolls that give each pair.
    """
    import numpy as np  # slow to import, and a single roll does not need it

    ours = np.array([side(hand, rules, key) for hand, _ in hands(yang)], dtype=np.int16)
    theirs = np.array([side(hand, rules) for hand, _ in hands(yin)], dtype=np.int16)
    ways = np.outer([ways for _, ways in hands(yang)], [ways for _, ways in hands(yin)])
    _, _, left = stages(list(ours.T[:, :, None]), list(theirs.T[:, None, :]))
    return score(left, rules), ways


@cache
def outcomes(yang: int, yin: int, rules: ElementalRules, key: bool = False) -> dict[Score, int]:
    """Count how many of the 6^(yang + yin) rolls give each score."""
    import numpy as np

    every, ways = every_score(yang, yin, rules, key)
    totals = np.zeros((2, every.advantage.max() + 1, every.challenge.max() + 1), np.int64)
    np.add.at(totals, (every.yang_wins.astype(int), every.advantage, every.challenge), ways)
    return {
        Score(bool(wins), advantage, challenge): int(totals[wins, advantage, challenge])
        for wins, advantage, challenge in np.argwhere(totals).tolist()
    }


class Odds(NamedTuple):
    success: Fraction
    advantage: Fraction
    challenge: Fraction


def odds(yang: int, yin: int, rules: ElementalRules, key: bool = False) -> Odds:
    """Work out the chance that Yang wins, and each side's mean points."""
    rolls = outcomes(yang, yin, rules, key).items()
    every_roll = 6 ** (yang + yin)
    return Odds(
        success=Fraction(sum(ways for found, ways in rolls if found.yang_wins), every_roll),
        advantage=Fraction(sum(found.advantage * ways for found, ways in rolls), every_roll),
        challenge=Fraction(sum(found.challenge * ways for found, ways in rolls), every_roll),
    )


def points(yang: int, yin: int, rules: ElementalRules, key: bool = False) -> list[dict[int, Fraction]]:
    """Work out the chance of each number of points: Yang's, then Yin's."""
    sides: list[Counter[int]] = [Counter(), Counter()]
    for found, ways in outcomes(yang, yin, rules, key).items():
        sides[0][found.advantage] += ways
        sides[1][found.challenge] += ways
    return [{count: Fraction(rolls[count], 6 ** (yang + yin)) for count in sorted(rolls)} for rolls in sides]
