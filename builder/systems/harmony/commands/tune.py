"""`tune`: finds the changes that bring an encounter to a rating, and reports on them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from textwrap import indent
from typing import Any, NamedTuple

import msgspec

from builder.diagnostics import WrongCall, listing, suggest
from builder.dice.chances import percent
from builder.model.answers import Answer, Json, Part, Table
from builder.model.game import Game
from builder.model.names import key_of
from builder.simulation.bands import RATINGS
from builder.simulation.wording import borderline_note, in_figures, rating_or_line
from builder.systems.harmony.balance.changes import Changes, changed, described
from builder.systems.harmony.balance.faults import has_too_many_turns
from builder.systems.harmony.balance.kept import KEYS, Kept
from builder.systems.harmony.balance.levers import levers_that_work, round_budget
from builder.systems.harmony.balance.proposals import Proposal
from builder.systems.harmony.balance.results import Result, RoundBudget, rated_as
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.balance.tuning.lever_offers import with_levers
from builder.systems.harmony.balance.tuning.rating_search import propose
from builder.systems.harmony.balance.tuning.size_lines import Sized, lines_for
from builder.systems.harmony.balance.tuning.steadiness import breaks_in
from builder.systems.harmony.balance.wording import budget_in_words, in_spread
from builder.systems.harmony.commands.encounter_yaml import rewritten_file
from builder.systems.harmony.commands.flags import check_party_sizes, choose_encounters
from builder.systems.harmony.commands.result_forms import result_data
from builder.systems.harmony.commands.sizes_yaml import as_typed
from builder.systems.harmony.model.entries import Encounter, Size
from builder.systems.harmony.rules.phases import actions_of
from builder.systems.interface import Question

_IN_A_SENTENCE = 3  # changes
_STORY = {
    ("rounds", True): "time can now run out",
    ("unfavourable", True): "the circumstances are now against the party",
    ("unfavourable", False): "the circumstances are no longer against the party",
}
_SPELLINGS = {"difficulties": "difficulty", "costs": "cost", "unfavorable": "unfavourable"}
_SIZE_OR_RANGE = re.compile(r"\s*(?P<low>\d{1,9})\s*(?:[-–]\s*(?P<high>\d{1,9})\s*)?")


class _Tuned(NamedTuple):
    """All that `tune` has found.

    `now` and `spread` are of the encounter as it is. `changes` are the chosen proposal's, and `sized` build on them.
    If the party can cancel everything, `budget` shows that, and `levers` are what would work.
    """

    encounter: Encounter
    is_limited: bool  # by --keep
    pick: int
    target: str
    now: Result
    ratings: tuple[str, ...]  # all that check accepts for it now
    spread: list[Result]
    proposals: list[Proposal]
    in_the_way: frozenset[str]
    changes: Changes
    sized: list[Sized]
    budget: RoundBudget | None
    levers: list[str]

    @property
    def lines(self) -> dict[int, Size]:
        """All that `sizes` is to have. An empty line stays only if the author typed it."""
        typed = self.encounter.sizes
        found = {one.party: one.line for one in self.sized if one.line is not None}
        return {size: line for size, line in (typed | found).items() if line != Size() or typed.get(size) == line}


def answer_tune(question: Question) -> Answer:
    simulator = Simulator.for_job(question.job)
    flags = question.flags
    (encounter,) = choose_encounters(simulator.game, flags["encounter"])
    kept = _choose_kept(simulator.game, encounter, flags["keep"])
    tuned = _tune(simulator, kept, to=flags["to"], sizes=flags["sizes"], pick=flags["pick"])
    path = None
    rewritten = {}
    if flags["write"] and (tuned.changes or tuned.lines != tuned.encounter.sizes):
        path, content = rewritten_file(simulator.game, tuned.encounter, tuned.changes, tuned.target, tuned.lines)
        rewritten[path] = content
    parts: list[Part]
    if question.form == "json":
        parts = [Json(_as_data(tuned, written=path))]
    else:
        parts = list(_for_the_screen(tuned, written=path))
    has_failed = not tuned.proposals or any(one.line is None for one in tuned.sized)
    return Answer(parts, has_failed=has_failed, rewritten=rewritten)


def _tune(simulator: Simulator, kept: Kept, to: str | None, sizes: str | None, pick: int) -> _Tuned:
    encounter = kept.encounter
    party_sizes = _choose_sizes(sizes) if sizes is not None else []
    if party_sizes and "sizes" in kept.keys:
        raise WrongCall("--sizes changes the lines that --keep sizes would keep; give only one of them")
    if not (to or encounter.rating or party_sizes):
        raise WrongCall(f"{encounter.name} states no rating; say which you want, such as --to hard")
    now = simulator.rated(encounter)
    target = to or encounter.rating or now.rating
    ratings = rated_as(simulator.goals(encounter))
    budget = round_budget(simulator, encounter)
    cancels = budget.covers_all and RATINGS.index(ratings[-1]) < RATINGS.index(target)
    levers = levers_that_work(simulator, kept, now, target) if cancels else []
    found = propose(simulator, kept, target)
    proposals, sentences = with_levers(simulator, encounter, target, found, levers)
    if 0 < len(proposals) < pick:
        raise WrongCall(f"--pick {pick} is past the {len(proposals)} found")
    changes = proposals[pick - 1].changes if proposals else ()
    if changes and "sizes" not in kept.keys:  # the lines that it has were for the old numbers
        party_sizes = sorted({*party_sizes, *encounter.sizes})
    sized = []
    if proposals and party_sizes:
        after = replace(kept, encounter=changed(encounter, changes))
        sized = lines_for(simulator, after, party_sizes, target)
    return _Tuned(
        encounter=encounter,
        is_limited=bool(kept.keys or kept.names),
        pick=pick,
        target=target,
        now=now,
        ratings=ratings,
        spread=simulator.spread(encounter, now),
        proposals=proposals,
        in_the_way=found.in_the_way,
        changes=changes,
        sized=sized,
        budget=budget if cancels else None,
        levers=sentences,
    )


def _choose_kept(game: Game, encounter: Encounter, typed: list[str]) -> Kept:
    """Read what `--keep` names: keys such as `challenge`, and the encounter's Goals and actions."""
    names = [*encounter.goals, *(action.name for action in actions_of(encounter))]
    name_by_key = {key_of(name): name for name in names}
    words = []
    for one in typed:  # an action's name may have a comma of its own
        words += [one] if key_of(one) in name_by_key else one.split(",")
    keys = set()
    kept_names = set()
    for word in filter(str.strip, words):
        key = _SPELLINGS.get(key_of(word), key_of(word))
        if key in KEYS:
            keys.add(key)
        elif key_of(word) in name_by_key:
            kept_names.add(name_by_key[key_of(word)])
        else:
            hint = suggest(word.strip(), [*KEYS, *dict.fromkeys(names)])
            raise WrongCall(
                f'--keep takes a key, a Goal or an action of {encounter.name}, not "{word.strip()}"; {hint}'
            )
    return Kept(game=game, encounter=encounter, keys=frozenset(keys), names=frozenset(kept_names))


