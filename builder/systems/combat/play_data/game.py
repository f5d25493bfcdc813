"""The whole of the tracker's data: the rules, everyone who can fight, and the encounters."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from builder.dice.notation.tree import Node
from builder.lookup.shown_fields import shown_former_keys
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.names import fold
from builder.schema.schemas import schema_for
from builder.systems.combat.load.fields import declared_in, fighter_holders
from builder.systems.combat.model.entries import Encounter
from builder.systems.combat.model.fighters import MAX_FIGHTERS, Action, Fighter
from builder.systems.combat.model.game import all_encounters, party_of, rules_of
from builder.systems.combat.model.rules import Move, Step, Track
from builder.systems.combat.play_data.offered import offered_fighters, offered_rules
from builder.systems.combat.play_data.trees import TreeWriter, digest_of
from builder.systems.interface import GameView

Data = dict[str, Any]


def play_data(view: GameView) -> Data:
    game = view.game
    fighters = {fighter.address: fighter for fighter in offered_fighters(game)}
    if not fighters:
        return {}
    trees = TreeWriter(game)
    rules = _rules(game, trees)
    namesakes = Counter(fold(entry.name) for entry in game.entries.values())
    profiles = [
        _entry(game.entries[address], view, namesakes) | _profile(fighter, view, trees)
        for address, fighter in fighters.items()
    ]
    encounters = [
        _entry(encounter, view, namesakes) | _encounter(encounter, view, fighters)
        for encounter in all_encounters(game)
        if encounter.foes.keys() <= fighters.keys()
    ]
    combat = {
        "rules": rules | {"meanings": trees.meanings, "looksAtDice": trees.has_met_a_look},
        "profiles": profiles,
        "encounters": encounters,
        "party": [address for address in rules_of(game).party if address in fighters],
        "mostFighters": MAX_FIGHTERS,
        "mostInParty": schema_for("combat-playtests")["properties"]["party"]["maxItems"],
    }
    return {"combat": combat}


def _rules(game: Game, trees: TreeWriter) -> Data:
    rules = offered_rules(game)
    data = {
        "tracks": [_track(track, game) for track in rules.tracks],
        "toll": rules.toll,
        "out": trees.data(rules.out),
        "order": trees.data(rules.order) if isinstance(rules.order, Node) else rules.order,
        "eachTurn": [_step(step, trees) for step in rules.each_turn],
        "afterSide": [_step(step, trees) for step in rules.after_side],
        "moves": [_move(move, trees) for move in rules.moves],
    }
    return data | {"digest": digest_of(data)}


def _track(track: Track, game: Game) -> Data:
    declared = declared_in(fighter_holders(game.kinds), track.key)
    former_keys = [key for one in declared for key in shown_former_keys(game, one.field)]
    return {"key": track.key, "name": track.name, "formerKeys": former_keys}


def _move(move: Move, trees: TreeWriter) -> Data:
    return {
        "targets": move.targets,
        "when": trees.data(move.when),
        "prefer": trees.data(move.prefer),
        "steps": [_step(step, trees) for step in move.steps],
    }


def _step(step: Step, trees: TreeWriter) -> Data:
    def pairs(named: Sequence[tuple[object, Node]]) -> list[tuple[object, Any]]:
        return [(name, trees.data(tree)) for name, tree in named]

    return {
        "test": trees.data(step.test),
        "lets": pairs(step.lets),
        "losses": pairs(step.losses),
        "gains": pairs(step.gains),
        "changes": step.changes,
        "putsOut": step.puts_out,
        "skips": step.skips,
        "says": step.says,
    }


def _entry(entry: Entry, view: GameView, namesakes: Mapping[str, int]) -> Data:
    return {
        "id": entry.id,
        "name": entry.name,
        "url": view.url(entry.address),
        "aliases": entry.aliases,
        "word": entry.name if namesakes[fold(entry.name)] == 1 else entry.address,
    }


def _profile(fighter: Fighter, view: GameView, trees: TreeWriter) -> Data:
    kind = view.game.entries[fighter.address].kind
    numbers = {"values": _values(fighter.values, trees), "actions": [_action(one, trees) for one in fighter.actions]}
    return {
        "address": fighter.address,
        "kind": kind,
        "group": view.t.kinds(kind),
        "digest": digest_of(numbers),
    } | numbers


def _action(action: Action, trees: TreeWriter) -> Data:
    return {
        "name": action.name,
        "move": action.move,
        "times": action.times,
        "uses": action.uses,
        "values": _values(action.values, trees),
    }


def _values(values: Mapping[str, Node], trees: TreeWriter) -> Data:
    return {key: trees.data(values[key]) for key in sorted(values)}


def _encounter(encounter: Encounter, view: GameView, fighters: Mapping[str, Fighter]) -> Data:
    return {
        "text": view.summary(encounter),
        "party": [address for address in party_of(view.game, encounter) if address in fighters],
        "foes": [address for address, count in encounter.foes.items() for _ in range(count)],
    }
