"""All that a reader is told about an entry, as facts that two versions can be compared by."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from builder.lookup.facts import Fact, Facts, Key, Prose, TodaysNames, Wording
from builder.model.entries import Chapter, Entry, Roll
from builder.model.kinds import Field
from builder.model.names import fold
from builder.source.plain_text import plain_text
from builder.systems.listed import presenters_of
from builder.views.changes.plain_text_view import PlainTextView


def facts_of(entry: Entry, view: PlainTextView, today: TodaysNames) -> Facts:
    return _FactLister(entry, view, today).facts()


class _FactLister:
    def __init__(self, entry: Entry, view: PlainTextView, today: TodaysNames) -> None:
        self._entry = entry
        self._view = view
        self._today = today
        self._game = view.game
        self._t = view.t
        self._say = Wording(view.t, plain=partial(view.words, here=entry), title=view.title)

    def facts(self) -> Facts:
        entry = self._entry
        if isinstance(entry, Chapter):
            return {("text",): Prose("", entry.text, partial(self._without_title, entry))}
        facts = Facts()
        for presenter in presenters_of(self._game):
            facts |= presenter.facts(entry, self._view, self._say, self._today)
        if isinstance(entry, Roll):
            facts[("rules",)] = Prose("", None, self._rules_of_the_roll)
        if entry.stated_rating:
            rating = self._t(entry.stated_rating).lower()
            facts[("rating",)] = Fact(self._t("change_now", what=rating), rating)
        facts |= self._say.each("tag", entry.tags)
        if self._game.kinds[entry.kind].is_compared_as_printed:
            return facts | {("body",): Prose("", None, self._body)}
        facts |= self._declared(self._game.kinds[entry.kind].fields, entry.extra, "")
        facts |= {("fields", fold(label)): self._say.short(label, text) for label, text in entry.fields.items()}
        return facts | {("text",): self._say.prose("", entry.text)}

    def _without_title(self, chapter: Chapter) -> str:
        words = self._view.words(chapter.text, chapter)
        first, _, rest = words.partition("\n")
        return rest if first == self._view.title(chapter.address) else words

    def _rules_of_the_roll(self) -> str:
        return plain_text(self._view.rolls.figure("rules", self._entry.address) or "")

    def _body(self) -> str:
        return plain_text(self._view.body(self._entry, level=0))

    def _declared(self, fields: tuple[Field, ...], values: dict[str, Any], holder: str) -> Facts:
        facts = Facts()
        for one in fields:
            if one.key not in values:
                continue
            label = f"{holder} {one.label}".strip()
            value = values[one.key]
            key = self._today.fields.get((self._entry.kind, one), one).key
            if one.fields and one.list:
                facts |= dict(self._records(one, key, value))
            elif one.fields and not one.is_simulated:
                parts = self._declared(one.fields, value, holder if one.is_scores else label)
                facts["extra", key] = Fact(self._value(one, values, label).words, "", parts)
            elif one.type == "text" and not one.list and not one.formula:
                facts["extra", key] = self._say.short(label, value)
            else:
                facts["extra", key] = self._value(one, values, label)
        return facts

    def _records(self, declared: Field, key: str, records: list[dict[str, Any]]) -> Iterator[tuple[Key, Fact]]:
        """Yield a fact for each record, which is known by its name, or else by its place."""
        names = [str(record.get("name") or f"{declared.label} {at}") for at, record in enumerate(records, 1)]
        for at, (name, record) in enumerate(zip(names, records, strict=True)):
            whole = plain_text(self._view.fields.values(declared, [record], self._entry))
            inner = tuple(one for one in declared.fields if one.key != "name")
            fact = Fact(self._say.headed(declared.label, whole).words, "", self._declared(inner, record, f"{name}:"))
            yield ("extra", key, fold(name), names[:at].count(name)), fact

    def _value(self, declared: Field, holder: dict[str, Any], label: str) -> Fact:
        words = self._view.fields.value(declared, holder, self._entry, means=False)
        return self._say.stated(label, words.striptags())
