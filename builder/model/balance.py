"""What is asked of the balance model, and what it answers."""

from typing import Literal, get_args

from builder.model import Frozen
from builder.model.entries import Action, Power
from builder.model.settings import RuleSettings, Tactics

RATINGS = ("trivial", "easy", "standard", "hard", "deadly")
MAX_PARTY = 8
FIGHTS = 20_000
TACTICS: tuple[Tactics, ...] = get_args(Tactics)
Gm = Literal["typical", "ruthless"]


class CharacterState(Frozen, frozen=True):
    """What a character brings to a fight, and takes from it. `uses` counts those of each power, by its address."""

    health: int
    magic: int
    marked_keys: int = 0
    assist: int = 0
    uses: dict[str, int] = {}


PartyState = tuple[CharacterState, ...]


class Fighter(Frozen, frozen=True):
    """`facets` are in the game's order. `powers` hold only the effects that count in this fight."""

    facets: tuple[int, ...]
    season: int = 1
    opening_skill: bool = False
    track: int = 0
    powers: tuple[Power, ...] = ()


class Scenario(Frozen, frozen=True):
    """All that a fight depends on. It holds no prose, so that editing prose changes no result."""

    rules: RuleSettings
    party: tuple[Fighter, ...]
    start: PartyState
    turns: int
    challenge: int
    actions: tuple[Action, ...]
    difficulty: int
    goal_facets: tuple[str, ...] = ()


class Trial(Frozen, frozen=True):
    """A question for the simulator. `repeat` makes the GM take only that action; `habits` skips the search.

    A `search` for "habits" leaves out the solver and thrift. A "thorough" one tunes every habit of a practised party.
    """

    scenario: Scenario
    tactics: Tactics = "skilled"
    gm: Gm = "typical"
    fights: int = FIGHTS
    seed: int = 1
    repeat: int | None = None
    habits: dict[str, float] | None = None
    search: Literal["usual", "habits", "thorough"] = "usual"


class Weighing(Frozen, frozen=True):
    """How much better a `party` does than the one in `without`, on the same dice and with the same habits."""

    without: Trial
    party: tuple[Fighter, ...]


class Estimate(Frozen, frozen=True):
    """A simulated figure with its 95% interval."""

    value: float
    low: float
    high: float


class Figures(Frozen, frozen=True):
    """`stalemate` is the share of fights still open at the round limit, and `score` is win - toll / 4.

    `spent` is the share of the party's Key words, Assist boxes and uses per arc that is gone.
    `affordable[n]` counts the fights in which the GM could at some time pay n, and `habits` are those played.
    """

    fights: int
    win: Estimate
    rounds: Estimate
    toll: Estimate
    spent: Estimate
    down: Estimate
    stalemate: Estimate
    score: Estimate
    affordable: tuple[int, ...]
    habits: dict[str, float]


class Result(Frozen, frozen=True):
    """`ratings` are all that the intervals allow, easiest first."""

    encounter: str
    goal: str
    party: int
    season: int
    tactics: Tactics
    gm: Gm
    figures: Figures
    rating: str
    ratings: tuple[str, ...]


class Wear(Frozen, frozen=True):
    """Rolls until a flower is spent, and how often each thing is the first to be lost.

    If `endless`, some trials were stopped unspent, so `rolls` is too low.
    """

    rolls: Estimate
    first: dict[str, Estimate]
    endless: bool


class Purse(Frozen, frozen=True):
    """In a round: the successes that the party rolls, and those that cancel all the harm that the GM can pay for."""

    earned: float
    needed: float

    @property
    def covers_all(self) -> bool:
        return self.earned > self.needed > 0


class Rated(Frozen, frozen=True):
    """`goals` are for the intended party and the table's tactics, easiest first, and `plain` the same played plainly.

    `spread` has the first with each of TACTICS, and `sizes` the easiest for each size of party.
    """

    goals: tuple[Result, ...]
    plain: tuple[Result, ...] = ()
    sizes: tuple[Result, ...] = ()
    spread: tuple[Result, ...] = ()
    purse: Purse | None = None


class Worth(Frozen, frozen=True):
    """What something adds to win - toll / 4: over all fights, and in those where its conditions hold."""

    overall: Estimate
    at_best: Estimate


Verdict = Literal["too-weak", "fair", "too-strong", "uncounted"]


class Weight(Frozen, frozen=True):
    """The price on a power or a class. `entry` is the address of what it was typed in, and `path` its place there.

    `usual` is what its peers are worth, if it has any.
    """

    kind: str
    id: str
    name: str
    entry: str
    path: tuple[str | int, ...]
    season: int
    worth: Worth | None
    usual: float | None
    verdict: Verdict


class Finding(Frozen, frozen=True):
    """A warning about an encounter. `path` leads to the value at fault, wherever in its file that is by now."""

    code: str
    path: tuple[str | int, ...]
    message: str
    hints: tuple[str, ...]
