"""A `list` block: which entries it shows, and how. Checking and rendering both ask here."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from builder.diagnostics import Report, Span, suggest
from builder.dice.amounts import can_be_counted, counts_as, dice_value
from builder.lookup.columns import (
    LINE,
    Column,
    awaits_simulation,
    column_named,
    columns_of,
    pattern_column,
    usual_columns,
    values_of,
)
from builder.lookup.line_fields import mistakes_in, printed_paths, span_in_pattern
from builder.lookup.shown_fields import is_withheld
from builder.model.edition import UNRATED, Ratings
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.kinds import Kind
from builder.model.names import fold, slug, word_key
from builder.schema.ranges import read_range
from builder.schema.record import Record
from builder.schema.scalars import truth
from builder.schema.schemas import schema_for
from builder.schema.stat_values import without_unit
from builder.schema.typed import read_record
from builder.source.files import SourceFile
from builder.source.line_patterns import read_pattern
from builder.source.yaml_file import parse_yaml

_DESCENDING = re.compile(r"^[-−] ?| (?:desc|descending|reversed)$", re.IGNORECASE)
Test = Callable[[Any], bool]


class Order(NamedTuple):
    column: Column
    descending: bool


class Listing(NamedTuple):
    """`entries` are as the files have them, and not yet in `order`."""

    kind: Kind
    entries: list[Entry]
    form: str
    columns: list[Column]
    order: tuple[Order, ...] = ()
    group: Order | None = None
    line: str = ""  # its own pattern, which takes the place of its kind's


def whole_table(game: Game, kind: Kind, entries: list[Entry], ratings: Ratings) -> Listing:
    return Listing(kind=kind, entries=entries, form="table", columns=_every_column(game, kind, entries, ratings))


def _every_column(game: Game, kind: Kind, entries: list[Entry], ratings: Ratings) -> list[Column]:
    """Choose the columns of a table that names none. The kind's line takes the place of those that it prints."""
    usual = usual_columns(game, kind, entries, ratings)
    if not (kind.line and usual):
        return usual
    every = columns_of(game, kind)
    printed = set(printed_paths(read_pattern(kind.line), every))
    name, *others = usual
    left = [part for column in others for part in _parts_left(column, printed)]
    used = [column for column in left if any(values_of(entry, column, ratings) for entry in entries)]
    return [name, pattern_column(kind.line), *used]


def _parts_left(column: Column, printed: set[tuple[str, ...]]) -> Iterator[Column]:
    """Give a column that is not printed, or else those of its own fields that are not."""
    if any(column.path[: len(path)] == path for path in printed):
        return
    if not any(path[: len(column.path)] == column.path for path in printed):
        yield column
        return
    for field in column.field.fields:
        yield from _parts_left(Column(field, (*column.path, field.key)), printed)


def read_listing(game: Game, typed: str, report: Report, ratings: Ratings = UNRATED) -> Listing | None:
    """Read as much of a block as makes sense, or give None if it names no kind.

    Places in `report` are within `typed`.
    """
    file = SourceFile("list", typed)
    documents = parse_yaml(file, report)
    if documents == []:
        report.warn("bad-list", file.span(0), "this list is empty", 'say what to list, like "of: items"')
    record = read_record(documents[0], schema_for("list"), "list", report) if documents else None
    if record is None or "of" not in record.kept():
        return None
    named = record.kept()["of"]
    fitting = [kind for kind in game.kinds.values() if slug(named) in map(slug, (kind.id, kind.one, *kind.labels))]
    if not fitting:
        message = f'this game has no kind called "{named}"'
        report.warn("bad-list", record.places.span("of"), message, suggest(named, game.kinds))
        return None
    kind = max(fitting, key=lambda kind: kind.id == slug(named))
    return _Reader(game, kind, record, report, ratings).listing()


def _plain_dice(typed: str) -> str:
    return fold(dice_value(typed).dice).replace(" ", "")


