"""Fills `line` patterns with an entry's values."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any, NamedTuple

from markupsafe import Markup, escape
from msgspec import structs

from builder.lookup.columns import Column, columns_of, record_columns, values_below, values_of
from builder.lookup.line_fields import Columns, column_in, printed_paths
from builder.model.edition import Ratings
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.kinds import RECORD, Field
from builder.source.line_patterns import BRACKETS, FULL_STOPS, Enclosed, Link, Pattern, Piece, Slot, read_pattern
from builder.source.markdown.typography import typeset_words
from builder.views.declared.remainders import Printed, fields_left, rest_of_entry, rest_of_record
from builder.views.declared.usual_lines import usual_line, without_long_texts

_EMPHASIS = {1: "<em>{}</em>", 2: "<strong>{}</strong>", 3: "<strong><em>{}</em></strong>"}
# Where a part is left out, the stronger of the two separators around it stays. The weakest is first.
_SEPARATORS = ",，、·•|;；.。"
_AFTER_NO_SPACE = (" ", ":", "!", "?")
_LONGEST_UNBROKEN = 15  # letters
_ANY_RECORD = Field("", "", RECORD)
_SENTENCE_ENDS = (*FULL_STOPS, "!", "?", "…")


class _Content(IntEnum):
    """What a stretch of a line holds. Several pieces together hold the highest that any of them does."""

    WORDS = 0  # it names no field
    NO_VALUE = 1
    DEFAULT_ZERO = 2
    VALUE = 3


class _Filled(NamedTuple):
    html: Markup
    content: _Content


_NOTHING = _Filled(Markup(), _Content.NO_VALUE)


@dataclass(frozen=True, kw_only=True)
class _Scope:
    """Where names find their values: in an entry, and in the `records` whose braces they are in.

    `printed` gathers the values that have been dealt with. `name` is printed for the entry's own, if it is given.
    """

    entry: Entry
    columns: Columns
    records: tuple[tuple[Column, dict[str, Any]], ...] = ()
    means: bool = True
    name: str = ""
    printed: set[Printed] = field(default_factory=set)


class Lined(NamedTuple):
    """An entry's line, the entry without what that prints, and the declared fields to print this `rest` by."""

    line: Markup
    rest: Entry
    fields: tuple[Field, ...]


