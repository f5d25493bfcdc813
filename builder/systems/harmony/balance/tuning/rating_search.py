"""Searches for the changes that bring an encounter to a rating, and that its designer is likeliest to accept."""

from collections.abc import Iterator
from dataclasses import dataclass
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
_BORDERLINE_STRAIN = 3  # of a result so near a limit that other dice might give it another rating
_SMALL_STRAIN = 6  # if numbers alone ask no more than this, the story is left alone


class _Offer(NamedTuple):
    proposal: Proposal
    dials: Dials
    strain: float


class Found(NamedTuple):
    """The proposals. If there are none, `in_the_way` has the warnings that the best change would have brought on."""

    proposals: list[Proposal]
    in_the_way: frozenset[str] = frozenset()


def propose(simulator: Simulator, kept: Kept, target: str) -> Found:
    """Propose changes that give the rating. If it has the rating, the one proposal has no changes.

    Those to numbers alone come first, smallest first, and then any that change the story. None brings on a warning.
    One that leaves a warning as it is comes only if there is no other.
    """
    now = simulator.goals(kept.encounter)[0]
    if now.rating == target:
        return Found([Proposal((), now)])
    harder = RATINGS.index(now.rating) < RATINGS.index(target)
    search = _Search(simulator=simulator, kept=kept, target=target, goal=now.goal, harder=harder)
    by_numbers = search.offers_from(Dials(), most_strain=inf)
    least = _least_strain(by_numbers)
    by_story = []
    if least > _SMALL_STRAIN:
        for start in story_dials(kept, simulator.rules, now.figures.rounds.value, harder):
            changes_both = start.new_limit and start.flips_unfavourable
            if not changes_both or _least_strain(by_numbers + by_story) == inf:
                by_story += search.offers_from(start, most_strain=least)
    tolerated: frozenset[str] = frozenset()
    if _least_strain(by_numbers + by_story) == inf:
        tolerated = warnings_of(simulator, structs.replace(kept.encounter, rating=None))
    if proposals := _chosen(_best_first(by_numbers, tolerated), _best_first(by_story, tolerated)):
        return Found(proposals)
    new_warnings = [offer.proposal.warnings - tolerated for offer in by_numbers + by_story]
    return Found([], in_the_way=min(new_warnings, key=len, default=frozenset()))


def _least_strain(offers: list[_Offer]) -> float:
    return min((offer.strain for offer in offers if not offer.proposal.warnings), default=inf)


def _best_first(offers: list[_Offer], tolerated: frozenset[str]) -> list[_Offer]:
    """Sort the offers whose warnings are tolerated, and keep the best of those that turn the same dials."""
    clean = [offer for offer in offers if offer.proposal.warnings <= tolerated]
    by_keys: dict[frozenset[object], _Offer] = {}
    for offer in sorted(clean, key=lambda one: (one.strain, len(one.proposal.changes))):
        keys = frozenset(change.path[-1] for change in offer.proposal.changes)
        by_keys.setdefault(keys, offer)
    return list(by_keys.values())


def _chosen(by_numbers: list[_Offer], by_story: list[_Offer]) -> list[Proposal]:
    """Fill the list with the best by numbers, the best of each change to the story, and then the rest."""
    stories: dict[tuple[bool, bool], _Offer] = {}
    for offer in by_story:
        stories.setdefault((bool(offer.dials.new_limit), offer.dials.flips_unfavourable), offer)
    wanted = [*by_numbers[:1], *stories.values(), *by_numbers[1:], *by_story]
    proposals = list(dict.fromkeys(offer.proposal.changes for offer in wanted))[:MOST_PROPOSALS]
    in_order = [offer.proposal for offer in by_numbers + by_story]
    return [proposal for proposal in in_order if proposal.changes in proposals]


@dataclass(frozen=True, kw_only=True)
class _Search:
    """A beam search over the dials, with the difficulties set to match. `goal` is the easiest at the start."""

    simulator: Simulator
    kept: Kept
    target: str
    goal: str
    harder: bool

    def offers_from(self, start: Dials, most_strain: float) -> list[_Offer]:
        """Turn the dials further and further, until no later offer could ask less than one that is found."""
        offers: list[_Offer] = []
        for steps, lot in enumerate(islice(self._lots(start), _MOST_STEPS + 1)):
            found = self.simulator.each("Trying changes", self._offer_for, lot)
            offers += [offer for offer in found if offer]
            least = min(most_strain, _least_strain(offers))
            if steps and min(dials.strain for dials in lot) + 1 >= least:
                break
        return offers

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
            far_enough = [dials for dials in reversed(tries) if dials not in short]
            if tries:
                yield [*far_enough[:MOST_PROPOSALS], *beam]

    def _quick_result(self, dials: Dials, tactics: Tactics | None = None) -> Result:
        after = changed(self.kept.encounter, changes_of(dials, self.kept))
        return self.simulator.result(after, self.goal, tactics=tactics, fights=QUICK_FIGHTS)

    def _progress(self, dials: Dials) -> float:
        # Where good play shrugs every change off, plain play still shows which one bites.
        plain = self._quick_result(dials, tactics="plain")
        ease = self._quick_result(dials).figures.score.value + plain.figures.score.value / 4
        return -ease if self.harder else ease

    def _offer_for(self, dials: Dials) -> _Offer | None:
        """Set the difficulties to match the dials, in the way that gives the cleanest result."""
        changes = changes_of(dials, self.kept)
        after = changed(self.kept.encounter, changes)
        offers = []
        for difficulties in by_difficulty(self.simulator, after, self.target, self.kept):
            proposal = verified(self.simulator, self.kept.encounter, changes + difficulties, self.target)
            if proposal is None:
                continue
            is_borderline = len(proposal.result.ratings) > 1
            strain = dials.strain + _largest_step(difficulties) + _BORDERLINE_STRAIN * is_borderline
            offers.append(_Offer(proposal, dials, strain))
            if not proposal.warnings and not is_borderline:
                break
        return min(offers, key=lambda offer: (len(offer.proposal.warnings), offer.strain), default=None)


def _largest_step(changes: Changes) -> int:
    return max((abs(change.new - change.old) for change in changes), default=0)