class _Reader:
    def __init__(self, game: Game, kind: Kind, record: Record, report: Report, ratings: Ratings) -> None:
        self._ratings = ratings
        self._game, self._kind, self._report = game, kind, report
        self._data = record.kept()
        self._places = record.places
        self._columns = columns_of(game, kind)

    def listing(self) -> Listing:
        data = self._data
        entries = self._fitting_entries()
        named_columns = [self._column(word, span) for word, span in self._words("columns")]
        columns = [column for column in named_columns if column]
        line = self._line()
        form = data.get("as", self._usual_form(has_columns=bool(columns)))
        named_orders = [self._order(word, span) for word, span in self._words("sort")]
        order = tuple(one for one in named_orders if one)
        group = self._order(data["group"], self._places.span("group")) if "group" in data else None
        if form == "table" and line:
            columns = [*(columns or [self._columns["name"]]), pattern_column(line)]
        elif form == "table" and not columns:
            usual = _every_column(self._game, self._kind, entries, self._ratings)
            columns = [column for column in usual if group is None or column != group.column]
        elif form == "links" and line:
            message = "a list of links has only names, so this line is not printed"
            self._report.warn("bad-list", self._places.key_span("line"), message, 'type "as: lines", or remove this')
        return Listing(
            kind=self._kind, entries=entries, form=form, columns=columns, order=order, group=group, line=line
        )

    def _usual_form(self, has_columns: bool) -> str:
        if has_columns:
            return "table"
        if "line" in self._data:
            return "lines"
        return "table" if self._kind.layout == "table" else "links"

    def _line(self) -> str:
        """Give the block's own pattern, unless that has mistakes."""
        typed: str = self._data.get("line", "")
        mistakes = mistakes_in(typed, self._columns, self._kind.one)
        for mistake in mistakes:
            span = span_in_pattern(self._places, ("line",), typed, mistake)
            self._report.warn("bad-list", span, mistake.message, *mistake.hints)
        return "" if mistakes else typed

    def _fitting_entries(self) -> list[Entry]:
        entries = self._game.of(self._kind.id)
        for key, typed in self._data.get("where", {}).items():
            column = self._column(key, self._places.key_span("where", key))
            if column is None or is_withheld(self._game, self._kind, column):
                entries = []
                continue
            tests = [self._test(column, one, self._places.span("where", key, at)) for at, one in enumerate(typed)]
            entries = [entry for entry in entries if self._fits(entry, column, tests)]
        return entries

    def _words(self, key: str) -> list[tuple[str, Span]]:
        typed = enumerate(self._data.get(key, ()))
        words = [(word.strip(), at) for at, several in typed for word in several.split(",") if word.strip()]
        return [(word, self._places.find(word, key, at)) for word, at in words]

    def _column(self, typed: str, span: Span) -> Column | None:
        found = column_named(self._columns, typed)
        if found is None:
            hint = suggest(typed, [known.replace("_", " ") for known in self._columns])
            self._report.warn("bad-list", span, f'no {self._kind.one} has a field called "{typed}"', hint)
        return found

    def _order(self, typed: str, span: Span) -> Order | None:
        column = self._column(_DESCENDING.sub("", typed), span)
        if column is None or not self._is_plain(column, span):
            return None
        return Order(column, descending=bool(_DESCENDING.search(typed)))

    def _is_plain(self, column: Column, span: Span) -> bool:
        if column.field.fields or column.field.type == LINE:
            inner = [key for key in self._columns if key.startswith(f"{column.field.key}.")]
            hint = f"name a part of it, like {inner[0]}" if inner else "choose another field"
            self._report.warn("bad-list", span, f'"{column.field.key}" has several parts', hint)
            return False
        return True

    def _fits(self, entry: Entry, column: Column, tests: list[Test | None]) -> bool:
        if awaits_simulation(self._kind, column):
            return True
        values = values_of(entry, column, self._ratings)
        if not values and column.field.type == "yes/no":
            values = [False]
        return any(test(value) for test in tests if test for value in values)

    def _test(self, column: Column, typed: str, span: Span) -> Test | None:
        field, game = column.field, self._game
        if not self._is_plain(column, span):
            return None
        if (field.is_number or field.is_dice) and (within := read_range(without_unit(typed, field.unit))):
            return lambda value: can_be_counted(field, value) and within.holds(float(counts_as(field, value)))
        if field.is_dice:
            return lambda value: _plain_dice(value) == _plain_dice(typed)
        if field.type == "yes/no" and truth(typed) is not None:
            return lambda value: value is truth(typed)
        if field.type in game.kinds and (found := game.names.find(typed, [field.type])):
            return lambda value: value in (found[0].id, found[0].name)  # an edition refers to a hidden entry by name
        if field.is_number or field.type == "yes/no":
            hint = "type a number, or a range like 1-3, 5+ or 2 or less" if field.is_number else "type yes or no"
        elif field.type in game.kinds:
            hint = suggest(typed, game.names.known([field.type]), f"name one of the {field.type}")
        elif field.choices and word_key(typed) not in map(word_key, field.choices):
            hint = suggest(typed, field.choices)
        else:
            return lambda value: word_key(value) == word_key(typed)
        self._report.warn("bad-list", span, f'"{field.key.replace("_", " ")}" is never "{typed}"', hint)
        return None
