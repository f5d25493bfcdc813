"""Practised play: a blend of a few manners, in which those that score best are taken most."""

from typing import Any

from builder.simulation.shares import contest
from builder.systems.harmony.sim.policies.blend import Blend
from builder.systems.harmony.sim.policies.habits import LIKING, MANNERS, USUAL, Habits
from builder.systems.harmony.sim.simulation import FIRST_TRAINING_FIGHT, Simulation


def blend_of_manners(simulation: Simulation, gm: Habits, seed: int, fights: int, first: int = 0) -> Blend:
    """Try each manner against a GM's habits, on about this many training fights, numbered from `first`."""
    manners = tuple(USUAL | manner | gm for manner in MANNERS)

    def play(way: int, skipped: int, count: int) -> Any:
        # A longer search begins with the fights of a shorter one.
        key = (seed, way, first + skipped, *gm.items())
        if key not in simulation.searched:
            results = simulation.fight(manners[way], seed, FIRST_TRAINING_FIGHT + first + skipped, count)
            simulation.searched[key] = simulation.merits(results)
        return simulation.searched[key]

    return Blend(manners, contest(play, len(manners), fights, LIKING))
