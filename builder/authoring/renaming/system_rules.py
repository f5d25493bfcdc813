"""Changes the declared fields that a system's settings name, and the names that are those settings' own."""

from collections.abc import Iterator

from builder.authoring.renaming.edits import Change, Edits
from builder.authoring.renaming.formulas import renamed_part
from builder.authoring.renaming.subjects import OWN, Subject
from builder.load.game import Sources
from builder.load.system_reader import FieldUse
from builder.model.game import Game
from builder.model.names import key_of
from builder.systems.listed import systems_of


def _field_uses(sources: Sources) -> Iterator[FieldUse]:
    for system in systems_of(sources.game):
        yield from system.reader.field_uses(sources.game, sources.settings.places)


def fields_named_alike(sources: Sources) -> set[frozenset[tuple[str, ...]]]:
    """Group the keys of the fields that one word in the rules stands for, such as the HP of heroes and of monsters."""
    groups = set()
    for use in _field_uses(sources):
        for cut in range(use.typed.count(".") + 1):
            groups.add(frozenset(keys[: len(keys) - cut] for keys in use.fields))
    return groups


def rename_in_system_rules(subject: Subject, new: str, sources: Sources, edits: Edits) -> None:
    for use in _field_uses(sources):
        for keys in use.fields:
            # In an expression, a hyphen would be a minus.
            if change := renamed_part(use.typed, use.start, keys, subject.keys, new.replace("-", " ")):
                edits.change(use.node, change)


def own_names(sources: Sources) -> list[Subject]:
    found: dict[tuple[str, str], Subject] = {}
    for use in _field_uses(sources):
        if use.what:
            subject = Subject(sort=OWN, name=use.typed, spelling=f"{use.what}s/{use.typed}", what=use.what)
            found.setdefault((use.what, key_of(use.typed)), subject)
    return list(found.values())


def rename_own_name(subject: Subject, new: str, sources: Sources, edits: Edits) -> None:
    for use in _field_uses(sources):
        if use.what == subject.what and key_of(use.typed) == key_of(subject.name):
            edits.change(use.node, Change(use.start, use.start + len(use.typed), new.replace("-", " ")))


def outlines_of(game: Game) -> list[object]:
    return [system.reader.outline(game) for system in systems_of(game)]
