"""Sets of fighters. Each is one whole number, with a bit for each fighter, so an array holds one for each fight."""

import numpy as np

from builder.systems.combat.sim.luck import Numbers


def size_of(sets: Numbers) -> Numbers:
    return np.bitwise_count(sets).astype(np.int64)


def first_of(sets: Numbers) -> Numbers:
    """Find the lowest member of each set. For an empty one, the answer means nothing."""
    lowest_bit = sets & -sets
    return size_of(lowest_bit - 1)


def without_first(sets: Numbers) -> Numbers:
    return sets & (sets - 1)


def member_at(sets: Numbers, places: Numbers) -> Numbers:
    """Find the member at a place in each set, counting from 0."""
    for passed in range(int(places.max())):
        sets = sets & (sets - (places > passed))
    return first_of(sets)


def members_of(sets: Numbers) -> tuple[Numbers, Numbers]:
    """Give a column of the numbers that may be members, and a table of which sets have each."""
    in_any = int(np.bitwise_or.reduce(sets))
    numbers = np.array([number for number in range(in_any.bit_length()) if in_any >> number & 1], np.int64)
    column = numbers[:, None]
    return column, (sets & (1 << column)) != 0
