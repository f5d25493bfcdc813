"""Elemental dice: Yang and Yin cancel and eliminate each other."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

from builder.dice.mechanic import Words
from builder.systems.harmony.model.elements import CYCLE
from builder.systems.harmony.model.settings import ElementalRules
from builder.systems.harmony.rules.mechanics.hands import hands
from builder.systems.harmony.rules.mechanics.mechanic import SCORES_KEPT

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


class ElementEffects(NamedTuple):
    """What an encounter and a character's effects make of the Yang dice of particular elements.

    With `attuned`, one of the Yang dice is set to that element. `per` pairs an element with the points that effects
    add for each die of it that is left; a drawback's are below 0.
    """

    attuned: str = ""
    weak_to: tuple[str, ...] = ()
    resists: tuple[str, ...] = ()
    per: tuple[tuple[str, int], ...] = ()

    def worth(self, name: str) -> int:
        """Give the points that the encounter allows for a die of an element."""
        return 0 if name in self.resists else 1 + int(name in self.weak_to)


NO_EFFECTS = ElementEffects()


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


def score(left: Stage, rules: ElementalRules, effects: ElementEffects = NO_EFFECTS) -> Score:
    yang_qi = left.yang[QI]
    yin_qi = left.yin[QI]
    yang = sum(left.yang[:QI])
    yin = sum(left.yin[:QI])
    wins = (yang_qi > 0) | ((yin_qi == 0) & (yang >= yin))
    qi = QI_RULES[rules.qi]
    for_elements = sum(effects.worth(name) * left.yang[at] for at, name in enumerate(CYCLE))
    advantage = for_elements + qi.points * yang_qi + wins
    challenge = yin + qi.points * yin_qi + 1 - wins
    if qi.shuts_out:
        advantage = _unless(yin_qi, advantage)
        challenge = _unless(yang_qi, challenge)
    if effects.per:
        advantage = advantage + sum(each * left.yang[CYCLE.index(name)] for name, each in effects.per)
        advantage = _unless(advantage < 0, advantage)
    return Score(wins, advantage, challenge)


def face_of(name: str, rules: ElementalRules) -> int:
    return NUMBERINGS[rules.numbering].index(name) + 1


def dice_left(yang: Sequence[int], yin: Sequence[int], rules: ElementalRules, key: bool = False) -> Stage:
    _, _, left = stages(side(yang, rules, key), side(yin, rules))
    return left


def resolve(
    yang: Sequence[int],
    yin: Sequence[int],
    rules: ElementalRules,
    key: bool = False,
    effects: ElementEffects = NO_EFFECTS,
) -> Score:
    """Score the faces of one roll. A die that was set is among them."""
    return score(dice_left(yang, yin, rules, key), rules, effects)


def explain(
    yang: Sequence[int],
    yin: Sequence[int],
    rules: ElementalRules,
    t: Words,
    key: bool = False,
    *,
    with_points: bool = True,
    effects: ElementEffects = NO_EFFECTS,
) -> list[str]:
    """Put a roll into words, step by step."""
    ours = side(yang, rules, key)
    cancelled, struck, left = stages(ours, side(yin, rules))
    result = score(left, rules, effects)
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


def set_faces(yang: int, attuned: str, rules: ElementalRules) -> tuple[int, ...]:
    """Give the face of the Yang die that is set and not rolled, if there is one."""
    return (face_of(attuned, rules),) if attuned and yang else ()


@cache
def _every_side(dice: int, rules: ElementalRules) -> Any:
    """Make a row for each hand of this many dice, which counts its elements."""
    import numpy as np

    return np.array([side(hand, rules) for hand, _ in hands(dice)], dtype=np.int16)


@lru_cache(maxsize=32)
def every_left(yang: int, yin: int, rules: ElementalRules, key: bool, attuned: str) -> tuple[Stage, Any]:
    """Play out every pair of hands at once.

    The answer is a Stage of arrays, by the hand that Yang rolls and by Yin's, and the number of rolls that give each
    pair. A die that is set counts as six rolls that all show its face.
    """
    import numpy as np  # slow to import, and a single roll does not need it

    fixed = set_faces(yang, attuned, rules)
    rolled = hands(yang - len(fixed))
    ours = _every_side(yang - len(fixed), rules) + np.array(side(fixed, rules, key), dtype=np.int16)
    theirs = _every_side(yin, rules)
    ways = np.outer([ways for _, ways in rolled], [ways for _, ways in hands(yin)]) * 6 ** len(fixed)
    _, _, left = stages(list(ours.T[:, :, None]), list(theirs.T[:, None, :]))
    return left, ways


@lru_cache(maxsize=SCORES_KEPT)
def every_score(
    yang: int, yin: int, rules: ElementalRules, key: bool, effects: ElementEffects = NO_EFFECTS
) -> tuple[Any, Any]:
    """Score every pair of hands at once. The answer is that of `every_left`, with a Score of arrays for its Stage."""
    left, ways = every_left(yang, yin, rules, key, effects.attuned)
    return score(left, rules, effects), ways


@cache
def outcomes(
    yang: int, yin: int, rules: ElementalRules, key: bool = False, effects: ElementEffects = NO_EFFECTS
) -> dict[Score, int]:
    """Count how many of the 6^(yang + yin) rolls give each score."""
    import numpy as np

    every, ways = every_score(yang, yin, rules, key, effects)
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


def odds(yang: int, yin: int, rules: ElementalRules, key: bool = False, effects: ElementEffects = NO_EFFECTS) -> Odds:
    """Work out the chance that Yang wins, and each side's mean points."""
    rolls = outcomes(yang, yin, rules, key, effects).items()
    every_roll = 6 ** (yang + yin)
    return Odds(
        success=Fraction(sum(ways for found, ways in rolls if found.yang_wins), every_roll),
        advantage=Fraction(sum(found.advantage * ways for found, ways in rolls), every_roll),
        challenge=Fraction(sum(found.challenge * ways for found, ways in rolls), every_roll),
    )
