"""`balance`: simulates the fights that the flags name, and reports on them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from textwrap import fill
from typing import Any, NamedTuple

from builder.diagnostics import listing
from builder.model.answers import Answer, Csv, Json, Part, Table
from builder.model.game import Game
from builder.simulation.tactics import Gm, Tactics, each_gm
from builder.systems.combat.balance.lineups import SIZES, Lineup, foes_in_words, party_in_words, party_of_size
from builder.systems.combat.balance.refusals import refusals_explained
from builder.systems.combat.balance.results import TACTICS, Result
from builder.systems.combat.balance.simulator import Simulator
from builder.systems.combat.commands.flags import PlayFlags, choose_lineups, with_parties
from builder.systems.combat.commands.result_forms import SHOWN, play_in_words, result_cells, result_data, result_row
from builder.systems.combat.commands.uncounted import Uncounted, uncounted, uncounted_in_words
from builder.systems.combat.model.entries import Encounter
from builder.systems.combat.model.game import rules_of
from builder.systems.interface import Question

_WIDTH = 100


class Play(NamedTuple):
    lineup: Lineup
    tactics: Tactics
    gm: Gm


def answer_balance(question: Question) -> Answer:
    simulator = Simulator.for_job(question.job)
    game = simulator.game
    flags = PlayFlags.read(question.flags)
    lineups = choose_lineups(game, flags.encounter)
    on_screen = question.form == "screen"
    if on_screen and flags.gm == "ruthless":  # who means little without the typical one
        flags = replace(flags, gm="both")
    plays = [play for lineup in lineups for play in _plays_of(simulator, lineup, flags, on_screen)]
    results = simulate_plays(simulator, plays)
    left_out = uncounted(game, [address for result in results for address in (*result.members, *result.foes)])
    if question.form == "json":
        return Answer([Json(_as_data(results, left_out))])
    if question.form == "csv":
        return Answer([Csv([result_row(game, result) for result in results])])
    parts = list(_tables(simulator, lineups, results, flags))
    if flags.encounter is None:
        parts += _missing_encounters(game, lineups)
    return Answer([*parts, *uncounted_in_words(left_out)])


def simulate_plays(simulator: Simulator, plays: Sequence[Play]) -> list[Result]:
    def result_of(play: Play) -> Result:
        with refusals_explained(simulator.game, play.lineup):
            return simulator.result(play.lineup, play.tactics, play.gm)

    return simulator.each("Simulating", result_of, plays)


def _plays_of(simulator: Simulator, lineup: Lineup, flags: PlayFlags, on_screen: bool) -> list[Play]:
    """List the ways to play a fight: for each size of party, unless the flags name a party."""
    if flags.party is None:
        sized = map(lineup.for_size, sorted({*SIZES, len(lineup.party)}))
        lineups = [one for one in sized if one == lineup or not one.is_too_crowded]
    else:
        lineups = with_parties(simulator.game, lineup, flags.party)
    plays = [Play(*way) for way in product(lineups, flags.each_tactics(simulator.table), each_gm(flags.gm))]
    if on_screen and flags.tactics is None:
        shown = [lineup] if flags.party is None else lineups
        plays += [Play(one, tactics, "typical") for one in shown for tactics in TACTICS if tactics != simulator.table]
    return plays


def _as_data(results: list[Result], left_out: list[Uncounted]) -> dict[str, Any]:
    return {
        "results": [result_data(result) for result in results],
        "uncounted": [one.name for one in left_out],
        "not_counted": [{"entry": one.address, "name": one.name, "what": one.what} for one in left_out],
        "diagnostics": [],
    }


def _tables(simulator: Simulator, lineups: list[Lineup], results: list[Result], flags: PlayFlags) -> Iterator[Part]:
    if not results:
        return
    game = simulator.game
    if flags.encounter is None:
        yield _summary_table(simulator, lineups, results)
    shows_every_party = flags.encounter is not None or flags.party is not None
    for lineup in lineups:
        own = [result for result in results if result.encounter == lineup.encounter]
        yield _details(game, lineup, [one for one in own if shows_every_party or one.members == lineup.party])
    yield from parties_in_words(game, lineups, results)
    yield _legend(simulator, results)


def _summary_table(simulator: Simulator, lineups: list[Lineup], results: list[Result]) -> Table:
    played = {result.tactics for result in results}
    tactics = simulator.table if simulator.table in played else results[0].tactics
    summarised = [result for result in results if result.tactics == tactics and result.gm == "typical"]
    sizes = sorted({result.party for result in results})
    rows = []
    for lineup in lineups:
        encounter = simulator.game.get("encounters", lineup.encounter, Encounter)
        cells = dict.fromkeys(sizes, "")
        for result in summarised:
            if result.encounter == lineup.encounter:
                rating = "/".join(result.ratings)
                cells[result.party] = f"{rating}*" if result.members == lineup.party else rating
        meant = encounter.rating if encounter else None
        rows.append([lineup.name, meant or "", *cells.values()])
    title = f"Ratings by party size: {tactics} tactics, typical GM (* the party it is meant for)"
    headings = ["Encounter", "Meant", *map(str, sizes)]
    return Table(title, headings, rows, left=len(headings))


def _details(game: Game, lineup: Lineup, results: list[Result]) -> Table:
    ordered = sorted(results, key=lambda one: (one.party, TACTICS.index(one.tactics)))
    rows = [[result.party, play_in_words(result), *result_cells(result)] for result in ordered]
    foes = foes_in_words(game, lineup.foes)
    title = foes if lineup.name == foes else f"{lineup.name}: {foes}"
    return Table(title, ["Party", "Play", "Rating", *map(str.title, SHOWN)], rows, left=3)


def parties_in_words(game: Game, lineups: Sequence[Lineup], results: Sequence[Result]) -> list[str]:
    """Say who is in the party of each size: first in most fights, and then in each that has a party of its own."""
    usual = rules_of(game).party
    groups: dict[str, set[tuple[str, ...]]] = {"": set()}
    own_parties = {lineup.encounter: lineup for lineup in lineups if lineup.party != usual}
    for result in results:
        own = own_parties.get(result.encounter)
        where = f" in {own.name}" if own and result.members == party_of_size(own.party, result.party) else ""
        groups.setdefault(where, set()).add(result.members)
    paragraphs = []
    for where, parties in groups.items():
        lines = [f"  {len(party)}: {party_in_words(game, party)}" for party in sorted(parties, key=len)]
        if lines:
            paragraphs.append("\n".join([f"Who is in the party{where}:", *lines, ""]))
    return paragraphs


def _legend(simulator: Simulator, results: list[Result]) -> str:
    rules = rules_of(simulator.game).fighting
    harm = listing(rules.tracks[track].name for track in rules.toll)
    notes = [
        f"{simulator.fights:,} fights a result; ± is the 95% interval.",
        f"Toll is the share of the party's {harm} that is gone.",
        "Down is the share of fights in which any of the party is out.",
    ]
    if fewer := {result.figures.fights for result in results} - {simulator.fights}:
        notes.append(f"Results whose fights are very long, or never end, have fewer: as few as {min(fewer):,}.")
    return fill(" ".join(notes), _WIDTH)


def _missing_encounters(game: Game, lineups: list[Lineup]) -> list[str]:
    shown = {lineup.encounter for lineup in lineups}
    every = (*game.entries.values(), *game.hidden.values())
    waiting = [entry.name for entry in every if entry.kind == "encounters" and entry.id not in shown]
    if waiting:
        return [fill(f"Left out, for being a draft or depending on one: {listing(waiting)}.", _WIDTH)]
    if not lineups:
        return ['This game has no encounters yet. To try some foes, name them, like --encounter "3 Raider, Troll".']
    return []
