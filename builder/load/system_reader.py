"""The part of a system that loading needs. systems/interface.py has the whole."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from builder.diagnostics import Report
from builder.load.entries.catalogue import Catalogue
from builder.load.entries.references import References
from builder.model.game import Game
from builder.model.kinds import Kind
from builder.model.rules import Rules
from builder.schema.record import Record
from builder.source.nodes import Node, Places


class FieldUse(NamedTuple):
    """A name in a system's settings, which is `typed` from the letter `start` of a value or a key.

    It stands for each of `fields`, which are given as a kind's id and the keys that lead on from it.
    A name that is the settings' own has no fields, and `what` says what it names, such as "track".
    """

    node: Node
    start: int
    typed: str
    fields: tuple[tuple[str, ...], ...]
    what: str = ""


class SystemReader(ABC):
    """Gives a system's kinds, reads its settings, and checks what no one kind can."""

    name: str
    kinds: tuple[Kind, ...] = ()  # in the order of the book; one replaces an earlier system's of the same id
    reserved_names: Mapping[str, str] = {}  # by each other name that a game's kind cannot have, what has it
    errors: Mapping[str, str] = {}  # what each of its codes means
    warnings: Mapping[str, str] = {}

    @abstractmethod
    def is_used_by(self, settings: Record) -> bool:
        """Tell from game.yaml whether the game has this system."""

    def roles_of(self, kind: Kind, settings: Record) -> tuple[str, ...]:
        """Say what the entries of any of the game's kinds can be, for an "x-ref" such as "any fighter"."""
        return ()

    @abstractmethod
    def read_rules(
        self, settings: Record, kinds: Mapping[str, Kind], catalogue: Catalogue, report: Report
    ) -> Rules[Any]:
        """Read its keys of game.yaml. Entries are known by name, and are not yet whole.

        Among the game's `kinds`, another system's may have replaced one of its own.
        """

    def resolve_rules(self, rules: Rules[Any], settings: Record, references: References) -> Rules[Any]:
        """Turn the names of entries in its settings into ids."""
        return rules

    def entry_data(self, data: dict[str, Any], kind: Kind, record: Record, references: References) -> dict[str, Any]:
        """Bring an entry's checked data into the shape of its kind's model."""
        return data

    def with_defaults(self, game: Game) -> Game:
        """Fill in what entries leave unsaid, where that follows from its settings."""
        return game

    def check(self, game: Game, report: Report) -> None:
        """Report the errors that concern several kinds."""

    def lint(self, game: Game, report: Report) -> None:
        """Report the warnings that concern several kinds."""

    def field_uses(self, game: Game, settings: Places) -> Iterable[FieldUse]:
        """List the places where its settings name a declared field or a thing of their own, for `rename` to follow."""
        return ()

    def outline(self, game: Game) -> object:
        """Give what it makes of the declared fields, which must be equal before and after a `rename`."""
        return None

    def example_lines(self, game: Game) -> Mapping[str, list[str]]:
        """Give the lines that `add` writes under each key whose schema alone would make a poor example."""
        return {}