def _choose_sizes(typed: str) -> list[int]:
    ranges = []
    for part in typed.split(","):
        found = _SIZE_OR_RANGE.fullmatch(part)
        if found is None:
            raise WrongCall(f'--sizes takes numbers of characters, such as 3-6 or 3,5, and not "{typed}"')
        ranges.append(range(int(found["low"]), int(found["high"] or found["low"]) + 1))
    for sizes in ranges:
        check_party_sizes(sizes)
    return sorted({size for sizes in ranges for size in sizes})


def _as_data(tuned: _Tuned, written: Path | None) -> dict[str, Any]:
    proposals = [
        {
            "changes": msgspec.to_builtins(proposal.changes),
            "result": result_data(proposal.result),
            "warnings": sorted(proposal.warnings),
        }
        for proposal in tuned.proposals
    ]
    sizes = [
        {"party": party, "line": msgspec.to_builtins(line), "result": result_data(result)}
        for party, line, result in tuned.sized
    ]
    return {
        "now": result_data(tuned.now),
        "to": tuned.target,
        "proposals": proposals,
        "spread": [result_data(result) for result in tuned.spread],
        "levers": tuned.levers,
        "sizes": sizes,
        "written": written,
    }


def _for_the_screen(tuned: _Tuned, written: Path | None) -> Iterator[Part]:
    now = tuned.now
    rating = rating_or_line(tuned.ratings)
    yield f"{tuned.encounter.name} is {rating} for {now.party} {now.tactics} characters, by {now.goal}."
    yield indent(in_spread(tuned.spread), "  ")
    if tuned.target != now.rating and tuned.target in tuned.ratings:
        yield borderline_note(tuned.target)
    if tuned.budget:
        yield "\n  ".join([f"\nIt is too easy because {budget_in_words(tuned.budget)}.", *tuned.levers])
    if not tuned.proposals:
        yield from _why_nothing(tuned)
    with_changes = [proposal for proposal in tuned.proposals if proposal.changes]
    for number, proposal in enumerate(with_changes, 1):
        yield from _proposal_lines(number, proposal)
    if tuned.sized:
        yield ""
        yield _sizes_table(tuned)
        yield from _why_unsteady(changed(tuned.encounter, tuned.changes), tuned.lines)
    if written and tuned.changes:
        yield f"\nChange {tuned.pick} is written to {written}."
    elif written:
        yield f"\nWritten to {written}."


