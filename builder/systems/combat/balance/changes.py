"""The differences between two versions of a game that can lie behind a fight's figures."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

import msgspec

from builder.model.errata import RULES, Difference
from builder.model.game import Game
from builder.systems.combat.balance.lineups import foes_in_words, name_of, party_in_words
from builder.systems.combat.balance.renames import TodaysFields, typed_in_todays_names
from builder.systems.combat.balance.results import Result
from builder.systems.combat.model.game import COMBAT, rules_of
from builder.systems.interface import EarlierVersion


def changes_to_rules(earlier: EarlierVersion, game: Game) -> list[Difference]:
    old = _rules_as_data(earlier.job.game, earlier.fields)
    new = _rules_as_data(game, {})
    details = tuple(_changes(old, new, where=()))
    if not details:
        return []
    return [Difference(kind=RULES, id=RULES, name="game.yaml", change="changed", details=details)]


def _rules_as_data(game: Game, today: TodaysFields) -> dict[str, Any]:
    """Give the settings that bear on a fight, but for the party, whose changes are told for each fight."""
    settings = rules_of(game)
    typed = {
        key: value for key, value in typed_in_todays_names(game, today).items() if key not in ("party", "print_counts")
    }
    return {COMBAT: typed, "balance": msgspec.to_builtins(settings.balance)}


def _changes(old: Any, new: Any, where: tuple[str, ...]) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _changes(old.get(key), new.get(key), (*where, key))
    elif _are_steps(old) and _are_steps(new):
        yield from _changes_to_steps(old, new, where)
    elif old != new:
        yield f"{'.'.join(where)} is {_in_words(new)} (was {_in_words(old)})"


def _are_steps(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(one, dict) for one in value)


def _changes_to_steps(old: Sequence[Any], new: Sequence[Any], where: tuple[str, ...]) -> Iterator[str]:
    """Line the steps up, so that one more step does not count as a change to all that follow it."""
    matcher = SequenceMatcher(a=[_in_words(step) for step in old], b=[_in_words(step) for step in new])
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if old_end - old_start == new_end - new_start:
            for old_at, new_at in zip(range(old_start, old_end), range(new_start, new_end), strict=True):
                yield from _changes(old[old_at], new[new_at], (*where, str(new_at + 1)))
            continue
        yield from (f"{'.'.join(where)} loses {_in_words(step)}" for step in old[old_start:old_end])
        yield from (f"{'.'.join(where)} gains {_in_words(step)}" for step in new[new_start:new_end])


def _in_words(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_in_words(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_in_words, value))}]"
    if isinstance(value, bool):
        return "true" if value else "false"
    return "not stated" if value is None else str(value)


def changes_to_fight(
    earlier: EarlierVersion, game: Game, differences: Sequence[Difference], before: Result, after: Result
) -> list[Difference]:
    """List the changes to who fights, to those fighters, and to the entries that they refer to, such as weapons."""
    old = earlier.job.game
    addresses = earlier.addresses
    details = []
    if [(addresses.get(address), count) for address, count in before.foes.items()] != list(after.foes.items()):
        details.append(f"the foes are {foes_in_words(game, after.foes)} (were {foes_in_words(old, before.foes)})")
    if tuple(map(addresses.get, before.members)) != after.members:
        details.append(
            f"the party is {party_in_words(game, after.members)} (was {party_in_words(old, before.members)})"
        )
    found = []
    if details:
        address = f"encounters/{after.encounter}"
        name = name_of(game, address) if address in game.entries else after.encounter
        own = Difference(kind="encounters", id=after.encounter, name=name, change="changed", details=tuple(details))
        found.append(own)
    fighters = {*after.members, *after.foes}
    used = fighters.union(*(game.uses.get(address, ()) for address in fighters))
    return found + [one for one in differences if one.address in used and one.details]
