"""Small things that every part of a fight does to it, or asks of it."""

from builder.sim.records import MAX_EVENTS, Fight, Setup, compiled, inlined


@inlined
def tell(fight: Fight, event: int, who: int, first: int, second: int, third: int) -> None:
    if fight.telling and fight.told < MAX_EVENTS:
        at = fight.told
        fight.events[at, 0], fight.events[at, 1], fight.events[at, 2] = event, who, first
        fight.events[at, 3], fight.events[at, 4] = second, third
        fight.events[at, 5], fight.events[at, 6] = fight.pool, fight.challenge
        fight.told += 1


@compiled
def needed(setup: Setup, fight: Fight) -> int:
    """Successes still to be found, counting those in the pool as found."""
    return (setup.advances - fight.progress) * setup.difficulty - fight.pool


@compiled
def rounds_left(setup: Setup, fight: Fight) -> float:
    """A guess: the longer of finding the successes and taking the actions."""
    finding = needed(setup, fight) / max(fight.income, 0.3)
    return max(finding, (setup.advances - fight.progress) / max(fight.standing, 1))


@compiled
def best_facet(setup: Setup, who: int, usable: int) -> int:
    """-1 if none is usable."""
    best = -1
    for facet in range(setup.facets):
        if usable >> facet & 1 and (best < 0 or setup.scores[who, facet] > setup.scores[who, best]):
            best = facet
    return best


@compiled
def would_fall(setup: Setup, fight: Fight, who: int, damage: int, drain: int) -> bool:
    return bool((setup.health > 0 and fight.health[who] <= damage) or (setup.magic > 0 and fight.magic[who] <= drain))


@compiled
def spare_magic(setup: Setup, fight: Fight, who: int) -> int:
    return int(max(0, min(setup.magic_budget - fight.magic_spent[who], fight.magic[who] - 1)))
