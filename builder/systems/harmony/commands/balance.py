"""`balance`: simulates the encounters or the adventure that the flags name, and reports on them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from textwrap import fill
from typing import Any, Literal

import msgspec

from builder.diagnostics import WrongCall, counted
from builder.model.answers import Answer, Csv, Findings, Form, Json, Part, Table, diagnostics_as_data
from builder.model.game import Game
from builder.simulation.bands import RATINGS
from builder.simulation.tactics import TACTICS, Gm, Tactics, each_gm
from builder.systems.harmony.balance.adventures.rating import rate_adventure
from builder.systems.harmony.balance.kept import Kept
from builder.systems.harmony.balance.levers import levers_that_work, round_budget
from builder.systems.harmony.balance.results import Result, hardness, rated_as
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.balance.survey import uncounted
from builder.systems.harmony.balance.wording import budget_in_words
from builder.systems.harmony.balance.worth.weights import KINDS
from builder.systems.harmony.commands.adventure_report import adventure_report
from builder.systems.harmony.commands.flags import PlayFlags, choose_adventure, choose_encounters, choose_parties
from builder.systems.harmony.commands.result_forms import SHOWN, result_cells, result_data, result_row
from builder.systems.harmony.commands.weigh import Weighed, uncounted_note, weigh_game
from builder.systems.harmony.commands.weight_tables import weight_tables
from builder.systems.harmony.model.entries import Encounter
from builder.systems.harmony.model.game import all_encounters
from builder.systems.harmony.rules.ruleset import ruleset_of
from builder.systems.harmony.sim.scenario import PartyMember
from builder.systems.interface import Question


def answer_balance(question: Question) -> Answer:
    simulator = Simulator.for_job(question.job)
    flags = PlayFlags(**question.flags)
    if flags.adventure is not None:
        return _answer_for_adventure(simulator, flags.adventure, flags, question.form)
    if flags.deep and question.form == "csv":
        raise WrongCall("--deep does not go with --csv; for the worths, run: hexwright weigh --csv")
    results = _simulate_every_size(simulator, flags, on_screen=question.form == "screen")
    if flags.deep:
        weighed = weigh_game(simulator, KINDS, with_pairs=False)
    else:
        weighed = Weighed(weights=[], pairs=[], diagnostics=())
    if question.form == "json":
        return Answer([Json(_as_data(simulator.game, results, weighed))])
    if question.form == "csv":
        return Answer([Csv([result_row(result) for result in results])])
    every_size = bool(flags.encounter or flags.party)
    return Answer(list(_for_the_screen(simulator, results, weighed, every_size)))


def _answer_for_adventure(simulator: Simulator, name: str, flags: PlayFlags, form: Form) -> Answer:
    if flags.encounter:
        raise WrongCall("--adventure does not go with --encounter")
    if flags.deep:
        raise WrongCall("--adventure does not go with --deep")
    adventure = choose_adventure(simulator.game, name)
    parties = choose_parties(simulator.game, adventure, flags.party, flags.season)
    ways_to_play = list(product(parties, flags.each_tactics(simulator.table), each_gm(flags.gm)))
    results = simulator.each("Running", lambda way: rate_adventure(simulator, adventure, *way), ways_to_play)
    return Answer(adventure_report(simulator.game, adventure, results, form))


def simulate_encounters(simulator: Simulator, encounters: list[Encounter], flags: PlayFlags) -> list[Result]:
    """Simulate every Goal, with each party, each of the tactics and each GM that the flags name."""
    fights: list[tuple[Encounter, str, tuple[PartyMember, ...], Tactics, Gm]] = []
    for encounter in encounters:
        parties = choose_parties(simulator.game, encounter, flags.party, flags.season)
        fights += product([encounter], encounter.goals, parties, flags.each_tactics(simulator.table), each_gm(flags.gm))
    return simulator.each("Simulating", lambda fight: simulator.result(*fight), fights)


def _simulate_every_size(simulator: Simulator, flags: PlayFlags, on_screen: bool) -> list[Result]:
    """Simulate what `balance` shows: each size of party, unless the flags name one."""
    encounters = choose_encounters(simulator.game, flags.encounter)
    # On screen, a ruthless GM means little without the typical one beside it.
    gm: Gm | Literal["both"] = "both" if flags.gm == "ruthless" and on_screen else flags.gm
    results = simulate_encounters(simulator, encounters, replace(flags, party=flags.party or "all", gm=gm))
    if flags.tactics is None and on_screen:
        for tactics in TACTICS:
            if tactics != simulator.table:
                results += simulate_encounters(simulator, encounters, replace(flags, tactics=tactics, gm="typical"))
    return results


def _as_data(game: Game, results: list[Result], weighed: Weighed) -> dict[str, Any]:
    strengths = {one.entry: one.worth.overall for one in weighed.weights if one.worth and not one.path}
    return {
        "results": [result_data(result) for result in results],
        "uncounted": uncounted(game),
        "strengths": msgspec.to_builtins(strengths),
        "diagnostics": diagnostics_as_data(weighed.diagnostics),
    }


def _for_the_screen(simulator: Simulator, results: list[Result], weighed: Weighed, every_size: bool) -> Iterator[Part]:
    game = simulator.game
    if results:
        yield _summary_table(simulator, results)
        yield _legend(simulator, results)
    else:
        yield "This game has no encounters yet.\n"
    for encounter in all_encounters(game):
        own = [result for result in results if result.encounter == encounter.id]
        if not every_size:
            own = [result for result in own if result.party == encounter.party]
        if own:
            yield from _details(simulator, encounter, own)
    yield from weight_tables(weighed.weights, game)
    if names := uncounted(game):
        yield uncounted_note(names)
    yield Findings(weighed.diagnostics)


def _summary_table(simulator: Simulator, results: list[Result]) -> Table:
    played = {result.tactics for result in results}
    tactics = simulator.table if simulator.table in played else results[0].tactics
    summarised = [result for result in results if result.tactics == tactics and result.gm == "typical"]
    sizes = sorted({result.party for result in results})
    rows = []
    for encounter in all_encounters(simulator.game):
        own = [result for result in summarised if result.encounter == encounter.id]
        if own:
            cells = [_summary_cell(encounter, own, size) for size in sizes]
            rows.append([encounter.name, encounter.rating or "", *cells])
    title = f"Rating of the easiest Goal, by party size: {tactics} tactics, typical GM (* the party it is meant for)"
    headings = ["Encounter", "Meant", *map(str, sizes)]
    return Table(title, headings, rows, left=len(headings))


def _summary_cell(encounter: Encounter, results: list[Result], size: int) -> str:
    goals = [result for result in results if result.party == size]
    if not goals:
        return ""
    rating = "/".join(rated_as(goals))
    return f"{rating}*" if size == encounter.party else rating


def _legend(simulator: Simulator, results: list[Result]) -> str:
    notes = [f"{simulator.fights:,} fights a result; ± is the 95% interval."]
    if any(result.tactics != "plain" for result in results):
        ruleset = ruleset_of(simulator.rules)
        keys = counted(ruleset.keys_to_mark, "Key word")
        notes.append(f"Practised and skilled characters use up to {ruleset.magic_to_spend} Magic and {keys} each.")
        notes.append("Spent is the share of Key words, Assist boxes and uses per arc that is gone.")
    return fill(" ".join(notes), 100) + "\n"


def _details(simulator: Simulator, encounter: Encounter, results: list[Result]) -> Iterator[Part]:
    goals = list(encounter.goals)
    results = sorted(results, key=lambda one: (goals.index(one.goal), one.party, TACTICS.index(one.tactics)))
    rows = []
    for result in results:
        play = result.tactics if result.gm == "typical" else f"{result.tactics}, {result.gm}"
        rows.append([result.goal, result.party, play, *result_cells(result)])
    headings = ["Goal", "Party", "Play", "Rating", *map(str.title, SHOWN)]
    yield Table(f"{encounter.name}, Season {results[0].season}", headings, rows, left=4)
    intended = (encounter.party, encounter.season, simulator.table)
    as_intended = [one for one in results if (one.party, one.season, one.tactics) == intended]
    if as_intended:
        yield from _why_too_easy(simulator, encounter, as_intended)


def _why_too_easy(simulator: Simulator, encounter: Encounter, goals: list[Result]) -> Iterator[Part]:
    meant = encounter.rating or "easy"
    if RATINGS.index(rated_as(goals)[-1]) >= RATINGS.index(meant):
        return
    easiest = min(goals, key=hardness)
    budget = round_budget(simulator, encounter)
    if budget.covers_all:
        levers = levers_that_work(simulator, Kept(game=simulator.game, encounter=encounter), easiest, meant)
        reason = f"It is {easiest.rating} because {budget_in_words(budget)}."
        yield "\n  ".join([reason, *(lever.words for lever in levers)]) + "\n"
