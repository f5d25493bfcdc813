"""A mechanic's exact odds, as tables to draw from."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import nlargest
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from builder.diagnostics import WrongCall
from builder.systems.harmony.model.balance import Scenario, Stage
from builder.systems.harmony.model.effects import Effect
from builder.systems.harmony.model.elements import CYCLE
from builder.systems.harmony.model.entries import Power
from builder.systems.harmony.model.gains import MAX_REROLLS
from builder.systems.harmony.rules.mechanics.mechanic import ROLLS_KEPT, EncounterDice, Twist
from builder.systems.harmony.rules.mechanics.with_elements import DiceWithElements, Throw
from builder.systems.harmony.rules.ruleset import ruleset_of
from builder.systems.harmony.sim.jit import new_sparse
from builder.systems.harmony.sim.packing.dice_left import add_dice_left, guide_to, roll_left
from builder.systems.harmony.sim.records import MAX_TABLES
from builder.systems.harmony.sim.records.tables import MAX_OUTCOMES, MAX_SUCCESSES, Odds, OddsTables

Affinities = tuple[tuple[str, ...], tuple[str, ...]]  # the elements that a stage is weak to, and those that it resists
WaysToRoll = tuple[tuple[int, Twist], ...]


def dice_of(scenario: Scenario) -> EncounterDice:
    dice = ruleset_of(scenario.rules).encounter_dice
    assert dice
    return dice


def ways_to_roll(scenario: Scenario) -> WaysToRoll:
    """List the opposing dice and the twist of each table that a fight may need, from the one that it starts with."""
    twists = _twists(scenario)
    ways: list[tuple[int, Twist]] = []
    for stage in scenario.stages:
        weak_to, resists = _affinities_of(stage, scenario)
        in_stage = [twist._replace(weak_to=weak_to, resists=resists) for twist in twists]
        ways += product(_opposing_dice(stage, scenario), in_stage)
    return tuple(dict.fromkeys(ways))


def _affinities_of(stage: Stage, scenario: Scenario) -> Affinities:
    if not has_elements(scenario):
        return (), ()
    return tuple(sorted(stage.weak_to)), tuple(sorted(stage.resists))


def affinity_numbers(scenario: Scenario) -> list[int]:
    """Give each stage a number for what it is weak to and resists, in the order of `ways_to_roll`."""
    every = [_affinities_of(stage, scenario) for stage in scenario.stages]
    return [list(dict.fromkeys(every)).index(affinities) for affinities in every]


def has_elements(scenario: Scenario) -> bool:
    return isinstance(dice_of(scenario), DiceWithElements)


def elements_counted(scenario: Scenario) -> tuple[str, ...]:
    """List the elements whose dice multiply some effect."""
    counted = {effect.per for fighter in scenario.party for power in fighter.powers for effect in power.effects}
    return tuple(element for element in CYCLE if element in counted and has_elements(scenario))


def _opposing_dice(stage: Stage, scenario: Scenario) -> list[int]:
    dice = dice_of(scenario)
    if not dice.gm_pays:
        return [0]
    penalties = sorted({0, *(action.penalty for action in scenario.actions)})
    return [min(stage.challenge + penalty, dice.max_dice) for penalty in penalties]


def _twists(scenario: Scenario) -> list[Twist]:
    """List the twists that some member's roll can have, from the one that changes nothing."""
    twists = {twist for who in range(len(scenario.party)) for twist in _twists_of(who, scenario)}
    return sorted(twists)


def effects_on(who: int, scenario: Scenario) -> Iterator[tuple[Power, Effect]]:
    """List the effects that a member may gain: their own, and those that others can give."""
    for owner, fighter in enumerate(scenario.party):
        for power in fighter.powers:
            yield from ((power, effect) for effect in power.effects if owner == who or effect.target != "self")


def _twists_of(who: int, scenario: Scenario) -> list[Twist]:
    counts_high_faces = dice_of(scenario).counts_high_faces
    can_be_attuned = has_elements(scenario)
    most_rerolls = 0
    exploding = {False}
    success_on = {0}
    attuned = {""}
    for power, effect in effects_on(who, scenario):
        most_times = MAX_REROLLS if effect.per else power.uses_a_round
        most_rerolls += effect.reroll * most_times
        if counts_high_faces:
            exploding.add(effect.exploding)
            success_on.add(effect.success_on)
        if can_be_attuned:
            attuned.add(effect.attuned)
    rerolls = range(min(most_rerolls, MAX_REROLLS) + 1)
    return [Twist(*parts) for parts in product(rerolls, exploding, success_on, attuned)]


def odds_tables_for(scenario: Scenario, ways: WaysToRoll) -> OddsTables:
    if len(ways) > MAX_TABLES:
        raise WrongCall(f"a simulated fight may have {MAX_TABLES} different sorts of roll at most")
    return _odds_tables(dice_of(scenario), ways, elements_counted(scenario))


