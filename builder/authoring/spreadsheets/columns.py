"""A column's heading is the keys that lead to a value, with a number for each list: "actions 2 cost"."""

import re
from collections.abc import Iterator
from typing import Any

from builder.authoring.spreadsheets.prose import as_cell
from builder.authoring.spreadsheets.values import values_in
from builder.model.kinds import Kind
from builder.model.names import key_of
from builder.schema.declared import schema_of
from builder.schema.schemas import Schema, is_text_or_mapping, types_of
from builder.source.nodes import Path

# After a space, a sign belongs to the word that it touches, as in "fields -1 penalty".
_GAP = re.compile(r"[\s._:/-]*\s|(?<![\s._:/-])[._:/-]+|(?<=[^\W\d_])(?=\d)")


def sheet_schema(kind: Kind) -> Schema:
    """Give a kind's schema, with the author's own fields marked.

    Our lists of texts hold whole sentences, and theirs may hold words.
    """
    schema = schema_of(kind)
    own = {
        field.key: schema["properties"][field.key] | {"x-own": True}
        for field in kind.fields
        if field.key in schema["properties"]
    }
    return schema | {"properties": schema["properties"] | own}


def _splits(heading: str) -> Iterator[tuple[str, str]]:
    """Yield each way to part a heading in two, the longest beginning first."""
    yield heading, ""
    for gap in reversed(list(_GAP.finditer(heading))):
        yield heading[: gap.start()], heading[gap.end() :]


def column_for(heading: str, schema: Schema) -> tuple[Path, Schema] | None:
    """Find the path that a heading names, and the schema there."""
    heading = heading.strip()
    types = types_of(schema)
    if "propertyNames" in schema and (quoted := re.fullmatch(r'"(.+)"([^"]*)', heading)):
        found = column_for(quoted[2], schema["additionalProperties"])
        if found:
            return (quoted[1], *found[0]), found[1]
    if not heading:
        if short := schema.get("x-short"):
            return (short,), schema["properties"][short]
        takes_text = "object" not in types and ("array" not in types or "string" in types)
        return ((), schema) if takes_text or is_text_or_mapping(schema) else None
    for first, rest in _splits(heading):
        for step, inner in _steps(first, schema):
            if found := column_for(rest, inner):
                return (step, *found[0]), found[1]
    if "properties" in schema.get("items", ()) and (found := column_for(heading, schema["items"])):
        return (0, *found[0]), found[1]  # "action name" is the first action's
    return None


def _steps(word: str, schema: Schema) -> Iterator[tuple[str | int, Schema]]:
    if "items" in schema:
        if re.fullmatch("[0-9]{1,4}", word):
            yield int(word), schema["items"]
        elif "x-counted" in schema:
            yield word, schema["additionalProperties"]
    elif "propertyNames" in schema:
        inner = schema["additionalProperties"]
        if not any(first and key_of(rest) in inner.get("properties", ()) for first, rest in _splits(word)):
            yield word, inner
    squeezed = key_of(word).replace("_", "")
    for name, inner in schema.get("properties", {}).items():
        if squeezed in (known.replace("_", "") for known in (name, *inner.get("x-aliases", ()))):
            yield name, inner
            return
    for name, inner in schema.get("properties", {}).items():
        if f"{squeezed}s" == name.replace("_", ""):
            yield name, inner


def cells_of(value: Any, schema: Schema, heading: tuple[str, ...] = ()) -> Iterator[tuple[str, Any]]:
    """Yield the headings and cells from which `column_for` and `values_in` give this value back."""
    if "x-counted" in schema:
        value = ", ".join(_counted_names(value))
    if isinstance(value, dict) and "items" in schema:  # a table's rows, typed as "roll: result"
        value = [{"roll": roll, "text": text} for roll, text in value.items()]
    if isinstance(value, dict):
        for key, inner in value.items():
            if "properties" in schema:
                words = heading if key == schema.get("x-short") else (*heading, key)
                yield from cells_of(inner, schema["properties"][key], words)
            else:
                yield from cells_of(inner, schema["additionalProperties"], (*heading, _label(key, schema)))
    elif isinstance(value, bool):
        yield " ".join(heading), str(value).lower()
    elif not isinstance(value, list):
        yield " ".join(heading), as_cell(value) if schema.get("x-prose") else value
    elif "string" in types_of(schema) and values_in(joined := "; ".join(map(str, value)), schema) == value:
        yield " ".join(heading), joined
    else:
        for number, inner in enumerate(value, 1):
            yield from cells_of(inner, schema["items"], (*heading, str(number)))


def _counted_names(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (name if count == 1 else f"{count} {name}" for name, count in value.items())
    elif isinstance(value, list):
        yield from (name for one in value for name in _counted_names(one))
    else:
        yield value


def _label(key: str, schema: Schema) -> str:
    """Put a key in quotes, if part of it would be taken for a separator or another key."""
    found = column_for(f"under {key}", {"type": "object", "properties": {"under": schema}})
    return key if found and found[0][1] == key else f'"{key}"'
