"""`tune --sizes`: lines that hold an encounter's rating for other parties, and grow steadily by the same levers."""

from dataclasses import dataclass, field
from functools import partial
from itertools import product
from math import ceil, copysign
from typing import NamedTuple

from msgspec import structs

from builder.systems.harmony.balance.changes import USUAL_CHALLENGE, difficulty, of_encounter
from builder.systems.harmony.balance.faults import has_too_many_turns
from builder.systems.harmony.balance.kept import Kept
from builder.systems.harmony.balance.proposals import QUICK_FIGHTS, Proposal, first_where, verified
from builder.systems.harmony.balance.results import Result, hardness
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.balance.tuning.steadiness import breaks_in, unevenness
from builder.systems.harmony.model.entries import Size
from builder.systems.harmony.rules.ruleset import ruleset_of
from builder.systems.harmony.rules.sizes import for_party

Lines = dict[int, Size]


class Sized(NamedTuple):
    """The line for a party of one size. If none gives the rating, `line` is None and `result` is as things stand."""

    party: int
    line: Size | None
    result: Result


class _Growth(NamedTuple):
    """How much `turns` and `challenge` move for each character more or fewer. Difficulty makes up the rest."""

    turns: float
    challenge: float = 0


class _Faults(NamedTuple):
    """What is wrong with a set of lines, the worst first."""

    missing: int
    warned_of: int
    breaks: int
    roughness: float


_BY_TURNS = (_Growth(turns=1), _Growth(turns=0.5), _Growth(turns=0))
_BY_CHALLENGE_TOO = tuple(growth._replace(challenge=0.5) for growth in _BY_TURNS)


def lines_for(simulator: Simulator, kept: Kept, sizes: list[int], target: str) -> list[Sized]:
    """Find a line for each of these sizes. The lines that are there stay, if they all work and are steady."""
    encounter = kept.encounter
    intended = simulator.rated(encounter)
    others = [size for size in sizes if size != encounter.party]
    search = _Search(simulator=simulator, kept=kept, sizes=others, target=target, intended=intended)
    lines = search.best_lines()
    sized = []
    for size in sizes:
        if size == encounter.party:
            sized.append(Sized(size, encounter.sizes.get(size, Size()), intended))
        elif size in lines:
            proposal = search.proofs[size, lines[size]]
            assert proposal
            sized.append(Sized(size, lines[size], proposal.result))
        else:
            sized.append(Sized(size, line=None, result=simulator.rated(for_party(encounter, size))))
    return sized


