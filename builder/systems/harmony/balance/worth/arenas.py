"""Encounters of our own, scaled so that four characters with no powers win about half of their fights."""

from dataclasses import replace
from math import ceil
from typing import Any, NamedTuple

from msgspec import structs

from builder.model.work import remember
from builder.simulation.intervals import Estimate
from builder.systems.harmony.balance.levers import income
from builder.systems.harmony.balance.proposals import first_where
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.model.balance import Figures, Trial
from builder.systems.harmony.model.elements import CYCLE
from builder.systems.harmony.model.entries import Action, Encounter, Goal
from builder.systems.harmony.model.game import with_rules
from builder.systems.harmony.model.settings import RuleSettings
from builder.systems.harmony.rules.ruleset import ruleset_of
from builder.systems.harmony.sim.scenario import scenario_for, standard_party

PARTY = 4
_TURNS = 3
_DEAR = 1.25  # what cancelling a whole GM Turn costs, in rounds of the party's rolls
_HARM = 0.4  # of a track
_ROUNDS_UNHURT = 5  # where nobody can go down, the only way to lose is to run out of time
_QUICK_FIGHTS = 2000
_HARDEST = 500
# The arenas are what worth is measured by, so no seed may move them: a worth's interval would not cover that.
_SEED = 1
_STYLES = ("brute", "storm", "wraith")


class Arena(NamedTuple):
    """An even fight: its trial, with the habits to play, and its win - toll / 4."""

    trial: Trial
    score: Estimate


def arenas(simulator: Simulator, season: int, has_weakness: bool) -> list[Arena]:
    """Scale an arena in each style. The elements are alike, so a weakness to any one of them leaves it even."""
    rules = simulator.rules
    if not (rules.health or rules.magic):
        rules = structs.replace(rules, balance=structs.replace(rules.balance, rounds=_ROUNDS_UNHURT))
    scaling = replace(simulator, game=with_rules(simulator.game, rules), seed=_SEED, fights=_QUICK_FIGHTS)
    weak_to = CYCLE[:1] if has_weakness else ()

    def scaled() -> list[Arena]:
        return [_scaled(scaling, season, style, weak_to) for style in _STYLES]

    return remember(simulator.cache, ("arenas", rules, season, weak_to), list[Arena], scaled)


def _scaled(simulator: Simulator, season: int, style: str, weak_to: tuple[str, ...]) -> Arena:
    """Make an encounter in one style, and find the difficulty at which the party wins nearest to half the time."""
    rules = simulator.rules
    party = standard_party(simulator.game, PARTY, season, classes=[])
    dice = ruleset_of(rules).encounter_dice
    assert dice and rules.encounters
    challenge = dice.max_dice if dice.gm_pays else 1
    goal = rules.goals[0]
    earned, _ = income(rules, party, challenge)
    actions = _actions(rules, style, cost=max(2, ceil(_DEAR * earned / _TURNS)))

    def encounter(difficulty: int) -> Encounter:
        goals = {goal: Goal(difficulty)}
        return Encounter(
            kind="",
            id=style,
            name="",
            goals=goals,
            turns=_TURNS,
            challenge=challenge,
            actions=actions,
            season=season,
            weak_to=weak_to,
        )

    def figures_at(difficulty: int, search: str = "usual") -> Figures:
        # Plain tactics use no powers, and skilled ones would take ten times as long to say much the same.
        result = simulator.result(encounter(difficulty), goal, party, "practised", fights=_QUICK_FIGHTS, search=search)
        return result.figures

    too_hard = first_where(range(1, _HARDEST), lambda one: figures_at(one).win.value < 0.5) or _HARDEST
    too_easy = max(1, too_hard - 1)
    difficulty = min(too_easy, too_hard, key=lambda one: abs(figures_at(one).win.value - 0.5))
    # A power must not be credited with, or blamed for, shaking the party out of a poor habit.
    figures = figures_at(difficulty, search="thorough")
    scenario = scenario_for(simulator.game, encounter(difficulty), goal, party)
    return Arena(Trial(scenario, "practised", seed=simulator.seed, habits=figures.habits), figures.score)


def _actions(rules: RuleSettings, style: str, cost: int) -> tuple[Action, ...]:
    """Make the actions of one style.

    Between them, the styles have every sort of harm and block every Facet, so that each defence has its turn.
    """

    def action(harm: float, drains: bool = False, dearer: int = 0, **more: Any) -> Action:
        if (drains and rules.magic) or not rules.health:
            return Action("", cost + dearer, drain=max(1, round(harm * rules.magic)), **more)
        return Action("", cost + dearer, damage=max(1, round(harm * rules.health)), **more)

    names = rules.facets.names
    return {
        "brute": (action(1.25 * _HARM, dearer=-1), action(1.5 * _HARM), action(_HARM, dearer=-1)),
        "storm": (
            action(_HARM / 4, target="all", block=names[0::2]),
            action(_HARM / 4, target="all", block=names[1::2]),
            action(_HARM, block=names),
        ),
        "wraith": (action(_HARM, drains=True), action(_HARM / 4, drains=True, target="all"), action(1.25 * _HARM)),
    }[style]
