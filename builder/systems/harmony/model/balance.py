"""What the simulator is given, and the figures that it gives back."""

from typing import Literal

from msgspec import structs

from builder.model import Frozen
from builder.simulation.intervals import Estimate
from builder.simulation.tactics import FIGHTS, Gm, Tactics
from builder.systems.harmony.model.effects import Cost
from builder.systems.harmony.model.entries import Action, Hex, Power
from builder.systems.harmony.model.settings import RuleSettings

MAX_PARTY = 8


class CharacterState(Frozen, frozen=True):
    """What a character brings to a fight, and takes from it. `uses` counts those of each power, by its address.

    With no `hexes`, the flower is blank. `loose` are the things that are carried outside it.
    """

    health: int
    magic: int
    marked_keys: int = 0
    assist: int = 0
    uses: dict[str, int] = {}
    hexes: tuple[Hex, ...] = ()
    loose: tuple[Hex, ...] = ()


PartyState = tuple[CharacterState, ...]


class Fighter(Frozen, frozen=True):
    """A character in a fight. `facets` are in the game's order, and `powers` hold only the effects that count here."""

    facets: tuple[int, ...]
    season: int = 1
    opening_skill: bool = False
    track: int = 0
    powers: tuple[Power, ...] = ()


class Stage(Frozen, frozen=True):
    """An encounter's numbers once a Goal has `after` advances. Its actions run from `first` up to `last`.

    `challenge` counts the die for unfavourable circumstances.
    """

    after: int
    turns: int
    challenge: int
    difficulty: int
    first: int
    last: int
    name: str = ""
    weak_to: tuple[str, ...] = ()
    resists: tuple[str, ...] = ()


class Scenario(Frozen, frozen=True):
    """All that a fight depends on. It holds no prose, so that editing prose changes no result.

    `namesakes` has, for each action, the first of that name, whose uses it shares. `givable` are the emotions and
    afflictions that the party may gain, as each would enter a hex.
    """

    rules: RuleSettings
    party: tuple[Fighter, ...]
    start: PartyState
    stages: tuple[Stage, ...]
    actions: tuple[Action, ...]
    namesakes: tuple[int, ...]
    goal_facets: tuple[str, ...] = ()
    rounds: int | None = None
    givable: tuple[Hex, ...] = ()


class Trial(Frozen, frozen=True):
    """A question for the simulator. `repeat` makes the GM take only that action; `habits` skips the search.

    A "thorough" `search` tunes every habit of a practised party.
    """

    scenario: Scenario
    tactics: Tactics = "skilled"
    gm: Gm = "typical"
    fights: int = FIGHTS
    seed: int = 1
    repeat: int | None = None
    habits: dict[str, float] | None = None
    search: Literal["usual", "thorough"] = "usual"


class Weighing(Frozen, frozen=True):
    """A question for the simulator: how much better `party` does than that of `without`, with its dice and habits."""

    without: Trial
    party: tuple[Fighter, ...]
    start: PartyState


class Bearer(Frozen, frozen=True):
    """A flower, and what its owner brings to a resonance roll. `loose` are the things that are carried outside it.

    `powers` hold only the effects that count there. `stirred` are the emotions that those stir, as each enters a hex.
    """

    hexes: tuple[Hex, ...]
    loose: tuple[Hex, ...] = ()
    powers: tuple[Power, ...] = ()
    season: int = 1
    stirred: tuple[Hex, ...] = ()

    def without_costs(self) -> "Bearer":
        """Leave out the powers that have a cost, which a player who wants the flower to last does not pay."""
        return structs.replace(self, powers=tuple(power for power in self.powers if power.cost == Cost()))


class Leg(Frozen, frozen=True):
    """A scene of an adventure: one of its `fights`, a rest, some checks by its `bearers`, or nothing that counts."""

    fights: tuple[Scenario, ...] = ()
    rests: bool = False
    checks: int = 0
    bearers: tuple[Bearer, ...] = ()


class Journey(Frozen, frozen=True):
    """A question for the simulator about a whole adventure. `fights` is the number of runs."""

    legs: tuple[Leg, ...]
    tactics: Tactics
    gm: Gm
    fights: int
    seed: int


class Figures(Frozen, frozen=True):
    """The simulator's answer to a Trial.

    `stalemate` is the share of fights still open at the round limit, and `too_late` the share lost to the encounter's
    own time limit. `spent` is the share of the party's Key words, Assist boxes and uses per arc that is gone.
    `score` is win - toll / 4. `affordable[n]` counts the fights in which the GM could at some time pay n.
    `habits` are the most typical of those played.
    """

    fights: int
    win: Estimate
    rounds: Estimate
    toll: Estimate
    spent: Estimate
    down: Estimate
    stalemate: Estimate
    too_late: Estimate
    score: Estimate
    affordable: tuple[int, ...]
    habits: dict[str, float]


class SceneFigures(Frozen, frozen=True):
    """How one scene of an adventure goes.

    `reached` and `lost` are shares of all runs. `win`, `toll` and `down` are of those that reach it.
    `health` and `magic` are what a character has after it, on average, in the runs that go on. A scene of several
    encounters has figures for each, as `options`.
    """

    reached: Estimate
    lost: Estimate
    win: Estimate
    toll: Estimate
    down: Estimate
    health: float
    magic: float
    options: tuple["SceneFigures", ...] = ()


class JourneyFigures(Frozen, frozen=True):
    """The simulator's answer to a Journey. `habits` are the most typical, by scene and by encounter there."""

    fights: int
    win: Estimate
    toll: Estimate
    down: Estimate
    scenes: tuple[SceneFigures, ...]
    habits: tuple[tuple[dict[str, float], ...], ...]


class Wear(Frozen, frozen=True):
    """Rolls until a flower is spent, and how often each thing is the first to be lost.

    If `endless`, some trials were stopped unspent, so `rolls` is too low.
    """

    rolls: Estimate
    first: dict[str, Estimate]
    endless: bool
