"""The record of a fight at a real table. Records lie beside a Game and never in it, so no output can show one."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from builder.model.game import Origin

PLAYTESTS = "playtests"  # the name of their file, and of their folder


class Playtest(NamedTuple):
    """A record that has no mistake. Its names are as they were typed, since they may be an earlier version's.

    Every system's records have `won` and `rounds`, and may have `toll`, `down`, `date` and `version`.
    """

    values: Mapping[str, Any]
    origin: Origin

    @property
    def version(self) -> str:
        return str(self.values.get("version", ""))
