"""The hex flower's shape. Hexes are numbered from 0, row by row."""

from functools import cache
from itertools import combinations

from builder.model.settings import FlowerRules

ROWS = {7: (2, 3, 2), 19: (3, 4, 5, 4, 3)}
Triad = tuple[int, int, int]


@cache
def centres(hexes: int) -> tuple[tuple[int, int], ...]:
    """Each hex's place from the middle: across in half hexes, and down in rows."""
    rows = ROWS[hexes]
    return tuple(
        (2 * column - length + 1, row - len(rows) // 2) for row, length in enumerate(rows) for column in range(length)
    )


def touch(hexes: int, one: int, other: int) -> bool:
    (x, y), (u, v) = centres(hexes)[one], centres(hexes)[other]
    return (abs(x - u), abs(y - v)) in ((2, 0), (1, 1))


@cache
def triads(rules: FlowerRules) -> tuple[Triad, ...]:
    needed = 3 if rules.adjacency == "mutual" else 2
    return tuple(
        triad
        for triad in combinations(range(rules.hexes), 3)
        if sum(touch(rules.hexes, *pair) for pair in combinations(triad, 2)) >= needed
    )
