"""The declared fields that the rules of combat can name: those of fighters, and those of their actions."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from builder.dice.formulas import find_field
from builder.model.kinds import Field, Kind
from builder.model.names import key_of
from builder.systems.combat.model.entries import FIGHTER, Encounter

USUAL_ACTIONS = "actions"


class Declared(NamedTuple):
    """A field in one kind. `way` has the records that hold it, and then the field itself."""

    kind: Kind
    way: tuple[Field, ...]

    @property
    def field(self) -> Field:
        return self.way[-1]


class Holder(NamedTuple):
    """Fields that belong together: a kind's own, or those of the record at the end of `way`."""

    kind: Kind
    way: tuple[Field, ...] = ()

    @property
    def fields(self) -> tuple[Field, ...]:
        return self.way[-1].fields if self.way else self.kind.fields


def can_fight(kind: Kind, combat: Mapping[str, Any]) -> bool:
    """Tell whether a kind declares the list of actions, or any of the tracks."""
    names = [combat.get("actions", USUAL_ACTIONS), *combat.get("tracks", ())]
    return kind.model is not Encounter and any(field_in(kind.fields, key_of(name)) for name in names)


def field_in(fields: tuple[Field, ...], key: str) -> tuple[Field, ...]:
    """Find the way to the field that has this key. It is empty if there is none."""
    if found := find_field(key, [fields]):
        return tuple(found[1])
    return ()


def fighter_holders(kinds: Mapping[str, Kind]) -> list[Holder]:
    return [Holder(kind) for kind in kinds.values() if FIGHTER in kind.roles]


def action_holder(kind: Kind, key: str, kinds: Mapping[str, Kind]) -> Holder | None:
    """Find the fields of a kind's actions, which are records of its own or entries of another kind."""
    way = field_in(kind.fields, key)
    if way and way[-1].fields:
        return Holder(kind, way)
    if way and way[-1].refers_to in kinds:
        return Holder(kinds[way[-1].type])
    return None


def action_holders(kinds: Mapping[str, Kind], key: str) -> list[Holder]:
    found = (action_holder(kind, key, kinds) for kind in kinds.values() if FIGHTER in kind.roles)
    return [holder for holder in found if holder]


def declared_in(holders: Iterable[Holder], key: str) -> list[Declared]:
    """Find a field in each of these that has it."""
    ways = ((holder.kind, field_in(holder.fields, key)) for holder in holders)
    return [Declared(kind, way) for kind, way in ways if way]


def names_in(holders: Iterable[Holder]) -> list[str]:
    """List the names of the single values that these have, as a rule would spell them."""
    return list(dict.fromkeys(name for holder in holders for name in _names(holder.fields)))


def spelling(way: Iterable[Field]) -> str:
    return ".".join(field.label if field.label.isupper() else field.key.replace("_", " ") for field in way)


def _names(fields: tuple[Field, ...], way: tuple[Field, ...] = ()) -> Iterator[str]:
    for field in fields:
        if field.list:
            continue
        if field.fields:
            yield from _names(field.fields, (*way, field))
        else:
            yield spelling((*way, field))
