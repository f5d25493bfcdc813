"""Reads the fields that a file in kinds/ declares."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from builder.diagnostics import Report, suggest
from builder.load.dice import DiceChecker
from builder.model.gm_aliases import is_marked, without_mark
from builder.model.gm_fields import is_named_for_the_gm
from builder.model.kinds import DICE, RECORD, TYPES, Field, TypedRoll
from builder.model.names import key_of, slug
from builder.model.recipes import ANY
from builder.schema.declared import field_schema
from builder.schema.record import DROPPED, Record
from builder.schema.typed import read_record
from builder.source.nodes import Path

_SYNONYMS = {"string": "text", "integer": "whole number", "boolean": "yes/no"}
_AS_TYPED = ("list", "required", "min", "max", "about", "formula", "signed", "unit", "mean", "audience", "line")
_USUAL_BOXES, _MOST_BOXES = 10, 60
# A key, and those that cannot stand beside it.
_CLASHES = {
    "fields": ("type", "formula", "track", "min", "max", "signed", "unit", "default"),
    "formula": ("list", "required", "track", "min", "max", "default", "roll"),
    "track": ("list",),
    "default": ("list", "required"),
}


class FieldReader:
    def __init__(self, record: Record, kinds: Collection[str], report: Report) -> None:
        self._record, self._places, self._kinds, self._report = record, record.places, kinds, report
        self._dice = DiceChecker(report)

    def _fail(self, path: Path, message: str, hint: str) -> None:
        if self._places.sound(*path):
            self._report.error("bad-kind", self._places.span(*path), message, hint)

    def fields(self, typed: dict[str, Any], holder: Path, one: str, taken: Collection[str] = ()) -> tuple[Field, ...]:
        """Read the fields of a kind or a record. `one` is the word for what has them."""
        fields = []
        keys = set(taken)
        for label, declared in typed.items():
            path = (*holder, "fields", label)
            if key_of(label) in keys or not key_of(label):
                span = self._places.key_span(*path)
                hint = "use it without declaring it, or choose another word"
                self._report.error("bad-kind", span, f'every {one} has "{label}" already', hint)
            elif made := self._field(label, declared, path):
                fields += self._with_current(made, declared, path, others=[*taken, *map(key_of, typed)])
            keys.add(key_of(label))
        return tuple(fields)

    def _with_current(self, field: Field, typed: dict[str, Any], path: Path, others: Collection[str]) -> list[Field]:
        """Give a field its `lines`, and put its current value before it, if it has one."""
        if "lines" in typed and not (field.list or field.type == "text"):
            self._fail((*path, "lines"), 'only a list or a text can have "lines"', 'add "list: true", or remove this')
        field = replace(field, lines=typed.get("lines", 0))
        if not typed.get("current"):
            return [field]
        key = f"current_{field.key}"
        if not field.is_number or field.list or field.boxes:
            self._fail((*path, "current"), "only a single number can have a current value", "remove this")
            return [field]
        if key in others:
            message = f'this adds a field called "current {path[-1]}", and there is one already'
            self._fail((*path, "current"), message, "remove one of the two")
            return [field]
        current = Field(
            key=key,
            label=f"Current {str(path[-1]).replace('_', ' ')}",
            type=field.type,
            unit=field.unit,
            signed=field.signed,
            audience=field.audience or ("gm" if is_named_for_the_gm(field.key) else ""),
            current_of=field.key,
        )
        return [current, replace(field, has_current=True)]

    def _field(self, label: str, typed: dict[str, Any], path: Path) -> Field | None:
        for key, others in _CLASHES.items():
            clashing = [other for other in others if typed.get(other, False) is not False]
            if typed.get(key) and clashing:
                other = clashing[0]
                self._fail((*path, other), f'a field with "{key}" cannot have "{other}"', "remove one of the two")
                return None
        shown = label[:1].upper() + label[1:].replace("_", " ")
        stated = {key: typed[key] for key in _AS_TYPED if key in typed}
        roll = rolls_at(self._record, (*path, "roll"))
        made = Field(key=key_of(label), label=shown, type="number", roll=roll, **stated)
        if made.min > made.max:
            self._fail((*path, "type"), '"min" is above "max"', "swap them")
        if "fields" in typed:
            return replace(made, type=RECORD, fields=self.fields(typed["fields"], path, label))
        if made.line:
            hint = 'give it "fields", or move this out to be the "line" of the whole kind'
            self._fail((*path, "line"), 'only a field with "fields" of its own can have a "line"', hint)
        words = typed.get("type", [])
        if not words and typed.get("track"):
            words = ["whole number"]
        if not words and not made.formula:
            if self._places.sound(*path):
                hint = 'add "type: text", or a "formula", or "fields" of its own'
                self._report.error("missing-key", self._places.key_span(*path), f'"{label}" needs "type"', hint)
            return None
        typed_field = self._with_type(made, words, (*path, "type")) if words else made
        if typed_field and made.formula and not typed_field.is_number:
            self._fail((*path, "type"), "a formula's type is number or whole number", "remove this")
            return None
        if typed_field and typed.get("track"):
            typed_field = self._as_track(typed_field, typed, path)
        if typed_field and "default" in typed:
            return self._with_default(typed_field, (*path, "default"))
        return typed_field

    def _with_default(self, field: Field, path: Path) -> Field:
        """Read the default as an entry's own value would be read."""
        if field.type in self._kinds:
            self._fail(path, "a field that names an entry cannot have a default", "name it in each entry")
            return field
        node = self._places.node(path)
        holder = replace(node, text=None, plain=False, pairs=[(replace(node, text="default"), node)])
        schema = {"type": "object", "properties": {"default": field_schema(field)}}
        stated = read_record(holder, schema, "field", self._report)
        self._dice.check_values(stated)
        self._record.prose += [(path, text) for _, text in stated.prose]
        return replace(field, default=stated.kept().get("default"))

    def _with_type(self, field: Field, words: list[str], path: Path) -> Field | None:
        if len(words) > 1:
            return replace(field, type="choice", choices=tuple(words))
        word = _SYNONYMS.get(words[0].lower(), words[0].lower())
        if word in TYPES:
            return replace(field, type=word, exact=word == "number" and bool(field.formula))
        if slug(word) in self._kinds:
            return replace(field, type=slug(word))
        if word == "dice":
            return replace(field, type=DICE)
        self._fail(path, f'there is no type or kind called "{words[0]}"', suggest(word, [*TYPES, "dice", *self._kinds]))
        return None

    def _as_track(self, field: Field, typed: dict[str, Any], path: Path) -> Field | None:
        boxes = typed.get("max", _USUAL_BOXES)
        if field.type != "whole number":
            self._fail((*path, "track"), "only a whole number can be a track", 'type "whole number", or remove this')
        elif not 1 <= boxes <= _MOST_BOXES:
            self._fail((*path, "max"), f"a track has from 1 to {_MOST_BOXES} boxes", 'change this, or remove "track"')
        else:
            return replace(field, boxes=int(boxes), min=max(field.min, 0), max=typed.get("max", _MOST_BOXES))
        return None


