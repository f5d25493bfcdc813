"""A system's settings, and the little that the core needs to know about them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Self, TypeVar

S = TypeVar("S")


class WordList(NamedTuple):
    """Names that game.yaml lists, and that entries use. Each can be checked, translated and renamed."""

    id: str  # as under `renamed` in game.yaml, and in a schema's "x-ref"
    one: str  # in a message
    words: tuple[str, ...]
    path: tuple[str, ...]  # where game.yaml lists them


@dataclass(frozen=True)
class Rules(Generic[S]):
    """One system's part of game.yaml. Only that system looks inside `settings`."""

    settings: S

    @property
    def keys(self) -> tuple[str, ...]:
        """The keys of game.yaml that it is read from. Its settings are under the first in game.json."""
        raise NotImplementedError

    @property
    def word_lists(self) -> tuple[WordList, ...]:
        return ()

    @property
    def labels(self) -> Mapping[str, str]:
        """Its printed labels, beside those in schemas/terms.schema.json."""
        return {}

    @property
    def chapters(self) -> Mapping[str, bool]:
        """Each chapter that it can write, from templates/rules/NAME.md, and whether this game needs it."""
        return {}

    @property
    def quotable(self) -> Mapping[str, Any]:
        """What [[setting:KEY]] may print."""
        return {}

    @property
    def not_in_errata(self) -> tuple[str, ...]:
        """How each `quotable` key starts whose changes are not told to players."""
        return ()

    @property
    def roll_names(self) -> tuple[str, ...]:
        """Each of the system's own ways to roll, used by this game or not."""
        return ()

    @property
    def rolls_in_use(self) -> tuple[str, ...]:
        """The names of the system's rolls that this game uses, and the addresses of the designer's."""
        return ()

    @property
    def diagrams(self) -> Mapping[str, str]:
        """The roll that each ![[diagram:NAME]] explains."""
        return {}

    @property
    def colours(self) -> Mapping[str, str]:
        """The usual colour of each thing other than a kind that the theme may colour, such as a die's face."""
        return {}

    @property
    def references(self) -> tuple[str, ...]:
        """The addresses of the entries that the settings name."""
        return ()

    @property
    def playtest_schema(self) -> str:
        """The name of the schema for a record of one of its fights, if this game has any."""
        return ""

    def exported(self, for_players: bool) -> object:
        """Give its settings as game.json has them."""
        return self.settings

    def naming(self, names: Mapping[str, str]) -> Self:
        """Refer to the entries at these addresses by their names, and not by their ids."""
        return self
