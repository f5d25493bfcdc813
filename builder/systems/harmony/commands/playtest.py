"""`playtest`: tells one fight or one adventure, played with the habits behind its rating."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from builder.diagnostics import WrongCall, counted, suggest
from builder.dice.chances import percent
from builder.lookup.terms import Terms
from builder.model.answers import Answer, Json
from builder.model.game import Game
from builder.model.names import fold
from builder.simulation.tactics import each_gm
from builder.simulation.wording import in_figures
from builder.systems.harmony.balance.adventures.findings import scene_name
from builder.systems.harmony.balance.adventures.rating import encounters_in, legs_of, rate_adventure
from builder.systems.harmony.balance.results import AdventureResult, Result, hardness
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.commands.adventure_report import adventure_keys, scene_id
from builder.systems.harmony.commands.flags import PlayFlags, choose_adventure, choose_encounters, choose_one_party
from builder.systems.harmony.commands.result_forms import result_keys
from builder.systems.harmony.model.balance import Journey
from builder.systems.harmony.model.entries import Adventure, Encounter
from builder.systems.harmony.sim.scenario import scenario_for
from builder.systems.interface import Question

if TYPE_CHECKING:
    from builder.systems.harmony.sim.adventures.narration import ToldAdventure
    from builder.systems.harmony.sim.narration import Narration


def answer_playtest(question: Question) -> Answer:
    simulator = Simulator.for_job(question.job)
    game = simulator.game
    flags = PlayFlags(**question.flags)
    name = flags.adventure or flags.encounter or ""
    if flags.adventure is None and not _names_an_adventure(game, name):
        result, fight = _play_fight(simulator, name, flags)
        if question.form == "json":
            return Answer([Json(result_keys(result) | fight._asdict())])
        return Answer(list(_fight_lines(result, fight)))
    if flags.goal:
        raise WrongCall('an adventure has a Goal for each scene; state it there, as "goal:"')
    adventure = choose_adventure(game, name)
    overall, run = _play_adventure(simulator, adventure, flags)
    if question.form == "json":
        return Answer([Json(_run_data(adventure, overall, run))])
    return Answer(list(_run_lines(game, adventure, overall, run)))


def _names_an_adventure(game: Game, typed: str) -> bool:
    """Tell whether a name is an adventure's, and not an encounter's too."""
    return not game.names.find(typed, ["encounters"]) and bool(game.names.find(typed, ["adventures"]))


def _play_fight(simulator: Simulator, name: str, flags: PlayFlags) -> tuple[Result, "Narration"]:
    # Slow to import.
    from builder.systems.harmony.sim.narration import Names, narrate
    from builder.systems.harmony.sim.simulation import Simulation

    (encounter,) = choose_encounters(simulator.game, name)
    members = choose_one_party(simulator.game, encounter, flags)
    (tactics,) = flags.each_tactics(simulator.table)
    gm = each_gm(flags.gm)[0]
    results = [simulator.result(encounter, goal, members, tactics, gm) for goal in _choose_goals(encounter, flags.goal)]
    result = min(results, key=hardness)
    scenario = scenario_for(simulator.game, encounter, result.goal, members, names=True)
    simulation = Simulation(scenario, tactics)
    played = simulation.play(scenario.start, simulation.plan(result.figures.habits), flags.seed)
    t = Terms(simulator.game)
    names = Names([member.name for member in members], t.name(result.goal), t("health"), t("magic"), t.labels)
    return result, narrate(simulation, played, names)


def _play_adventure(
    simulator: Simulator, adventure: Adventure, flags: PlayFlags
) -> tuple[AdventureResult, "ToldAdventure"]:
    # Slow to import.
    from builder.systems.harmony.sim.adventures.narration import narrate_adventure
    from builder.systems.harmony.sim.narration import Names

    members = choose_one_party(simulator.game, adventure, flags)
    (tactics,) = flags.each_tactics(simulator.table)
    gm = each_gm(flags.gm)[0]
    t = Terms(simulator.game)
    result = rate_adventure(simulator, adventure, members, tactics, gm)
    legs = legs_of(simulator.game, adventure, members, result.goals, names=True)
    journey = Journey(legs=legs, tactics=tactics, gm=gm, fights=1, seed=flags.seed)
    names = Names([member.name for member in members], "", t("health"), t("magic"), t.labels)
    goals = [[t.name(goal) for goal in scene] for scene in result.goals]
    return result, narrate_adventure(journey, result.figures.habits, goals, names)


def _choose_goals(encounter: Encounter, typed: str | None) -> list[str]:
    goals = [goal for goal in encounter.goals if typed is None or fold(goal) == fold(typed)]
    if not goals:
        raise WrongCall(f'{encounter.name} has no Goal called "{typed}"; {suggest(typed or "", encounter.goals)}')
    return goals


def _fight_lines(result: Result, told: "Narration") -> Iterator[str]:
    yield f"{result.goal}, with {result.tactics} tactics and a {result.gm} GM."
    yield from _round_lines(told)
    yield f"Over {result.figures.fights:,} such fights: {in_figures(result.figures)}."


def _round_lines(told: "Narration") -> Iterator[str]:
    for number, lines in enumerate(told.rounds):
        heading = f"Round {number}" if number else "Opening"
        yield "\n  ".join([f"\n{heading}", *lines])
    ending = "a stalemate" if told.ending == "stalemate" else told.ending
    yield f"\nThe fight is {ending} after {counted(len(told.rounds) - 1, 'round')}, at a toll of {percent(told.toll)}."


def _run_data(adventure: Adventure, result: AdventureResult, told: "ToldAdventure") -> dict[str, Any]:
    scenes = []
    for scene, goals, played in zip(adventure.scenes, result.goals, told.scenes, strict=False):
        data: dict[str, Any]
        if played.fight:
            data = {"scene": scene.encounters[played.option], "goal": goals[played.option], **played.fight._asdict()}
        else:
            data = {"scene": scene_id(scene)}
        scenes.append(data | {"lines": played.lines})
    return adventure_keys(result) | {"scenes": scenes, "ending": told.ending, "toll": told.toll}


def _run_lines(game: Game, adventure: Adventure, result: AdventureResult, told: "ToldAdventure") -> Iterator[str]:
    yield f"{adventure.name}, with {result.tactics} tactics and a {result.gm} GM."
    number = 0
    for scene, goals, played in zip(adventure.scenes, result.goals, told.scenes, strict=False):
        if scene.is_prose:
            continue
        number += 1
        if played.fight:
            encounter = encounters_in(game, scene)[played.option]
            yield f"\nScene {number}: {encounter.name}, by {goals[played.option]}"
            yield from _round_lines(played.fight)
        else:
            yield f"\nScene {number}: {scene_name(game, scene)}"
        yield "\n".join(f"  {line}" for line in played.lines)
    yield f"\nThe adventure is {told.ending}, at a toll of {percent(told.toll)}."
    yield f"Over {result.figures.fights:,} such runs: {in_figures(result.figures)}."
