"""Holds the levers that `tune` names against its proposals, so that it offers what it says would work."""

from collections.abc import Sequence

from msgspec import structs

from builder.diagnostics import listing
from builder.systems.harmony.balance.levers import Lever
from builder.systems.harmony.balance.proposals import Proposal, verified, warnings_of
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.balance.tuning.rating_search import MOST_PROPOSALS, Found
from builder.systems.harmony.model.entries import Encounter


def with_levers(
    simulator: Simulator, encounter: Encounter, target: str, found: Found, levers: Sequence[Lever]
) -> tuple[list[Proposal], list[str]]:
    """Add the levers that give the rating to the proposals, and word each lever with any warning that it brings on."""
    proposals = list(found.proposals)
    sentences = []
    for lever in levers:
        offer = verified(simulator, encounter, lever.changes, target) if lever.rating == target else None
        brought_on = _new_warnings(simulator, encounter, offer) if offer else []
        if brought_on:
            sentences.append(f"{lever.words}, but check would then warn of {listing(brought_on)}")
            continue
        sentences.append(lever.words)
        if offer and _is_wanted(offer, found):
            proposals = _with_offer(proposals, offer)
    return proposals[:MOST_PROPOSALS], sentences


def _new_warnings(simulator: Simulator, encounter: Encounter, offer: Proposal) -> list[str]:
    if not offer.warnings:
        return []
    return sorted(offer.warnings - warnings_of(simulator, structs.replace(encounter, rating=None)))


def _is_wanted(offer: Proposal, found: Found) -> bool:
    """Tell whether an offer meets the search's own rules for the story, and for a warning that is there already."""
    if found.is_small and _changes_the_story(offer):
        return False
    return all(offer.warnings <= proposal.warnings for proposal in found.proposals)


def _with_offer(proposals: list[Proposal], offer: Proposal) -> list[Proposal]:
    """Put an offer before the first proposal that changes its keys and more. Numbers still come before the story."""
    keys = _keys_of(offer)
    if any(_keys_of(proposal) <= keys for proposal in proposals):
        return proposals
    place = next((at for at, proposal in enumerate(proposals) if keys < _keys_of(proposal)), len(proposals))
    return sorted([*proposals[:place], offer, *proposals[place:]], key=_changes_the_story)


def _keys_of(proposal: Proposal) -> set[object]:
    return {change.path[-1] for change in proposal.changes}


def _changes_the_story(proposal: Proposal) -> bool:
    return any(change.is_to_the_story for change in proposal.changes)
