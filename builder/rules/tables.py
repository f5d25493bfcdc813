"""What the dice of a roll table can show."""

import re

_DICE = re.compile(r"([0-9]*)d([0-9]+|F)([+-][0-9]+)?")


def rolls_of(dice: str) -> list[int]:
    """For "d20", "2d6-3", "4dF", whose dice show -1, 0 or +1, or "d66", whose two are read as tens and ones."""
    found = _DICE.fullmatch(dice)
    assert found, dice
    count, sides, modifier = found.groups()
    if not count and sides == "66":
        totals = [tens * 10 + ones for tens in range(1, 7) for ones in range(1, 7)]
    else:
        lowest, highest = (-1, 1) if sides == "F" else (1, int(sides))
        totals = list(range(int(count or 1) * lowest, int(count or 1) * highest + 1))
    return [total + int(modifier or 0) for total in totals]
