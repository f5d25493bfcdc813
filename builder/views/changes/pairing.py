"""Tells what in one version is the same thing as in another, so that a rename is not taken for a removal."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec import structs

from builder.model.entries import Encounter, Entry, Power
from builder.model.game import Game
from builder.model.names import current_name, fold


def paired_entries(old: Game, new: Game) -> dict[str, str]:
    """Give today's address for each old one, found by its id, by a former name, or by all but its name."""
    pairs = {address: address for address in old.entries if address in new.entries}
    added = [entry for address, entry in new.entries.items() if address not in pairs]
    by_name = {(entry.kind, fold(name)): entry.address for entry in added for name in (*entry.aliases, entry.name)}
    by_content: dict[bytes, list[str]] = {}
    for entry in added:
        by_content.setdefault(_content(entry), []).append(entry.address)
    taken = set[str]()
    for address, entry in old.entries.items():
        if address in pairs:
            continue
        twin = by_name.get((entry.kind, fold(entry.name))) or by_name.get((entry.kind, fold(entry.id)))
        alike = by_content.get(_content(entry), []) if _says_anything(entry) else []
        twin = twin or (alike[0] if len(alike) == 1 else None)
        if twin and twin not in taken:
            pairs[address] = twin
            taken.add(twin)
    return pairs


def renamed_words(old: Sequence[str], new: Sequence[str], recorded: Mapping[str, str]) -> dict[str, str]:
    """Give today's name for each Facet or Goal that has another: as recorded, or else the newcomer in its place."""
    renamed = {}
    for at, name in enumerate(old):
        if name in new:
            continue
        if current_name(name, recorded) in new:
            renamed[name] = current_name(name, recorded)
        elif len(old) == len(new) and new[at] not in (*old, *recorded.values()):
            renamed[name] = new[at]
    return renamed


def _content(entry: Entry) -> bytes:
    return msgspec.json.encode(structs.replace(entry, id="", name="", aliases=()))


def _says_anything(entry: Entry) -> bool:
    """Two entries that have only their names are not the same one."""
    has_rules = isinstance(entry, Encounter) or (isinstance(entry, Power) and bool(entry.effects))
    return has_rules or bool(entry.text or entry.extra or entry.fields)
