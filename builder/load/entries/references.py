"""Turns each typed reference into an id, a listed word's proper spelling, or a file's true path."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from builder.diagnostics import Report, Span, listing, suggest
from builder.load.entries.catalogue import Catalogue
from builder.load.entries.name_hints import hint_for_a_quantity, hint_for_several
from builder.load.pictures import check_picture
from builder.load.theme import check_font
from builder.model.entries import Entry
from builder.model.kinds import Kind
from builder.model.names import Names, current_name, fold
from builder.model.rules import WordList
from builder.model.settings import Settings
from builder.schema.record import DROPPED, Record
from builder.schema.referents import ANY, ANY_ROLL, CODES, referent_of

# Suggesting is slow in a large game, and past this many mistakes nobody reads the hints.
MOST_SUGGESTIONS = 200


def report_ambiguous(typed: str, addresses: Sequence[str], span: Span, report: Report, stops: bool = True) -> None:
    say = report.error if stops else report.warn
    message = f'"{typed}" could mean {len(addresses)} things'
    say("ambiguous-reference", span, message, f"type {listing(addresses, 'or')}")


def suggest_name(typed: str, names: Names, kinds: Collection[str] | None, otherwise: str, report: Report) -> str:
    if len(report) > MOST_SUGGESTIONS:
        return otherwise
    return suggest(typed, names.known(kinds), otherwise)


@dataclass(kw_only=True)
class References:
    folder: Path
    settings: Settings
    kinds: Mapping[str, Kind]
    word_lists: Mapping[str, WordList]  # by id; one that game.yaml leaves out, or in doubt, is not here
    warnings: Collection[str]  # every code that can be silenced
    catalogue: Catalogue
    report: Report
    used: list[str] = field(default_factory=list)  # the addresses found since this was last emptied

    @cached_property
    def names(self) -> Names:
        return Names(self.catalogue.stubs.values())

    def resolve(self, record: Record) -> None:
        places = record.places
        for path, to in record.references:
            if isinstance(typed := record.get(path), str):
                found = self.target(typed, to, places.span(*path))
                if found:
                    record.put(path, found)
                else:
                    record.drop(path)
        for path, sort in record.files:
            if isinstance(typed := record.get(path), str):
                check_file = check_font if sort == "font" else check_picture
                found = check_file(self.folder, typed, places.span(*path), self.report)
                if found:
                    record.put(path, found)
                elif sort == "font":
                    record.drop(path)
                else:
                    del record.get(path[:-1])[path[-1]]  # nothing else depends on a picture
        for path, to in record.key_references:
            if record.get(path) is not DROPPED:
                found = self.target(str(path[-1]), to, places.key_span(*path))
                if found:
                    record.rename(path, found)
                else:
                    record.drop(path)

    def target(self, typed: str, x_ref: str, span: Span) -> str | None:
        referent = referent_of(x_ref)
        if x_ref == ANY_ROLL:
            return typed
        if referent.word_list == CODES:
            return self._code(typed, span)
        if referent.allows_all and fold(typed) == "all":
            return "all"
        if referent.allows_any and fold(typed) == ANY:
            return ANY
        if referent.word_list:
            return self._word(typed, referent.word_list, span)
        if referent.is_any_entry:
            name = referent.name_in(typed, self.kinds, self.names)
            entry = self.entry(name, referent.kinds_among(self.kinds), span)
            return entry.address if entry else None
        entry = self.entry(typed, [referent.kind], span, allows_any=referent.allows_any)
        if entry is None or (referent.is_whole and self._refuses_a_step(typed, entry, span)):
            return None
        return entry.id

    def _refuses_a_step(self, typed: str, entry: Entry, span: Span) -> bool:
        """Report the name of a step, which would seem to mean that step alone."""
        only_steps = {*map(fold, entry.step_names)} - {fold(entry.name), fold(entry.id)}
        if fold(typed) not in only_steps:
            return False
        message = f'"{typed}" is one step of {entry.name}, and a whole {self.kinds[entry.kind].one} is needed here'
        self.report.error("unknown-reference", span, message, f"type {entry.name}")
        return True

    def _code(self, typed: str, span: Span) -> str | None:
        if fold(typed) in self.warnings:
            return fold(typed)
        self.report.error("unknown-choice", span, f'no warning has the code "{typed}"', suggest(typed, self.warnings))
        return None

    def _word(self, typed: str, list_id: str, span: Span) -> str | None:
        word_list = self.word_lists.get(list_id)
        if word_list is None:
            return typed
        by_letters = {fold(word): word for word in word_list.words}
        current = current_name(typed, self.settings.renames(list_id))
        found = by_letters.get(fold(typed)) or by_letters.get(fold(current))
        if found is None:
            message = f'this game has no {word_list.one} called "{typed}"'
            self.report.error(f"unknown-{word_list.one.lower()}", span, message, suggest(typed, word_list.words))
        return found

    def entry(self, typed: str, kinds: Sequence[str], span: Span, allows_any: bool = False) -> Entry | None:
        found = self.names.find(typed, kinds)
        if len(found) > 1:
            report_ambiguous(typed, [entry.address for entry in found], span, self.report)
        elif not found and not self.catalogue.may_hide(typed):
            self._report_unknown(typed, kinds, span, allows_any)
        self.used += [entry.address for entry in found]
        return found[0] if len(found) == 1 else None

    def _report_unknown(self, typed: str, kinds: Sequence[str], span: Span, allows_any: bool) -> None:
        what = listing((self.kinds[kind].one if kind in self.kinds else kind for kind in kinds), "or")
        remedy = f"add it to {listing(kinds, 'or')}"
        if len(kinds) == len(self.kinds):
            what, remedy = "entry", "add an entry of that name"
        hint = (
            hint_for_several(typed, self.names, kinds)
            or hint_for_a_quantity(typed, self.names, kinds, allows_any)
            or suggest_name(typed, self.names, kinds, remedy, self.report)
        )
        if other := [entry for entry in self.names.find(typed) if entry.kind in self.kinds]:
            hint = f'"{other[0].name}" is one of the {other[0].kind}, which cannot go here'
        self.report.error("unknown-reference", span, f'this game has no {what} called "{typed}"', hint)
