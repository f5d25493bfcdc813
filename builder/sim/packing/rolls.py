"""A mechanic's exact odds, as tables to draw from."""

from functools import lru_cache

import numpy as np

from builder.model.balance import Scenario
from builder.rules.mechanics.mechanic import EncounterDice, Outcome
from builder.rules.ruleset import ruleset_of
from builder.sim.compiling import new
from builder.sim.records.setup import GUIDE, Rolls


def dice_of(scenario: Scenario) -> EncounterDice:
    dice = ruleset_of(scenario.rules).encounter_dice
    assert dice
    return dice


def rolls_for(scenario: Scenario) -> Rolls:
    dice = dice_of(scenario)
    return _rolls(dice, scenario.challenge if dice.gm_pays else 0)


@lru_cache(maxsize=32)
def _rolls(mechanic: EncounterDice, challenge: int) -> Rolls:
    rolls = new(Rolls)
    for dice in range(mechanic.max_dice + 1):
        for key in (False, True):
            _fill(rolls, dice, int(key), mechanic.outcomes(dice, challenge, key))
    chances = np.diff(rolls.upto[:, 0], prepend=0).clip(0)
    rolls.expected[:] = (chances * rolls.successes[:, 0]).sum(axis=1)
    np.add.at(rolls.chances, (np.arange(len(chances))[:, None], rolls.successes[:, 0]), chances)
    return rolls


def _fill(rolls: Rolls, dice: int, key: int, ways: dict[Outcome, int]) -> None:
    # Worst first, so that one random number is as lucky with more dice as with fewer.
    outcomes = sorted(ways, key=lambda outcome: (outcome.successes, outcome.edges, -outcome.gm_points))
    upto = np.cumsum(np.array([ways[outcome] for outcome in outcomes], dtype=float))
    upto /= upto[-1]
    row = (dice, key, slice(len(outcomes)))
    rolls.upto[row] = upto
    rolls.successes[row], rolls.edges[row], rolls.gm_points[row] = zip(*outcomes, strict=True)
    rolls.guide[dice, key] = np.searchsorted(upto, np.arange(GUIDE) / GUIDE, side="right")
