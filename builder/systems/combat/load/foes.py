"""Reads who is in a fight from words such as "3 Raiders, Troll", in an encounter or on the command line."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from builder.diagnostics import Report, Span, WrongCall
from builder.load.entries.catalogue import Catalogue
from builder.load.entries.references import References
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.kinds import Kind
from builder.model.names import Names
from builder.schema.record import DROPPED, Record
from builder.schema.referents import referent_of
from builder.systems.combat.model.entries import FIGHTER
from builder.systems.combat.model.fighters import MAX_FIGHTERS

ANY_FIGHTER = f"any {FIGHTER}"
_MOST_PARTS = 4  # of a name that has commas or "and" in it, such as "Ant, Giant"
_SEPARATOR = re.compile(r"\s*(?:[,;](?![0-9]{3}\b)(?:\s*and\s)?|\s(?:and|&|\+)\s)\s*", re.IGNORECASE)
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_WORD_COUNTS = {"a": 1, "an": 1, "the": 1} | {word: at + 1 for at, word in enumerate(_NUMBER_WORDS)}
_COUNT = r"(?P<count>[0-9][0-9,]{0,11})"
_COUNTED_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_COUNT}(?: ?[x×*] | ?[×*]| )(?P<name>.+)",
        rf"(?P<name>.+?)(?: [x×*] ?|×|: ?| ){_COUNT}",
        rf"(?P<name>.+?) ?\([x×]? ?{_COUNT}\)",
        rf"(?P<count>{'|'.join(_WORD_COUNTS)}) (?P<name>.+)",
    )
]
_ROLLED_COUNT = re.compile(r"[0-9]*d[0-9]+\b|[0-9]+ ?[-–] ?[0-9]+ ", re.IGNORECASE)


class Counted(NamedTuple):
    """A name in a text, with how many there are of it. It starts at the letter `start`."""

    name: str
    start: int
    number: int = 1
    whole: tuple[int, int] = (0, 0)  # where the name and its count, together, start and end

    @property
    def end(self) -> int:
        return self.start + len(self.name)


def foes_named(game: Game, text: str) -> dict[str, int]:
    """Read a text from the command line into counts by address, or raise WrongCall."""
    report = Report()
    catalogue = Catalogue(stubs={entry.address: entry for entry in game.names.entries})
    references = References(
        folder=game.folder,
        settings=game.settings,
        kinds=game.kinds,
        word_lists={},
        warnings=(),
        catalogue=catalogue,
        report=report,
    )
    foes = _counts_in(" ".join(text.split()), references, lambda _: Span(""))
    for found in report.diagnostics:
        raise WrongCall(f"{found.message}; {found.hints[0]}")
    return dict(foes)


def read_foes(typed: Any, record: Record, references: References) -> dict[str, int]:
    """Turn an encounter's `foes` into counts by address. The keys of its mappings are addresses already."""
    if isinstance(typed, dict):
        _refuse_twice_named(record, references)
        return typed
    foes = Counter[str]()
    for at, item in enumerate(record.get(("foes",))):
        if isinstance(item, dict):
            foes.update({address: count for address, count in item.items() if count is not DROPPED})
        elif isinstance(item, str):
            foes.update(_read_text(item, at, record, references))
    return dict(foes)


def _refuse_twice_named(record: Record, references: References) -> None:
    """Report two keys such as "Rat" and "Rats", of which one would be lost."""
    first_spans: dict[str, Span] = {}
    for path, _ in record.key_references:
        span = record.places.key_span(*path)
        found = _fighters_called(str(path[-1]), references.kinds, references.names)
        address = found[0].address if len(found) == 1 else None
        if address and first_spans.setdefault(address, span) != span:
            message = f'"{path[-1]}" is among the foes already'
            references.report.error("duplicate-key", span, message, "add the two up", also=first_spans[address])


def _read_text(text: str, at: int, record: Record, references: References) -> Counter[str]:
    def span_of(one: Counted) -> Span:
        return record.places.within(one.start, one.end, "foes", at)

    found = _counts_in(text, references, span_of)
    every = list(counted_names(text, references.kinds, references.names))
    record.inner_references += [(("foes", at), one.start, one.end, ANY_FIGHTER) for one in every]
    if not every or found.total() != sum(one.number or 1 for one in every):
        record.places.faulty.add(("foes", at))
    return found


def _counts_in(text: str, references: References, span_of: Callable[[Counted], Span]) -> Counter[str]:
    report = references.report
    foes = Counter[str]()
    every = list(counted_names(text, references.kinds, references.names))
    if not every:
        report.error("wrong-form", span_of(Counted(text, 0)), "no foe is named", 'type them like "3 Raiders, Troll"')
    for one in every:
        span = span_of(one)
        if not 0 < one.number < MAX_FIGHTERS:
            message = f"a fight cannot have {one.number:,} of {one.name}"
            report.error("out-of-range", span, message, f"use a number from 1 to {MAX_FIGHTERS - 1}")
        elif _ROLLED_COUNT.match(one.name) and not _fighters_called(one.name, references.kinds, references.names):
            report.error("wrong-form", span, "a rating is for one number of foes", "type the usual number of them")
        elif address := references.target(one.name, ANY_FIGHTER, span):
            foes[address] += one.number
    return foes


def counted_names(text: str, kinds: Mapping[str, Kind], names: Names) -> Iterator[Counted]:
    """Part a text into names and counts. A fighter's whole name is never parted, even if it has a comma or a number."""
    separators = list(_SEPARATOR.finditer(text))
    starts = [0, *(found.end() for found in separators)]
    ends = [*(found.start() for found in separators), len(text)]
    first = 0
    while first < len(starts):
        for last in reversed(range(first, min(first + _MOST_PARTS, len(starts)))):
            readings = _readings(text[starts[first] : ends[last]], starts[first])
            known = [one for one in readings if _fighters_called(one.name, kinds, names)]
            if known:
                break
        if known:
            yield known[0]
        elif readings[0].name:
            yield readings[min(1, len(readings) - 1)]
        first = last + 1


def _readings(words: str, start: int) -> list[Counted]:
    """List what some words could mean: one fighter of that whole name, and then any name with a count."""
    whole = (start, start + len(words))
    readings = [Counted(words, start, whole=whole)]
    for form in _COUNTED_FORMS:
        if found := form.fullmatch(words):
            count = _WORD_COUNTS.get(found["count"].lower()) or int(found["count"].replace(",", ""))
            readings.append(Counted(found["name"], start + found.start("name"), count, whole))
    return readings


def _fighters_called(name: str, kinds: Mapping[str, Kind], names: Names) -> list[Entry]:
    referent = referent_of(ANY_FIGHTER)
    return names.find(referent.name_in(name, kinds, names), referent.kinds_among(kinds))
