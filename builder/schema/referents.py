"""What a schema's "x-ref" says that a value names. No kind's id has a space, so the forms cannot be confused.

monsters                  an entry of that kind
whole monsters            the same, and never one of its steps
monsters or any           an entry of that kind, or the word "any"; it may follow "whole" too
any entry                 an entry of any kind, which is then held by its address
any fighter               the same, but of a kind that has this role; its name may be in the plural
one of colours            a word in the word list of that id
one of colours or all     the same, or the word "all"
any roll                  one of the schema's examples, or a designer's roll; the setting's system checks it
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from builder.model.kinds import Kind
from builder.model.names import Names, singulars

ANY = "any"
ANY_ROLL = "any roll"
CODES = "codes"  # the word list of the warnings' codes


class Referent(NamedTuple):
    """What a value names: an entry of one kind or of any, or a word in a list."""

    kind: str = ""
    word_list: str = ""
    is_any_entry: bool = False
    role: str = ""
    is_whole: bool = False
    allows_all: bool = False
    allows_any: bool = False

    def kinds_among(self, kinds: Mapping[str, Kind]) -> list[str]:
        """List the kinds whose entries it may name."""
        if not self.is_any_entry:
            return [self.kind]
        return [kind.id for kind in kinds.values() if self.role in kind.roles] or list(kinds)

    def name_in(self, typed: str, kinds: Mapping[str, Kind], names: Names) -> str:
        """Give the name that is meant, which is the one typed unless that is a plural."""
        if not self.role:
            return typed
        among = self.kinds_among(kinds)
        return next((name for name in (typed, *singulars(typed)) if names.find(name, among)), typed)


def one_of(word_list: str, or_all: bool = False) -> str:
    """Give the "x-ref" for a word in a list."""
    return f"one of {word_list} or all" if or_all else f"one of {word_list}"


@cache
def referent_of(x_ref: str) -> Referent:
    match x_ref.split():
        case ["one", "of", word_list, *rest]:
            return Referent(word_list=word_list, allows_all=bool(rest))
        case [*words, "or", "any"]:
            return referent_of(" ".join(words))._replace(allows_any=True)
        case ["whole", kind]:
            return Referent(kind=kind, is_whole=True)
        case ["any", "entry"]:
            return Referent(is_any_entry=True)
        case ["any", "roll"]:
            return Referent(kind="rolls")
        case ["any", role]:
            return Referent(is_any_entry=True, role=role)
    return Referent(kind=x_ref)
