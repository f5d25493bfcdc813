"""Searches for the numbers of foes that give a fight a rating.

The search assumes that more foes make a harder fight. Each proposal is then simulated in full, so a game in which that
fails may miss a proposal, but never gets a false one. A rating that is beyond doubt is preferred to one on an edge.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import product
from math import ceil
from typing import NamedTuple

from builder.simulation.bands import RATINGS, is_beyond_doubt, outside_ratings
from builder.systems.combat.balance.lineups import Lineup
from builder.systems.combat.balance.results import Result
from builder.systems.combat.balance.simulator import Simulator
from builder.systems.combat.load.fighters import CannotFight
from builder.systems.combat.sim.limits import TooMuchWork

MOST_PROPOSALS = 3
_ROUGH_FIGHTS = (400, 3000)
_MOST_STEPS_INWARD = 6  # from the edge of a rating, in search of foes that have it beyond doubt
_TRADES = (-1, 1, -2, 2)  # how many of one foe may come or go, to make room for a change to another
_MOST_TURNS = 10_000_000  # that are simulated before the search stops changing several foes together
_SETTING_UP = 1500  # fights take about as long as this many more

Foes = Mapping[str, int]
Line = Callable[[int], Foes]  # gives the foes that are some steps away, each step with more of them or fewer


class Search(NamedTuple):
    """`proposals` have the smallest change first. With none, `nearest` has what was found on each side.

    Those have only as many fights as settle their ratings.
    """

    proposals: list[Result]
    nearest: list[Result]


def search_for(simulator: Simulator, lineup: Lineup, target: str, kept: Collection[str] = ()) -> Search:
    """Find the smallest changes that give a rating. If the fight has it, the one proposal is the fight itself."""
    now = simulator.result(lineup)
    if now.rating == target and _holds_in_check(simulator, lineup, now):
        return Search(proposals=[now], nearest=[])
    return _Searcher(simulator, lineup, target, free=[one for one in lineup.foes if one not in kept]).search()


def _is_sure(simulator: Simulator, result: Result) -> bool:
    return is_beyond_doubt(result.rating, [result.figures], simulator.limits)


def _holds_in_check(simulator: Simulator, lineup: Lineup, result: Result) -> bool:
    """Tell whether the fights of `check` and the cards give this rating too, whatever --fights and --seed are."""
    if result.figures.fights >= _ROUGH_FIGHTS[0] and _is_sure(simulator, result):
        return True
    return simulator.as_in_check().result(lineup).rating == result.rating


class _Searcher:
    def __init__(self, simulator: Simulator, lineup: Lineup, target: str, free: list[str]) -> None:
        self._simulator = simulator
        self._lineup = lineup
        self._target = RATINGS.index(target)
        self._free = free
        self._tried: dict[tuple[int, ...], Result | None] = {}

    def search(self) -> Search:
        start = self._lineup.foes
        for address in self._free:
            self._follow(start, address)
        if len(self._free) > 1:
            self._follow_after_other_changes()
        proposals = self._verified()
        return Search(proposals, nearest=[] if proposals else self._nearest())

    def _follow_after_other_changes(self) -> None:
        """Change several foes together, and take one out of the encounter only if nothing else serves."""
        start = self._lineup.foes
        self._follow_line(self._in_proportion)
        fewest = {**start, **dict.fromkeys(self._free, 1)}
        at_least = self._rated(fewest)
        if at_least and RATINGS.index(at_least.rating) <= self._target:
            for trade in _TRADES:
                if not self._keeps_every_foe():
                    self._follow_from({**start, one: max(start[one] + trade, 0)} for one in self._free)
            if not self._keeps_every_foe():
                self._follow_from([fewest])
        if not self._keeps_every_foe():
            self._follow_from({**fewest, one: 0} for one in self._free)
            self._follow_from({**start, one: 0} for one in self._free)

    def _keeps_every_foe(self) -> bool:
        """Tell whether some change that has the rating takes no foe out of the encounter."""
        return any(len(one.foes) == len(self._lineup.foes) for one in self._hits())

    def _follow_from(self, starts: Iterable[Foes]) -> None:
        for start, address in product(starts, self._free):
            if start[address] and self._turns_played() < _MOST_TURNS:
                self._follow(start, address)

    def _turns_played(self) -> float:
        turns = 0.0
        for result in filter(None, self._tried.values()):
            fighters = result.party + sum(result.foes.values())
            turns += (result.figures.fights + _SETTING_UP) * result.figures.rounds.value * fighters
        return turns

    def _follow(self, start: Foes, address: str) -> None:
        self._follow_line(lambda steps: {**start, address: start[address] + steps})

    def _in_proportion(self, steps: int) -> Foes:
        """Change the most numerous foe by some steps, and the others by the same share."""
        start = self._lineup.foes
        most = max(start[address] for address in self._free)
        return {**start, **{address: ceil(start[address] * (most + steps) / most) for address in self._free}}

    def _follow_line(self, line: Line) -> None:
        """Find the first step at which the rating is reached or passed, by strides that double and then by halving."""
        first = self._rated(line(0))
        if first is None:
            return
        if first.rating == RATINGS[self._target]:
            easiest, _ = outside_ratings(first.figures, self._simulator.limits)
            self._leave_the_edge(line, 0, direction=1 if easiest < self._target else -1)
            return
        direction = 1 if RATINGS.index(first.rating) < self._target else -1

        def is_far_enough(steps: int) -> bool:
            result = self._rated(line(steps * direction))
            return result is None or (RATINGS.index(result.rating) - self._target) * direction >= 0

        short = 0
        far = 1
        while not is_far_enough(far):
            short = far
            far *= 2
        while far - short > 1:
            middle = (short + far) // 2
            if is_far_enough(middle):
                far = middle
            else:
                short = middle
        self._leave_the_edge(line, far, direction)

    def _leave_the_edge(self, line: Line, edge: int, direction: int) -> None:
        """Go on from the step at which the rating begins, until it is beyond doubt or is left behind."""
        for steps in range(edge, edge + _MOST_STEPS_INWARD + 1):
            result = self._rated(line(steps * direction))
            if result is None or result.rating != RATINGS[self._target] or _is_sure(self._simulator, result):
                return

    def _rated(self, foes: Foes) -> Result | None:
        """Rate some foes with only as many fights as settle it, or give None if they cannot be proposed."""
        counts = tuple(foes.values())
        if counts not in self._tried:
            # To lose more than one of its foes would make it another encounter.
            is_possible = min(counts) >= 0 and sum(counts) > 0 and counts.count(0) <= 1
            self._tried[counts] = self._roughly(self._lineup.with_foes(foes)) if is_possible else None
        return self._tried[counts]

    def _roughly(self, lineup: Lineup) -> Result | None:
        try:
            return self._until_settled(lineup, among=[self._target])
        except (CannotFight, TooMuchWork):
            return None

    def _until_settled(self, lineup: Lineup, among: Collection[int]) -> Result:
        """Play more and more fights, for as long as any of these ratings may or may not be the one."""
        simulator = self._simulator
        for fights in _ROUGH_FIGHTS:
            rough = simulator.result(lineup, fights=min(fights, simulator.fights))
            easiest, hardest = outside_ratings(rough.figures, simulator.limits)
            if easiest == hardest or not any(easiest <= place <= hardest for place in among):
                return rough
        return simulator.result(lineup)

    def _results(self) -> list[Result]:
        found = [result for result in self._tried.values() if result and not result.is_endless]
        return sorted(found, key=self._size_of_change)

    def _hits(self) -> list[Result]:
        return [result for result in self._results() if result.rating == RATINGS[self._target]]

    def _differences(self, result: Result) -> list[int]:
        return [result.foes.get(address, 0) - count for address, count in self._lineup.foes.items()]

    def _size_of_change(self, result: Result) -> tuple[int, bool, int, int]:
        """Rank a change. One that takes a foe out altogether comes last, and one on an edge comes after a sure one."""
        differences = self._differences(result)
        lost = len(self._lineup.foes) - len(result.foes)
        return lost, not _is_sure(self._simulator, result), sum(map(abs, differences)), sum(map(bool, differences))

    def _verified(self) -> list[Result]:
        proposals: list[Result] = []
        for hit in self._hits():
            if len(proposals) < MOST_PROPOSALS and not any(self._are_alike(hit, other) for other in proposals):
                lineup = self._lineup.with_foes(hit.foes)
                result = self._simulator.result(lineup)
                is_sound = result.rating == hit.rating and not result.is_endless
                if is_sound and _holds_in_check(self._simulator, lineup, result):
                    proposals.append(result)
        return proposals

    def _are_alike(self, result: Result, other: Result) -> bool:
        return self._goes_beyond(result, other) or self._goes_beyond(other, result)

    def _goes_beyond(self, result: Result, other: Result) -> bool:
        """Tell whether a change is another one, and more besides."""
        pairs = zip(self._differences(result), self._differences(other), strict=True)
        return all(min(0, own) <= others <= max(0, own) for own, others in pairs)

    def _nearest(self) -> list[Result]:
        """Give the hardest fight that was too easy, and the easiest that was too hard."""
        ranked = sorted(self._results(), key=lambda one: (RATINGS.index(one.rating), one.figures.toll.value))
        too_easy = [one for one in ranked if RATINGS.index(one.rating) < self._target]
        too_hard = [one for one in ranked if RATINGS.index(one.rating) > self._target]
        lineups = (self._lineup.with_foes(one.foes) for one in (*too_easy[-1:], *too_hard[:1]))
        return [self._until_settled(lineup, among=range(len(RATINGS))) for lineup in lineups]
