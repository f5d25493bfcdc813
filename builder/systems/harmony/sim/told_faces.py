"""The faces of a logged roll of elemental dice, in words.

A fight draws only a roll's outcome. The faces are drawn here, from all that give that outcome, each as often as it
would come.
"""

from collections.abc import Iterable, Mapping
from random import Random

from builder.systems.harmony.model.balance import Scenario
from builder.systems.harmony.rules.mechanics.elemental.rerolls import Faces, faces_that_fit
from builder.systems.harmony.rules.mechanics.elemental.roll import ELEMENTS, Side, dice_left, element, set_faces
from builder.systems.harmony.sim.packing.dice_left import as_one_number, every_roll
from builder.systems.harmony.sim.packing.odds import dice_of, elements_counted, ways_to_roll
from builder.systems.harmony.sim.records.fight import LogEntry


def faces_of(scenario: Scenario, entry: LogEntry, place: int) -> Faces | None:
    """Draw the faces of the roll at a place in the log. A script may have given an outcome that has none."""
    opposing, twist = way = ways_to_roll(scenario)[entry.table]
    dice = int(entry.dice)
    roll = every_roll(dice_of(scenario), dice, bool(entry.key), way)
    fits = (roll.score.advantage == entry.thrown) & (roll.score.challenge == entry.gm_points)
    fits &= as_one_number(roll.yang_left, elements_counted(scenario)) == entry.left
    if not (roll.rerolled.chances * fits).any():
        return None
    fixed = set_faces(dice, twist.attuned, scenario.rules.elemental)
    random = Random(f"{entry.stream} {place}")
    return faces_that_fit(roll.rerolled, (dice - len(fixed), opposing), fits, random)._replace(fixed=fixed)


def faces_in_words(scenario: Scenario, faces: Faces, key: bool, labels: Mapping[str, str]) -> str:
    """Tell a roll's faces, and what is left of them. `labels` are the game's words for the faces and the sides."""
    rules = scenario.rules.elemental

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
    return f"{thrown}; that leaves {each_die(left.yang) or 'nothing'} against {each_die(left.yin) or 'nothing'}"
