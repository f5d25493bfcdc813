"""Notes the events of one fight while it is played. With only one fight, a seat is a fighter's number."""

from collections.abc import Hashable
from typing import Any

from builder.systems.combat.model.results import Change, Event, Throw
from builder.systems.combat.sim.trees import Words


class Teller:
    """Dice, lets and changes wait here for the event that they belong to."""

    def __init__(self, words: Words) -> None:
        self.events: list[Event] = []
        self.round = 0
        self._words = words
        self._seen: set[Hashable] = set()
        self._throws: list[tuple[int, Throw]] = []
        self._settled = 0  # how many of those throws are in their final order
        self._lets: list[tuple[str, float | str]] = []
        self._changes: list[Change] = []

    @property
    def has_throws(self) -> bool:
        return bool(self._throws)

    def threw(self, throw: Throw, target: int, identity: Hashable) -> None:
        """Note dice, unless they are ones that an expression has looked at already."""
        if identity not in self._seen:
            self._seen.add(identity)
            self._throws.append((target, throw))

    def order_by_target(self) -> None:
        """Put the latest dice in the order of a table, which looks at one candidate after another."""
        latest = self._throws[self._settled :]
        self._throws[self._settled :] = sorted(latest, key=lambda pair: pair[0])
        self._settled = len(self._throws)

    def named(self, key: str, value: int) -> None:
        self._lets.append((key, self._words.shown(int(value))))

    def changed(self, fighter: int, track: int, before: int, after: int) -> None:
        self._changes.append(Change(fighter=int(fighter), track=track, before=int(before), after=int(after)))

    def note(self, what: Any, *, holds: bool = True, **numbers: Any) -> None:
        """Note an event, with all that has waited for it."""
        stated: dict[str, Any] = {key: int(value) for key, value in numbers.items() if value is not None}
        throws = tuple(throw for _, throw in self._throws)
        event = Event(
            what=what,
            round=self.round,
            holds=holds,
            throws=throws,
            lets=tuple(self._lets),
            changes=tuple(self._changes),
            **stated,
        )
        self.events.append(event)
        self._throws = []
        self._settled = 0
        self._lets = []
        self._changes = []

    def note_each(self, what: Any, fighters: int, values: list[int] | None = None) -> None:
        """Note an event for each fighter, from dice that were thrown for all of them at once."""
        throws = self._throws
        changes = self._changes
        for fighter in range(fighters):
            self._throws = [pair for pair in throws if pair[0] == fighter]
            self._changes = [change for change in changes if change.fighter == fighter]
            self._lets = [(what, values[fighter])] if values else []
            self.note(what, fighter=fighter)
