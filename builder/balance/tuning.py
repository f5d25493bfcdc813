"""The smallest changes that bring an encounter to a rating."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from builder.balance.changes import Change, Changes, changed, difficulty, single_steps
from builder.balance.simulator import Simulator, rated_as
from builder.model.balance import RATINGS, Result
from builder.model.entries import Encounter

_LOOK = 3000  # fights for a first look; what is offered is then tried on the full number, with another seed
_BEAM = 2
_MOST_STEPS = 8
_MOST_RISE = 12  # past this, a higher difficulty only makes a fight long


class Proposal(NamedTuple):
    changes: Changes
    result: Result

    @property
    def size(self) -> int:
        return sum(abs(change.new - change.old) for change in self.changes)


def first_where(values: range, holds: Callable[[int], bool]) -> int | None:
    """For a test that holds from some value on. Near values are tried first, as they are the usual answer."""
    low, reach = 0, 1
    while low < len(values):
        high = min(low + reach, len(values)) - 1
        if holds(values[high]):
            while low < high:
                middle = (low + high) // 2
                low, high = (low, middle) if holds(values[middle]) else (middle + 1, high)
            return values[high]
        low, reach = high + 1, reach * 2
    return None


def difficulty_for(
    simulator: Simulator, encounter: Encounter, goal: str, harder: bool, holds: Callable[[Result], bool]
) -> Change | None:
    """The nearest difficulty at which the Goal's result `holds`."""
    now = encounter.goals[goal].difficulty

    def tried(new: int) -> bool:
        return holds(simulator.result(changed(encounter, [difficulty(encounter, goal, new)]), goal, fights=_LOOK))

    found = first_where(range(now + 1, min(100, now + _MOST_RISE + 1)) if harder else range(now - 1, 0, -1), tried)
    return None if found is None else difficulty(encounter, goal, found)


def by_difficulty(simulator: Simulator, encounter: Encounter, target: str) -> Changes | None:
    """To make it harder every Goal that is too easy must rise; to make it easier, one must fall."""
    wanted, results = RATINGS.index(target), simulator.goals(encounter, fights=_LOOK)
    if results[0].rating == target:
        return ()
    harder = RATINGS.index(results[0].rating) < wanted
    goals = [result.goal for result in results if RATINGS.index(result.rating) < wanted] or [results[0].goal]

    def reached(result: Result) -> bool:
        return RATINGS.index(result.rating) >= wanted if harder else RATINGS.index(result.rating) <= wanted

    found = [difficulty_for(simulator, encounter, goal, harder, reached) for goal in goals]
    return None if None in found else tuple(change for change in found if change)


def verified(simulator: Simulator, encounter: Encounter, changes: Changes, target: str) -> Proposal | None:
    """It must reach the rating on fresh fights, and on those that `check` will use."""
    after = changed(encounter, changes)
    fresh = simulator.goals(after, seed=simulator.seed + 1)[0]
    return Proposal(changes, fresh) if fresh.rating == target and target in rated_as(simulator.goals(after)) else None


def _merged(changes: Changes, more: Changes) -> Changes:
    by_path = {change.path: change for change in changes}
    for change in more:
        by_path[change.path] = Change(change.path, change.what, by_path.get(change.path, change).old, change.new)
    return tuple(
        change for _, change in sorted(by_path.items(), key=lambda pair: str(pair[0])) if change.old != change.new
    )


def _candidates(simulator: Simulator, encounter: Encounter, target: str) -> Iterator[list[Changes]]:
    """Each lot moves the other dials one notch further, alone and with the difficulties set to match."""
    wanted, start = RATINGS.index(target), simulator.goals(encounter)[0]
    harder = RATINGS.index(start.rating) < wanted
    beam: list[Changes] = [()]

    def look(changes: Changes) -> Result:
        return simulator.goals(changed(encounter, changes), fights=_LOOK)[0]

    def slope(changes: Changes, skilled: Result) -> float:
        """Where skilled play shrugs every change off, plain play still shows which one bites."""
        plain = simulator.result(changed(encounter, changes), skilled.goal, tactics="plain", fights=_LOOK)
        return skilled.figures.score.value + plain.figures.score.value / 4

    def completed(changes: Changes) -> Changes:
        return _merged(changes, by_difficulty(simulator, changed(encounter, changes), target) or ())

    yield [completed(())]
    for _ in range(_MOST_STEPS):
        steps = (
            (changes, step)
            for changes in beam
            for step in single_steps(changed(encounter, changes), simulator.game.rules, harder)
        )
        tries = list(dict.fromkeys(_merged(changes, step) for changes, step in steps))
        looks = dict(zip(tries, simulator.each("Trying changes", look, tries), strict=True))
        tries.sort(key=lambda changes: slope(changes, looks[changes]) * (1 if harder else -1))
        short = [
            changes for changes in tries if (RATINGS.index(looks[changes].rating) - wanted) * (1 if harder else -1) < 0
        ]
        beam = short[:_BEAM]
        hits = [changes for changes in tries if looks[changes].rating == target]
        past = [changes for changes in tries if changes not in short and changes not in hits]
        yield hits + simulator.each("Trying changes", completed, beam + past[-1:])


def tune(simulator: Simulator, encounter: Encounter, target: str, most: int = 3) -> list[Proposal]:
    """Smallest first. If the encounter has the rating already, one proposal with no changes."""
    if (now := simulator.goals(encounter)[0]).rating == target:
        return [Proposal((), now)]
    found: dict[Changes, Proposal | None] = {(): None}
    for notches, lot in enumerate(_candidates(simulator, encounter, target)):
        new = sorted(set(lot) - found.keys(), key=lambda changes: (Proposal(changes, now).size, str(changes)))[
            : 2 * most
        ]
        found |= zip(
            new,
            simulator.each("Verifying", lambda changes: verified(simulator, encounter, changes, target), new),
            strict=True,
        )
        good = sorted(filter(None, found.values()), key=lambda proposal: (proposal.size, len(proposal.changes)))
        if good and notches and good[0].size <= 2 * notches + 1:
            break
    return [one for one in good if not any(set(other.changes) < set(one.changes) for other in good)][:most]
