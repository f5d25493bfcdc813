"""A fact about an entry, and the usual ways to word one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial

from builder.lookup.terms import Terms
from builder.model.kinds import Field
from builder.model.names import fold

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
    """Old facts are filed under today's words and fields, so that a renamed one is compared with itself."""

    words: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by the id of their word list
    fields: Mapping[tuple[str, Field], Field] = field(default_factory=dict)
    addresses: Mapping[str, str] = field(default_factory=dict)

    def address(self, old: str) -> str:
        return self.addresses.get(old, old)

    def word(self, word_list: str, name: str) -> str:
        return self.words.get(word_list, {}).get(name, name)


class Wording:
    """Words the facts of one entry. `plain` turns its prose into plain words, and `title` gives an address's name."""

    def __init__(self, t: Terms, plain: Callable[[str], str], title: Callable[[str], str]) -> None:
        self._t, self._plain, self._title = t, plain, title

    def prose(self, label: str, text: str) -> Prose:
        return Prose(label, text, partial(self._plain, text))

    def short(self, label: str, text: str) -> Fact | Prose:
        """Word a text as a value if it is a few plain words, and otherwise as prose."""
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
        return {(kind, id_): self.headed(self._t.kind(kind), self._title(f"{kind}/{id_}")) for id_ in ids}

    def headed(self, name: str, line: str) -> Fact:
        line = line.removesuffix(".")
        return Fact(self._t("change_one_of", what=name, value=line) if line else name, line)
