"""Which fights an edition's tracker can run. It runs none that would show a secret, or go wrong for the lack of one."""

from collections.abc import Iterator

from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.gm_fields import is_for_the_gm
from builder.systems.combat.foresight.expressions import expressions_of, parts_in
from builder.systems.combat.load.fields import Declared, action_holder, action_holders, declared_in, fighter_holders
from builder.systems.combat.load.fighters import CannotFight, fighter_of
from builder.systems.combat.model.entries import Encounter
from builder.systems.combat.model.fighters import Fighter
from builder.systems.combat.model.game import rules_of
from builder.systems.combat.model.rules import FieldValue

_READ_FROM_EVERY_ACTION = ("name", "move", "times", "uses")


def has_tracker(game: Game) -> bool:
    return next(offered_fighters(game), None) is not None


def offered_fighters(game: Game) -> Iterator[Fighter]:
    if _rules_read_a_secret(game):
        return
    for holder in fighter_holders(game.kinds):
        yield from filter(None, (_whole_fighter(game, entry) for entry in game.of(holder.kind.id)))


def is_runnable(game: Game, encounter: Encounter) -> bool:
    """Tell whether the tracker has all of an encounter's foes. Of its party, it offers those that it has."""
    if _rules_read_a_secret(game):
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


def _rules_read_a_secret(game: Game) -> bool:
    if not game.is_for_players:
        return False
    return any(is_for_the_gm(field, one.kind) for one in _fields_read(game) for field in one.way)


def _fields_read(game: Game) -> Iterator[Declared]:
    settings = rules_of(game)
    parts = parts_in([*expressions_of(settings.fighting), *settings.fits])
    named = [node for node in parts if isinstance(node, FieldValue)]
    of_fighters = {node.key for node in named if node.whose != "action"}
    of_fighters.update(track.key for track in settings.fighting.tracks)
    of_actions = {node.key for node in named if node.whose == "action"}
    for key in (*of_fighters, settings.actions):
        yield from declared_in(fighter_holders(game.kinds), key)
    for key in (*of_actions, *_READ_FROM_EVERY_ACTION):
        yield from declared_in(action_holders(game.kinds, settings.actions), key)
