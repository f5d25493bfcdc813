"""Makes fighters of a game's entries, and fights of those."""

from collections.abc import Mapping, Sequence
from typing import Any

from builder.dice.amounts import dice_value, exact, is_stated
from builder.dice.notation.reader import read
from builder.dice.notation.tree import Node, Number, Place, Text, walk
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.kinds import Field
from builder.model.names import key_of, word_key
from builder.systems.combat.load.fields import action_holder, field_in
from builder.systems.combat.model.entries import FIGHTER
from builder.systems.combat.model.fighters import MAX_FIGHTERS, Action, Fighter, Matchup
from builder.systems.combat.model.game import rules_of
from builder.systems.combat.model.rules import FieldValue


class CannotFight(Exception):
    """An entry lacks what the rules need, or a fight is past a limit. Its text is the reason."""


def fighter_of(game: Game, entry: Entry) -> Fighter:
    settings = rules_of(game)
    rules = settings.fighting
    kind = game.kinds[entry.kind]
    steps = [*rules.each_turn, *(step for move in rules.moves for step in move.steps)]
    trees = [rules.out, rules.order, *(one for move in rules.moves for one in (move.when, move.prefer))]
    for step in steps:
        trees += [step.test, *(tree for _, tree in (*step.lets, *step.losses, *step.gains))]
    named = [node for tree in trees if isinstance(tree, Node) for node in walk(tree) if isinstance(node, FieldValue)]
    keys = [node.key for node in named if node.whose != "action"]
    keys += [track.key for track in rules.tracks if field_in(kind.fields, track.key)]
    values = {key: _value(kind.fields, entry.extra, key) for key in keys}
    if lacking := [key for key, value in values.items() if value is None]:
        raise CannotFight(f"{entry.name} has no {lacking[0]}")
    holder = action_holder(kind, settings.actions, game.kinds)
    moves = [key_of(move.name) for move in rules.moves]
    actions = []
    for record in entry.extra.get(settings.actions, ()) if holder else ():
        assert holder
        own = {node.key: _value(holder.fields, record, node.key) for node in named if node.whose == "action"}
        actions.append(
            Action(
                name=record.get("name", ""),
                move=moves.index(key_of(record["move"])) if "move" in record else 0,
                times=record.get("times", 1),
                uses=record.get("uses"),
                values={key: value or Number(Place(), 0) for key, value in own.items()},
            )
        )
    stated = {key: value for key, value in values.items() if value}
    return Fighter(address=entry.address, name=entry.name, values=stated, actions=tuple(actions))


def _value(fields: tuple[Field, ...], values: dict[str, Any], key: str) -> Node | None:
    way = field_in(fields, key)
    value: Any = values
    for field in way:
        value = value.get(field.key) if value else None
    if way and way[-1].type == "yes/no":
        return Number(Place(), int(bool(value)))
    if not way or value is None or not is_stated(way[-1], value):
        return None
    if way[-1].is_dice:
        return read(dice_value(value).expression, names=())
    return Number(Place(), int(exact(value))) if way[-1].is_number else Text(Place(), word_key(value))


def matchup_of(game: Game, foes: Mapping[str, int], party: Sequence[str] | None = None) -> Matchup:
    """Set up a fight from addresses. With no `party`, the usual one fights."""
    members = party or rules_of(game).party
    if len(members) + sum(foes.values()) > MAX_FIGHTERS:
        raise CannotFight(f"a fight may have {MAX_FIGHTERS} fighters at most")
    fighters = {address: fighter_of(game, game.entries[address]) for address in (*members, *foes)}
    return Matchup(
        rules=rules_of(game).fighting,
        party=tuple(fighters[address] for address in members),
        foes=tuple(fighters[address] for address, count in foes.items() for _ in range(count)),
    )


def bestiary_of(game: Game) -> list[Entry]:
    """List the entries that could be foes. Some may lack what the rules need."""
    party = rules_of(game).party
    kinds = [kind.id for kind in game.kinds.values() if FIGHTER in kind.roles]
    others = [kind for kind in kinds if not any(address.startswith(f"{kind}/") for address in party)]
    return [entry for kind in others or kinds for entry in game.of(kind) if entry.address not in party]