def rolls_at(record: Record, path: Path) -> tuple[TypedRoll, ...] | None:
    """Read a `roll`, if one is stated. `true` means "any", and `false` is no roll at all."""
    places = record.places
    if not (places.states(*path) and places.sound(*path)):
        return None
    typed = record.get(path)
    if typed is DROPPED:
        return (TypedRoll(ANY, places.span(*path)),)
    return tuple(TypedRoll(words, places.span(*path, at)) for at, words in enumerate(typed or ()))


def with_former_keys(fields: tuple[Field, ...], holder: str, renamed: Mapping[str, str]) -> tuple[Field, ...]:
    """Give each field the keys that it once had.

    `holder` is the kind's id, and the keys of any records, with dots between. `renamed` still has its GM's marks.
    """
    changed = []
    for field in fields:
        name = f"{holder}.{field.key}"
        named = f"{holder}.{field.current_of}" if field.current_of else name
        former_names = [old for old, new in renamed.items() if key_of(new) == key_of(named)]
        former = tuple(_former_key(old, field) for old in former_names)
        the_gms = tuple(_former_key(old, field) for old in former_names if is_marked(old))
        inner = with_former_keys(field.fields, name, renamed)
        changed.append(replace(field, former_keys=former, gm_former_keys=the_gms, fields=inner))
    return tuple(changed)


def _former_key(former_name: str, field: Field) -> str:
    key = key_of(without_mark(former_name).rpartition(".")[2])
    return f"current_{key}" if field.current_of else key
