"""How an adventure goes, for one party and one way of playing."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from builder.model.game import Game
from builder.model.work import remember
from builder.simulation.bands import possible_ratings, rating
from builder.simulation.tactics import Gm, Tactics
from builder.systems.harmony.balance.flowers import bearer_of
from builder.systems.harmony.balance.results import AdventureResult, is_clearly_easier
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.model.balance import Journey, JourneyFigures, Leg
from builder.systems.harmony.model.entries import Adventure, Encounter, Power, Scene
from builder.systems.harmony.sim.scenario import PartyMember, givable_by, rated_party, scenario_for

Goals = tuple[tuple[str, ...], ...]  # by scene, and by encounter there


def encounters_in(game: Game, part: Adventure | Scene) -> list[Encounter]:
    return [encounter for id_ in part.encounters if (encounter := game.get("encounters", id_, Encounter))]


def rate_adventure(
    simulator: Simulator,
    adventure: Adventure,
    party: Sequence[PartyMember] | None = None,
    tactics: Tactics | None = None,
    gm: Gm = "typical",
) -> AdventureResult:
    """Simulate and rate an adventure, which must have an encounter.

    By default it is played by the party that it is meant for, with the tactics of the game's table.
    """
    game = simulator.game
    party = party or rated_party(game, adventure.party, adventure.season)
    tactics = tactics or simulator.table
    goals = _goals(simulator, adventure, party, tactics)
    legs = legs_of(game, adventure, party, goals)
    journey = Journey(legs=legs, tactics=tactics, gm=gm, fights=simulator.fights, seed=simulator.seed)

    def simulated() -> JourneyFigures:
        # A cached answer must not wait for Numba.
        from builder.systems.harmony.sim.adventures.figures import run_adventure

        return run_adventure(journey)

    figures = remember(simulator.cache, journey, JourneyFigures, simulated)
    limits = simulator.rules.balance.ratings
    return AdventureResult(
        adventure=adventure.id,
        goals=goals,
        party=len(party),
        season=max(member.fighter.season for member in party),
        tactics=tactics,
        gm=gm,
        figures=figures,
        rating=rating(figures, limits),
        ratings=possible_ratings(figures, limits),
    )


def _goals(simulator: Simulator, adventure: Adventure, party: Sequence[PartyMember], tactics: Tactics) -> Goals:
    """Choose the Goal of each encounter: the one that its scene states, or else the easiest for a rested party."""
    rules = simulator.rules
    # The Goal is a part of the question, so it is the one that the ratings show, whatever seed the runs have.
    usual = Simulator(game=simulator.game, cache=simulator.cache)
    rested = [replace(one, state=structs.replace(one.state, health=rules.health, magic=rules.magic)) for one in party]

    def easiest(encounter: Encounter) -> str:
        if len(encounter.goals) == 1:
            return next(iter(encounter.goals))
        for fights in usual.fight_counts(tactics):
            first, *others = usual.goals(encounter, rested, tactics=tactics, fights=fights)
            if all(is_clearly_easier(first, other) for other in others):
                break
        return first.goal

    return tuple(
        tuple(scene.goal or easiest(encounter) for encounter in encounters_in(simulator.game, scene))
        for scene in adventure.scenes
    )


def legs_of(
    game: Game, adventure: Adventure, party: Sequence[PartyMember], goals: Goals, names: bool = False
) -> tuple[Leg, ...]:
    """Turn each scene into what the simulator plays. `names` are kept only for a run that is to be told."""
    encounters = encounters_in(game, adventure)
    givable = givable_by(game, encounters, (power for member in party for power in member.powers))
    members = [_with_lasting_uses(member, givable) for member in party]
    bearers = tuple(bearer_of(member, game, tuple(givable)).without_costs() for member in members)
    legs = []
    for scene, pursued in zip(adventure.scenes, goals, strict=True):
        fights = tuple(
            scenario_for(game, encounter, goal, members, names=names, beside=encounters)
            for encounter, goal in zip(encounters_in(game, scene), pursued, strict=True)
        )
        legs.append(
            Leg(fights, rests=scene.rest is not None, checks=scene.checks, bearers=bearers if scene.checks else ())
        )
    return tuple(legs)


def _with_lasting_uses(member: PartyMember, givable: list[Power]) -> PartyMember:
    """Start a count for each power whose uses outlast a fight. Every fight must carry it, even where it is no use."""
    lasting = [power for power in (*member.powers, *givable) if power.uses_outlast_a_fight]
    uses = {power.address: 0 for power in lasting} | member.state.uses
    return replace(member, state=structs.replace(member.state, uses=uses))