@dataclass(frozen=True, kw_only=True)
class _Search:
    """A search for the lines of all the `sizes` at once. `intended` is the result for the intended party."""

    simulator: Simulator
    kept: Kept
    sizes: list[int]
    target: str
    intended: Result
    proofs: dict[tuple[int, Size], Proposal | None] = field(default_factory=dict)
    unlikeness: dict[tuple[int, Size], float] = field(default_factory=dict)

    def best_lines(self) -> Lines:
        encounter = self.kept.encounter
        present = {size: encounter.sizes.get(size, Size()) for size in self.sizes}
        if not breaks_in(encounter, encounter.sizes | present) and self._all_hold(present):
            return present
        options = [self._options_for(growth) for growth in _BY_TURNS]
        best = self._best_proven(options)
        dice = ruleset_of(self.simulator.rules).encounter_dice
        assert dice
        if dice.gm_pays and len(best) < len(self.sizes):
            options += [self._options_for(growth) for growth in _BY_CHALLENGE_TOO]
            best = self._best_proven(options)
        return best

    def _all_hold(self, lines: Lines) -> bool:
        """Tell whether each line gives the rating, on all the fights, with no warning."""
        untried = [one for one in lines.items() if one not in self.proofs]
        self.proofs.update(zip(untried, self.simulator.each("Sizing", self._proof, untried), strict=True))
        proofs = [self.proofs[one] for one in lines.items()]
        return all(proof and not proof.warnings for proof in proofs)

    def _proof(self, one: tuple[int, Size]) -> Proposal | None:
        size, line = one
        sized = for_party(structs.replace(self.kept.encounter, sizes={size: line}), size)
        if has_too_many_turns(sized) and line.turns is not None:
            return None
        proposal = verified(self.simulator, sized, changes=(), target=self.target)
        if proposal and self._is_overrun_already(size):
            # That warning is of the encounter's own turns, which no line for a larger party can mend.
            return proposal._replace(warnings=proposal.warnings - {"too-many-turns"})
        return proposal

    def _is_overrun_already(self, size: int) -> bool:
        """Tell whether this party is larger than the intended one, and even so has too many turns against it."""
        encounter = self.kept.encounter
        return encounter.party < size <= encounter.turns

    def _best_proven(self, options: list[dict[int, list[Size]]]) -> Lines:
        """Pick the best set of lines and prove it, again and again, until a proof changes nothing."""
        while True:
            sets = [lines for by_size in options for lines in self._sets_from(by_size)]
            best = min(sets, key=self._faults)
            if all(one in self.proofs for one in best.items()):
                return best
            self._all_hold(best)

    def _sets_from(self, options: dict[int, list[Size]]) -> list[Lines]:
        """List each way to take one line for each size, from those that have not failed."""
        left = {}
        for size, lines in options.items():
            if sound := [line for line in lines if self.proofs.get((size, line), True)]:
                left[size] = sound
        return [dict(zip(left, chosen, strict=True)) for chosen in product(*left.values())]

    def _faults(self, lines: Lines) -> _Faults:
        encounter = self.kept.encounter
        typed = {size: line for size, line in encounter.sizes.items() if size not in self.sizes}
        proofs = [self.proofs.get(one) for one in lines.items()]
        unlikeness = sum(self.unlikeness[one] for one in lines.items())
        return _Faults(
            missing=len(self.sizes) - len(lines),
            warned_of=sum(bool(proof and proof.warnings) for proof in proofs),
            breaks=breaks_in(encounter, typed | lines),
            roughness=unevenness(encounter, typed | lines) + unlikeness,
        )

    def _options_for(self, growth: _Growth) -> dict[int, list[Size]]:
        found = self.simulator.each("Sizing", partial(self._likely_lines, growth), self.sizes)
        return dict(zip(self.sizes, found, strict=True))

    def _likely_lines(self, growth: _Growth, size: int) -> list[Size]:
        """List the lines of one growth that seem to give the rating, at a first look."""
        encounter = self.kept.encounter
        more = size - encounter.party
        most_challenge = max(encounter.challenge, USUAL_CHALLENGE)
        most_turns = encounter.turns if self._is_overrun_already(size) else max(1, size - 1)
        start = Size(
            turns=self._moved("turns", by=growth.turns * more, most=most_turns),
            challenge=self._moved("challenge", by=growth.challenge * more, most=most_challenge),
        )
        likely = []
        for step in self._difficulties_for(size, start):
            line = structs.replace(start, difficulty=step)
            result = self._quick_result(size, line)
            if self.target in result.ratings:
                self.unlikeness[size, line] = self._unlikeness_of(result)
                likely.append(line)
        return likely

    def _moved(self, key: str, by: float, most: int) -> int | None:
        """Give a line's value for `turns` or `challenge`, or None if it is the encounter's own."""
        encounter = self.kept.encounter
        own: int = getattr(encounter, key)
        new = max(1, min(most, own + int(copysign(ceil(abs(by)), by))))
        if not by or new == own or not self.kept.allows(of_encounter(encounter, key, new)):
            return None
        return new

    def _quick_result(self, size: int, line: Size) -> Result:
        sized = for_party(structs.replace(self.kept.encounter, sizes={size: line}), size)
        return self.simulator.result(sized, self.intended.goal, fights=QUICK_FIGHTS)

    def _difficulties_for(self, size: int, line: Size) -> list[int]:
        """List the difficulties around the one at which a line becomes as hard as the intended fight."""
        encounter = self.kept.encounter
        if not all(self.kept.allows(difficulty(encounter, goal, 0)) for goal in encounter.goals):
            return [0]
        lowest = min(goal.difficulty for goal in encounter.goals.values())
        wanted = hardness(self.intended)

        def is_as_hard(step: int) -> bool:
            return hardness(self._quick_result(size, structs.replace(line, difficulty=step))) >= wanted

        found: int | None
        if is_as_hard(0):
            too_easy = first_where(range(-1, -lowest, -1), lambda step: not is_as_hard(step))
            found = 1 - lowest if too_easy is None else too_easy + 1
        else:
            found = first_where(range(1, min(2 * lowest + 6, 99 - lowest)), is_as_hard)
        if found is None:
            return []
        return [step for step in range(found - 2, found + 2) if step > -lowest]

    def _unlikeness_of(self, result: Result) -> float:
        """Score how far a line's fights are from the intended ones. Being near a limit counts against it too."""
        figures = result.figures
        usual = self.intended.figures
        longer = abs(figures.rounds.value - usual.rounds.value) / 2
        harder = 10 * (abs(figures.win.value - usual.win.value) + abs(figures.toll.value - usual.toll.value))
        doubts = len(result.ratings) - 1
        return longer + harder + doubts
