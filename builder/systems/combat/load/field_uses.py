"""Tells `rename` where the rules of combat name a declared field or a track, and what must stay as it is."""

from collections.abc import Iterator

from builder.load.system_reader import FieldUse
from builder.model.game import Game
from builder.model.names import key_of
from builder.source.nodes import Node, Places
from builder.systems.combat.foresight.expressions import expressions_of, parts_in
from builder.systems.combat.load.expressions import OWNERS
from builder.systems.combat.load.fields import Holder, action_holders, field_in, fighter_holders
from builder.systems.combat.load.places import path_of
from builder.systems.combat.load.profiles import ProfileReader
from builder.systems.combat.model.game import COMBAT, rules_of
from builder.systems.combat.model.rules import FieldValue, TrackValue


def field_uses(game: Game, places: Places) -> Iterator[FieldUse]:
    settings = rules_of(game)
    fighters = fighter_holders(game.kinds)
    actions = action_holders(game.kinds, settings.actions)
    for node in _whole_names(places):
        yield _use(node, 0, len(node.text or ""), fighters)
    for part in parts_in([*expressions_of(settings.fighting), *settings.fits]):
        if isinstance(part, FieldValue | TrackValue):
            node = places.node(path_of(part.place))
            start, end = node.unfolded(part.place.start, part.place.end)
            owner, dot, _ = (node.text or "")[start:end].partition(".")
            if dot and key_of(owner) in OWNERS:
                start += len(owner + dot)
            yield _use(node, start, end, actions if part.whose == "action" else fighters)


def _whole_names(places: Places) -> Iterator[Node]:
    """Give the values and keys that are a field's or a track's name, and nothing else."""
    for path, node in places.values.items():
        is_listed = len(path) == 3 and path[:2] in ((COMBAT, "tracks"), (COMBAT, "toll"))
        if is_listed or path == (COMBAT, "actions"):
            yield node
        elif path[:1] == (COMBAT,) and path[-2:-1] in (("lose",), ("gain",)) and isinstance(path[-3], int):
            yield places.keys[path]


def _use(node: Node, start: int, end: int, holders: list[Holder]) -> FieldUse:
    typed = (node.text or "")[start:end]
    fields = []
    for holder in holders:
        if way := field_in(holder.fields, key_of(typed)):
            fields.append((holder.kind.id, *(field.key for field in (*holder.way, *way))))
    # The rules have no errors, so a name that is no field's is that of a track which starts at 0.
    what = "" if fields else "track"
    return FieldUse(node=node, start=start, typed=typed, fields=tuple(dict.fromkeys(fields)), what=what)


def outline_of(game: Game) -> list[object]:
    """List what each name in the rules is, and what each fighter brings, without the names of any fields."""
    settings = rules_of(game)
    outline: list[object] = [type(part) for part in parts_in([*expressions_of(settings.fighting), *settings.fits])]
    reader = ProfileReader(game)
    for holder in fighter_holders(game.kinds):
        for entry in game.of(holder.kind.id):
            profile = reader.profile(entry)
            outline.append([track.key in profile.fighter.values for track in settings.fighting.tracks])
            outline += [(action.move, action.times, action.uses) for action in profile.fighter.actions]
            outline += [source.value("name") for source in profile.actions]
    return outline
