"""`odds`."""

from enum import StrEnum
from typing import Annotated

import typer

from builder.cli.options import GameFolder, Json, Overrides, valid_game


class Roll(StrEnum):
    resonance = "resonance"
    pool = "pool"
    elemental = "elemental"


def odds(
    roll: Annotated[Roll, typer.Argument(help="Which roll.")],
    game: GameFolder = None,
    overrides: Overrides = None,
    as_json: Json = False,
) -> None:
    """Show the exact odds of a roll."""
    from builder.cli.printing import print_json, print_table
    from builder.project.odds import odds_of

    data = odds_of(roll, valid_game(game, overrides, as_json).rules)
    if as_json:
        print_json(data)
    else:
        print_table(roll.title(), list(data["rows"][0]), [list(row.values()) for row in data["rows"]])
