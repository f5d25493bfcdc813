"""Changes some settings in game.yaml, and not one other byte."""

from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

from builder.authoring.renaming.definitions import put_setting
from builder.authoring.renaming.edits import Edits
from builder.diagnostics import Report, WrongCall, listing
from builder.load.folder import settings_files
from builder.load.settings import read_settings
from builder.load.snapshots import unpacked
from builder.schema.scalars import scalar
from builder.schema.schemas import schema_for
from builder.source.saved_text import edited


def with_settings(folder: Path, settings: Mapping[tuple[str, ...], str]) -> tuple[Path, bytes]:
    """Give game.yaml's path and its content with these values, each by its keys. Refuse if another would change."""
    name = settings_files(folder)[0]
    path = (folder / name).resolve()
    text = path.read_bytes().decode()
    wanted = _read(name, text)
    for keys, value in settings.items():
        text = _with_setting(name, text, keys, value)
        wanted = _with_value(wanted or {}, keys, value)
    if _read(name, text) != wanted:
        lines = listing(f'"{keys[-1]}: {value}" under "{keys[0]}"' for keys, value in settings.items())
        raise WrongCall(f"{name} cannot be changed safely, as when it shares a value by a YAML anchor; type {lines}")
    return path, text.encode()


def _with_setting(name: str, text: str, keys: tuple[str, ...], value: str) -> str:
    with unpacked({name: text}, pictures=()) as scratch:
        places = read_settings(scratch, [name], (), Report()).places
    edits = Edits()
    if places.states(*keys):
        edits.replace(places.node(keys), value)
    else:
        put_setting(places.node(()), list(keys), value, schema_for("game"), edits)
    return edited(text, edits.by_file()[name])


def _read(name: str, text: str) -> dict[str, Any] | None:
    report = Report()
    with unpacked({name: text}, pictures=()) as scratch:
        record = read_settings(scratch, [name], (), report)
    return None if report.has_errors else record.kept()


def _with_value(data: dict[str, Any], keys: tuple[str, ...], value: str) -> dict[str, Any]:
    changed = deepcopy(data)
    holder = changed
    schema = schema_for("game")
    for key in keys[:-1]:
        holder = holder.setdefault(key, {})
        schema = schema["properties"][key]
    holder[keys[-1]] = scalar(value, schema["properties"][keys[-1]])
    return changed
