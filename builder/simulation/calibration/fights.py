"""What a system says about the fight of a record, and how fights end."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from builder.model.playtests import Playtest
from builder.simulation.bands import RatedFigures
from builder.simulation.intervals import Estimate

# The values of `slips` that are simulated. The first is not 0, at which a system may play in another way altogether.
SIMULATED_SLIPS = (0.01, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)


class Outcome(NamedTuple):
    """How one fight ended. `toll` is a share. A record may lack `down` and `toll`."""

    won: bool
    down: bool | None
    rounds: int
    toll: float | None


Outcomes = list[tuple[Outcome, int]]  # each way in which some simulated fights ended, and how many did


def outcome_of(playtest: Playtest) -> Outcome:
    values = playtest.values
    toll = values["toll"] / 100 if "toll" in values else None
    return Outcome(won=values["won"], down=values.get("down"), rounds=values["rounds"], toll=toll)


class ExpectedFigures(RatedFigures, Protocol):
    @property
    def rounds(self) -> Estimate: ...


@dataclass(frozen=True, kw_only=True)
class Fight:
    """The fight that a record tells of, ready to be simulated."""

    key: bytes  # the same for two fights that play alike
    title: str  # what was fought, and by whom
    names: Mapping[str, Any]  # the same, for JSON
    remark: str = ""  # on anything that stands in for what the record names
    expected: Callable[[], ExpectedFigures]  # as `balance` gives them
    outcomes: Callable[[float, int], Outcomes]  # for a value of `slips`, and a number of fights


class Unusable(Exception):
    """A record cannot be held against the simulator. The message says why."""
