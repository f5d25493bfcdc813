"""Runs a scenario's fights on all cores."""

import os
from concurrent.futures import ThreadPoolExecutor

from builder.balance import intervals
from builder.balance.kernel.batch import run
from builder.balance.kernel.pack import rolls_for, setup_for
from builder.balance.kernel.records import Fight, Tally, new
from builder.model.balance import Figures, Scenario

CHUNK = 10_000  # short, so that Ctrl-C is felt at once


def simulate(scenario: Scenario, fights: int, seed: int, cores: int | None = None) -> Figures:
    setup, rolls = setup_for(scenario), rolls_for(scenario)

    def chunk(first: int) -> Tally:
        tally = new(Tally)
        run(setup, rolls, new(Fight), tally, seed, first, min(first + CHUNK, fights))
        return tally

    with ThreadPoolExecutor(cores or os.cpu_count()) as workers:
        tallies = list(workers.map(chunk, range(0, fights, CHUNK)))

    def total(name: str) -> int:
        return sum(int(getattr(tally, name)) for tally in tallies)

    whole = len(scenario.party) * (scenario.rules.health + scenario.rules.magic) or 1
    return Figures(
        fights=fights,
        win=intervals.share(total("wins"), fights),
        rounds=intervals.mean(total("rounds"), total("rounds_squared"), fights),
        toll=intervals.mean(total("lost"), total("lost_squared"), fights, whole),
        down=intervals.share(total("downs"), fights),
        stalemate=intervals.share(total("stalemates"), fights),
    )
