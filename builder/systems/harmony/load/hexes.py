"""Works out what each word in a character's flower, or in their lists of emotions and afflictions, stands for."""

from typing import Any

from builder.diagnostics import listing
from builder.load.entries.references import References
from builder.model.names import current_name, fold
from builder.schema.record import DROPPED, Record
from builder.source.nodes import Path
from builder.systems.harmony.model.effects import HOLDS, Holds
from builder.systems.harmony.model.entries import Emotion

_EMPTY = (".", "·", "…")


def read_flower(record: Record, references: References) -> list[list[dict[str, Any]]]:
    rows = record.get(("flower",))
    if rows is DROPPED:
        return []
    return [
        [_hex(typed, ("flower", row, column), record, references) for column, typed in enumerate(hexes)]
        for row, hexes in enumerate(rows)
        if hexes is not DROPPED
    ]


def read_list(holds: Holds, record: Record, references: References) -> list[dict[str, Any]]:
    """Read the emotions or the afflictions that lie outside a flower, as if each had a hex."""
    key = HOLDS[holds]
    words = record.get((key,))
    if words is DROPPED:
        return []
    hexes = [_hex({holds: word}, (key, at), record, references) for at, word in enumerate(words)]
    return [hex_ for hex_ in hexes if hex_]


def _hex(typed: Any, path: Path, record: Record, references: References) -> dict[str, Any]:
    """Give the fields of a Hex. One that is empty, or has an error, has none."""
    report = references.report
    span = record.places.span(*path)
    if not record.places.sound(*path):
        return {}
    keys = [key for key in typed if key != "dots"]
    if len(keys) != 1:
        hint = "type it like Shovel, or {item: Shovel, dots: 1}"
        report.error("bad-hex", span, "a hex holds exactly one thing", hint)
        return _failed(path, record)
    key = keys[0]
    word = typed[key]
    if word in _EMPTY:
        return {}
    if key == "affliction" and not references.names.find(word, ["afflictions"]):
        return {"holds": "affliction", "name": word}
    kinds = [HOLDS[key]] if key in HOLDS else list(HOLDS.values())
    record.step_references.append(((*path, key), kinds))
    if not references.names.find(word, kinds):
        word = current_name(word, references.settings.renames("steps"))
    entry = references.entry(word, kinds, record.places.span(*path, key))
    if entry is None:
        return _failed(path, record)
    holds = references.kinds[entry.kind].one
    hex_ = {"holds": holds, "id": entry.id, "name": entry.name, "dots": typed.get("dots", 0)}
    if hex_["dots"] and holds != "item":
        report.error("bad-hex", span, f'only items take dots, and "{entry.name}" is not one', 'remove "dots"')
        return _failed(path, record)
    if isinstance(entry, Emotion):
        step = _step_named(word, entry, references)
        if step is None:
            hint = f"type {listing(entry.steps, 'or')}"
            report.error("bad-hex", span, f'this does not say how strong "{entry.name}" is', hint)
            return _failed(path, record)
        hex_ |= {"name": entry.steps[step], "step": step + 1, "steps": entry.steps}
    return hex_


def _step_named(word: str, emotion: Emotion, references: References) -> int | None:
    """Find which of an emotion's steps a word means, counting from 0."""
    steps = [fold(step) for step in emotion.steps]
    without_kind = word.partition("/")[2]
    renamed = current_name(word, references.settings.renames("steps"))  # a step may have been renamed with its emotion
    for name in (word, without_kind, renamed, emotion.name):
        if fold(name) in steps:
            return steps.index(fold(name))
    return 0 if len(steps) == 1 else None


def _failed(path: Path, record: Record) -> dict[str, Any]:
    record.places.faulty.add(path)
    return {}
