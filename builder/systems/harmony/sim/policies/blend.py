"""Several sets of habits, of which each fight takes one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from builder.simulation.shares import Shares, draw, even_shares
from builder.simulation.tallies import Drawn
from builder.systems.harmony.sim.policies.habits import Habits


class Blend(NamedTuple):
    """Ways of playing, and their shares. `habits` has equally many variants of each way, its most typical first."""

    habits: tuple[Habits, ...]
    shares: Shares

    @property
    def variants(self) -> int:
        return len(self.habits) // len(self.shares.each)

    @property
    def typical(self) -> Habits:
        """The habits of the way that is taken most."""
        return self.habits[int(self.shares.each.argmax()) * self.variants]

    def picks(self, seed: int, numbers: Any, purpose: int = 0) -> Any:
        """Draw, for each of these fights, the place of its habits."""
        return draw(np.repeat(self.shares.each / self.variants, self.variants), seed, numbers, purpose)

    def drawn(self, seed: int, numbers: Any, purpose: int = 0) -> Drawn:
        """Tell which way each of these fights takes."""
        return Drawn(self.shares, self.picks(seed, numbers, purpose) // self.variants)


def evenly(searches: Sequence[Sequence[Habits]]) -> Blend:
    """Blend what some independent searches found."""
    return Blend(tuple(habits for variants in searches for habits in variants), even_shares(len(searches)))


def only(habits: Habits) -> Blend:
    return evenly([[habits]])
