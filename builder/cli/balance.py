"""`balance`."""

from typing import Annotated

import typer

from builder.cli.options import GameFolder, Json, Overrides, Seed, valid_game


def balance(
    game: GameFolder = None,
    encounter: Annotated[str | None, typer.Option(metavar="ID", help="Only this encounter.")] = None,
    party: Annotated[int | None, typer.Option(min=1, max=8, help="How many characters.")] = None,
    season: Annotated[int | None, typer.Option(min=1, max=20, help="The party's Season.")] = None,
    fights: Annotated[int, typer.Option(min=100, max=100_000_000, help="Fights for each result.")] = 20_000,
    seed: Seed = 1,
    overrides: Overrides = None,
    as_json: Json = False,
) -> None:
    """Simulate the encounters, and rate them."""
    from builder.cli.printing import print_json, print_table, showing_progress
    from builder.project import balancing

    with showing_progress() as progress:
        results = balancing.balance(
            valid_game(game, overrides, as_json), encounter, party, season, fights, seed, progress
        )
    names = ("win", "rounds", "toll", "down", "stalemate")
    rows = []
    for result in results:
        found = {name: getattr(result.figures, name) for name in names}
        row = {key: getattr(result, key) for key in ("encounter", "goal", "party", "season", "tactics", "gm", "rating")}
        row |= {"fights": fights} | {name: figure.value for name, figure in found.items()}
        rows.append(row | {"intervals": {name: [figure.low, figure.high] for name, figure in found.items()}})
    if as_json:
        print_json({"results": rows})
        return
    table = [
        [
            row["encounter"],
            row["goal"],
            row["rating"],
            *(f"{row[name]:.3f} ({row['intervals'][name][0]:.3f}-{row['intervals'][name][1]:.3f})" for name in names),
        ]
        for row in rows
    ]
    print_table("Plain tactics, typical GM, with 95% intervals", ["encounter", "goal", "rating", *names], table, 3)