@lru_cache(maxsize=4)  # each takes some megabytes
def _odds_tables(mechanic: EncounterDice, ways: WaysToRoll, counted: tuple[str, ...]) -> OddsTables:
    tables = new_sparse(OddsTables)
    _number_the_ways(tables, ways, mechanic.counts_high_faces)
    filled = 0
    # Rolls that differ only in their rerolls share most of their working, so they are done together.
    for number in sorted(range(len(ways)), key=lambda at: (ways[at][0], ways[at][1]._replace(rerolls=0))):
        throws = _throws(mechanic, *ways[number])
        _fill_odds(tables.odds[number], [_roll_odds(mechanic, throw) for throw in throws])
        if counted:
            assert isinstance(mechanic, DiceWithElements)
            rolls = [roll_left(mechanic, throw, counted) for throw in throws]
            filled = add_dice_left(tables.dice_left, number, rolls, filled)
    return tables


def _throws(mechanic: EncounterDice, opposing: int, twist: Twist) -> list[Throw]:
    """List the rolls of one table: for each number of dice from 0, without a Key word and with one."""
    throws = []
    for dice in range(mechanic.max_dice + 1):
        usable = twist.for_yang_dice(dice) if isinstance(mechanic, DiceWithElements) else twist
        throws += [Throw(dice, opposing, key, usable) for key in (False, True)]
    return throws


def _number_the_ways(tables: OddsTables, ways: WaysToRoll, counts_high_faces: bool) -> None:
    affinities = list(dict.fromkeys((twist.weak_to, twist.resists) for _, twist in ways))
    for number, (opposing, twist) in enumerate(ways):
        tables.attuned[number] = number
        faced = (affinities.index((twist.weak_to, twist.resists)), opposing, twist.rerolls)
        if twist.attuned:  # it comes after the same roll with no die set
            tables.attuned[ways.index((opposing, twist._replace(attuned=""))), CYCLE.index(twist.attuned)] = number
        elif counts_high_faces:
            tables.numbers[*faced, int(twist.exploding), twist.success_on] = number
        else:
            tables.numbers[faced] = number


class _RollOdds(NamedTuple):
    """One roll's part of an Odds. `outcomes` has a row for the successes, for the Edges and for the GM's points."""

    upto: Any
    guide: Any
    outcomes: Any


@lru_cache(maxsize=ROLLS_KEPT)
def _roll_odds(mechanic: EncounterDice, throw: Throw) -> _RollOdds:
    dice, opposing, key, twist = throw
    twisted = mechanic.twisted_outcomes(dice, opposing, key, twist) if any(twist) else None
    weights = twisted or mechanic.outcomes(dice, opposing, key)
    # Only many exploding dice have more outcomes than fit, and those left out are a few rolls in 100,000.
    likeliest = nlargest(MAX_OUTCOMES, weights, key=weights.__getitem__)
    # Worst first, so that one random number is as lucky with more dice as with fewer.
    outcomes = sorted(likeliest, key=lambda outcome: (outcome.successes, outcome.edges, -outcome.gm_points))
    upto = np.cumsum(np.array([weights[outcome] for outcome in outcomes], dtype=float))
    upto /= upto[-1]
    return _RollOdds(upto, guide_to(upto).astype(np.int16), np.array([*zip(*outcomes, strict=True)], np.int8))


def _fill_odds(odds: Odds, rolls: list[_RollOdds]) -> None:
    """Fill in only as many dice as can be due, so that the other rows take no memory."""
    upto, guide, successes, edges, gm_points = odds.upto, odds.guide, odds.successes, odds.edges, odds.gm_points
    for at, roll in enumerate(rolls):
        dice, key = divmod(at, 2)
        row = (dice, key, slice(len(roll.upto)))
        upto[row] = roll.upto
        guide[dice, key] = roll.guide
        successes[row], edges[row], gm_points[row] = roll.outcomes
    _fill_summaries(odds, len(rolls) // 2)


def _fill_summaries(odds: Odds, rows: int) -> None:
    """Work out the means, and `chances`, from the outcomes in the first rows."""
    successes = odds.successes[:rows]
    gm_points = odds.gm_points[:rows]
    chances_by_key = np.diff(odds.upto[:rows], prepend=0).clip(0)
    chances = chances_by_key[:, 0]
    odds.expected[:rows] = (chances * successes[:, 0]).sum(axis=1)
    odds.margin[:rows] = odds.expected[:rows] - (chances * gm_points[:, 0]).sum(axis=1)
    odds.margin_by_key[:rows] = (chances_by_key * (successes.astype(int) - gm_points)).sum(axis=2)
    dice = np.arange(rows)[:, None]
    np.add.at(odds.chances, (dice, successes[:, 0].clip(max=MAX_SUCCESSES)), chances)
