"""Formulas over an entry's fields. browser/play/rules/formulas.ts does the same for the sheet."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import Any, NamedTuple

from builder.model.kinds import Field
from builder.model.names import slug
from builder.rules.mechanics.own.odds import totals_of
from builder.rules.notation.arithmetic import Undefined, Value
from builder.rules.notation.evaluating import Evaluator
from builder.rules.notation.reading import read
from builder.rules.notation.tree import Dice, Mistake, Name, Node, Number, Operation, Text, TooLarge

_MAX_READ = 100_000  # values, by all the formulas of one entry
_PLACES = 6  # to which a value is kept


class Scope(NamedTuple):
    """An entry, or a record in it."""

    fields: tuple[Field, ...]
    values: dict[str, Any]


class _Missing(Exception):
    """The entry lacks a field that the formula needs."""


@lru_cache(maxsize=4096)
def formula_tree(formula: str) -> Node:
    return read(formula)


def find_field(key: str, levels: Sequence[tuple[Field, ...]]) -> tuple[int, list[Field]] | None:
    """The innermost level that has a name such as "scores.dex", and the fields on the way to it."""
    for level in reversed(range(len(levels))):
        way, fields = [], levels[level]
        for step in key.split("."):
            if (found := next((field for field in fields if field.key == step), None)) is None:
                break
            way.append(found)
            fields = found.fields
        else:
            return level, way
    return None


class Formulas:
    """For one entry. `faults` gathers the formulas that cannot be worked out, by their labels."""

    def __init__(self) -> None:
        self.faults: dict[str, Mistake] = {}
        self.read = 0
        self._tried: set[tuple[int, str]] = set()

    def fill_in(self, scopes: list[Scope]) -> None:
        """Adds the value of each formula to the innermost scope, and to the records in it."""
        for field in scopes[-1].fields:
            for record in self.values_of(field, scopes) if field.fields or field.formula else ():
                if field.fields:
                    self.fill_in([*scopes, Scope(field.fields, record)])

    def drop_empty_records(self, scope: Scope) -> None:
        for field in scope.fields:
            if field.fields and not field.list and field.key in scope.values:
                self.drop_empty_records(Scope(field.fields, scope.values[field.key]))
                if not scope.values[field.key]:
                    del scope.values[field.key]

    def values_of(self, field: Field, scopes: list[Scope]) -> list[Any]:
        values = scopes[-1].values
        if field.formula and (id(values), field.key) not in self._tried:
            self._tried.add((id(values), field.key))
            value = self.value(field.formula, field.label, scopes, field.exact)
            if value is not None:
                values[field.key] = bool(value) if field.type == "yes/no" else value
            if value is not None and field.type == "whole number":
                values[field.key] = floor(value)
        elif field.fields and not field.list:
            values.setdefault(field.key, {})  # it may hold formulas alone
        if field.key not in values:
            return []
        return list(values[field.key]) if field.list else [values[field.key]]

    def value(self, formula: str, label: str, scopes: list[Scope], exact: bool) -> Any:
        """None if it has none."""
        try:
            value = _Evaluator(self, scopes, exact).number(formula_tree(formula))
            if isinstance(value, Undefined):
                raise value.mistake()
        except _Missing:
            return None
        except Mistake as mistake:
            self.faults[label] = mistake
            return None
        if isinstance(value, str):
            return value
        return int(value) if value == int(value) else float(round(value, _PLACES))


class _Evaluator(Evaluator):
    def __init__(self, formulas: Formulas, scopes: list[Scope], exact: bool) -> None:
        self._formulas, self._scopes, self.rounds_down = formulas, scopes, not exact

    def literal(self, node: Number | Text) -> Value:
        return Fraction(str(node.value)) if isinstance(node, Number) else node.value

    def thrown(self, dice: Dice) -> Value:
        raise AssertionError("a formula has no dice of its own")

    def value(self, node: Node) -> Value:
        if isinstance(node, Operation) and node.sign in ("=", "!="):
            one, other = map(self.number, node.operands)
            if isinstance(one, str) and isinstance(other, str):
                return Fraction((slug(one) == slug(other)) == (node.sign == "="))
            return self.operated(node, [one, other])
        return super().value(node)

    def named(self, name: Name) -> Value:
        found = find_field(name.key, [scope.fields for scope in self._scopes])
        assert found
        level, (*records, field) = found
        if self._formulas.read > _MAX_READ:
            raise TooLarge(name.place, f"an entry's formulas may read {_MAX_READ:,} values", "shorten its lists")
        holders = [self._scopes[: level + 1]]
        for record in records:
            holders = [
                [*scopes, Scope(record.fields, values)]
                for scopes in holders
                for values in self._formulas.values_of(record, scopes)
            ]
        values = [value for scopes in holders for value in self._formulas.values_of(field, scopes)]
        self._formulas.read += len(holders) + len(values)
        if any(one.list for one in (*records, field)):
            return tuple(_as_number(field, value) for value in values)
        if not values and field.type == "yes/no" and not field.formula:
            return Fraction()
        if not values:
            raise _Missing
        return _as_number(field, values[0]) if counts(field) else values[0]


def counts(field: Field) -> bool:
    return field.is_number or field.is_dice or field.type == "yes/no"


def _as_number(field: Field, value: Any) -> Fraction:
    """Dice count as their mean. Of a list of anything else, only the length can be asked."""
    if field.is_dice:
        return totals_of(value).mean
    return Fraction(str(value) if field.is_number else value if counts(field) else 1)
