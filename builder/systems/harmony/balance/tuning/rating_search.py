"""Searches for the changes that bring an encounter to a rating, and that its designer is likeliest to accept."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from math import inf
from typing import NamedTuple

from msgspec import structs

from builder.simulation.bands import RATINGS
from builder.simulation.tactics import Tactics
from builder.systems.harmony.balance.changes import Changes, changed
from builder.systems.harmony.balance.kept import Kept
from builder.systems.harmony.balance.proposals import (
    QUICK_FIGHTS,
    Proposal,
    by_difficulty,
    falls_short,
    verified,
    warnings_of,
)
from builder.systems.harmony.balance.results import Result
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.balance.tuning.dials import Dials, changes_of, next_steps, story_dials

MOST_PROPOSALS = 3
_BEAM_WIDTH = 2
_MOST_STEPS = 12
_MOST_FAILURES = 8  # of full trials, from one start
_BORDERLINE_STRAIN = 2  # of a result so near a limit that a small edit might give it another rating
_SMALL_STRAIN = 6  # if numbers alone ask no more than this, the story is left alone
_LEEWAY = 4  # how much more than the best proposal another may ask


class Found(NamedTuple):
    """The proposals. If there are none, `in_the_way` has the warnings that the best change would have brought on."""

    proposals: list[Proposal]
    in_the_way: frozenset[str] = frozenset()
    is_small: bool = False  # a small change to numbers will do, so the story is left alone


class _Lead(NamedTuple):
    """Changes that seem to give the rating, at a first look. `strain` is how much they ask of the designer."""

    strain: float
    dials: Dials
    changes: Changes

    @property
    def keys(self) -> frozenset[object]:
        return frozenset(change.path[-1] for change in self.changes)


class _Offer(NamedTuple):
    strain: float
    proposal: Proposal


def propose(simulator: Simulator, kept: Kept, target: str) -> Found:
    """Propose changes that give the rating. If it has the rating, the one proposal has no changes.

    Those to numbers alone come first, smallest first, and then any that change the story. None brings on a warning.
    One that leaves a warning as it is comes only if there is no other.
    """
    now = simulator.rated(kept.encounter)
    if now.rating == target:
        return Found([Proposal((), now)])
    harder = RATINGS.index(now.rating) < RATINGS.index(target)
    search = _Search(simulator=simulator, kept=kept, target=target, goal=now.goal, harder=harder)
    by_numbers = search.offers_from(Dials(), most_strain=inf, wanted=MOST_PROPOSALS)
    least = by_numbers[0].strain if by_numbers else inf
    by_story: list[_Offer] = []
    if least > _SMALL_STRAIN:
        for start in story_dials(kept, simulator.rules, now.figures.rounds.value, harder):
            changes_both = start.new_limit and start.flips_unfavourable
            if not (changes_both and (by_numbers or by_story)):
                by_story += search.offers_from(start, most_strain=least, wanted=1)
    by_story.sort(key=lambda offer: offer.strain)
    if offers := by_numbers[: MOST_PROPOSALS - len(by_story)] + by_story:
        return Found([offer.proposal for offer in offers], is_small=least <= _SMALL_STRAIN)
    present = warnings_of(simulator, structs.replace(kept.encounter, rating=None))
    no_worse = [proposal for proposal in search.warned_of if proposal.warnings <= present]
    if no_worse:
        return Found(no_worse[:1])
    new_warnings = [proposal.warnings - present for proposal in search.warned_of]
    return Found([], in_the_way=min(new_warnings, key=len, default=frozenset()))


@dataclass(frozen=True, kw_only=True)
class _Search:
    """A beam search over the dials, with the difficulties set to match. `goal` is the easiest at the start."""

    simulator: Simulator
    kept: Kept
    target: str
    goal: str
    harder: bool
    warned_of: list[Proposal] = field(default_factory=list)  # those that give the rating, but with a warning

    def offers_from(self, start: Dials, most_strain: float, wanted: int) -> list[_Offer]:
        """Try the leads on all the fights, the gentlest first, until enough hold. No two change the same keys."""
        offers: dict[frozenset[object], _Offer] = {}
        failures = 0
        for lead in self._leads_from(start):
            if lead.strain > most_strain:
                break
            if lead.keys in offers or any(keys < lead.keys for keys in offers):
                continue
            if proposal := self._proven(lead):
                offers[lead.keys] = _Offer(lead.strain, proposal)
                most_strain = min(most_strain, lead.strain + _LEEWAY)
            else:
                failures += 1
            if len(offers) == wanted or failures == _MOST_FAILURES:
                break
        return sorted(offers.values(), key=lambda offer: offer.strain)

    def _leads_from(self, start: Dials) -> Iterator[_Lead]:
        """Yield the leads, each as soon as no further turn of the dials could give a gentler one."""
        waiting: list[_Lead] = []
        for lot in islice(self._lots(start), _MOST_STEPS + 1):
            waiting += [lead for lead in self.simulator.each("Trying changes", self._lead_for, lot) if lead]
            waiting.sort(key=lambda lead: (lead.strain, len(lead.changes)))
            least_to_come = min(dials.strain for dials in lot) + 2
            while waiting and waiting[0].strain <= least_to_come:
                yield waiting.pop(0)
        yield from waiting

    def _lots(self, start: Dials) -> Iterator[list[Dials]]:
        """Yield the settings that are worth a closer look, each lot one step further than the last."""
        yield [start]
        beam = [start]
        while beam:
            rules = self.simulator.rules
            further = [one for dials in beam for one in next_steps(dials, self.kept, rules, self.harder)]
            tries = list(dict.fromkeys(further))
            progress = dict(zip(tries, self.simulator.each("Trying changes", self._progress, tries), strict=True))
            tries.sort(key=lambda dials: -progress[dials])
            short = [dials for dials in tries if falls_short(self._quick_result(dials), self.target, self.harder)]
            beam = short[:_BEAM_WIDTH]
            far_enough = [dials for dials in reversed(tries) if self._quick_result(dials).rating == self.target]
            if lot := [*far_enough[:MOST_PROPOSALS], *beam]:
                yield lot

    def _quick_result(self, dials: Dials, tactics: Tactics | None = None) -> Result:
        after = changed(self.kept.encounter, changes_of(dials, self.kept))
        return self.simulator.result(after, self.goal, tactics=tactics, fights=QUICK_FIGHTS)

    def _progress(self, dials: Dials) -> float:
        # Where good play shrugs every change off, plain play still shows which one bites.
        plain = self._quick_result(dials, tactics="plain")
        ease = self._quick_result(dials).figures.score.value + plain.figures.score.value / 4
        return -ease if self.harder else ease

    def _ways_for(self, dials: Dials) -> Iterator[Changes]:
        """Yield the dials' changes, with each way to set the difficulties to match."""
        changes = changes_of(dials, self.kept)
        after = changed(self.kept.encounter, changes)
        for difficulties in by_difficulty(self.simulator, after, self.target, self.kept):
            yield changes + difficulties

    def _lead_for(self, dials: Dials) -> _Lead | None:
        """Take the first way that is clear of the limits, or else the gentler of the first two."""
        leads = []
        for changes in islice(self._ways_for(dials), 2):
            result = self.simulator.goals(changed(self.kept.encounter, changes), fights=QUICK_FIGHTS)[0]
            if result.rating != self.target:
                continue
            is_borderline = len(result.ratings) > 1
            strain = dials.strain + _largest_move_of_a_goal(changes) + _BORDERLINE_STRAIN * is_borderline
            leads.append(_Lead(strain, dials, changes))
            if not is_borderline:
                break
        return min(leads, key=lambda lead: lead.strain, default=None)

    def _proven(self, lead: _Lead) -> Proposal | None:
        """Try a lead on all the fights. If it brings on a warning, try it with the Goals moved apart."""
        proposal = verified(self.simulator, self.kept.encounter, lead.changes, self.target)
        if proposal is None or not proposal.warnings:
            return proposal
        self.warned_of.append(proposal)
        for apart in islice(self._ways_for(lead.dials), 2, None):
            proposal = verified(self.simulator, self.kept.encounter, apart, self.target)
            if proposal and not proposal.warnings:
                return proposal
        return None


def _largest_move_of_a_goal(changes: Changes) -> int:
    return max((abs(change.new - change.old) for change in changes if change.path[0] == "goals"), default=0)
