"""A fact about an entry, and the usual ways to word one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial

from builder.model.entries import Entry
from builder.model.kinds import Field
from builder.model.names import fold
from builder.views.changes.reader import Reader

Key = tuple[object, ...]


@dataclass(frozen=True)
class Fact:
    """`words` state it whole, as in "Pinch does 4 damage", and `value` is the part that "was" repeats.

    A fact with `parts` is stated whole only when it comes or goes. Otherwise its parts are compared.
    One with an `order` is told only if things that both versions have are in another order.
    """

    words: str
    value: str
    parts: Mapping[Key, "Fact | Prose"] = field(default_factory=dict)
    order: tuple[Key, ...] = ()


@dataclass(frozen=True)
class Prose:
    """A text, which is rendered only if `source` leaves room for a difference. With None, it always is."""

    label: str
    source: str | None
    words: Callable[[], str]


Facts = dict[Key, Fact | Prose]


@dataclass(frozen=True)
class TodaysNames:
    """Old facts are filed under today's Facets, Goals and fields, so that a renamed one is compared with itself."""

    facets: Mapping[str, str] = field(default_factory=dict)
    goals: Mapping[str, str] = field(default_factory=dict)
    fields: Mapping[tuple[str, Field], Field] = field(default_factory=dict)


class Wording:
    def __init__(self, entry: Entry, reader: Reader) -> None:
        self._entry, self._reader, self._t = entry, reader, reader.t

    def prose(self, label: str, text: str) -> Prose:
        return Prose(label, text, partial(self._reader.words, text, self._entry))

    def short(self, label: str, text: str) -> Fact | Prose:
        """A few plain words read better as a value than as a text."""
        is_plain = len(text) <= 40 and not any(sign in text for sign in "[*_<\\`\n")
        return self.stated(label, text) if is_plain else self.prose(label, text)

    def stated(self, label: str, value: object) -> Fact:
        return Fact(self._t("change_is", what=label, value=value), str(value))

    def line(self, words: str) -> Fact:
        words = words.removesuffix(".")
        return Fact(words, words)

    def each(self, label: str, words: Iterable[str]) -> Facts:
        return {(label, fold(word)): self.headed(self._t(label), word) for word in words}

    def named(self, kind: str, ids: Iterable[str]) -> Facts:
        return {(kind, id_): self.headed(self._t.kind(kind), self._reader.title(f"{kind}/{id_}")) for id_ in ids}

    def headed(self, name: str, line: str) -> Fact:
        line = line.removesuffix(".")
        return Fact(self._t("change_one_of", what=name, value=line) if line else name, line)
