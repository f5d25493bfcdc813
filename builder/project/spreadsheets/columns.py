"""A column's heading is the keys that lead to a value, with a number for each list: "actions 2 cost"."""

import re
from collections.abc import Iterator
from typing import Any

from builder.check.schemas import Schema, types_of
from builder.model.names import key_of
from builder.source.nodes import Path

_GAP = re.compile(r"[\s._:/-]+|(?<=[^\W\d_])(?=\d)")
_SEPARATORS = re.compile(r"[;,\n]")


def _splits(heading: str) -> Iterator[tuple[str, str]]:
    """Each way to part a heading in two, the longest beginning first."""
    yield heading, ""
    for gap in reversed(list(_GAP.finditer(heading))):
        yield heading[: gap.start()], heading[gap.end() :]


def column_for(heading: str, schema: Schema) -> tuple[Path, Schema] | None:
    """The path that a heading names, and the schema there."""
    heading, types = heading.strip(), types_of(schema)
    if not heading:
        if short := schema.get("x-short"):
            return (short,), schema["properties"][short]
        return ((), schema) if "object" not in types and ("array" not in types or "string" in types) else None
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


def values_in(cell: str, schema: Schema) -> list[str] | str:
    """A list's values are parted by semicolons, commas or line breaks; those of a list of texts by line breaks."""
    if "array" not in types_of(schema):
        return cell
    parts = cell.split("\n") if schema["items"].get("x-prose") else _SEPARATORS.split(cell)
    return [part.strip() for part in parts if part.strip()]


def cells_of(value: Any, schema: Schema, heading: tuple[str, ...] = ()) -> Iterator[tuple[str, Any]]:
    """The headings and cells from which `column_for` and `values_in` give this value back."""
    if isinstance(value, dict) and "items" in schema:  # a table's rows, typed as "roll: result"
        value = [{"roll": roll, "text": text} for roll, text in value.items()]
    if isinstance(value, dict):
        for key, inner in value.items():
            below = schema["properties"][key] if "properties" in schema else schema["additionalProperties"]
            yield from cells_of(inner, below, heading if key == schema.get("x-short") else (*heading, key))
    elif not isinstance(value, list):
        yield " ".join(heading), str(value).lower() if isinstance(value, bool) else value
    elif "string" in types_of(schema) and values_in(joined := "; ".join(map(str, value)), schema) == value:
        yield " ".join(heading), joined
    else:
        for number, inner in enumerate(value, 1):
            yield from cells_of(inner, schema["items"], (*heading, str(number)))
