"""`calibrate`: what is Harmony's own in it."""

from collections.abc import Mapping, Sequence
from functools import partial

from builder.model.answers import Answer
from builder.model.game import Game
from builder.model.playtests import Playtest
from builder.simulation.calibration.calibrating import calibrate
from builder.simulation.calibration.report import calibration_answer
from builder.source.mend import quoted
from builder.systems.harmony.balance.playtests import fight_of
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.model.game import all_encounters
from builder.systems.harmony.rules.ruleset import ruleset_of
from builder.systems.interface import Question


def answer_calibrate(question: Question, playtests: Sequence[Playtest], releases: Mapping[str, Game]) -> Answer:
    simulator = Simulator.for_job(question.job)
    assumed = ruleset_of(simulator.rules).slips(simulator.table)
    calibration = calibrate(simulator, playtests, releases, partial(fight_of, simulator), assumed)
    example = _example(simulator.game)
    return calibration_answer(
        calibration,
        question.form,
        settings=calibration.settings_for(simulator.table),
        write=question.flags["write"],
        example=example,
    )


def _example(game: Game) -> str:
    """Write the form of a record, with this game's names."""
    encounters = all_encounters(game)
    name = encounters[0].name if encounters else "Wolves"
    goal = next(iter(encounters[0].goals)) if encounters else "Destroy"
    lines = [f"- encounter: {quoted(name)}", f"goal: {quoted(goal)}", "party: 4", "won: yes", "rounds: 5", "toll: 35%"]
    lines.append("down: no")
    if game.settings.version:
        lines.append(f"version: {quoted(game.settings.version)}")
    return "\n  ".join(lines)