@dataclass(frozen=True, kw_only=True)
class LineViews:
    """Shows `line` patterns. Templates reach this as `own_lines`."""

    game: Game
    ratings: Ratings
    label: Callable[[Column], str]
    shown: Callable[[Entry, Column, list[Any], bool], Markup]
    inline: Callable[[str, Entry], Markup]
    _columns: dict[str, Columns] = field(default_factory=dict)

    def show(self, typed: str, entry: Entry) -> Markup:
        """Fill a pattern that has been checked, for an entry of any kind. With no values, this gives nothing."""
        scope = _Scope(entry=entry, columns=self.columns(entry.kind))
        return self._pattern(self._read(typed), scope).html

    def of(self, entry: Entry, typed: str = "") -> Lined:
        """Fill this pattern or else the kind's own, if it has or needs one, and find what is left to print."""
        kind = self.game.kinds[entry.kind]
        if not (typed or kind.line or kind.layout == "line"):
            return Lined(Markup(), entry, kind.fields)
        scope = _Scope(entry=entry, columns=self.columns(entry.kind))
        line = self._pattern(self._pattern_for(entry, typed), scope, keeps_parts_whole=True).html
        rest = rest_of_entry(entry, kind.fields, scope.printed)
        return Lined(line, rest, fields_left(kind.fields, entry.extra, rest.extra))

    def listed(self, typed: str, entry: Entry, name: str) -> Markup:
        """Show an entry as a line of a list. Its `name` comes first, unless the pattern has a place for that."""
        return self._named(self._pattern_for(entry, typed), entry, name, keeps_parts_whole=False)

    def in_brief(self, entry: Entry, name: str) -> Markup:
        """Show an entry within another, by its kind's line or else by all the short values that it states."""
        kind = self.game.kinds[entry.kind]
        if kind.line:
            return self._named(self._read(kind.line), entry, name, keeps_parts_whole=True)
        values = without_long_texts(entry.extra)
        stated = tuple(one for one in kind.fields if not one.is_simulated)
        pattern = usual_line(stated, values, space="\xa0")
        return self._named(pattern, structs.replace(entry, extra=values), name, keeps_parts_whole=True)

    def _named(self, pattern: Pattern, entry: Entry, name: str, keeps_parts_whole: bool) -> Markup:
        columns = self.columns(entry.kind)
        line = self._pattern(pattern, _Scope(entry=entry, columns=columns, name=name), keeps_parts_whole).html
        if ("name",) in printed_paths(pattern, columns):
            return line
        return Markup('<b class="line-name">{}</b> {}').format(name, line)

    def of_record(
        self, record: Field, values: dict[str, Any], entry: Entry, means: bool
    ) -> tuple[Markup, dict[str, Any]]:
        """Fill the line of a field of records for one of them, and give the values that it leaves out."""
        records = ((Column(record, ("extra",)), values),)
        scope = _Scope(entry=entry, columns=record_columns(record), records=records, means=means)
        line = self._pattern(self._read(record.line), scope).html
        return line, rest_of_record(values, record.fields, scope.printed)

    def _pattern_for(self, entry: Entry, typed: str) -> Pattern:
        kind = self.game.kinds[entry.kind]
        if typed or kind.line:
            return self._read(typed or kind.line)
        return usual_line(kind.fields, entry.extra)

    def columns(self, kind: str) -> Columns:
        if kind not in self._columns:
            self._columns[kind] = columns_of(self.game, self.game.kinds[kind])
        return self._columns[kind]

    def _read(self, typed: str) -> Pattern:
        return read_pattern(typeset_words(typed.strip(), self.game.settings.language))

    def _pattern(self, pattern: Pattern, scope: _Scope, keeps_parts_whole: bool = False) -> _Filled:
        html = Markup()
        separator = ""
        contents = [_Content.WORDS]
        for part in pattern:
            filled = self._part(part.pieces, scope)
            if filled.content == _Content.DEFAULT_ZERO and len(pattern) > 1:
                filled = _NOTHING
            contents.append(filled.content)
            if filled.html:
                words = _unbroken(filled.html) if keeps_parts_whole else filled.html
                html = _with_separator(html, separator) + words
                separator = part.separator
            else:
                separator = _stronger(separator, part.separator)
        if separator.strip() in FULL_STOPS:
            html = _with_separator(html, separator.strip())
        return _Filled(html, max(contents))

    def _part(self, pieces: tuple[Piece, ...], scope: _Scope) -> _Filled:
        filled = [self._piece(piece, scope) for piece in pieces]
        content = max((one.content for one in filled), default=_Content.WORDS)
        if content == _Content.NO_VALUE:
            return _NOTHING
        html = Markup()
        follows_gap = False
        for one in filled:
            if follows_gap and one.html in _AFTER_NO_SPACE:
                html = html.rstrip(" ")
            html += one.html
            follows_gap = not one.html
        return _Filled(html.strip(" "), content)

    def _piece(self, piece: Piece, scope: _Scope) -> _Filled:
        if isinstance(piece, str):
            return _Filled(escape(piece), _Content.WORDS)
        if isinstance(piece, Link):
            return _Filled(self.inline(piece.typed, scope.entry), _Content.WORDS)
        if isinstance(piece, Enclosed):
            return self._enclosed(piece, scope)
        return self._slot(piece, scope)

    def _enclosed(self, piece: Enclosed, scope: _Scope) -> _Filled:
        is_bracket = piece.mark in BRACKETS
        # A mean has brackets of its own, which would be brackets within brackets.
        inner = self._pattern(piece.inner, replace(scope, means=False) if is_bracket else scope)
        if inner.content == _Content.NO_VALUE:
            return _NOTHING
        if is_bracket:
            return _Filled(piece.mark + inner.html + BRACKETS[piece.mark], inner.content)
        return _Filled(Markup(_EMPHASIS[len(piece.mark)]).format(inner.html), inner.content)

    def _slot(self, slot: Slot, scope: _Scope) -> _Filled:
        # An edition may lack a field that the game has, if only the GM's entries use it.
        column = column_in(scope.columns, slot.name, tuple(record for record, _ in scope.records))
        if column is None:
            return _NOTHING
        values = self._values(column, scope)
        if not (slot.inner and any(values)) or column.field.type == "yes/no":
            _note_as_printed(column, scope)
        if not values:
            return _NOTHING
        if slot.inner:
            html = self._words_for(slot.inner, column, values, scope)
        elif column.field.type == "yes/no":
            html = escape(self.label(column) if any(values) else "")
        elif column.path == ("name",) and scope.name:
            html = escape(scope.name)
        else:
            html = self.shown(scope.entry, column, values, scope.means).strip()
        if not html:
            return _NOTHING
        is_default_zero = values == [0] and column.field.default == 0 and not column.field.signed
        return _Filled(html, _Content.DEFAULT_ZERO if is_default_zero else _Content.VALUE)

    def _words_for(self, inner: Pattern, column: Column, values: list[Any], scope: _Scope) -> Markup:
        """Fill what follows a name's colon: once for each record, or else once if the field is neither no nor 0."""
        if not column.field.fields:
            return self._pattern(inner, scope).html if any(values) else Markup()
        scopes = [replace(scope, records=(*scope.records, (column, record))) for record in values]
        return joined_records([self._pattern(inner, one).html for one in scopes], inner)

    def _values(self, column: Column, scope: _Scope) -> list[Any]:
        holder, path = _way_to(column, scope)
        if holder is scope.entry:
            return values_of(scope.entry, column, self.ratings)
        return values_below(holder, path, column.field)


