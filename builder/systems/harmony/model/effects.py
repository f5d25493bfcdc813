"""What abilities, Specialties, items, emotions, afflictions and Assist Pools do."""

from itertools import compress
from operator import attrgetter
from typing import Any, Literal

from msgspec import defstruct, field

from builder.model import Frozen
from builder.model.entries import HeldEntry
from builder.systems.harmony.model.conditions import MOMENTS
from builder.systems.harmony.model.elements import CYCLE
from builder.systems.harmony.model.gains import GAINS, Timing

Holds = Literal["empty", "item", "emotion", "skill", "affliction"]
# The kind of entry in each sort of hex.
HOLDS: dict[Holds, str] = {"item": "items", "emotion": "emotions", "skill": "skills", "affliction": "afflictions"}

_amounts_of = attrgetter(*GAINS)
_Gains: Any = defstruct(
    "_Gains", [(gain.key, gain.takes.type, gain.takes.absent) for gain in GAINS.values()], bases=(Frozen,)
)


class Neighbour(HeldEntry, frozen=True, omit_defaults=True):
    """One word of a `next_to`: an entry (`holds` and `id`), all that hexes of one sort hold (`holds`), or a `tag`."""

    holds: Holds | None = None
    id: str = ""
    tag: str = ""

    @property
    def address(self) -> str:
        return f"{self.holds}s/{self.id}" if self.id else ""

    @property
    def key(self) -> str:
        return self.holds or "tag"


class Effect(_Gains, frozen=True, omit_defaults=True):  # type: ignore[misc, call-arg]
    """One thing that a power does. It has a field for each row of GAINS, and these for the CONDITIONS."""

    when: str | None = None
    facet: tuple[str, ...] = ()
    skill: tuple[str, ...] = ()
    goal: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    health_at_most: int = 0
    from_round: int = 0
    feeling: tuple[str, ...] = ()
    next_to: tuple[Neighbour, ...] = ()
    situation: str = field(default="", name="if")
    target: Literal["self", "ally", "party"] = "self"
    lasts: str = "action"
    per: str | None = None

    @property
    def gains(self) -> tuple[str, ...]:
        return tuple(compress(GAINS, _amounts_of(self)))

    @property
    def timings(self) -> set[Timing]:
        return {GAINS[gain].timing for gain in self.gains}

    @property
    def is_for_resonance(self) -> bool:
        """Whether it counts in resonance rolls alone, and so never in a fight."""
        return self.when == "resonance" or self.timings == {"resonance"}

    @property
    def per_element(self) -> str:
        """The element whose dice multiply it, or "" if none does."""
        return self.per if self.per in CYCLE else ""

    @property
    def is_reaction(self) -> bool:
        return self.when is not None and MOMENTS[self.when].reaction

    @property
    def is_drawback(self) -> bool:
        return all(GAINS[gain].drawback for gain in self.gains)

    @property
    def is_passive(self) -> bool:
        return self.lasts == "always"

    @property
    def rounds(self) -> int | None:
        """How many rounds it lasts: 0 for one action, None for the whole encounter."""
        count = self.lasts.split()[0]
        return int(count) if count.isdigit() else {"action": 0, "always": 0, "round": 1}.get(count)


class Uses(Frozen, frozen=True):
    times: int
    per: str = "encounter"


class Cost(Frozen, frozen=True):
    magic: int = 0
    health: int = 0
    assist: int = 0
    advantage: int = 0
    action: bool = False
    steps: int = 0
    dots: int = 0