def _why_unsteady(encounter: Encounter, lines: dict[int, Size]) -> Iterator[str]:
    if not breaks_in(encounter, lines):
        return
    yield "\nThese lines do not grow steadily: it found no steady ones that hold the rating."
    if has_too_many_turns(encounter):
        fewer = max(1, encounter.party - 1)
        yield f"Its {encounter.turns} turns are too many for a party of {encounter.party}, and have no room to grow."
        yield f'Give it "turns: {fewer}", and run this again.'


def _why_nothing(tuned: _Tuned) -> Iterator[str]:
    if tuned.in_the_way:
        codes = sorted(tuned.in_the_way)
        yield f"\nEach change that makes it {tuned.target} brings on a warning from check, such as {listing(codes)}."
        yield f'If that does not matter here, give the encounter "silence: [{", ".join(codes)}]" and run this again.'
    else:
        yield f"\nNo small change to its numbers makes it {tuned.target}."
    keeping_less = "keeping less, " if tuned.is_limited else ""
    yield f"Try {keeping_less}adding an action, or changing whom one hits."


def _proposal_lines(number: int, proposal: Proposal) -> Iterator[str]:
    if len(proposal.changes) > _IN_A_SENTENCE:
        yield "\n     ".join([f"\n{number}. Change", *(described([change]) for change in proposal.changes)])
    else:
        yield f"\n{number}. Change {described(proposal.changes)}."
    result = proposal.result
    rounds = f"{result.figures.rounds.value:.1f} rounds"
    yield f"   It is then {result.rating}, by {result.goal}: {rounds}, {in_figures(result.figures)}."
    if near := [rating for rating in result.ratings if rating != result.rating]:
        yield f"   That is on the edge of {listing(near)}."
    for change in proposal.changes:
        if change.is_to_the_story:
            meaning = _STORY[change.what, bool(change.new)]
            yield f"   This changes the story: {meaning}. To forbid it, add --keep {change.what}."
    if proposal.warnings:
        yield f"   As now, check would warn of {listing(sorted(proposal.warnings))}."


def _sizes_table(tuned: _Tuned) -> Table:
    rows = []
    for party, line, result in tuned.sized:
        figures = result.figures
        shares = [percent(share.value) for share in (figures.win, figures.toll, figures.down, figures.spent)]
        rows.append([party, _line_in_words(line), result.rating, f"{figures.rounds.value:.1f}", *shares])
    title = f"To keep it {tuned.target}"
    if tuned.changes:
        title += f", after change {tuned.pick}"
    return Table(title, ["Party", "Line", "Rating", "Rounds", "Win", "Toll", "Down", "Spent"], rows, left=3)


def _line_in_words(line: Size | None) -> str:
    if line is None:
        return "none found"
    return "as it is" if line == Size() else as_typed(line)
