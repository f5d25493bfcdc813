"""Changes the values and keys that name something: in entries, and in game.yaml."""

from collections.abc import Iterator

from builder.authoring.renaming.edits import Change, Edits
from builder.authoring.renaming.subjects import Subject
from builder.load.game import Sources
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.names import current_name, fold, key_of
from builder.schema.record import Record
from builder.schema.referents import Referent, referent_of
from builder.source.nodes import Node


def rename_references(subject: Subject, new: str, sources: Sources, edits: Edits) -> None:
    game = sources.game
    if subject.sort == "fields":
        for entry in game.of(subject.keys[0]):
            for path, key in sources.entries[entry.address].places.keys.items():
                if tuple(step for step in path if isinstance(step, str)) == subject.keys[1:]:
                    edits.replace(key, new)
        return
    for node, refers_to in _references(sources):
        if word := new_reference(node.text or "", referent_of(refers_to), subject, new, game):
            edits.replace(node, word)
    for record in sources.records:
        _rename_within_texts(record, subject, new, game, edits)
    for address, record in sources.entries.items():
        for path, kinds in record.step_references:
            node = record.places.node(path)
            if _names_it_or_its_step(node.text or "", kinds, subject, game.entries[address], game):
                edits.replace(node, _with_its_kind(node.text or "", subject, new))
    for node in _loose_words(subject, sources.settings):
        edits.replace(node, new)


def _rename_within_texts(record: Record, subject: Subject, new: str, game: Game, edits: Edits) -> None:
    for path, first, last, refers_to in record.inner_references:
        node = record.places.node(path)
        start, end = node.unfolded(first, last)
        if word := new_reference((node.text or "")[start:end], referent_of(refers_to), subject, new, game):
            edits.change(node, Change(start, end, word))


def new_reference(typed: str, referent: Referent, subject: Subject, new: str, game: Game) -> str | None:
    """Give the new spelling of a reference, or None if it does not name the subject."""
    if subject.word_list:
        current = current_name(typed, game.settings.renames(subject.sort))
        is_meant = referent.word_list == subject.sort and fold(subject.name) in (fold(typed), fold(current))
        return new if is_meant else None
    if subject.sort != "entry" or subject.entry is None:
        return None
    found = game.names.find(referent.name_in(typed, game.kinds, game.names), referent.kinds_among(game.kinds))
    if typed.strip() == subject.entry.address or found != [subject.entry]:
        return None
    return _with_its_kind(typed, subject, new)


def _with_its_kind(typed: str, subject: Subject, new: str) -> str:
    assert subject.entry
    prefix = f"{subject.entry.kind}/"
    return prefix + new if fold(typed).startswith(prefix) else new


def _references(sources: Sources) -> Iterator[tuple[Node, str]]:
    for record in sources.records:
        places = record.places
        yield from ((places.node(path), refers_to) for path, refers_to in record.references)
        yield from ((places.keys[path], refers_to) for path, refers_to in record.key_references)
        yield from ((places.node(path), refers_to) for path, refers_to in record.resolved_references)


def _names_it_or_its_step(typed: str, kinds: list[str], subject: Subject, holder: Entry, game: Game) -> bool:
    entry = subject.entry
    if entry is None or entry.address not in game.uses[holder.address] or typed.strip() == entry.address:
        return False
    word = current_name(typed.strip().removeprefix(f"{entry.kind}/"), game.settings.renames("steps"))
    if entry not in game.names.find(word, kinds):
        return False
    if subject.sort == "steps":
        return fold(word) == fold(subject.name)
    steps = entry.step_names if game.origin(entry).states("steps") else ()
    return fold(word) not in map(fold, steps)


def _loose_words(subject: Subject, settings: Record) -> Iterator[Node]:
    """Give the labels and the chosen cards that game.yaml names by this word."""
    places = settings.places
    if subject.word_list:
        terms = (("terms", word) for word in places.steps("terms"))
        yield from (places.keys[path] for path in terms if key_of(str(path[1])) == key_of(subject.name))
    elif subject.sort == "entry":
        cards = (places.node(("print", "cards", "only", at)) for at in places.steps("print", "cards", "only"))
        yield from (node for node in cards if fold(node.text or "") == fold(subject.name))
