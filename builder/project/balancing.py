"""`balance`: each Goal of each encounter, simulated."""

from builder.balance.rating import possible_ratings, rating
from builder.balance.scenario import scenario_for, standard_party
from builder.diagnostics import WrongCall, suggest
from builder.model.balance import Result
from builder.model.entries import Encounter
from builder.model.game import Game
from builder.project.progress import Progress, silent


def choose_encounters(game: Game, typed: str | None) -> list[Encounter]:
    if game.rules.encounters is None:
        raise WrongCall("this game leaves the encounter rules out, so there is nothing to simulate")
    if typed is None:
        return game.encounters
    found = [entry for entry in game.names.find(typed, ["encounters"]) if isinstance(entry, Encounter)]
    if len(found) != 1:
        hint = suggest(typed, [encounter.id for encounter in game.encounters], "check its name")
        raise WrongCall(f'"{typed}" does not name one encounter; {hint}')
    return found


def balance(
    game: Game,
    encounter: str | None,
    party: int | None,
    season: int | None,
    fights: int,
    seed: int,
    progress: Progress = silent,
) -> list[Result]:
    from builder.balance.simulate import simulate

    limits, results = game.rules.balance.ratings, list[Result]()
    goals = [(found, goal) for found in choose_encounters(game, encounter) for goal in found.goals]
    for found, goal in goals:
        progress("Simulating", len(results), len(goals))
        size, when = party or found.party, season or found.season
        figures = simulate(scenario_for(game.rules, found, goal, standard_party(game.rules, size, when)), fights, seed)
        ratings = rating(figures, limits), possible_ratings(figures, limits)
        results.append(Result(found.id, goal, size, when, "plain", "typical", figures, *ratings))
    return results