def _unbroken(words: Markup) -> Markup:
    """Keep a short part on one line, so that "14 WIL" is not read as 14 of what comes before."""
    plain = words.striptags()
    if " " in plain and len(plain) <= _LONGEST_UNBROKEN:
        return Markup('<span class="unbroken">{}</span>').format(words)
    return words


def _way_to(column: Column, scope: _Scope) -> tuple[Any, tuple[str, ...]]:
    """Find the innermost record that a column is in, or else the entry, and give the path from there."""
    for record, values in reversed(scope.records):
        if column.path[: len(record.path)] == record.path:
            return values, column.path[len(record.path) :]
    return scope.entry, column.path


def _note_as_printed(column: Column, scope: _Scope) -> None:
    start, path = _way_to(column, scope)
    if not path:  # a record is named within its own braces
        scope.printed.update(Printed(id(start), key) for key in start)
        return
    holders = values_below(start, path[:-1], _ANY_RECORD)
    scope.printed.update(Printed(id(holder), path[-1]) for holder in holders)


def joined_records(each: list[Markup], pattern: Pattern) -> Markup:
    """Run together the records that a pattern has printed."""
    between = _between_records(pattern)
    joined = Markup()
    for html in filter(None, each):
        joined = _with_separator(joined, between) + html
    return joined


def _between_records(pattern: Pattern) -> str:
    """Choose what parts one record from the next: the separator that ends its pattern, if one does."""
    last = pattern[-1].separator if pattern else ""
    if last in (",", ";", "."):
        return last + " "
    if last:
        return last
    return "; " if len(pattern) > 1 else ", "


def _stronger(first: str, second: str) -> str:
    if first.endswith("\n") or second == "\n":
        return first.strip() + "\n" if first.strip() in FULL_STOPS else "\n"
    if not (first and second):
        return first if first.strip() in FULL_STOPS else second
    return max(first, second, key=lambda separator: _SEPARATORS.index(separator.strip()))


def _with_separator(html: Markup, separator: str) -> Markup:
    """Put a separator after some words, if there are any. A sentence gets no second full stop."""
    if not html:
        return html
    sign = separator.strip()
    if sign in FULL_STOPS and html.striptags().endswith(_SENTENCE_ENDS):
        separator = separator.replace(sign, "")
    if separator.endswith("\n"):
        return html + separator.strip() + Markup("<br>")
    return html + separator
