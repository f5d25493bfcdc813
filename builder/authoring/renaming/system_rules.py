"""Changes the declared fields that a system's settings name, such as the rules of a fight."""

from collections.abc import Iterator

from builder.authoring.renaming.edits import Edits
from builder.authoring.renaming.formulas import renamed_part
from builder.authoring.renaming.subjects import Subject
from builder.load.game import Sources
from builder.load.system_reader import FieldUse
from builder.model.game import Game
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


def outlines_of(game: Game) -> list[object]:
    return [system.reader.outline(game) for system in systems_of(game)]
