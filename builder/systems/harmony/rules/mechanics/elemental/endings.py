"""How a roll in a fight can end, and faces that lead to a given ending."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any

from builder.systems.harmony.model.settings import ElementalRules
from builder.systems.harmony.rules.mechanics.elemental.rerolls import Rerolled, rerolled
from builder.systems.harmony.rules.mechanics.elemental.roll import (
    ELEMENTS,
    QI,
    QI_RULES,
    ElementEffects,
    Side,
    Stage,
    dice_left,
    element,
    every_left,
    score,
    set_faces,
)
from builder.systems.harmony.rules.mechanics.hands import FACES, hands
from builder.systems.harmony.rules.mechanics.with_elements import Endings, Faces, Throw, ToldFaces


def _played(throw: Throw, rules: ElementalRules, effects: ElementEffects) -> Rerolled:
    return rerolled(throw.dice, throw.opposing, rules, throw.key, rerolls=throw.twist.rerolls, effects=effects)


def endings_of(throw: Throw, rules: ElementalRules, effects: ElementEffects) -> Endings:
    """Give a roll's endings, by Yang's last hand and by Yin's."""
    left, _ = every_left(throw.dice, throw.opposing, rules, throw.key, effects.attuned)
    scores = score(left, rules, effects)
    chances = _played(throw, rules, effects).chances
    return Endings(chances, successes=scores.advantage, gm_points=scores.challenge, left=left.yang[:QI])


def draw_faces(throw: Throw, rules: ElementalRules, effects: ElementEffects, wanted: Any, random: Random) -> Faces:
    """Draw the last hands from among those `wanted`, and then a first roll that leads to them."""
    roll = _played(throw, rules, effects)
    fixed = set_faces(throw.dice, effects.attuned, rules)
    yang_hands = hands(throw.dice - len(fixed))
    weights = (roll.chances * wanted).ravel().tolist()
    (drawn,) = random.choices(range(len(weights)), weights)
    row, column = divmod(drawn, roll.chances.shape[1])
    last: Counter[int] = Counter(yang_hands[row][0])
    yin, _ = hands(throw.opposing)[column]
    ways_there = {}
    for first, (hand, ways) in enumerate(yang_hands):
        kept_faces = roll.kept_faces((first, column))
        kept: Counter[int] = Counter(kept_faces)
        if kept <= last:
            again = tuple(sorted((last - kept).elements()))
            chance_of_the_rest = dict(hands(len(again)))[again] / len(FACES) ** len(again)
            given_up = tuple((Counter(hand) - kept).elements())
            ways_there[Faces(fixed, kept_faces, given_up, again, yin)] = ways * chance_of_the_rest
    return random.choices(list(ways_there), list(ways_there.values()))[0]


def in_words(
    faces: Faces, rules: ElementalRules, key: bool, effects: ElementEffects, labels: Mapping[str, str]
) -> ToldFaces:
    def label(word: str) -> str:
        return labels.get(word, word.title())

    def named(some: Iterable[int]) -> list[str]:
        return [label(element(face, rules)) for face in some]

    def each_die(side: Side) -> str:
        return ", ".join(label(name) for name, count in zip(ELEMENTS, side, strict=True) for _ in range(count))

    yang = [f"{name} (set)" for name in named(faces.fixed)] + named(faces.kept)
    yang += [f"{old} rerolled to {new}" for old, new in zip(named(faces.given_up), named(faces.again), strict=True)]
    if key:
        yang.append(f"{label('qi')} (Key word)")
    left = dice_left(faces.yang, faces.yin, rules, key)
    thrown = f"{', '.join(yang) or 'nothing'} against {', '.join(named(faces.yin))}"
    words = f"{thrown}; that leaves {each_die(left.yang) or 'nothing'} against {each_die(left.yin) or 'nothing'}"
    if QI_RULES[rules.qi].shuts_out and left.yin[QI]:
        return ToldFaces(words, [f"0 against {label('qi')}"], meets_an_affinity=False)
    meets_an_affinity = any(left.yang[ELEMENTS.index(name)] for name in (*effects.weak_to, *effects.resists))
    return ToldFaces(words, _points_in_words(left, rules, effects, label), meets_an_affinity)


def _points_in_words(
    left: Stage, rules: ElementalRules, effects: ElementEffects, label: Callable[[str], str]
) -> list[str]:
    parts = []
    for name, count in zip(ELEMENTS, left.yang, strict=True):
        if not count:
            continue
        each = QI_RULES[rules.qi].points if name == "qi" else effects.worth(name)
        dice = label(name) if count == 1 else f"{count} {label(name)}"
        if name in effects.resists:
            dice += " against a resistance"
        elif name in effects.weak_to:
            dice += " against a weakness"
        parts.append(f"{each * count} for {dice}")
    if score(left, rules).yang_wins:
        parts.append("1 for winning")
    return parts
