"""What holds throughout a fight."""

from typing import Annotated, Any

import numpy as np

from builder.model.balance import MAX_PARTY
from builder.model.gains import GAINS
from builder.rules.dice import MAX_DICE
from builder.sim.compiling import Record
from builder.sim.records import PerEffect, PerMember, PerPower

MAX_FACETS = 10
MAX_ACTIONS = 20
MAX_OUTCOMES = 512
MAX_TRACK = 99
GUIDE = 256
MAX_SUCCESSES = 40
MAX_CONDITIONS = 64
MAX_VALUES = 10_000_000  # memory is taken only for those that are filled in
HORIZONS = (3, 6, 10, 15, 30)

PerAction = Annotated[Any, int, MAX_ACTIONS]
PerSuccesses = Annotated[Any, float, MAX_DICE + 1, MAX_SUCCESSES + 1]
PerOutcome = Annotated[Any, np.int8, MAX_DICE + 1, 2, MAX_OUTCOMES]


class Rolls(Record):
    """The exact distribution of each roll, by the dice that are due and whether a Key word is marked."""

    upto: Annotated[Any, float, MAX_DICE + 1, 2, MAX_OUTCOMES]  # the chance of this outcome or a worse one
    guide: Annotated[Any, np.int16, MAX_DICE + 1, 2, GUIDE]  # where to start looking for a chance
    successes: PerOutcome
    edges: PerOutcome
    gm_points: PerOutcome
    chances: PerSuccesses  # without a Key word
    expected: Annotated[Any, float, MAX_DICE + 1]  # mean successes


class Setup(Record):
    # The Ruleset's answers.
    gm_pays: int
    banks_surplus: int
    advances: int
    max_rounds: int
    max_dice: int
    health: int
    magic: int
    facets: int
    opens: int
    opening_facet: int
    key_words: int
    magic_to_spend: int
    keys_to_mark: int
    takes_edges: int

    party: int
    scores: Annotated[Any, int, MAX_PARTY, MAX_FACETS]
    seasons: PerMember
    skill_dice: PerMember
    opening_dice: PerMember
    track: PerMember

    difficulty: int
    goal_facets: int
    turns: int
    actions: int
    cost: PerAction
    hits_all: PerAction
    damage: PerAction
    drain: PerAction
    block: PerAction

    powers: int  # those that must be used; an effect that is always at work belongs to none
    moments: int  # those at which some power can be used
    power_owner: PerPower
    power_moments: PerPower
    power_uses: PerPower
    power_uses_a_round: PerPower
    power_magic: PerPower
    power_health: PerPower
    power_assist: PerPower
    power_advantage: PerPower
    power_action: PerPower
    power_free: PerPower  # it has no cost or limit, so there is nothing to choose
    power_lasting: PerPower  # its uses are not given back when the fight ends
    power_first: PerPower  # its effects run from here to the next power's first

    effects: int
    gains: int  # those that some effect gives
    extras_contribute: int  # members whose extra actions must contribute
    by_gain: PerEffect  # the effects, in the order of their gains
    gain_first: Annotated[Any, int, len(GAINS) + 1]
    gain: PerEffect
    amount: PerEffect
    halves: PerEffect  # a discount of half, in place of an amount
    frees: PerEffect  # the Facets that it unblocks
    at_once: PerEffect
    owner: PerEffect
    covers: PerEffect  # the members who can gain it
    everyone: PerEffect  # all of them do, and not only one
    applies: PerEffect  # the moments at which it is counted in
    needs_facet: PerEffect
    rounds: PerEffect
    per: PerEffect
    always: PerEffect

    # Worked out once, for the policies.
    best_facet: PerMember
    best_for_goal: PerMember
    facet_effects: int  # members for whom the highest Facet may not be the best
    income: Annotated[Any, float, MAX_PARTY]  # mean successes of a usual roll
    expected: Annotated[Any, float, MAX_DICE + 1]  # mean successes, by number of dice
    die_worth: float
    dearest: int
    harm_rate: float  # mean damage and drain of a GM Turn that nobody defends
    health_peril: Annotated[Any, float, MAX_TRACK + 1]  # how close to going down, by what is left
    magic_peril: Annotated[Any, float, MAX_TRACK + 1]
    chances: PerSuccesses  # of each number of successes, by number of dice

    # The solver's, if it has been asked: see solver/.
    health_unit: int
    magic_unit: int
    magic_levels: int
    states: int
    pools: int
    state_numbers: Annotated[Any, int, MAX_PARTY, MAX_CONDITIONS]  # what each place and condition adds to a state's
    values: Annotated[Any, np.float32, MAX_VALUES]
