"""`new` and `add`. Neither ever overwrites a file."""

import json
import os
import secrets
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from builder.authoring.atomic_writes import write_whole
from builder.authoring.editor import write_schemas
from builder.diagnostics import WrongCall
from builder.load.folder import settings_files
from builder.lookup.selection import choose_kind, names_playtests
from builder.model import BUNDLED
from builder.model.game import Game
from builder.model.names import portable, slug
from builder.model.playtests import PLAYTESTS
from builder.pipeline.checking import check
from builder.schema.declared import schema_of
from builder.schema.referents import referent_of
from builder.schema.schemas import Schema, is_text_or_mapping, types_of
from builder.source.files import inside
from builder.source.mend import quoted
from builder.systems.listed import systems_of

_DOTTED = {"gitignore": ".gitignore"}
_RARE = ("id", "aliases", "back", "card_art", "silence", "from_sheet", "no_longer_in_game")


def new_game(folder: Path, dice: str, sample: bool) -> str | None:
    """Write a new game's files. Return what is left for the author to do in their editor, if anything."""
    files = _starter_files(folder, dice, sample)
    if sample:
        files |= _sample_files()
    taken = [name for name in files if name not in _DOTTED.values() and os.path.lexists(folder / name)]
    if folder.is_dir():
        taken += settings_files(folder)
    if taken or folder.is_file():
        in_the_way = folder / taken[0] if taken else folder
        raise WrongCall(f'"{in_the_way}" is there already, so nothing was written; choose a new folder')
    for name, content in files.items():
        if not os.path.lexists(folder / name):
            write_whole(folder / name, content)
    game = check(folder).read
    return write_schemas(game) if game else None


def _starter_files(folder: Path, dice: str, sample: bool) -> dict[str, bytes]:
    """Render templates/starter/. The sample takes only its hidden files."""
    starter = Environment(
        loader=FileSystemLoader(BUNDLED / "templates/starter"), trim_blocks=True, keep_trailing_newline=True
    )
    title = folder.resolve().name.replace("-", " ").replace("_", " ").strip()[:100] or "My Game"
    # Two games of one title may share a host, as all of those on itch.io do.
    id_ = f"{slug(title)[:40] or 'game'}-{secrets.token_hex(3)}"
    context = {"dice": dice, "title": quoted(title.title() if title.islower() else title), "id": id_}
    texts = {
        name: starter.get_template(name).render(context)
        for name in starter.list_templates()
        if name in _DOTTED or not sample
    }
    return {_DOTTED.get(name, name): text.encode() for name, text in texts.items() if text.strip()}


def _sample_files() -> dict[str, bytes]:
    root = BUNDLED / "content"
    paths = [path.relative_to(root) for path in root.rglob("*.*")]
    return {path.as_posix(): (root / path).read_bytes() for path in paths if "build" not in path.parts}


def add_entry(game: Game, kind_name: str, name: str) -> Path:
    if names_playtests(kind_name, game):
        raise WrongCall(f"a playtest needs no name; type it in {PLAYTESTS}.yaml, as hexwright calibrate shows")
    kind = choose_kind(game, kind_name)
    name = " ".join(name.split())
    path = game.folder / kind.id / portable(f"{slug(name)}.yaml")
    if not slug(name) or len(name) > 200 or not name.isprintable():
        raise WrongCall("a name needs a letter or a digit in it, and may have 200 characters at most")
    if os.path.lexists(path) or f"{kind.id}/{slug(name)}" in game.origins or not inside(game.folder, path):
        raise WrongCall(f'this game has something called "{name}" among its {kind.id} already')
    schema = schema_of(kind)
    lines = [f"name: {quoted(name)}"]
    nested = _nested_examples(game)
    for key, inner in schema["properties"].items():
        if key == "name" or key in _RARE:
            continue
        if key in nested and not kind.declares(key):
            example = [f"{key}:", *nested[key]]
        else:
            example = [f"{key}: {_example_value(inner, game)}"]
        if key not in schema["required"]:
            example = [f"# {line}" for line in example]
        lines += ["", f"## {inner['description']}", *example]
    write_whole(path, "\n".join([*lines, ""]).encode())
    return path


def _nested_examples(game: Game) -> dict[str, list[str]]:
    lines = {"rows": ["  1-3: Something common.", "  4-6: Something rare."]}
    for system in systems_of(game):
        lines |= system.reader.example_lines(game)
    return lines


def _names_for(x_ref: str, game: Game) -> list[str]:
    referent = referent_of(x_ref)
    words = [word for one in game.word_lists if one.id == referent.word_list for word in one.words]
    return words or [entry.name for entry in game.of(referent.kind)]


def _example_value(schema: Schema, game: Game) -> object:
    if "x-short" in schema:
        return _example_value(schema["properties"][schema["x-short"]], game)
    if "properties" in schema:
        pairs = ", ".join(f"{key}: {_example_value(inner, game)}" for key, inner in schema["properties"].items())
        return f"{{{pairs}}}"
    if "propertyNames" in schema and not is_text_or_mapping(schema):
        key = _example_value(schema["propertyNames"], game)
        value = _example_value(schema["additionalProperties"], game)
        return f"{{{key}: {value}}}"
    if "items" in schema:
        return f"[{_example_value(schema['items'], game)}]"
    choices = [schema["default"]] if "default" in schema else []
    choices += schema.get("enum", ())
    choices += schema.get("examples", ())
    choices += _names_for(schema.get("x-ref", ""), game)
    if choices:
        return json.dumps(choices[0], ensure_ascii=False)
    if "minimum" in schema:
        return min(max(1, schema["minimum"]), schema["maximum"])
    if "boolean" in types_of(schema):
        return "false"
    return "art/picture.png" if "x-file" in schema else "…"
