"""How steadily an encounter's lines grow with the size of the party."""

from itertools import pairwise

from builder.systems.harmony.model.entries import Encounter, Size

# How much an uneven step of each lever shows on a card.
_LEVERS = {"turns": 1.0, "challenge": 1.0, "difficulty": 0.5}


def breaks_in(encounter: Encounter, lines: dict[int, Size]) -> int:
    """Count the places where a larger party meets less of a lever, or where a lever comes in only for a far size."""
    sizes = sorted({encounter.party, *lines})
    breaks = 0
    for lever in _LEVERS:
        moves = _moves(encounter, lines, lever)
        breaks += sum(moves[larger] < moves[smaller] for smaller, larger in pairwise(sizes))
        for side in _sides(encounter, lines):
            is_used = {moves[size] != 0 for size in side}
            breaks += len(is_used) > 1
    return breaks


def unevenness(encounter: Encounter, lines: dict[int, Size]) -> float:
    """Add up how much each lever's step from one size to the next differs from the step before."""
    sizes = sorted({encounter.party, *lines})
    total = 0.0
    for lever, weight in _LEVERS.items():
        moves = _moves(encounter, lines, lever)
        steps = [(moves[larger] - moves[smaller]) / (larger - smaller) for smaller, larger in pairwise(sizes)]
        total += weight * sum(abs(later - earlier) for earlier, later in pairwise(steps))
    return total


def _moves(encounter: Encounter, lines: dict[int, Size], lever: str) -> dict[int, int]:
    """Give how far each line moves a lever from the encounter's own."""
    own = 0 if lever == "difficulty" else getattr(encounter, lever)
    stated = {size: getattr(line, lever) for size, line in ({encounter.party: Size()} | lines).items()}
    return {size: 0 if value is None else value - own for size, value in stated.items()}


def _sides(encounter: Encounter, lines: dict[int, Size]) -> list[list[int]]:
    """List the smaller parties that have a line, and then the larger."""
    sizes = [size for size, line in lines.items() if line != Size()]
    smaller = [size for size in sizes if size < encounter.party]
    larger = [size for size in sizes if size > encounter.party]
    return [smaller, larger]
