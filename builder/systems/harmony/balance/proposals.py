"""Changes of one kind that mend an encounter, and the proof that some changes give a rating."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import structs

from builder.simulation.bands import RATINGS
from builder.systems.harmony.balance.changes import Change, Changes, changed, difficulty, of_encounter, of_goals
from builder.systems.harmony.balance.faults import judge
from builder.systems.harmony.balance.kept import Kept
from builder.systems.harmony.balance.results import Result
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.model.entries import Encounter

QUICK_FIGHTS = 1500  # for a first look; what is offered is then tried on the full number
_MOST_RISE = 12  # past this, a higher difficulty only makes a fight long


class Proposal(NamedTuple):
    """Changes that give a rating, the result that `balance` then shows, and the codes that `check` still warns of."""

    changes: Changes
    result: Result
    warnings: frozenset[str] = frozenset()


def first_where(values: range, holds: Callable[[int], bool]) -> int | None:
    """Find the first value that passes a test, which must hold from some value on.

    Near values are tried first, as they are the usual answer.
    """
    low = 0
    reach = 1
    while low < len(values):
        high = min(low + reach, len(values)) - 1
        if holds(values[high]):
            return values[bisect_left(values, x=True, lo=low, hi=high, key=holds)]
        low = high + 1
        reach *= 2
    return None


def difficulty_for(
    simulator: Simulator, encounter: Encounter, goal: str, harder: bool, holds: Callable[[Result], bool], **play: Any
) -> Change | None:
    """Find the nearest difficulty at which the Goal's result `holds`."""
    now = encounter.goals[goal].difficulty

    def tried(new: int) -> bool:
        after = changed(encounter, [difficulty(encounter, goal, new)])
        return holds(simulator.result(after, goal, fights=QUICK_FIGHTS, **play))

    if harder:
        difficulties = range(now + 1, min(100, now + _MOST_RISE + 1))
    else:
        difficulties = range(now - 1, 0, -1)
    found = first_where(difficulties, tried)
    return None if found is None else difficulty(encounter, goal, found)


def rounds_for(simulator: Simulator, encounter: Encounter, goal: str, holds: Callable[[Result], bool]) -> Change | None:
    """Find the nearest longer time limit at which the Goal's result `holds`."""
    now = encounter.rounds or 0

    def tried(new: int) -> bool:
        return holds(simulator.result(structs.replace(encounter, rounds=new), goal, fights=QUICK_FIGHTS))

    found = first_where(range(now + 1, simulator.rules.balance.rounds + 1), tried)
    return None if found is None else of_encounter(encounter, "rounds", found)


def falls_short(result: Result, target: str, harder: bool) -> bool:
    """Tell whether a result has yet to reach a rating, on the way to a `harder` one or to an easier one."""
    if harder:
        return RATINGS.index(result.rating) < RATINGS.index(target)
    return RATINGS.index(result.rating) > RATINGS.index(target)


def by_difficulty(simulator: Simulator, encounter: Encounter, target: str, kept: Kept) -> list[Changes]:
    """List the ways in which difficulties alone may give a rating, the best first.

    The Goals move together if they can, since the gaps between them are the designer's. If the easiest is then near a
    limit, they may move one more. Failing those, only the Goals that must move do so.
    """
    results = simulator.goals(encounter, fights=QUICK_FIGHTS)
    easiest = results[0]
    if easiest.rating == target:
        return [()]
    harder = RATINGS.index(easiest.rating) < RATINGS.index(target)
    if not kept.allows(difficulty(encounter, easiest.goal, 0)):
        return []

    def reached(result: Result) -> bool:
        return not falls_short(result, target, harder)

    first = difficulty_for(simulator, encounter, easiest.goal, harder, reached)
    if first is None:
        return []
    step = first.new - first.old
    further = step + (1 if harder else -1)
    ways = [of_goals(encounter, step), of_goals(encounter, further), (first,)]
    if harder:
        others = [result.goal for result in results[1:] if not reached(result)]
        found = [difficulty_for(simulator, encounter, goal, harder, reached) for goal in others]
        ways[-1] += tuple(change for change in found if change)
    return [way for way in dict.fromkeys(map(kept.allowed_of, ways)) if way]


def warnings_of(simulator: Simulator, encounter: Encounter) -> frozenset[str]:
    codes = {fault.code for fault in judge(simulator, encounter).faults}
    return frozenset(codes - {*encounter.silence, *simulator.game.settings.silence})


def verified(simulator: Simulator, encounter: Encounter, changes: Changes, target: str) -> Proposal | None:
    """Make a proposal of changes, if they give the rating on the very fights that `check` and `balance` play."""
    after = structs.replace(changed(encounter, changes), rating=target)
    if target not in simulator.goals(after, fights=QUICK_FIGHTS)[0].ratings:
        return None
    result = simulator.goals(after)[0]
    if result.rating != target:
        return None
    return Proposal(changes, result, warnings_of(simulator, after))
