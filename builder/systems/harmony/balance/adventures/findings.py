"""What `check` says about an adventure's balance."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from builder.diagnostics import Report, counted, listing
from builder.dice.chances import percent
from builder.model.game import Game
from builder.simulation import intervals
from builder.simulation.bands import RATINGS, is_beyond_doubt
from builder.simulation.wording import give_or_take, in_figures
from builder.systems.harmony.balance.adventures.rating import encounters_in, rate_adventure
from builder.systems.harmony.balance.results import AdventureResult, Finding, report_findings
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.balance.wording import party_in_words
from builder.systems.harmony.model.entries import Adventure, Scene
from builder.systems.harmony.model.game import all_adventures

FEW = 0.25  # of parties
_QUICK_FIGHTS = 3000  # runs, for a remedy


def find_adventure_faults(simulator: Simulator, report: Report) -> None:
    playable = [adventure for adventure in all_adventures(simulator.game) if adventure.encounters]
    findings = simulator.each("Running adventures", lambda one: list(_findings(simulator, one)), playable)
    for adventure, own in zip(playable, findings, strict=True):
        report_findings(own, adventure, simulator.game, report)


def scene_name(game: Game, scene: Scene) -> str:
    encounters = encounters_in(game, scene)
    if encounters:
        return listing((encounter.name for encounter in encounters), "or")
    if scene.name:
        return scene.name
    if scene.checks:
        return counted(scene.checks, "check")
    return "a night's rest" if scene.rest else "story"


def _is_surely_sound(simulator: Simulator, adventure: Adventure, result: AdventureResult) -> bool:
    """Tell whether some runs leave no doubt that more would find no fault."""
    figures = result.figures
    if any(scene.reached.value - 2 * intervals.margin(scene.reached) < FEW for scene in figures.scenes):
        return False
    return not adventure.rating or is_beyond_doubt(adventure.rating, [figures], simulator.rules.balance.ratings)


def _findings(simulator: Simulator, adventure: Adventure) -> Iterator[Finding]:
    for fights in simulator.fight_counts(simulator.table):
        result = rate_adventure(replace(simulator, fights=fights), adventure)
        if _is_surely_sound(simulator, adventure, result):
            return
    party = party_in_words(result)
    if adventure.rating and adventure.rating not in result.ratings:
        message = f"{adventure.name} is meant to be {adventure.rating}, but is {result.rating} for {party}"
        if RATINGS.index(result.rating) > RATINGS.index(adventure.rating):
            remedies = _ways_to_ease(simulator, adventure, result, before=len(adventure.scenes))
        else:
            remedies = _ways_to_harden(simulator, adventure)
        by_scene = f"to see each scene, run: hexwright balance --adventure {adventure.id}"
        yield Finding("wrong-rating", ("rating",), message, (in_figures(result.figures), *remedies, by_scene))
    for at, (scene, figures) in enumerate(zip(adventure.scenes, result.figures.scenes, strict=True)):
        if figures.reached.high < FEW and not scene.is_prose:
            name = scene_name(simulator.game, scene)
            message = f"{party} reach {name} in only {give_or_take(figures.reached)} of runs"
            remedies = _ways_to_ease(simulator, adventure, result, before=at)
            yield Finding("rare-scene", ("scenes", at), message, tuple(remedies))
            return


def _with_scenes(simulator: Simulator, adventure: Adventure, scenes: tuple[Scene, ...]) -> AdventureResult:
    return rate_adventure(replace(simulator, fights=_QUICK_FIGHTS), structs.replace(adventure, scenes=scenes))


def _ways_to_ease(simulator: Simulator, adventure: Adventure, result: AdventureResult, before: int) -> Iterator[str]:
    """Suggest remedies for the scene that does most harm, of those before the one numbered `before`."""
    figures, scenes = result.figures.scenes, adventure.scenes
    fights = [at for at in range(before) if scenes[at].encounters]
    worst = max(fights, key=lambda at: (figures[at].lost.value, figures[at].down.value, figures[at].toll.value))
    name = scene_name(simulator.game, scenes[worst])
    if figures[worst].lost.value >= 0.01:
        yield f"{percent(figures[worst].lost.value)} of all parties fall at {name}"
    if worst > fights[0]:
        with_a_rest = (*scenes[:worst], Scene(rest="night"), *scenes[worst:])
        rested = _with_scenes(simulator, adventure, with_a_rest)
        if rested.figures.win.low > result.figures.win.high or rested.rating != result.rating:
            yield f'with "- rest: night" before {name}, it is {rested.rating}: {in_figures(rested.figures)}'
    yield f"to ease {name}, run: hexwright tune {scenes[worst].encounters[0]} --to easy"


def _ways_to_harden(simulator: Simulator, adventure: Adventure) -> Iterator[str]:
    without_rests = tuple(scene for scene in adventure.scenes if not scene.rest)
    if without_rests != adventure.scenes:
        tired = _with_scenes(simulator, adventure, without_rests)
        yield f"with no rest, it is {tired.rating}: {in_figures(tired.figures)}"
    yield "add an encounter, or make one harder with hexwright tune"
