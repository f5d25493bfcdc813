"""Entries that are outside their kind's budget."""

from builder.diagnostics import Report
from builder.model.game import Game
from builder.rules.budgets import standings
from builder.rules.chances import decimal


def check_budgets(game: Game, report: Report) -> None:
    for kind in game.kinds.values():
        for budget in kind.budgets:
            for entry, value, _, fault in standings(game, kind, budget):
                origin = game.origin(entry)
                if fault and origin.sound():
                    message = f"{budget.name} cannot be worked out for {entry.name}: {fault.message}"
                    report.warn("no-value", origin.span("name"), message, f"change the entry, or {fault.hint}")
                elif value is not None and not budget.range.holds(value) and origin.sound():
                    side = budget.verdict(value)
                    # Rounding must not make it seem to be within the range.
                    shown = value if budget.range.holds(round(value, 2)) else decimal(value)
                    message = (
                        f"{entry.name} is {side} its budget: {budget.name} is {shown}, and not {budget.range.label}"
                    )
                    formula = f" ({budget.formula})" if budget.name != budget.formula else ""
                    hint = f'change what goes into it{formula}; if it is meant, add "silence: outside-budget"'
                    report.warn("outside-budget", origin.span("name"), message, hint)
