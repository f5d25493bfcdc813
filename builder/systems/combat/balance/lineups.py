"""Who fights whom, by address, and the same in words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from builder.diagnostics import listing
from builder.model.game import Game
from builder.systems.combat.load.fighters import CannotFight, matchup_of
from builder.systems.combat.model.entries import Encounter
from builder.systems.combat.model.fighters import MAX_FIGHTERS
from builder.systems.combat.model.game import party_of, rules_of

SIZES = range(2, 7)  # of the parties that are simulated unless others are asked for


@dataclass(frozen=True, kw_only=True)
class Lineup:
    """The two sides of a fight. For foes that are no entry, `encounter` and `name` both have them in words."""

    encounter: str  # its id
    name: str
    foes: Mapping[str, int]
    party: tuple[str, ...]

    @property
    def is_too_crowded(self) -> bool:
        return len(self.party) + sum(self.foes.values()) > MAX_FIGHTERS

    def is_finished_in(self, game: Game) -> bool:
        """Tell whether the game has all that the fight needs. A simulator's game lacks the drafts."""
        try:
            matchup_of(game, self.foes, self.party)
        except CannotFight:
            return False
        return True

    def for_size(self, size: int) -> "Lineup":
        return replace(self, party=party_of_size(self.party, size))

    def with_foes(self, foes: Mapping[str, int]) -> "Lineup":
        return replace(self, foes={address: count for address, count in foes.items() if count})


def lineup_of(game: Game, encounter: Encounter) -> Lineup:
    return Lineup(encounter=encounter.id, name=encounter.name, foes=encounter.foes, party=party_of(game, encounter))


def lineup_against(game: Game, foes: Mapping[str, int]) -> Lineup:
    """Set the usual party against foes that no encounter has."""
    words = foes_in_words(game, foes)
    return Lineup(encounter=words, name=words, foes=foes, party=rules_of(game).party)


def party_of_size(party: Sequence[str], size: int) -> tuple[str, ...]:
    """Take a party's members in order, and start again from the first when they run out."""
    return tuple(islice(cycle(party), size))


def name_of(game: Game, address: str) -> str:
    return (game.entries.get(address) or game.hidden[address]).name


def foes_in_words(game: Game, foes: Mapping[str, int]) -> str:
    """Write foes as they may be typed, such as "3 Raider, Troll"."""
    return ", ".join(_with_counts(game, foes))


def party_in_words(game: Game, party: Iterable[str]) -> str:
    """Write a party, such as "2 Guard, Scout and Adept"."""
    return listing(_with_counts(game, Counter(party)))


def _with_counts(game: Game, counts: Mapping[str, int]) -> list[str]:
    names = {address: name_of(game, address) for address in counts}
    return [names[address] if count == 1 else f"{count} {names[address]}" for address, count in counts.items()]
