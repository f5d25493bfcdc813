"""Finds and changes the references in an entry, wherever its kind's schema says that there is one."""

from collections.abc import Callable
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct, structs

from builder.model.entries import Entry, HeldEntry
from builder.model.kinds import Kind
from builder.schema.declared import schema_of
from builder.schema.referents import ANY, referent_of
from builder.schema.schemas import Schema

# What a reference says about belonging. A schema states it as "x-tie"; one that does not leaves it "unknown".
#   owner        the entry belongs to what it names, as a spell might to its school
#   maybe-owner  it may, as a character may to their guild
#   maybe-part   what it names may belong to the entry, as a room may to a dungeon
#   none         neither, as when a spell works against some monster
#   unknown      either may belong to the other, as with any field that a game declares
Tie = Literal["owner", "maybe-owner", "maybe-part", "none", "unknown"]
E = TypeVar("E", bound=Entry)


class Reference(NamedTuple):
    """`keys` lead to it from the top of the entry, without the places in lists."""

    kind: str
    id: str
    tie: Tie
    keys: tuple[str, ...]

    @property
    def address(self) -> str:
        return f"{self.kind}/{self.id}"


Change = Callable[[Reference], str | None]


def references_in(entry: Entry, kind: Kind) -> list[Reference]:
    """List an entry's references to other entries."""
    found = []

    def note(reference: Reference) -> str:
        found.append(reference)
        return reference.id

    with_references(entry, kind, note)
    return found


def with_references(entry: E, kind: Kind, change: Change) -> E:
    """Put what `change` returns in the place of each reference's id. None takes it out of its list."""
    routes = _routes_of(kind)
    ours = {key: schema for key, schema in routes.items() if not kind.declares(key)}
    changed: E = _changed(entry, {"properties": ours}, (), change)
    return structs.replace(changed, extra=_changed(entry.extra, {"properties": routes}, (), change))


@cache
def _routes_of(kind: Kind) -> dict[str, Schema]:
    properties: dict[str, Schema] = _pruned(schema_of(kind)).get("properties", {})
    return properties


def _pruned(schema: Schema) -> Schema:
    """Keep only the parts of a schema that lead to a reference, with each list standing for its items."""
    if "items" in schema and "propertyNames" not in schema:  # a mapping may be typed as a list, too
        return _pruned(schema["items"])
    kept: Schema = {word: schema[word] for word in ("x-ref", "x-tie") if word in schema}
    properties = {key: _pruned(inner) for key, inner in schema.get("properties", {}).items()}
    if any(properties.values()):
        kept["properties"] = {key: inner for key, inner in properties.items() if inner}
    for word in ("propertyNames", "additionalProperties"):
        if isinstance(schema.get(word), dict) and (inner := _pruned(schema[word])):
            kept[word] = inner
    return kept


def _changed(value: Any, schema: Schema, keys: tuple[str, ...], change: Change) -> Any:
    if not (value and schema):
        return value
    if isinstance(value, tuple | list):
        changed = (_changed(one, schema, keys, change) for one in value)
        return type(value)(one for one in changed if one is not None)
    if isinstance(value, HeldEntry):
        return _changed_held(value, schema, keys, change)
    if isinstance(value, str) and "x-ref" in schema:
        return _changed_name(value, schema, keys, change)
    properties = schema.get("properties", {})
    if isinstance(value, dict) and not properties:
        return _changed_mapping(value, schema, keys, change)
    if isinstance(value, dict):
        found = (key for key in properties if key in value)
        return value | {key: _changed(value[key], properties[key], (*keys, key), change) for key in found}
    if isinstance(value, Struct):
        fields = {
            name: _changed(getattr(value, name), properties[key], (*keys, key), change)
            for name, key in zip(value.__struct_fields__, type(value).__struct_encode_fields__, strict=True)
            if key in properties
        }
        return structs.replace(value, **fields)
    return value


def _changed_name(value: str, schema: Schema, keys: tuple[str, ...], change: Change) -> str | None:
    referent = referent_of(schema["x-ref"])
    tie = schema.get("x-tie", "unknown")
    if referent.allows_any and value == ANY:
        return value
    if referent.is_any_entry:
        kind, _, id_ = value.partition("/")
        changed = change(Reference(kind=kind, id=id_, tie=tie, keys=keys))
        return changed and f"{kind}/{changed}"
    if referent.kind:
        return change(Reference(kind=referent.kind, id=value, tie=tie, keys=keys))
    return value


def _changed_mapping(mapping: dict[Any, Any], schema: Schema, keys: tuple[str, ...], change: Change) -> dict[Any, Any]:
    """Change a mapping whose keys the author chooses. Both its keys and its values may be references."""
    changed = {}
    for key, value in mapping.items():
        new_key = _changed(key, schema.get("propertyNames", {}), keys, change)
        if new_key is not None:
            changed[new_key] = _changed(value, schema.get("additionalProperties", {}), keys, change)
    return changed


def _changed_held(held: HeldEntry, schema: Schema, keys: tuple[str, ...], change: Change) -> HeldEntry:
    if not held.address:
        return held
    tie = schema.get("properties", {}).get(held.key, schema).get("x-tie", "unknown")
    kind, _, id_ = held.address.partition("/")
    return structs.replace(held, id=change(Reference(kind=kind, id=id_, tie=tie, keys=keys)) or "")
