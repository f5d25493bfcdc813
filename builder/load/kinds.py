"""The files in kinds/: an author's own kinds, and more fields for ours. Each becomes a schema like ours."""

from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from builder.diagnostics import Report, Span, suggest
from builder.load.folder import YAML
from builder.load.prose.icons import check_icon
from builder.load.prose.pictures import check_picture
from builder.load.schema.record import Record
from builder.load.schema.schemas import Schema, schema_for
from builder.load.schema.typed import read_record
from builder.model.entries import Entry
from builder.model.kinds import KINDS, TYPES, Field, Kind
from builder.model.names import key_of, slug
from builder.source.files import read_text
from builder.source.yaml_file import parse_yaml

# Folders of a game or of its site.
_TAKEN = {"rules", "core", "kinds", "game", "art", "templates", "fonts", "build", "theme", "index", "assists"}
_TAKEN |= {"assets", "about", "downloads", "gm", "lists", "play", "choice", ""}
# Kinds that games in format 1 were free to declare. Such a game keeps its own, in place of ours.
_YIELDING = ("adventures",)
_SYNONYMS = {"string": "text", "integer": "whole number", "boolean": "yes/no"}


@dataclass
class Declared:
    kinds: dict[str, Kind]
    records: list[Record] = field(default_factory=list)
    faulty: set[str] = field(default_factory=set)


def read_kinds(folder: Path, names: list[str], report: Report) -> Declared:
    found, files = Declared(dict(KINDS)), dict[str, str]()
    for name in names:
        path = PurePosixPath(name)
        if path.parts[0].lower() == "kinds" and path.suffix.lower() in YAML:
            id_ = slug(path.stem)
            if id_ in _TAKEN or id_ in files or id_ in TYPES:
                report.error("bad-kind", Span(name), f'the name "{path.stem}" is taken', "rename this file")
            else:
                files[id_] = name
    for id_, name in files.items():
        file, own = read_text(folder, name, report), Report()
        documents = parse_yaml(file, own) if file else None
        record = read_record(documents[0], schema_for("kind"), "kind", own) if documents else None
        for later in (documents or [])[1:]:
            own.error("bad-kind", later.span, "a file in kinds/ declares one kind", "move this to a file of its own")
        kind = _kind(id_, PurePosixPath(name).stem, record, [*KINDS, *files], own)
        found.kinds[id_] = _with_look(kind, record, folder, own) if record else kind
        found.records += filter(None, [record])
        if own.has_errors or file is None:
            found.faulty.add(id_)
        report.add(*own.diagnostics)
    return found


def _kind(id_: str, stem: str, record: Record | None, kinds: list[str], report: Report) -> Kind:
    data, ours = record.kept() if record else {}, None if id_ in _YIELDING else KINDS.get(id_)
    many = data.get("name") or ("" if ours else stem[:1].upper() + stem[1:].replace("-", " ").replace("_", " "))
    one = data.get("one") or (many.removesuffix("s") if data.get("name") or not ours else "")
    kind = ours or Kind(id_, one.lower(), Entry, cards=True)
    keys = schema_of(kind)["properties"]
    taken = {*keys, *kind.model.__struct_fields__} - {key for key, inner in keys.items() if "x-added" in inner}
    fields = []
    for label, typed in data.get("fields", {}).items():
        assert record
        if key_of(label) in taken or not key_of(label):
            span, hint = record.places.key_span("fields", label), "use it without declaring it, or choose another word"
            report.error("bad-kind", span, f'every {kind.one} has "{label}" already', hint)
        elif typed.get("type") and (
            made := _field(label, typed, kinds, record.places.span("fields", label, "type"), report)
        ):
            fields.append(made)
        taken.add(key_of(label))
    return replace(
        kind, cards=data.get("cards", kind.cards), fields=tuple(fields), labels=(one, many), text=data.get("text", "")
    )


def _with_look(kind: Kind, record: Record, folder: Path, report: Report) -> Kind:
    data, span = record.kept(), record.places.span
    icon = data["icon"] if "icon" in data and check_icon(folder, data["icon"], span("icon"), report) else None
    back = check_picture(folder, data["back"], span("back"), report) if "back" in data else None
    return replace(kind, chapter=data.get("chapter", True), icon=icon, back=back, card_art=data.get("card_art"))


def _field(label: str, typed: dict[str, Any], kinds: list[str], span: Span, report: Report) -> Field | None:
    words, shown = typed["type"], label[:1].upper() + label[1:].replace("_", " ")
    made = Field(
        key_of(label), shown, "choice", tuple(words), **{key: value for key, value in typed.items() if key != "type"}
    )
    if made.min > made.max:
        report.error("bad-kind", span, '"min" is above "max"', "swap them")
    if len(words) > 1:
        return made
    word = _SYNONYMS.get(words[0].lower(), words[0].lower())
    if word not in TYPES and slug(word) not in kinds:
        report.error("bad-kind", span, f'there is no type or kind called "{words[0]}"', suggest(word, [*TYPES, *kinds]))
        return None
    return replace(made, type=word if word in TYPES else slug(word), choices=())


@cache
def schema_of(kind: Kind) -> Schema:
    base = schema_for(kind.id if kind.is_ours else "entry")
    own = {field.key: _field_schema(field) for field in kind.fields}
    required = [*base["required"], *(field.key for field in kind.fields if field.required)]
    return base | {"required": required, "properties": {"name": {}, **own} | base["properties"] | own}


def _field_schema(field: Field) -> Schema:
    limits = {"minimum": _whole(field.min), "maximum": _whole(field.max)}
    shapes: dict[str, Schema] = {
        "text": {"type": "string", "x-prose": True},
        "number": {"type": "number", **limits},
        "whole number": {"type": "integer", **limits},
        "yes/no": {"type": "boolean"},
        "choice": {"type": "string", "enum": list(field.choices)},
    }
    one = shapes.get(field.type, {"type": "string", "x-ref": field.type})
    about = {"description": field.about or f"{field.label}: {', '.join(field.choices) or field.type}."}
    return about | ({"type": ["array", "string"], "items": one, "maxItems": 200} if field.list else one)


def _whole(number: float) -> float:
    return int(number) if number == int(number) else number
