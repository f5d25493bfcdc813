"""Works out which element a word stands for, by the game's own names for them or by ours."""

from typing import Any

from builder.diagnostics import suggest
from builder.load.entries.references import References
from builder.model.names import key_of, word_key
from builder.schema.record import Record
from builder.source.nodes import Path
from builder.systems.harmony.model.conditions import SCALES
from builder.systems.harmony.model.effects import HOLDS
from builder.systems.harmony.model.elements import CYCLE

_AFFINITIES = ("weak_to", "resists")
_NONE = "none"
_OTHER_SPELLINGS = {"neighbor": "neighbour", "neighbours": "neighbour", "neighbors": "neighbour"}


def own_label(label: str, references: References) -> str:
    """Give the game's word for one of our plain labels. A Facet or a Goal of that name takes the term for itself."""
    listed = {key_of(word) for word_list in references.word_lists.values() for word in word_list.words}
    terms = {key_of(typed): words for typed, words in references.settings.terms.items()}
    return label.title() if label in listed else terms.get(label, label.title())


def read_element(path: Path, record: Record, references: References) -> str | None:
    """Find the element that is typed at a path, or report that it is none."""
    typed = record.get(path)
    element = _element_named(typed, references)
    if element:
        return element
    names = [own_label(element, references) for element in CYCLE]
    qi = own_label("qi", references)
    message = f'this game has no element called "{typed}"'
    if word_key(typed) in ("qi", word_key(qi)):
        message = f"{qi} is not an element"
    references.report.error("unknown-element", record.places.span(*path), message, suggest(typed, names))
    record.places.faulty.add(path)
    return None


def read_scale(path: Path, record: Record, references: References) -> str | None:
    """Find what a `per` multiplies by: one of our words, or an element."""
    typed = record.get(path)
    word = _OTHER_SPELLINGS.get(word_key(typed), word_key(typed))
    found = word if word in SCALES and word not in CYCLE else _element_named(typed, references)
    if found is None:
        names = [own_label(scale, references) if scale in CYCLE else scale for scale in SCALES]
        span = record.places.span(*path)
        hint = _how_to_count(typed, references) or suggest(typed, names)
        references.report.error("unknown-choice", span, f'"per" cannot be "{typed}"', hint)
        record.places.faulty.add(path)
    return found


def _how_to_count(typed: str, references: References) -> str | None:
    """Give a hint for a `per` that names something that a hex can hold."""
    found = references.names.find(typed, HOLDS.values())
    if not found:
        return None
    name = found[0].name
    by_neighbours = f'for each {name} next to this, type "per: neighbour" and "next_to: {name}"'
    if found[0].kind != "emotions":
        return by_neighbours
    return f'for each step of {name}, type "per: step" and "feeling: {name}"; {by_neighbours}'


def read_affinities(part: dict[str, Any], path: Path, record: Record, references: References) -> None:
    """Put elements in the place of the words under `weak_to` and `resists`, in an encounter or a phase."""
    stated: dict[str, Path] = {}
    for key in _AFFINITIES:
        if key not in part:
            continue
        places = [(*path, key, at) for at, word in enumerate(record.get((*path, key))) if isinstance(word, str)]
        if [word_key(word) for word in part[key]] == [_NONE]:
            places = []
        elements = []
        for place in places:
            element = read_element(place, record, references)
            if element in stated:
                _report_twice(place, stated[element], record, references)
            elif element:
                stated[element] = place
                elements.append(element)
        part[key] = elements


def _report_twice(path: Path, first: Path, record: Record, references: References) -> None:
    message = f'"{record.get(path)}" is listed twice'
    if path[-2] != first[-2]:
        message = f"nothing can both be weak to {record.get(path)} and resist it"
    also = record.places.span(*first)
    references.report.error("duplicate-value", record.places.span(*path), message, "remove one", also=also)
    record.places.faulty.add(path)


def _element_named(typed: str, references: References) -> str | None:
    ours = {element: element for element in CYCLE}
    own = {word_key(own_label(element, references)): element for element in CYCLE}
    return (ours | own).get(word_key(typed))
