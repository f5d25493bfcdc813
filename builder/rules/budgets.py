"""Where each entry of a kind stands against the kind's budget."""

from copy import deepcopy
from typing import NamedTuple

from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.kinds import Budget, Kind
from builder.rules.formulas import Formulas, Scope
from builder.rules.notation.tree import Mistake


class Standing(NamedTuple):
    """`value` is None if the entry lacks a field that the formula needs, or if there is a `fault`."""

    entry: Entry
    value: float | None
    against: float | None
    fault: Mistake | None


def standings(game: Game, kind: Kind, budget: Budget) -> list[Standing]:
    found = []
    for entry in game.of(kind.id):
        formulas, scopes = Formulas(), [Scope(kind.fields, deepcopy(entry.extra))]
        value = formulas.value(budget.formula, "", scopes, exact=True)
        against = formulas.value(budget.against, "against", scopes, exact=True) if budget.against else None
        found.append(Standing(entry, value, against, formulas.faults.get("")))
    return found
