"""Combat's kind of entry."""

from builder.model.entries import Entry

FIGHTER = "fighter"  # the role of a kind whose entries can be in a fight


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
