"""What the dice of a roll table can show."""


def rolls_of(dice: str) -> list[int]:
    """For "d20", "2d6", or "d66", whose two dice are read as tens and ones."""
    if dice == "d66":
        return [tens * 10 + ones for tens in range(1, 7) for ones in range(1, 7)]
    count, _, sides = dice.partition("d")
    return list(range(int(count or 1), int(count or 1) * int(sides) + 1))
