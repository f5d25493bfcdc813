"""Makes a line for an entry whose kind has `layout: line` and gives no pattern."""

from collections.abc import Iterator
from typing import Any

from builder.model.kinds import Field
from builder.source.line_patterns import Enclosed, Part, Pattern, Piece, Slot

_LONGEST_TEXT = 40  # letters; a longer text is printed below the line
Pieces = tuple[Piece, ...]


def usual_line(fields: tuple[Field, ...], values: dict[str, Any], space: str = " ") -> Pattern:
    """Make a pattern such as "**HP** {HP}, **STR** {scores.STR}, {attacks: {name} ({damage})}".

    `space` stands between the label and the value of each of a record's fields.
    """
    return _with_commas(_parts(fields, values, prefix="", space=space))


def _with_commas(parts: Iterator[Pieces]) -> Pattern:
    return tuple(Part(pieces, ", ") for pieces in parts)


def _parts(fields: tuple[Field, ...], values: dict[str, Any], prefix: str, space: str) -> Iterator[Pieces]:
    for field in fields:
        if field.key not in values:
            continue
        value = values[field.key]
        slot = Slot(prefix + field.key, start=0)
        if field.line:
            yield (slot,)
        elif field.is_scores:
            yield from _parts(field.fields, value, prefix=f"{slot.name}.", space=space)
        elif not _is_short(value):
            continue
        elif field.type == "yes/no":
            yield (Enclosed("*", (Part((slot,)),)),)
        elif any(inner.key == "name" for inner in field.fields):
            yield (Slot(slot.name, start=0, inner=_named_record(field, space)),)
        else:
            yield (Enclosed("**", (Part((field.label,)),)), " ", slot)


def _named_record(record: Field, space: str) -> Pattern:
    details = (_detail(inner, space) for inner in record.fields if inner.key != "name")
    brackets = Enclosed("(", _with_commas(details))
    has_details = len(record.fields) > 1
    name = Slot("name", start=0)
    return (Part((name, " ", brackets) if has_details else (name,)),)


def _detail(field: Field, space: str) -> Pieces:
    """Word one of a record's fields. Dice, a text and a yes/no speak for themselves."""
    slot = Slot(field.key, start=0)
    if field.is_dice or field.type in ("text", "yes/no"):
        return (slot,)
    return (field.label, space, slot)


def without_long_texts(value: Any) -> Any:
    """Take the long texts out of some values, so that a line has the rest of the records that hold them."""
    if isinstance(value, dict):
        kept = {key: without_long_texts(inner) for key, inner in value.items()}
        return {key: inner for key, inner in kept.items() if key == "name" or _is_short(inner)}
    if isinstance(value, list | tuple):
        return [without_long_texts(inner) for inner in value]
    return value


def _is_short(value: Any) -> bool:
    if isinstance(value, dict):
        return all(map(_is_short, value.values()))
    if isinstance(value, list | tuple):
        return all(map(_is_short, value))
    return not isinstance(value, str) or (len(value) <= _LONGEST_TEXT and "\n" not in value.strip())
