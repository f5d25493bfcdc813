"""Works out what each word of a `next_to` stands for: a kind, an entry or a tag."""

from typing import Any

from builder.load.entries.references import References, report_ambiguous
from builder.model.names import fold
from builder.schema.record import Record
from builder.source.nodes import Path
from builder.systems.harmony.load.elements import own_label
from builder.systems.harmony.model.effects import HOLDS

_TAGS = "tags/"


def read_neighbour(path: Path, record: Record, references: References) -> dict[str, Any] | None:
    """Give the fields of a Neighbour, or None if it has an error. A word that names nothing else is a tag."""
    typed = record.get(path)
    word = fold(typed)
    if word.startswith(_TAGS) and word != _TAGS:
        return {"tag": typed[len(_TAGS) :].strip()}
    if word == "empty":
        return {"holds": "empty"}
    for holds, kind in HOLDS.items():
        if word == kind:
            return {"holds": holds}
    named = {entry.address for entry in references.names.find(typed, HOLDS.values())}
    tagged = _tagged(word, references)
    if named <= tagged and tagged:
        return {"tag": typed}  # which takes in the entries of that name
    if named and tagged:
        report_ambiguous(typed, [*sorted(named), _TAGS + typed], record.places.span(*path), references.report)
        record.places.faulty.add(path)
        return None
    if named:
        return _entry(path, record, references)
    for holds, kind in HOLDS.items():
        if word in (holds, fold(own_label(holds, references)), fold(own_label(kind, references))):
            return {"holds": holds}
    return {"tag": typed}


def _tagged(word: str, references: References) -> set[str]:
    """Collect the addresses of all that has a tag and can lie in a hex."""
    catalogue = references.catalogue
    found = set()
    for address, stub in catalogue.stubs.items():
        if stub.kind in HOLDS.values() and word in map(fold, catalogue.records[address].kept().get("tags", ())):
            found.add(address)
    return found


def _entry(path: Path, record: Record, references: References) -> dict[str, Any] | None:
    typed = record.get(path)
    span = record.places.span(*path)
    entry = references.entry(typed, list(HOLDS.values()), span)
    if entry is None or references.target(typed, f"whole {entry.kind}", span) is None:
        record.places.faulty.add(path)
        return None
    record.resolved_references.append((path, f"whole {entry.kind}"))
    return {"holds": references.kinds[entry.kind].one, "id": entry.id}
