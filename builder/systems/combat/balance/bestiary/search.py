"""Decides which fights to play next for one foe, and reads its weight from those that have been played.

The search takes it that more foes never make a fight easier. It halves the gap between two numbers until they are
neighbours, and then plays more fights at both until their ratings are beyond doubt. Where doubt remains to the last,
it has played the very fights that `balance` plays, and so agrees with it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import ceil, exp, log, sqrt
from typing import NamedTuple

from msgspec import structs

from builder.simulation.bands import RATINGS, RatingLimits, is_beyond_doubt, rating
from builder.simulation.intervals import Estimate
from builder.systems.combat.balance.bestiary.weights import COUNTED_RATINGS, Band, Strength, Weight
from builder.systems.combat.model.results import Figures

_FIRST_LOOK = 250  # fights
_LONGEST_LOOK = 0.2  # of all the fights; until then, each look doubles those played
_DEADLY = RATINGS[-1]


class Sides(NamedTuple):
    """How many stand on each side."""

    foes: int
    party: int


class Trial(NamedTuple):
    sides: Sides
    fights: int  # in all, with those that are played already


class _Turn(NamedTuple):
    """Where something first holds: the least number tried for which it does, and the greatest below that."""

    before: int
    at: int | None


@dataclass(kw_only=True)
class Search:
    """The search for one foe. `party` is the usual party's size, and `fights` the most for any one trial."""

    party: int
    most_foes: int
    largest_party: int
    fights: int
    limits: RatingLimits
    _found: dict[Sides, Figures] = field(default_factory=dict)
    _whole: set[Sides] = field(default_factory=set)

    def note(self, sides: Sides, figures: Figures, is_whole: bool) -> None:
        """Note the figures so far. `is_whole` says that they are those of all the fights that `balance` would play."""
        self._found[sides] = figures
        if is_whole:
            self._whole.add(sides)

    def next_trials(self) -> list[Trial]:
        """List the trials that are wanted now. With none, the search is over."""
        untried = {*self._untried_counts(), *self._untried_parties()}
        if untried:
            return [Trial(sides, min(_FIRST_LOOK, self.fights)) for sides in sorted(untried)]
        doubtful = [sides for sides in self._edges() if self._is_in_doubt(sides)]
        return [Trial(sides, self._closer_look(sides)) for sides in doubtful]

    def weight(self) -> Weight:
        firsts = {1}
        for word in COUNTED_RATINGS:
            firsts.add(self._turn_to(word).at or 1)
        starts = sorted(firsts)
        bands = []
        for fewest, following in zip(starts, [*starts[1:], None], strict=True):
            sides = Sides(fewest, self.party)
            most = following - 1 if following else None
            bands.append(Band(rating=self._rating(sides), fewest=fewest, most=most, figures=self._found[sides]))
        return Weight(bands=tuple(bands), strength=self._strength())

    def _rating(self, sides: Sides) -> str:
        return rating(self._found[sides], self.limits)

    def _turn_to(self, word: str) -> _Turn:
        """Find the number of foes at which the fight reaches a rating."""
        place = RATINGS.index(word)
        tried = [sides.foes for sides in self._found if sides.party == self.party]
        return _turn(tried, lambda foes: RATINGS.index(self._rating(Sides(foes, self.party))) >= place)

    def _turn_to_winning(self) -> _Turn:
        """Find the size of party for which one foe is no longer deadly."""
        tried = [sides.party for sides in self._found if sides.foes == 1]
        return _turn(tried, lambda party: self._rating(Sides(1, party)) != _DEADLY)

    def _untried_counts(self) -> Iterator[Sides]:
        for word in COUNTED_RATINGS:
            if foes := _next_to_try(self._turn_to(word), self.most_foes):
                yield Sides(foes, self.party)

    def _untried_parties(self) -> Iterator[Sides]:
        """Ask for larger parties if one foe is deadly already, so that such foes too can be told apart."""
        if self._turn_to(_DEADLY).at != 1:
            return
        if party := _next_to_try(self._turn_to_winning(), self.largest_party):
            yield Sides(1, party)

    def _edges(self) -> list[Sides]:
        """List the first and the last number of each band."""
        counts = {1}
        for word in COUNTED_RATINGS:
            counts.update(number for number in self._turn_to(word) if number)
        return [Sides(foes, self.party) for foes in sorted(counts)]

    def _is_in_doubt(self, sides: Sides) -> bool:
        """Tell whether the fights that are left to play could still change a rating."""
        if sides in self._whole:
            return False
        figures = self._found[sides]
        # The fights so far are a part of the whole, so the more there are, the less the rest can move a figure.
        share = sqrt(1 - figures.fights / self.fights)
        narrowed = {name: _narrowed(getattr(figures, name), share) for name in ("win", "toll", "down")}
        return not is_beyond_doubt(self._rating(sides), [structs.replace(figures, **narrowed)], self.limits)

    def _closer_look(self, sides: Sides) -> int:
        played = self._found[sides].fights
        return min(played + min(played, ceil(self.fights * _LONGEST_LOOK)), self.fights)

    def _strength(self) -> Strength:
        before, at = self._turn_to(_DEADLY)
        if at is None:
            return Strength(value=self.party / before, bound="less")
        if at > 1:
            return self._strength_between(Sides(before, self.party), Sides(at, self.party))
        too_few, enough = self._turn_to_winning()
        if enough is None:
            return Strength(value=too_few, bound="more")
        return self._strength_between(Sides(1, enough), Sides(1, too_few))

    def _strength_between(self, safe: Sides, deadly: Sides) -> Strength:
        """Find how many of the party there are for each foe where the chance to win crosses the limit."""
        fights = min(self._found[safe].fights, self._found[deadly].fights)
        above = _log_odds(self._found[safe].win.value, fights)
        below = _log_odds(self._found[deadly].win.value, fights)
        limit = _log_odds(self.limits.deadly_win / 100, fights)
        share = (above - limit) / (above - below) if above > below else 0.5
        start = log(safe.party / safe.foes)
        end = log(deadly.party / deadly.foes)
        return Strength(value=exp(start + share * (end - start)))


def _turn(tried: list[int], holds: Callable[[int], bool]) -> _Turn:
    at = min(filter(holds, tried), default=None)
    earlier = [number for number in tried if at is None or number < at]
    return _Turn(before=max(earlier, default=0), at=at)


def _next_to_try(turn: _Turn, most: int) -> int | None:
    """Go further out, or halve the gap. It goes out by halves and not by doubling, as a large fight is slow."""
    before, at = turn
    if at is None:
        further = before + max(1, before // 2)
        return min(further, most) if before < most else None
    return (before + at) // 2 if at - before > 1 else None


def _narrowed(figure: Estimate, share: float) -> Estimate:
    value = figure.value
    return Estimate(value, low=value - share * (value - figure.low), high=value + share * (figure.high - value))


def _log_odds(chance: float, fights: int) -> float:
    """Give the log of the odds, along which a chance to win falls nearly evenly. None or all count as half a fight."""
    least = 0.5 / fights
    kept = min(max(chance, least), 1 - least)
    return log(kept / (1 - kept))
