"""Which fights an edition's tracker can run. It runs none that would show a secret, or go wrong for the lack of one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from builder.diagnostics import Report, listing
from builder.dice.notation.tree import Node
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.gm_fields import is_for_the_gm
from builder.systems.combat.foresight.expressions import expressions_of, parts_in
from builder.systems.combat.load.fields import (
    Declared,
    action_holder,
    action_holders,
    declared_in,
    fighter_holders,
    spelling,
)
from builder.systems.combat.load.fighters import CannotFight, fighter_of
from builder.systems.combat.load.places import span_of
from builder.systems.combat.load.profiles import ProfileReader
from builder.systems.combat.model.entries import Encounter
from builder.systems.combat.model.fighters import Fighter
from builder.systems.combat.model.game import COMBAT, rules_of
from builder.systems.combat.model.rules import CombatRules, FieldValue
from builder.systems.combat.play_data.shown_rules import rules_for

_READ_FROM_EVERY_ACTION = ("name", "move", "times", "uses")


def has_tracker(game: Game) -> bool:
    return next(offered_fighters(game), None) is not None


def offered_fighters(game: Game) -> Iterator[Fighter]:
    if _secrets_read(game):
        return
    named = {name.key for name in _names_in(offered_rules(game))}
    named.update(track.key for track in rules_of(game).fighting.tracks)
    for fighter in filter(None, (_whole_fighter(game, entry) for entry in _entries_that_fight(game))):
        yield _with_only(named, fighter) if game.is_for_players else fighter


def offered_rules(game: Game) -> CombatRules:
    """Give the rules that an edition may show. For players, that is only what a shown fighter can come to."""
    rules = rules_of(game).fighting
    if not game.is_for_players:
        return rules
    reader = ProfileReader(game)
    return rules_for(rules, [reader.profile(entry).fighter for entry in _entries_that_fight(game)])


def warn_of_no_tracker(game: Game, report: Report) -> None:
    secrets = _secrets_read(game)
    if not secrets:
        return
    names = list(dict.fromkeys(spelling(one.way) for one in secrets))
    files = listing(dict.fromkeys(f"kinds/{one.kind.id}.yaml" for one in secrets))
    places = (name.place for name in _names_in(offered_rules(game)) if _is_among(name, secrets, game))
    place = next(places, None)
    each = "it" if len(names) == 1 else "each"
    report.warn(
        "no-tracker",
        span_of(place, game) if place else game.origin().key_span(COMBAT),
        f"the players' edition has no tracker, as it would give away the GM's {listing(names)}, which the rules read",
        f'if players may know {listing(names)}, give {each} "audience: all" in {files}',
        'if only the GM needs the tracker, add "silence: [no-tracker]" to game.yaml',
    )


def is_runnable(game: Game, encounter: Encounter) -> bool:
    """Tell whether the tracker has all of an encounter's foes. Of its party, it offers those that it has."""
    if _secrets_read(game):
        return False
    foes = (game.entries.get(address) for address in encounter.foes)
    return all(entry and _whole_fighter(game, entry) for entry in foes)


def _whole_fighter(game: Game, entry: Entry) -> Fighter | None:
    if _has_a_hidden_action(game, entry):
        return None
    try:
        return fighter_of(game, entry)
    except CannotFight:
        return None


def _has_a_hidden_action(game: Game, entry: Entry) -> bool:
    holder = action_holder(game.kinds[entry.kind], rules_of(game).actions, game.kinds)
    if holder is None or holder.way:
        return False
    hidden = (game.hidden[address] for address in game.uses.get(entry.address, ()) if address in game.hidden)
    return any(one.kind == holder.kind.id for one in hidden)


def _entries_that_fight(game: Game) -> Iterator[Entry]:
    return (entry for holder in fighter_holders(game.kinds) for entry in game.of(holder.kind.id))


def _with_only(keys: set[str], fighter: Fighter) -> Fighter:
    """Drop the values that only hidden moves read, as even their keys may be secret."""

    def kept(values: Mapping[str, Node]) -> dict[str, Node]:
        return {key: value for key, value in values.items() if key in keys}

    actions = tuple(replace(action, values=kept(action.values)) for action in fighter.actions)
    return replace(fighter, values=kept(fighter.values), actions=actions)


def _names_in(rules: CombatRules) -> list[FieldValue]:
    return [node for node in parts_in(expressions_of(rules)) if isinstance(node, FieldValue)]


def _is_among(name: FieldValue, fields: list[Declared], game: Game) -> bool:
    return any(one in fields for one in _fields_named(name, game))


def _fields_named(name: FieldValue, game: Game) -> list[Declared]:
    if name.whose == "action":
        return declared_in(action_holders(game.kinds, rules_of(game).actions), name.key)
    return declared_in(fighter_holders(game.kinds), name.key)


def _secrets_read(game: Game) -> list[Declared]:
    """List the GM's fields that the players' tracker would need."""
    if not game.is_for_players:
        return []
    settings = rules_of(game)

    def secret(fields: Iterable[Declared]) -> list[Declared]:
        return [one for one in fields if any(is_for_the_gm(field, one.kind) for field in one.way)]

    # Finding the offered rules reads every fighter, and most games have no need of that.
    if not secret(_fields_read(game, settings.fighting)):
        return []
    return secret(_fields_read(game, offered_rules(game)))


def _fields_read(game: Game, rules: CombatRules) -> Iterator[Declared]:
    settings = rules_of(game)
    for name in parts_in([*expressions_of(rules), *settings.fits]):
        if isinstance(name, FieldValue):
            yield from _fields_named(name, game)
    for key in (*(track.key for track in rules.tracks), settings.actions):
        yield from declared_in(fighter_holders(game.kinds), key)
    for key in _READ_FROM_EVERY_ACTION:
        yield from declared_in(action_holders(game.kinds, settings.actions), key)
