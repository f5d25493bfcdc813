"""`compare`: simulates two versions of a game, and lists the changes that lie behind their figures."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from builder.diagnostics import WrongCall, counted
from builder.lookup import differences as errata
from builder.lookup.terms import Terms
from builder.model.answers import Answer, Csv, Json, Part, Table
from builder.model.errata import Difference
from builder.model.game import Game
from builder.simulation.comparisons import differing_figures, is_rerated
from builder.simulation.figure_forms import STAR_MEANS
from builder.simulation.tactics import each_gm
from builder.systems.combat.balance.changes import changes_to_fight, changes_to_rules
from builder.systems.combat.balance.lineups import Lineup, lineup_against, name_of
from builder.systems.combat.balance.results import Result
from builder.systems.combat.balance.simulator import Simulator
from builder.systems.combat.balance.wording import players_in_words
from builder.systems.combat.commands.balance import Play, parties_in_words, simulate_plays
from builder.systems.combat.commands.flags import PlayFlags, choose_lineups, sizes_in, with_parties
from builder.systems.combat.commands.result_forms import (
    FIGURES,
    SHOWN,
    result_cells,
    result_data,
    result_row,
)
from builder.systems.interface import EarlierVersion, Question

_Key = tuple[str, int, int, str]  # an encounter's id of today, the places of a party and of some tactics, and a GM


class _Comparison(NamedTuple):
    encounter: str
    name: str
    before: Result | None
    after: Result | None


def answer_compare(question: Question, earlier: EarlierVersion) -> Answer:
    game = question.job.game
    comparisons = _compared(question, earlier)
    to_rules = changes_to_rules(earlier, game)
    differences = list(earlier.differences())
    behind: dict[str, list[Difference]] = {}
    for one in comparisons:
        # Both sides meet the same dice, so only a change can make their figures differ at all.
        if one.before and one.after and one.before.figures != one.after.figures:
            found = changes_to_fight(earlier, game, differences, one.before, one.after)
            behind[one.encounter] = list(dict.fromkeys([*behind.get(one.encounter, to_rules), *found]))
    if question.form == "json":
        return Answer([Json({"comparisons": [_as_data(one, behind.get(one.encounter, [])) for one in comparisons]})])
    if question.form == "csv":
        before = [{"side": "before", **result_row(earlier.job.game, one.before)} for one in comparisons if one.before]
        after = [{"side": "after", **result_row(game, one.after)} for one in comparisons if one.after]
        return Answer([Csv(before + after)])
    return Answer(list(_for_the_screen(comparisons, behind, game, earlier.heading)))


def _compared(question: Question, earlier: EarlierVersion) -> list[_Comparison]:
    game = question.job.game
    flags = PlayFlags.read(question.flags)
    chosen = choose_lineups(game, flags.encounter)
    now = {lineup.encounter: with_parties(game, lineup, flags.party) for lineup in chosen}
    then = _as_they_were(earlier, game, now, flags)
    names = {id_: lineups[0].name for id_, lineups in (then | now).items()}
    before = _results(Simulator.for_job(earlier.job), then, flags)
    after = _results(Simulator.for_job(question.job), now, flags)
    return [_Comparison(key[0], names[key[0]], before.get(key), after.get(key)) for key in after | before]


def _as_they_were(
    earlier: EarlierVersion, game: Game, now: Mapping[str, list[Lineup]], flags: PlayFlags
) -> dict[str, list[Lineup]]:
    """Give the earlier version's fights, under today's ids. Names in the flags are today's too."""
    old = earlier.job.game
    former = {today: then for then, today in earlier.addresses.items()}

    def as_it_was(address: str) -> str:
        if former.get(address) not in old.entries:
            raise WrongCall(f"the earlier version has no {name_of(game, address)}, so there is nothing to compare")
        return former[address]

    lineups = {}
    for lineup in choose_lineups(old, None):
        address = f"encounters/{lineup.encounter}"
        lineups[earlier.addresses.get(address, address).partition("/")[2]] = lineup
    if flags.encounter is not None:
        lineups = {id_: lineup for id_, lineup in lineups.items() if id_ in now}
    for id_, (first, *_) in now.items():
        if f"encounters/{id_}" not in game.entries:
            lineups[id_] = lineup_against(old, {as_it_was(address): count for address, count in first.foes.items()})
    if flags.party is None or sizes_in(flags.party):
        return {id_: with_parties(old, lineup, flags.party) for id_, lineup in lineups.items()}
    return {
        id_: [replace(lineup, party=tuple(map(as_it_was, with_parties(game, lineup, flags.party)[0].party)))]
        for id_, lineup in lineups.items()
    }


