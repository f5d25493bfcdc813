"""The faces of a logged roll of elemental dice.

A fight draws only a roll's outcome. The faces are drawn here, from all that give that outcome, each as often as it
would come.
"""

from collections.abc import Mapping
from random import Random

from builder.systems.harmony.model.balance import Scenario
from builder.systems.harmony.rules.mechanics.with_elements import DiceWithElements, Faces, Throw, ToldFaces
from builder.systems.harmony.sim.packing.dice_left import as_one_number
from builder.systems.harmony.sim.packing.odds import dice_of, elements_counted, ways_to_roll
from builder.systems.harmony.sim.records.fight import LogEntry


def _throw_of(scenario: Scenario, entry: LogEntry) -> Throw:
    opposing, twist = ways_to_roll(scenario)[entry.table]
    return Throw(int(entry.dice), opposing, bool(entry.key), twist)


def faces_of(scenario: Scenario, entry: LogEntry, place: int) -> Faces | None:
    """Draw the faces of the roll at a place in the log. A script may have given an outcome that has none."""
    dice = dice_of(scenario)
    assert isinstance(dice, DiceWithElements)
    throw = _throw_of(scenario, entry)
    endings = dice.endings(throw)
    wanted = (endings.successes == entry.thrown) & (endings.gm_points == entry.gm_points)
    wanted &= as_one_number(endings.left, elements_counted(scenario)) == entry.left
    if not (endings.chances * wanted).any():
        return None
    return dice.faces_that_end(throw, wanted, Random(f"{entry.stream} {place}"))


def faces_told(scenario: Scenario, entry: LogEntry, place: int, labels: Mapping[str, str]) -> ToldFaces | None:
    """Put a logged roll's faces into words, or give None if its dice have no elements."""
    dice = dice_of(scenario)
    if not isinstance(dice, DiceWithElements):
        return None
    faces = faces_of(scenario, entry, place)
    return dice.faces_in_words(faces, _throw_of(scenario, entry), labels) if faces else None
