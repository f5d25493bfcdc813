"""The flags of `balance`, `compare` and `playtest`, and the entries and parties that they name."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from builder.diagnostics import WrongCall
from builder.lookup.selection import choose
from builder.model.game import Game
from builder.simulation.tactics import TACTICS, Gm, Tactics
from builder.systems.harmony.balance.survey import SIZES
from builder.systems.harmony.model.balance import MAX_PARTY
from builder.systems.harmony.model.entries import Adventure, Character, Encounter
from builder.systems.harmony.model.game import all_encounters
from builder.systems.harmony.rules.party import named_party
from builder.systems.harmony.sim.scenario import PartyMember, member_from, rated_party


@dataclass(frozen=True, kw_only=True)
class PlayFlags:
    encounter: str | None = None
    adventure: str | None = None
    goal: str | None = None
    party: str | None = None
    season: int | None = None
    tactics: Tactics | Literal["all"] | None = None
    gm: Gm | Literal["both"] = "typical"
    deep: bool = False
    seed: int = 1  # of the one fight that `playtest` tells

    def each_tactics(self, usual: Tactics) -> list[Tactics]:
        if self.tactics == "all":
            return list(TACTICS)
        return [self.tactics or usual]


def choose_encounters(game: Game, typed: str | None) -> list[Encounter]:
    return [choose(game, "encounters", typed, Encounter)] if typed else all_encounters(game)


def choose_adventure(game: Game, typed: str) -> Adventure:
    adventure = choose(game, "adventures", typed, Adventure)
    if not adventure.encounters:
        raise WrongCall(f"no scene of {adventure.name} has an encounter, so there is nothing to simulate")
    return adventure


def choose_parties(
    game: Game, entry: Encounter | Adventure, typed: str | None, season: int | None
) -> list[tuple[PartyMember, ...]]:
    """Make the parties that `--party` names: a size, a range of sizes, "all", or characters.

    If nothing is typed, it is the party that the entry is meant for.
    """
    low, _, high = (typed or str(entry.party)).partition("-")
    high = high or low
    sizes: Sequence[int]
    if typed == "all":
        sizes = sorted({*SIZES, entry.party})
    elif low.isdecimal() and high.isdecimal():
        sizes = range(int(low[:9]), int(high[:9]) + 1)
    elif season:
        raise WrongCall("--season is for the standard party; a character's Season comes from their history")
    else:
        return [_named_party(game, typed or "")]
    check_party_sizes(sizes)
    if season and named_party(game):
        raise WrongCall("--season is for the standard party, and this game names its own under balance.party")
    return [rated_party(game, size, season or entry.season) for size in sizes]


def choose_one_party(game: Game, entry: Encounter | Adventure, flags: PlayFlags) -> tuple[PartyMember, ...]:
    first, *others = choose_parties(game, entry, flags.party, flags.season)
    if others:
        raise WrongCall(f"playtest tells of one party, so give --party one size, such as {len(first)}")
    return first


def _named_party(game: Game, typed: str) -> tuple[PartyMember, ...]:
    characters = [choose(game, "characters", name.strip(), Character) for name in typed.split(",")]
    check_party_sizes([len(characters)])
    return tuple(member_from(character, game) for character in characters)


def check_party_sizes(ascending: Sequence[int]) -> None:
    if not ascending or ascending[0] < 1 or ascending[-1] > MAX_PARTY:
        raise WrongCall(f"a party has 1 to {MAX_PARTY} characters")
