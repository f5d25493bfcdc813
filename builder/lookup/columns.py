"""What can be asked of a kind's entries, to filter them, sort them or fill a table."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import Struct

from builder.dice.amounts import is_stated
from builder.model.edition import Ratings
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.kinds import DICE, Field, Kind
from builder.model.names import key_of
from builder.model.rules import WordList
from builder.schema.declared import schema_of
from builder.schema.referents import referent_of
from builder.schema.schemas import Schema, types_of

LINE = "rules line"  # the type of a column that is one of its kind's `lines`; no kind's id has a space
PATTERN = "line pattern"  # the type of a column that a `line` pattern fills
_NOT_PRINTED = ("id", "aliases", "back", "card_art", "copies", "draft", "audience", "silence", "image", "fields")


class Column(NamedTuple):
    """One thing that can be asked of an entry."""

    field: Field
    path: tuple[str, ...]  # from an entry to the values
    is_ours: bool = False  # its label is one of our terms
    label_from: str = ""  # the id of the word list that its label is in
    values_from: str = ""  # the id of the word list that its values are in


def columns_of(game: Game, kind: Kind) -> dict[str, Column]:
    """Give a kind's columns by key.

    A dot stands between a record's key and its field's. The last part alone also serves, if it is free.
    """
    fields = (*kind.fields, *kind.simulated)
    columns = {".".join(column.path[1:]): column for column in _declared(fields, ("extra",))}
    own = {key: inner for key, inner in schema_of(kind)["properties"].items() if key not in (*columns, *_NOT_PRINTED)}
    columns |= {".".join(map(key_of, column.path)): column for column in _ours(game, own, ())}
    for key in kind.lines:
        columns.setdefault(key, Column(Field(key, key, LINE), (key,), is_ours=True))
    for entry in game.of(kind.id):
        for label in entry.fields:
            columns.setdefault(key_of(label), Column(Field(key_of(label), label, "text"), ("fields", label)))
    return _with_last_parts(columns)


def record_columns(record: Field) -> dict[str, Column]:
    """Give the columns of a record, as if it were all that an entry had."""
    return _with_last_parts({".".join(column.path[1:]): column for column in _declared(record.fields, ("extra",))})


def _with_last_parts(columns: dict[str, Column]) -> dict[str, Column]:
    for key, column in list(columns.items()):
        columns.setdefault(key.rpartition(".")[2], column)
    return columns


def awaits_simulation(kind: Kind, column: Column) -> bool:
    """Tell whether a column will have its values only once the game has been simulated."""
    return any(column.path[:2] == ("extra", field.key) for field in kind.simulated)


def pattern_column(line: str) -> Column:
    return Column(Field("details", "details", PATTERN, line=line), ("line",), is_ours=True)


def column_named(columns: Mapping[str, Column], typed: str) -> Column | None:
    key = key_of(typed)
    return columns.get(key) or columns.get({"tag": "tags", "description": "text"}.get(key, ""))


def _declared(fields: tuple[Field, ...], path: tuple[str, ...]) -> Iterator[Column]:
    for field in fields:
        yield Column(field, (*path, field.key))
        yield from _declared(field.fields, (*path, field.key))


def _ours(game: Game, properties: dict[str, Schema], path: tuple[str, ...]) -> Iterator[Column]:
    """Make a column of each plain value or list. A mapping whose keys are words says what it gives, as "x-columns"."""
    for key, schema in properties.items():
        one = schema.get("items", schema)
        field = Field(key, key, _type_of(one, game), choices=tuple(one.get("enum", ())), list="items" in schema)
        wanted = schema.get("x-columns")
        if "properties" in schema:
            yield from _ours(game, schema["properties"], (*path, key))
        elif wanted == "one for each key":
            word_list = _word_list_of_keys(schema, game)
            for word in word_list.words:
                yield Column(Field(word, word, "whole number"), (key, word), label_from=word_list.id)
        elif wanted == "one of its keys":
            yield Column(field, (*path, key), is_ours=True, values_from=_word_list_of_keys(schema, game).id)
        elif wanted != "none" and {"object", "array"}.isdisjoint(types_of(one)):
            yield Column(field, (*path, key), is_ours=True)


def _word_list_of_keys(schema: Schema, game: Game) -> WordList:
    id_ = referent_of(schema["propertyNames"]["x-ref"]).word_list
    return next(word_list for word_list in game.word_lists if word_list.id == id_)


def _type_of(schema: Schema, game: Game) -> str:
    if schema.get("x-ref") in game.kinds:
        return str(schema["x-ref"])
    if "x-prose" in schema:
        return "text"
    if "x-dice" in schema:
        return DICE
    first_type = next(iter(types_of(schema)), "")
    return {"integer": "whole number", "boolean": "yes/no"}.get(first_type, "choice")


def usual_columns(game: Game, kind: Kind, entries: list[Entry], ratings: Ratings) -> list[Column]:
    """Choose the columns of a table that names none: the name, and all else that any of these entries has."""
    every = columns_of(game, kind)
    keys = ["name"]
    for field in kind.fields:
        is_spread = field.is_scores and not field.line
        keys += [f"{field.key}.{inner.key}" for inner in field.fields] if is_spread else [field.key]
    keys += [key for key, column in every.items() if column.path[0] == "fields"]
    keys += [key for key in ("tags", *kind.lines[:1], "text") if key in every]
    columns = [every[key] for key in dict.fromkeys(keys)]
    return [column for column in columns if any(values_of(entry, column, ratings) for entry in entries)]


def values_of(entry: Entry, column: Column, ratings: Ratings) -> list[Any]:
    """List what an entry has in a column: no value, one or several."""
    if column.path == ("rating",):
        rating = ratings.printed(entry)
        return [rating] if rating else []
    if column.field.type == PATTERN:
        return [entry]
    if column.field.type == LINE:
        return [entry] if entry.has_line(column.field.key) else []
    values = values_below(entry, column.path, column.field)
    if column.values_from:
        return [word for mapping in values for word in mapping]
    return values


def values_below(holder: Any, path: tuple[str, ...], field: Field) -> list[Any]:
    """List the values of a field that lies at `path` from an entry or a record."""
    values = [holder]
    for step in path:
        found = [_part(value, step) for value in values]
        values = [one for value in found for one in (value if isinstance(value, list | tuple) else [value])]
        values = [value for value in values if value is not None and value != ""]
    return [value for value in values if is_stated(field, value)]


def _part(value: Any, key: str) -> Any:
    if isinstance(value, Struct):
        attributes = dict(zip(value.__struct_encode_fields__, value.__struct_fields__, strict=True))
        return getattr(value, attributes[key]) if key in attributes else None
    return value.get(key)
