"""What an entry has in each cell of a sheet on art. browser/play/sheet/art/answers.ts does the same for a player's."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from markupsafe import Markup, escape
from msgspec import structs

from builder.dice.amounts import as_number, can_be_counted, counts_as, in_full, is_stated
from builder.dice.formulas import Formulas, Scope
from builder.lookup.columns import Column
from builder.lookup.line_fields import Columns
from builder.lookup.sheet_fields import SheetFields
from builder.model.entries import Entry
from builder.model.kinds import Field
from builder.model.sheets import Answer, Cell
from builder.source.line_patterns import Pattern
from builder.source.markdown.gm_passages import for_players
from builder.source.plain_text import plain_text
from builder.systems.listed import presenters_of
from builder.views.declared.fields import unit_after
from builder.views.declared.lines import LineViews
from builder.views.view import View


@dataclass(frozen=True, kw_only=True)
class _SheetLines(LineViews):
    """Fills patterns from a sheet's fields, which are more than its kind's."""

    sheet_fields: SheetFields

    def columns(self, kind: str) -> Columns:
        return self.sheet_fields.columns

    def _read(self, typed: str) -> Pattern:
        return self.sheet_fields.in_this_edition(super()._read(typed))


def fixed_words(cell: Cell, view: View) -> str:
    """Give the words of a box that shows the same on every sheet."""
    return (for_players(cell.words) if view.game.is_for_players else cell.words).strip()


class Answers:
    """One entry's values. An entry with no name is a blank sheet's."""

    def __init__(self, view: View, fields: SheetFields, entry: Entry) -> None:
        self._view, self._fields, self._entry = view, fields, entry
        ours: dict[str, Any] = {}
        for presenter in presenters_of(view.game):
            ours |= presenter.sheet_values(entry, view)
        self._values = {field.key: ours[field.key] for field in fields.ours if field.key in ours} | entry.extra

    def answer(self, cell: Cell) -> Answer:
        if cell.words:
            return Answer(words=fixed_words(cell, self._view))
        if cell.line:
            return Answer(words=self._line(cell.line))
        if cell.formula:
            field = Field("", "", "yes/no" if cell.is_test else "number", formula=cell.formula)
            values = [self._worked_out(cell)]
        else:
            way = self._fields.way_to(cell.key)
            field = way[-1]
            values = _items(self._values, way)
        if cell.item is not None:
            end = None if cell.is_last_item else cell.item + 1
            values = values[cell.item : end]
        beyond = self._words(field, values[1:]) if cell.is_last_item else ""
        if not cell.tick:
            return Answer(words=self._words(field, values), too_many=beyond)
        number = _number(field, values[0]) if values else 0
        if cell.is_last_tick and number > cell.tick:
            return Answer(is_marked=True, too_many=self._words(field, values[0]))
        is_lost = any(_number(field, value) for value in values[1:])
        return Answer(is_marked=number >= cell.tick, too_many=beyond if is_lost else "")

    def rewritten_texts(self) -> dict[str, str]:
        """Give the words for each text and reference that is not printed as it was typed."""
        pairs = ((typed, self._words(field, typed)) for field, typed in _texts(self._fields.fields, self._values))
        return {typed: words for typed, words in pairs if words != typed}

    def _worked_out(self, cell: Cell) -> Any:
        if not self._entry.name:
            return None
        scope = Scope(self._fields.fields, deepcopy(self._values))
        value = Formulas(self._view.game.names).value(cell.formula, cell.label, [scope], exact=False)
        if isinstance(value, Fraction):
            return bool(value) if cell.is_test else as_number(value)
        return value

    def _line(self, pattern: str) -> str:
        if not self._entry.name:
            return ""
        view = self._view

        def shown(_entry: Entry, column: Column, values: list[Any], _means: bool) -> Markup:
            return escape(self._words(column.field, values))

        lines = _SheetLines(
            game=view.game,
            ratings=view.edition.ratings,
            label=lambda column: column.field.label,
            shown=shown,
            inline=view.inline,
            sheet_fields=self._fields,
        )
        return plain_text(lines.show(pattern, structs.replace(self._entry, extra=self._values)))

    def _words(self, field: Field, value: Any) -> str:
        if value is None or value == "":
            return ""
        if isinstance(value, list | tuple):
            between = "; " if field.fields else ", "
            return between.join(filter(None, (self._words(field, one) for one in value)))
        if field.fields:
            return ", ".join(filter(None, (self._in_a_record(inner, value.get(inner.key)) for inner in field.fields)))
        if field.type == "yes/no":
            return self._view.t("yes" if value else "no")
        if field.is_number or field.is_dice:
            return self._amount(field, value)
        if field.formula or field.type == "choice":
            return str(value)
        if field.refers_to:
            return self._view.title(f"{field.type}/{value}")
        return plain_text(self._view.prose(value, self._entry))

    def _in_a_record(self, field: Field, value: Any) -> str:
        """Write one field of a record that has a single cell. A number or a yes would mean nothing unlabelled."""
        if field.type == "yes/no" and not field.list:
            return field.label if value else ""
        words = self._words(field, value)
        return f"{field.label} {words}" if words and field.is_number else words

    def _amount(self, field: Field, value: Any) -> str:
        if not is_stated(field, value):
            return "—"
        if isinstance(value, str):
            words = value
        else:
            words = self._view.fields.rounded(value) if field.formula else in_full(value)
        if field.signed and field.is_number and words[0].isdigit():
            words = f"+{words}"
        words = re.sub("^-", "−", words)
        return words + unit_after(field) if words[-1].isdigit() else words


def _items(values: Mapping[str, Any], way: list[Field]) -> list[Any]:
    """List a field's value for each item of the list that it is in, with None where an item has none."""
    items: list[Any] = [values]
    is_spread = False
    for field in way:
        items = [_inside(item, field.key) for item in items]
        if field.list and not is_spread:
            items = list(items[0] or ())
            is_spread = True
    return items


def _inside(holder: Any, key: str) -> Any:
    if isinstance(holder, list | tuple):
        return [_inside(one, key) for one in holder]
    return None if holder is None else holder.get(key)


def _number(field: Field, value: Any) -> float:
    if isinstance(value, bool):
        return int(value)
    if value is None or isinstance(value, list | tuple) or (field.formula and isinstance(value, str)):
        return 0
    return float(counts_as(field, value)) if is_stated(field, value) and can_be_counted(field, value) else 0


def _texts(fields: tuple[Field, ...], values: Mapping[str, Any]) -> Iterator[tuple[Field, str]]:
    for field in fields:
        if field.key not in values or field.formula:
            continue
        for value in values[field.key] if field.list else [values[field.key]]:
            if field.fields:
                yield from _texts(field.fields, value)
            elif field.type == "text" or field.refers_to:
                yield field, value
