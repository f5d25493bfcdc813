"""How `balance` prints a game that has budgets, and no encounters to simulate."""

from builder.cli.printing import print_csv, print_json, print_table
from builder.model.game import Game
from builder.rules.budgets import standings
from builder.rules.chances import decimal


def show(game: Game, as_json: bool, as_csv: bool) -> None:
    rows: list[dict[str, object]] = []
    for kind in game.kinds.values():
        for budget in kind.budgets:
            known = [(one.value, one.entry) for one in standings(game, kind, budget) if one.value is not None]
            known.sort(key=lambda pair: pair[0], reverse=True)
            about: dict[str, object] = {"kind": kind.id, "budget": budget.name}
            rows += [about | {"id": one.id, "value": value, "verdict": budget.verdict(value)} for value, one in known]
            if not (as_json or as_csv):
                cells = [
                    [one.name, decimal(value), budget.verdict(value).replace("within", "")] for value, one in known
                ]
                print_table(
                    f"{budget.name}, which should be {budget.range.label}", [kind.one.capitalize(), "Value", ""], cells
                )
    if as_json:
        print_json({"budgets": rows})
    elif as_csv:
        print_csv(rows)
