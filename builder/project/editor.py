"""Schemas for an editor's completion, filled in with this game's own Facets, Goals and kinds."""

import json
from pathlib import Path
from typing import Any

from builder.check.kinds import schema_of
from builder.check.schemas import schema_for
from builder.model.game import Game
from builder.project.output import write_whole

HOME = ".hexwright/schemas"


def _with_words(part: Any, words: dict[str, list[str]]) -> Any:
    if not isinstance(part, dict):
        return part
    filled = {key: _with_words(value, words) for key, value in part.items()}
    if choices := words.get(str(part.get("x-ref"))):
        filled["enum"] = choices
    if "enum" in (key := filled.get("propertyNames", {})):  # editors offer "properties", and not names
        filled["properties"] = dict.fromkeys(key["enum"], filled["additionalProperties"])
    if "enum" in filled.get("items", {}):  # one word may stand for the list
        filled["examples"] = filled["items"]["enum"]
    return filled


def write_schemas(game: Game) -> list[Path]:
    facets = list(game.rules.facets.names)
    words = {"facet": facets, "facet-or-all": [*facets, "all"], "goal": list(game.rules.goals)}
    schemas, patterns = (
        {"game": schema_for("game"), "kind": schema_for("kind")},
        {"game": ["/game.yaml"], "kind": ["/kinds/*.yaml"]},
    )
    for kind in game.kinds.values():
        entry = _with_words(schema_of(kind), words)
        schemas[kind.id] = {"anyOf": [entry, {"type": "array", "items": entry}]}
        patterns[kind.id] = [f"/{kind.id}.yaml", f"/{kind.id}/**/*.yaml", f"!/kinds/{kind.id}.yaml"]
    files = {game.folder / HOME / f"{name}.json": schema for name, schema in schemas.items()}
    editor: dict[str, Any] = {
        "settings.json": {"yaml.schemas": {f"./{HOME}/{name}.json": globs for name, globs in patterns.items()}},
        "extensions.json": {"recommendations": ["redhat.vscode-yaml"]},
    }
    # The schemas are ours to refresh; the editor's settings are the author's once they exist.
    files |= {path: data for name, data in editor.items() if not (path := game.folder / ".vscode" / name).exists()}
    for path, data in files.items():
        write_whole(path, json.dumps(data, indent=2, ensure_ascii=False).encode() + b"\n")
    return list(files)
