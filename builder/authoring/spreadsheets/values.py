"""What a cell means, given the schema of its column."""

import re

from builder.authoring.spreadsheets.prose import from_cell
from builder.authoring.spreadsheets.sheet import Cell, Formatted, Unreadable
from builder.load.schema.scalars import scalar
from builder.load.schema.schemas import Schema, types_of

_SEPARATORS = re.compile(r"[;,\n]")
# A value ends at a separator, but not at one in brackets or at the comma of 1,000.
_VALUE = r"(?:\([^()]*\)|\[[^\[\]]*\]|(?<=[0-9]),[0-9]{3}(?![0-9])|&#?\w+;|[^%s])+"


def read_cell(cell: Cell, schema: Schema) -> list[str] | str | Unreadable:
    """As the text that would be typed in YAML; a list if the column is for one."""
    one = schema.get("items", schema)
    text = _shown_or_value(cell, one) if isinstance(cell, Formatted) else cell
    if isinstance(text, Unreadable):
        return text
    if "items" not in schema:
        return _typed(text.strip(), one)
    values = [text] if isinstance(cell, Formatted) else values_in(text.strip(), schema)  # "$1,500.00" is one value
    return [_typed(value, one) for value in values]


def _typed(text: str, schema: Schema) -> str:
    return from_cell(text) if schema.get("x-prose") else text


def _shown_or_value(cell: Formatted, schema: Schema) -> str | Unreadable:
    """A text gets what the cell shows, and a number its value. A choice or a set form gets whichever fits."""
    if types_of(schema) == ["string"] and not schema.keys() & {"enum", "pattern"}:
        return cell.shown
    if isinstance(cell.value, Unreadable) or isinstance(cell.shown, Unreadable):
        return cell.value
    read = scalar(cell.shown, schema)
    fits = isinstance(read, str) and re.search(schema.get("pattern", ""), read)
    return cell.shown if fits else cell.value


def values_in(cell: str, schema: Schema) -> list[str] | str:
    """Words are parted by any separator. Texts and numbers may hold commas, so only the strongest sign parts them."""
    if "array" not in types_of(schema):
        return cell
    item = schema["items"]
    if item.get("x-prose") and ("\n" in cell or not schema.get("x-own")):
        parts = cell.split("\n")
    elif item.get("x-prose") or "maximum" in item:
        parts = re.findall(_VALUE % ";\n", cell)
        if len(parts) == 1:
            parts = re.findall(_VALUE % ",", cell)
    else:
        parts = _SEPARATORS.split(cell)
    return [part.strip() for part in parts if part.strip()]
