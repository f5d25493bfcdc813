"""What the simulator's figures say about a fight."""

from builder.model import Frozen
from builder.simulation.tactics import Gm, Tactics
from builder.systems.combat.model.results import Figures

TACTICS: tuple[Tactics, ...] = ("plain", "practised")
ENDLESS = 0.1  # the share of stalemates from which a fight counts as one that nobody can end


class Result(Frozen, frozen=True, kw_only=True):
    """How a fight goes. `ratings` are all that the intervals allow, easiest first."""

    encounter: str
    foes: dict[str, int]  # by address
    members: tuple[str, ...]  # the party's addresses
    tactics: Tactics
    gm: Gm
    figures: Figures
    rating: str
    ratings: tuple[str, ...]

    @property
    def party(self) -> int:
        return len(self.members)

    @property
    def is_endless(self) -> bool:
        return self.figures.stalemate.low >= ENDLESS
