"""`balance`, `compare` and `playtest`: which fights to simulate."""

from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING

from builder.balance.simulator import Simulator, ease
from builder.balance.survey import SIZES
from builder.diagnostics import WrongCall, suggest
from builder.model.balance import MAX_PARTY, Gm, Result
from builder.model.entries import Character, Encounter
from builder.model.game import Game
from builder.model.names import fold
from builder.model.settings import Tactics
from builder.pipeline.choosing import choose
from builder.sim.scenario import PartyMember, member_from, scenario_for, standard_party
from builder.views.terms import Terms

if TYPE_CHECKING:
    from builder.sim.narration import Narration


def choose_encounters(game: Game, typed: str | None) -> list[Encounter]:
    if game.rules.encounters is None:
        raise WrongCall("this game leaves the encounter rules out, so there is nothing to simulate")
    return [choose(game, "encounters", typed, Encounter)] if typed else game.encounters


def choose_parties(
    game: Game, encounter: Encounter, typed: str | None, season: int | None
) -> list[tuple[PartyMember, ...]]:
    """`typed` is a size, a range of sizes, "all", or characters; None is the party that the encounter is meant for."""
    low, _, high = (typed or str(encounter.party)).partition("-")
    if typed == "all":
        sizes: Sequence[int] = sorted({*SIZES, encounter.party})
    elif low.isdecimal() and (high or low).isdecimal():
        sizes = range(int(low[:9]), int((high or low)[:9]) + 1)
    else:
        if season:
            raise WrongCall("--season is for the standard party; a character's Season comes from their history")
        named = [choose(game, "characters", name.strip(), Character) for name in (typed or "").split(",")]
        _limit([len(named)])
        return [tuple(member_from(character, game) for character in named)]
    return [standard_party(game, size, season or encounter.season) for size in _limit(sizes)]


def _limit(sizes: Sequence[int]) -> Sequence[int]:
    if not sizes or sizes[0] < 1 or sizes[-1] > MAX_PARTY:
        raise WrongCall(f"a party has 1 to {MAX_PARTY} characters")
    return sizes


def balance(
    simulator: Simulator,
    encounters: list[Encounter],
    party: str | None,
    season: int | None,
    tactics: Sequence[Tactics],
    gms: Sequence[Gm],
) -> list[Result]:
    fights = [
        fight
        for encounter in encounters
        for fight in product(
            [encounter], encounter.goals, choose_parties(simulator.game, encounter, party, season), tactics, gms
        )
    ]
    return simulator.each("Simulating", lambda fight: simulator.result(*fight), fights)


def playtest(
    simulator: Simulator,
    name: str,
    goal: str | None,
    party: str | None,
    season: int | None,
    tactics: Tactics,
    gm: Gm,
    seed: int,
) -> tuple[Result, "Narration"]:
    """One fight, played with the habits behind the result that comes with it."""
    # Slow to import.
    from builder.sim.narration import Names, narrate
    from builder.sim.simulation import Simulation

    (encounter,) = choose_encounters(simulator.game, name)
    members = choose_parties(simulator.game, encounter, party, season)[0]
    goals = [known for known in encounter.goals if goal is None or fold(known) == fold(goal)]
    if not goals:
        raise WrongCall(f'{encounter.name} has no Goal called "{goal}"; {suggest(goal or "", encounter.goals)}')
    result = min((simulator.result(encounter, known, members, tactics, gm) for known in goals), key=ease)
    scenario = scenario_for(simulator.game.rules, encounter, result.goal, members, names=True)
    simulation = Simulation(scenario, tactics)
    played = simulation.play(scenario.start, simulation.plan(result.figures.habits), seed)
    t = Terms(simulator.game)
    names = Names([member.name for member in members], t.name(result.goal), t("health"), t("magic"))
    return result, narrate(simulation, played, names)