def _results(simulator: Simulator, lineups: Mapping[str, list[Lineup]], flags: PlayFlags) -> dict[_Key, Result]:
    """Simulate one version. Parties and tactics are paired by their places, since either may be what has changed."""
    plays: dict[_Key, Play] = {}
    for id_, parties in lineups.items():
        ways = product(enumerate(parties), enumerate(flags.each_tactics(simulator.table)), each_gm(flags.gm))
        for (party_at, lineup), (tactics_at, tactics), gm in ways:
            plays[id_, party_at, tactics_at, gm] = Play(lineup, tactics, gm)
    return dict(zip(plays, simulate_plays(simulator, list(plays.values())), strict=True))


def _as_data(comparison: _Comparison, behind: list[Difference]) -> dict[str, Any]:
    return {
        "encounter": comparison.encounter,
        "before": result_data(comparison.before) if comparison.before else None,
        "after": result_data(comparison.after) if comparison.after else None,
        "differs": differing_figures(comparison.before, comparison.after, FIGURES),
        "changes": [errata.as_data(difference) for difference in behind],
    }


def _for_the_screen(
    comparisons: list[_Comparison], behind: dict[str, list[Difference]], game: Game, heading: str
) -> Iterator[Part]:
    if not comparisons:
        yield 'Neither version has an encounter. To compare some foes, name them, like --encounter "3 Raider, Troll".'
        return
    rerated = sum(is_rerated(one.before, one.after) for one in comparisons)
    fights = counted(len(comparisons), "fight")
    yield f"{heading}, the rating changes in {rerated} of {fights}. {STAR_MEANS}\n"
    yield from _tables(comparisons)
    yield from parties_in_words(game, choose_lineups(game, None), [one.after for one in comparisons if one.after])
    t = Terms(game)
    if changes := list(dict.fromkeys(change for own in behind.values() for change in own)):
        lines = (errata.in_one_line(change, t) for change in changes)
        yield "\n  ".join(["Behind these figures:", *lines])
    elif not behind and all(one.before and one.after for one in comparisons):
        yield "No fight plays differently. If you changed a field, look whether any rule under combat reads it."


def _tables(comparisons: list[_Comparison]) -> Iterator[Table]:
    """Give a table for each size of party and way of playing."""
    rows_by_way = defaultdict[str, list[list[str]]](list)
    for one in comparisons:
        ways = dict.fromkeys(_way_of(result) for result in (one.before, one.after) if result)
        rows = rows_by_way[", and then ".join(ways)]
        rows.append([one.name, "before", *_cells(one.before, starred=[])])
        rows.append(["", "after", *_cells(one.after, starred=differing_figures(one.before, one.after, FIGURES))])
    for way, rows in rows_by_way.items():
        yield Table(f"For {way}", ["Encounter", "When", "Rating", *map(str.title, SHOWN)], rows, left=3)


def _way_of(result: Result) -> str:
    return f"{players_in_words(result)} and a {result.gm} GM"


def _cells(result: Result | None, starred: list[str]) -> list[str]:
    if result is None:
        return ["absent", *("" for _ in SHOWN)]
    rating, *figures = result_cells(result)
    marked = [f"* {cell}" if name in starred else cell for cell, name in zip(figures, SHOWN, strict=True)]
    return [rating, *marked]
