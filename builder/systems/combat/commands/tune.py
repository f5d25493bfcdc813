"""`tune`: finds how many foes give an encounter a rating, and reports on them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from builder.diagnostics import WrongCall, listing, suggest
from builder.dice.chances import percent
from builder.model.answers import Answer, Json, Part, Table
from builder.model.game import Game
from builder.simulation.wording import borderline_note, rating_or_line
from builder.systems.combat.balance.lineups import Lineup, foes_in_words, name_of, party_in_words
from builder.systems.combat.balance.refusals import refusals_explained
from builder.systems.combat.balance.results import Result
from builder.systems.combat.balance.simulator import Simulator
from builder.systems.combat.balance.tuning import Search, search_for
from builder.systems.combat.balance.wording import change_in_words, players_in_words, with_rounds
from builder.systems.combat.commands.encounter_yaml import rewritten_file
from builder.systems.combat.commands.flags import choose_lineup, sizes_in
from builder.systems.combat.commands.result_forms import result_data
from builder.systems.combat.commands.uncounted import uncounted, uncounted_in_words
from builder.systems.combat.load.foes import foes_named
from builder.systems.combat.model.entries import Encounter
from builder.systems.interface import Question


class _Sized(NamedTuple):
    """The foes for a party of another size. If none have the rating, `result` is that of the nearest."""

    result: Result
    holds: bool


class _Tuned(NamedTuple):
    """All that `tune` has found. `sized` build on the `chosen` proposal."""

    lineup: Lineup
    target: str
    is_limited: bool  # by --keep
    now: Result
    is_on_the_line: bool  # and `check` accepts the target as it is
    search: Search
    chosen: Result | None
    sized: list[_Sized]

    @property
    def needs_no_change(self) -> bool:
        return self.chosen is not None and self.chosen.foes == self.now.foes


def answer_tune(question: Question) -> Answer:
    simulator = Simulator.for_job(question.job)
    game = simulator.game
    flags = question.flags
    lineup = choose_lineup(game, flags["encounter"])
    encounter = game.get("encounters", lineup.encounter, Encounter)
    target = flags["to"] or (encounter.rating if encounter else None)
    sizes = _choose_sizes(flags["sizes"])
    if not (target or sizes):
        raise WrongCall(f"{lineup.name} states no rating; say which you want, such as --to hard")
    if flags["write"] and encounter is None:
        raise WrongCall(f'"{lineup.name}" is no encounter, so there is nowhere for --write to put a change')
    if flags["pick"] > 1 and not (flags["write"] or sizes):
        raise WrongCall("--pick says which change --write takes, or --sizes starts from; add one of those")
    kept = _choose_kept(game, lineup, flags["keep"])
    with refusals_explained(game, lineup):
        tuned = _tune(simulator, lineup, target, kept, sizes=sizes, pick=flags["pick"])
    rewritten = {}
    if flags["write"] and encounter and tuned.chosen:
        rewritten = rewritten_file(game, encounter, tuned.chosen.foes, tuned.target)
    written = next(iter(rewritten), None)
    parts: list[Part]
    if question.form == "json":
        parts = [Json(_as_data(game, tuned, written))]
    else:
        parts = [*_for_the_screen(game, tuned), *uncounted_in_words(uncounted(game, [*lineup.party, *lineup.foes]))]
        if flags["write"]:
            parts.append(_about_writing(tuned, flags["pick"], written))
    has_failed = tuned.chosen is None or not all(one.holds for one in tuned.sized)
    return Answer(parts, has_failed=has_failed, rewritten=rewritten)


def _choose_sizes(typed: str | None) -> list[int]:
    sizes = [] if typed is None else sizes_in(typed)
    if typed is not None and not sizes:
        raise WrongCall(f'--sizes takes numbers of characters, such as 3-6 or 3,5, and not "{typed}"')
    return sizes


def _choose_kept(game: Game, lineup: Lineup, typed: list[str]) -> set[str]:
    names = [name_of(game, address) for address in lineup.foes]
    kept: set[str] = set()
    for words in typed:
        try:
            named = set(foes_named(game, words))
        except WrongCall:
            named = set()
        if not named or not named <= lineup.foes.keys():
            raise WrongCall(f'--keep takes foes of {lineup.name}, and not "{words}"; {suggest(words, names)}')
        kept |= named
    if kept == lineup.foes.keys():
        raise WrongCall(f"--keep names every foe of {lineup.name}, and tune changes only how many there are")
    return kept


def _tune(
    simulator: Simulator, lineup: Lineup, to: str | None, kept: set[str], *, sizes: list[int], pick: int
) -> _Tuned:
    now = simulator.result(lineup)
    target = to or now.rating
    search = _in_full(simulator, lineup, target, kept)
    if 0 < len(search.proposals) < pick:
        raise WrongCall(f"--pick {pick} is past the {len(search.proposals)} found")
    chosen = search.proposals[pick - 1] if search.proposals else None
    after = lineup.with_foes(chosen.foes) if chosen else lineup
    may_be_target = target in now.ratings and (chosen is None or chosen.foes != now.foes)

    def sized(size: int) -> _Sized:
        proposals, nearest = _in_full(simulator, after.for_size(size), target, kept)
        if proposals:
            return _Sized(proposals[0], holds=True)
        return _Sized(nearest[0] if nearest else simulator.result(after.for_size(size)), holds=False)

    return _Tuned(
        lineup=lineup,
        target=target,
        is_limited=bool(kept),
        now=now,
        is_on_the_line=may_be_target and target in simulator.as_in_check().result(lineup).ratings,
        search=search,
        chosen=chosen,
        sized=simulator.each("Tuning", sized, sizes),
    )


def _in_full(simulator: Simulator, lineup: Lineup, target: str, kept: set[str]) -> Search:
    """Search for foes, and give even the nearest misses the figures that `balance` shows."""
    proposals, nearest = search_for(simulator, lineup, target, kept)
    return Search(proposals, [simulator.result(lineup.with_foes(one.foes)) for one in nearest])


def _as_data(game: Game, tuned: _Tuned, written: Path | None) -> dict[str, Any]:
    proposals = [
        {"changes": _changes_as_data(game, tuned.lineup, proposal), "result": result_data(proposal), "warnings": []}
        for proposal in tuned.search.proposals
    ]
    sizes = [
        {"party": result.party, "foes": result.foes if holds else None, "result": result_data(result)}
        for result, holds in tuned.sized
    ]
    return {
        "now": result_data(tuned.now),
        "to": tuned.target,
        "proposals": proposals,
        "nearest": [result_data(result) for result in tuned.search.nearest],
        "sizes": sizes,
        "written": written,
    }


def _changes_as_data(game: Game, lineup: Lineup, proposal: Result) -> list[dict[str, Any]]:
    return [
        {"path": ["foes", address], "what": name_of(game, address), "old": old, "new": proposal.foes.get(address, 0)}
        for address, old in lineup.foes.items()
        if proposal.foes.get(address, 0) != old
    ]


def _for_the_screen(game: Game, tuned: _Tuned) -> Iterator[Part]:
    now = tuned.now
    foes = foes_in_words(game, now.foes)
    name = foes if tuned.lineup.name == foes else f"{tuned.lineup.name} ({foes})"
    yield f"{name} is {rating_or_line(now.ratings)} for {players_in_words(now)}: {party_in_words(game, now.members)}."
    yield f"  {with_rounds(now)}"
    if tuned.is_on_the_line:
        yield borderline_note(tuned.target)
    if not tuned.search.proposals:
        yield from _why_nothing(game, tuned)
    elif tuned.needs_no_change:
        yield f"\nIt is {tuned.target} as it is."
    else:
        for number, proposal in enumerate(tuned.search.proposals, 1):
            yield from _proposal_lines(game, number, now, proposal)
    if tuned.sized:
        yield ""
        yield _sizes_table(game, tuned)


def _why_nothing(game: Game, tuned: _Tuned) -> Iterator[str]:
    yield f"\nNo number of these foes was found to be {tuned.target}."
    for result in tuned.search.nearest:
        yield f"  {foes_in_words(game, result.foes)} is {result.rating}: {with_rounds(result)}"
    keeping_less = "keeping less, " if tuned.is_limited else ""
    yield f"Try {keeping_less}another foe, or a change to one. To rank the foes, run: hexwright weigh"


def _proposal_lines(game: Game, number: int, now: Result, proposal: Result) -> Iterator[str]:
    yield f"\n{number}. Change {change_in_words(game, now.foes, proposal.foes)}."
    yield f"   It is then {proposal.rating}: {with_rounds(proposal)}."
    if near := [rating for rating in proposal.ratings if rating != proposal.rating]:
        yield f"   That is on the edge of {listing(near)}."
    for address in now.foes.keys() - proposal.foes.keys():
        name = name_of(game, address)
        yield f'   This changes the story: it has no {name} now. To forbid that, add --keep "{name}".'


def _sizes_table(game: Game, tuned: _Tuned) -> Table:
    rows = []
    for result, holds in tuned.sized:
        figures = result.figures
        foes = foes_in_words(game, result.foes)
        who = [result.party, party_in_words(game, result.members), foes if holds else f"none found; nearest: {foes}"]
        shares = [percent(share.value) for share in (figures.win, figures.toll, figures.down)]
        rows.append([*who, result.rating, f"{figures.rounds.value:.1f}", *shares])
    headings = ["Party", "Who", "Foes", "Rating", "Rounds", "Win", "Toll", "Down"]
    return Table(f"To keep it {tuned.target}", headings, rows, left=4)


def _about_writing(tuned: _Tuned, pick: int, written: Path | None) -> str:
    sizes = " An encounter has one list of foes, so those for other sizes are not written." if tuned.sized else ""
    if written is None:
        return f"\nNothing was written.{sizes}"
    what = "Its rating" if tuned.needs_no_change else f"Change {pick}"
    return f"\n{what} is written to {written}.{sizes}"
