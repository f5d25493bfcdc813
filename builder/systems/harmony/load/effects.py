"""Reads the words of effects and encounters that no schema can settle: elements, neighbours, and dice as harm."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from builder.dice.own.odds import can_be_rolled
from builder.load.entries.references import References
from builder.schema.record import DROPPED, Record
from builder.source.nodes import Path
from builder.systems.harmony.load.elements import read_affinities, read_element, read_scale
from builder.systems.harmony.load.neighbours import read_neighbour
from builder.systems.harmony.rules.blows import MAX_HARM, harm_chances

Data = dict[str, Any]


def with_effects_read(power: Data, path: Path, record: Record, references: References) -> Data:
    """Give the data of the power at a path, with the words of its effects worked out."""
    if "effects" not in power:
        return power
    effects = [_effect(effect, place, record, references) for place, effect in _each(power, path, "effects", record)]
    return power | {"effects": effects}


def assist_abilities(pool: Data, record: Record, references: References) -> list[Data]:
    abilities = _each(pool, ("assist_pool",), "abilities", record)
    return [with_effects_read(ability, place, record, references) for place, ability in abilities]


def with_encounter_read(typed: Data, record: Record, references: References) -> Data:
    encounter = deepcopy(typed)  # the record keeps the words as they were typed
    for path, part in [((), encounter), *_each(encounter, (), "phases", record)]:
        read_affinities(part, path, record, references)
        for place, action in _each(part, path, "actions", record):
            for key in ("damage", "drain"):
                if isinstance(action.get(key), str) and not _is_harm((*place, key), record, references):
                    del action[key]
    return encounter


def _each(data: Data, path: Path, key: str, record: Record) -> Iterator[tuple[Path, Any]]:
    """Pair each value of a list with its path in the record, which still has a place for those that were dropped."""
    if key not in data:
        return iter(())
    places = [(*path, key, at) for at, value in enumerate(record.get((*path, key))) if value is not DROPPED]
    return zip(places, data[key], strict=True)


def _effect(typed: Data, path: Path, record: Record, references: References) -> Data:
    effect = dict(typed)
    if "attuned" in typed:
        effect["attuned"] = read_element((*path, "attuned"), record, references) or ""
    if "per" in typed:
        effect["per"] = read_scale((*path, "per"), record, references)
    if "next_to" in typed:
        found = [read_neighbour(place, record, references) for place, _ in _each(typed, path, "next_to", record)]
        effect["next_to"] = [neighbour for neighbour in found if neighbour]
    return effect


def _is_harm(path: Path, record: Record, references: References) -> bool:
    """Tell whether some dice can be an action's damage or drain, and report them if not."""
    dice = record.get(path)
    span = record.places.span(*path)
    if not can_be_rolled(dice):
        message = f'"{path[-1]}" must be a number or dice that have one meaning'
        references.report.error("bad-expression", span, message, "write it like 2, 1d6 or 2d4+1")
    elif (most := max(harm_chances(dice))) > MAX_HARM:
        message = f'"{path[-1]}" must be at most {MAX_HARM}, and {dice} can give {most:,}'
        references.report.error("out-of-range", span, message, "use fewer or smaller dice")
    else:
        return True
    record.places.faulty.add(path)
    return False
