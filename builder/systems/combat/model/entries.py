"""Combat's kind of entry."""

from collections.abc import Container
from typing import Self

from msgspec import structs

from builder.model.entries import Entry

FIGHTER = "fighter"  # the role of a kind whose entries can be in a fight
UNNAMED = "hidden/member"  # stands in a party for a member whom the edition hides


class Encounter(Entry, frozen=True, kw_only=True):
    foes: dict[str, int]  # how many there are of each, by address, as they are listed
    party: tuple[str, ...] = ()  # addresses; empty for the usual party
    rating: str | None = None

    @property
    def stated_rating(self) -> str | None:
        return self.rating

    @property
    def has_rules(self) -> bool:
        return True

    def without_secrets(self, hidden: Container[str]) -> Self:
        """Leave a hidden member unnamed. Their place is kept, as the rating is for a party of that size."""
        return structs.replace(self, party=tuple(UNNAMED if one in hidden else one for one in self.party))
