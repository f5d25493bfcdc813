"""One elemental roll with effects, played as the odds expect."""

from collections import Counter
from random import Random

from builder.dice.mechanic import Words
from builder.systems.harmony.model.settings import ElementalRules
from builder.systems.harmony.rules.mechanics.elemental.odds_tables import on_elements
from builder.systems.harmony.rules.mechanics.elemental.roll import element, set_faces
from builder.systems.harmony.rules.mechanics.hands import FACES, hands
from builder.systems.harmony.rules.mechanics.roll_effects import RollEffects


def thrown_on(
    yang: list[int], yin: list[int], rules: ElementalRules, key: bool, effects: RollEffects, *, random: Random, t: Words
) -> tuple[list[int], list[str]]:
    """Set a Yang die and reroll others, as far as effects allow. Give Yang's faces, and what was done."""
    fixed = set_faces(len(yang), effects.attuned, rules)
    thrown = yang[len(fixed) :]
    steps = [f"One {t('yang')} die is set to {t(effects.attuned)}."] if fixed else []
    if not effects.reroll:
        return [*fixed, *thrown], steps
    from builder.systems.harmony.rules.mechanics.elemental.rerolls import rerolled  # NumPy is slow to import

    choices = rerolled(len(yang), len(yin), rules, key, rerolls=effects.reroll, effects=on_elements(effects))
    kept = choices.kept_faces((_number_of(thrown), _number_of(yin)))
    for face in (Counter(thrown) - Counter(kept)).elements():
        new = random.choice(FACES)
        steps.append(f"{t('yang')} rolls {t(element(face, rules))} again, and it shows {t(element(new, rules))}.")
        thrown.remove(face)
        thrown.append(new)
    return [*fixed, *thrown], steps


def _number_of(faces: list[int]) -> int:
    return [hand for hand, _ in hands(len(faces))].index(tuple(sorted(faces)))
