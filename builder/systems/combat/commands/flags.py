"""The flags of `balance`, `compare`, `tune` and `playtest`, and the fights and parties that they name."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from builder.diagnostics import WrongCall, closest
from builder.lookup.selection import choose
from builder.model.game import Game
from builder.simulation.tactics import Gm, Tactics
from builder.systems.combat.balance.lineups import Lineup, lineup_against, lineup_of, name_of
from builder.systems.combat.balance.results import TACTICS
from builder.systems.combat.load.foes import counted_names, foes_named
from builder.systems.combat.model.entries import Encounter
from builder.systems.combat.model.game import all_encounters

MAX_PARTY = 12
_SIZE_OR_RANGE = re.compile(r"\s*(?P<low>\d{1,9})\s*(?:[-–]\s*(?P<high>\d{1,9})\s*)?")


@dataclass(frozen=True, kw_only=True)
class PlayFlags:
    encounter: str | None
    party: str | None
    tactics: Tactics | Literal["all"] | None
    gm: Gm | Literal["both"]

    @classmethod
    def read(cls, flags: Mapping[str, Any]) -> Self:
        if flags["tactics"] == "skilled":
            raise WrongCall("--tactics skilled does not apply to this game: its combat has plain and practised tactics")
        return cls(encounter=flags["encounter"], party=flags["party"], tactics=flags["tactics"], gm=flags["gm"])

    def each_tactics(self, usual: Tactics) -> list[Tactics]:
        if self.tactics == "all":
            return list(TACTICS)
        return [self.tactics or usual]


def choose_lineups(game: Game, typed: str | None) -> list[Lineup]:
    """Give the fight that is named, or else every encounter's that waits for no draft."""
    if typed is not None:
        return [choose_lineup(game, typed)]
    lineups = (lineup_of(game, encounter) for encounter in all_encounters(game))
    return [lineup for lineup in lineups if lineup.is_finished_in(game)]


def choose_lineup(game: Game, typed: str) -> Lineup:
    """Find the encounter of this name, or else read the words as foes."""
    named = game.names.find(typed, ["encounters"])
    _refuse_drafts(game, (entry.address for entry in named))
    lineup = lineup_of(game, choose(game, "encounters", typed, Encounter)) if named else _against_foes(game, typed)
    _refuse_drafts(game, (*lineup.party, *lineup.foes))
    return lineup


def _against_foes(game: Game, typed: str) -> Lineup:
    try:
        return lineup_against(game, foes_named(game, typed))
    except WrongCall as wrong:
        if meant := closest(typed, (encounter.name for encounter in all_encounters(game))):
            raise WrongCall(f'"{typed}" names no encounter, and no foes; did you mean "{meant}"?') from None
        raise WrongCall(f'"{typed}" names no encounter, and cannot be read as foes: {wrong}') from None


def with_parties(game: Game, lineup: Lineup, typed: str | None) -> list[Lineup]:
    """Give a fight for each party that `--party` names: sizes, or fighters. With none typed, it keeps its own."""
    if typed is None:
        return [lineup]
    if sizes := sizes_in(typed):
        return [lineup.for_size(size) for size in sizes]
    return [replace(lineup, party=party_named(game, typed))]


def sizes_in(typed: str) -> list[int]:
    """Read sizes such as 4, 3-5 or 3,5. The list is empty if the words are something else."""
    sizes: set[int] = set()
    for part in typed.split(","):
        found = _SIZE_OR_RANGE.fullmatch(part)
        if found is None:
            return []
        low = int(found["low"])
        high = int(found["high"] or low)
        if low > high:
            raise WrongCall(f"the sizes {part.strip()} run backwards; type {high}-{low}")
        _check_size(low)
        _check_size(high)
        sizes.update(range(low, high + 1))
    return sorted(sizes)


def party_named(game: Game, typed: str) -> tuple[str, ...]:
    """Read names such as "2 Guard, Scout" into addresses, in the order in which they are typed."""
    party: list[str] = []
    for one in counted_names(" ".join(typed.split()), game.kinds, game.names):
        _check_size(len(party) + one.number)
        party += [*foes_named(game, one.name)] * one.number
    _check_size(len(party))
    _refuse_drafts(game, party)
    return tuple(party)


def _check_size(size: int) -> None:
    if not 1 <= size <= MAX_PARTY:
        raise WrongCall(f"a party has 1 to {MAX_PARTY} members")


def _refuse_drafts(game: Game, addresses: Iterable[str]) -> None:
    for address in addresses:
        if address not in game.entries:
            raise WrongCall(f"{name_of(game, address)} is a draft, or depends on one, and drafts are not simulated")
