"""Elemental dice: Yang and Yin cancel and eliminate each other."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from builder.diagnostics import WrongCall
from builder.model.settings import ElementalRules
from builder.rules.dice import hands

# Each element eliminates the next, and the last the first.
CYCLE = ("wood", "earth", "water", "fire", "metal")
ELEMENTS = (*CYCLE, "qi")
NUMBERINGS = {"elimination": ELEMENTS, "generation": ("wood", "fire", "earth", "metal", "water", "qi")}
QI = 5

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
    shown = [element(face, rules) for face in faces] + ["qi"] * key
    return [shown.count(name) for name in ELEMENTS]


def limit_sides(yang: int, yin: int, rules: ElementalRules) -> None:
    if max(yang, yin) > rules.max_dice:
        raise WrongCall(f"a side rolls {rules.max_dice} dice at most")


def _left(dice: Any, removed: Any) -> Any:
    return (dice - removed) * (dice > removed)


def _eliminate(attackers: Side, targets: Side) -> Side:
    return [_left(targets[at], attackers[(at - 1) % 5]) for at in range(5)] + [targets[QI]]


def stages(yang: Side, yin: Side) -> tuple[Stage, Stage, Stage]:
    """The dice left after cancelling, after Yang eliminates, and after Yin does."""
    yang, yin = list(map(_left, yang, yin)), list(map(_left, yin, yang))
    yin_left = _eliminate(yang, yin)
    return Stage(yang, yin), Stage(yang, yin_left), Stage(_eliminate(yin_left, yang), yin_left)


def score(left: Stage, rules: ElementalRules) -> Score:
    yang_qi, yin_qi = left.yang[QI], left.yin[QI]
    yang, yin = sum(left.yang[:QI]), sum(left.yin[:QI])
    wins = (yang_qi > 0) | ((yin_qi == 0) & (yang >= yin))
    if rules.qi == "double":
        return Score(wins, yang + 2 * yang_qi + wins, yin + 2 * yin_qi + 1 - wins)
    return Score(wins, (yang + yang_qi + wins) * (yin_qi == 0), (yin + yin_qi + 1 - wins) * (yang_qi == 0))


def resolve(yang: Sequence[int], yin: Sequence[int], rules: ElementalRules, key: bool = False) -> Score:
    return score(stages(side(yang, rules, key), side(yin, rules))[-1], rules)


@cache
def outcomes(yang: int, yin: int, rules: ElementalRules, key: bool = False) -> dict[Score, int]:
    """How many of the 6^(yang + yin) rolls give each score."""
    import numpy as np  # slow to import, and a single roll does not need it

    ours = np.array([side(hand, rules, key) for hand, _ in hands(yang)], dtype=np.int16)
    theirs = np.array([side(hand, rules) for hand, _ in hands(yin)], dtype=np.int16)
    ways = np.outer([ways for _, ways in hands(yang)], [ways for _, ways in hands(yin)])
    every: Any = score(stages(list(ours.T[:, :, None]), list(theirs.T[:, None, :]))[-1], rules)
    # Sums stay below 2^53, so these floats are exact.
    totals = np.bincount(((every[1] * 32 + every[2]) * 2 + every[0]).ravel(), weights=ways.ravel())
    codes = map(int, np.flatnonzero(totals))
    return {Score(bool(code % 2), code // 64, code // 2 % 32): int(totals[code]) for code in codes}


class Odds(NamedTuple):
    success: Fraction
    advantage: Fraction
    challenge: Fraction


def odds(yang: int, yin: int, rules: ElementalRules, key: bool = False) -> Odds:
    """The chance that Yang wins, and each side's mean points."""
    rolls = outcomes(yang, yin, rules, key).items()
    return Odds(*(Fraction(sum(found[at] * ways for found, ways in rolls), 6 ** (yang + yin)) for at in range(3)))


def points(yang: int, yin: int, rules: ElementalRules, key: bool = False) -> list[dict[int, Fraction]]:
    """The chance of each number of points: Yang's, then Yin's."""
    sides: list[Counter[int]] = [Counter(), Counter()]
    for found, ways in outcomes(yang, yin, rules, key).items():
        sides[0][found.advantage] += ways
        sides[1][found.challenge] += ways
    return [{count: Fraction(rolls[count], 6 ** (yang + yin)) for count in sorted(rolls)} for rolls in sides]
