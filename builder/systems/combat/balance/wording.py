"""Fighters, results and changes to the foes, in words."""

from collections import Counter
from collections.abc import Mapping

from builder.diagnostics import counted, listing
from builder.model.game import Game
from builder.simulation.wording import give_or_take, in_figures
from builder.systems.combat.balance.lineups import name_of
from builder.systems.combat.balance.results import Result
from builder.systems.combat.model.fighters import Matchup


def fighter_names(matchup: Matchup) -> list[str]:
    """Name each fighter. Those who share a name are numbered, as in "Raider 2"."""
    names = [fighter.name for fighter in (*matchup.party, *matchup.foes)]
    seen = Counter[str]()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(f"{name} {seen[name]}" if names.count(name) > 1 else name)
    return numbered


def players_in_words(result: Result) -> str:
    return counted(result.party, f"{result.tactics} character")


def with_rounds(result: Result) -> str:
    words = f"{result.figures.rounds.value:.1f} rounds, {in_figures(result.figures)}"
    return f"{words}, stalemate {give_or_take(result.figures.stalemate)}" if result.is_endless else words


def change_in_words(game: Game, old: Mapping[str, int], new: Mapping[str, int]) -> str:
    """Write a change such as "Raider from 3 to 5"."""
    changed = [address for address, count in old.items() if new.get(address, 0) != count]
    return listing(f"{name_of(game, address)} from {old[address]} to {new.get(address, 0)}" for address in changed)
