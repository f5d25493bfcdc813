"""Answers a Journey: finds the habits, then plays fresh runs on all cores."""

from typing import Any

import numpy as np

from builder.simulation.tallies import Drawn, Tally, added, narrow_enough, tally
from builder.simulation.threads import map_in_threads
from builder.systems.harmony.model.balance import Journey, JourneyFigures, SceneFigures
from builder.systems.harmony.sim.adventures.search import habits_by_scene
from builder.systems.harmony.sim.adventures.simulation import AdventureSimulation, Outcomes, Runs, SceneHabits

_CHUNK = 5000  # runs
_ALL = -1  # as a scene, the whole adventure; as an option, the whole scene
Tallies = dict[tuple[int, int, str], Tally]  # by scene, option and figure


def run_adventure(journey: Journey) -> JourneyFigures:
    adventure = AdventureSimulation(journey)
    return narrow_enough(lambda effort: _run(adventure, habits_by_scene(adventure, effort)), journey.fights)


def _run(adventure: AdventureSimulation, habits: list[SceneHabits]) -> JourneyFigures:
    journey = adventure.journey

    def play_chunk(first: int) -> Tallies:
        runs = adventure.start(first, count=min(_CHUNK, journey.fights - first))
        return _play_and_tally(adventure, runs, habits)

    total = added(map_in_threads(play_chunk, range(0, journey.fights, _CHUNK)))
    whole = _figures(adventure, total, scene=_ALL, option=_ALL)
    return JourneyFigures(
        fights=journey.fights,
        win=whole.win,
        toll=whole.toll,
        down=whole.down,
        scenes=tuple(_figures(adventure, total, scene, option=_ALL) for scene in range(len(adventure.scenes))),
        habits=tuple(own.typical for own in habits),
    )


def _play_and_tally(adventure: AdventureSimulation, runs: Runs, habits: list[SceneHabits]) -> Tallies:
    tallies: Tallies = {}
    choices: list[Drawn] = []  # those of the scenes so far

    def count(scene: int, option: int, outcomes: list[Outcomes]) -> None:
        rows, won, fell = (np.concatenate(column) for column in zip(*outcomes, strict=True))
        their_choices = [Drawn(shares, ways[rows]) for shares, ways in choices]
        own = {
            "reached": tally(_marked(rows, runs), choices),
            "lost": tally(_marked(rows[~won], runs), choices),
            "win": tally(won, their_choices),
            "down": tally(fell, their_choices),
            "toll": tally(adventure.points_lost(runs)[rows], their_choices),
            "health": tally(adventure.points_left(runs, "health")[rows[won]]),
            "magic": tally(adventure.points_left(runs, "magic")[rows[won]]),
        }
        tallies.update({(scene, option, name): one for name, one in own.items()})

    for scene in range(len(adventure.scenes)):
        choices += adventure.choices(scene, runs, habits[scene])
        by_option = adventure.play(scene, runs, habits[scene])
        for option, outcomes in enumerate(by_option):
            count(scene, option, [outcomes])
        count(scene, _ALL, by_option or [_unopposed(runs)])
    count(_ALL, _ALL, [Outcomes(rows=np.arange(len(runs.going)), won=runs.going, fell=runs.fell)])
    return tallies


def _marked(rows: Any, runs: Runs) -> Any:
    """Tell of each run whether it is among these rows."""
    return np.bincount(rows, minlength=len(runs.going))


def _unopposed(runs: Runs) -> Outcomes:
    rows = np.flatnonzero(runs.going)
    return Outcomes(rows, won=np.ones(len(rows), bool), fell=np.zeros(len(rows), bool))


def _figures(adventure: AdventureSimulation, total: Tallies, scene: int, option: int) -> SceneFigures:
    """Work out the figures of a scene, or of one of its options. If no run reaches it, every figure is 0."""

    def of(name: str) -> Tally:
        return total[scene, option, name]

    is_a_whole_scene = scene != _ALL and option == _ALL
    option_count = len(adventure.scenes[scene]) if is_a_whole_scene else 0
    return SceneFigures(
        reached=of("reached").share(),
        lost=of("lost").share(),
        win=of("win").share(),
        toll=of("toll").mean(adventure.any_fight.party_points),
        down=of("down").share(),
        health=of("health").mean(adventure.party_size).value,
        magic=of("magic").mean(adventure.party_size).value,
        options=tuple(_figures(adventure, total, scene, one) for one in range(option_count)),
    )
