"""Writes a version's rules of combat with today's names for its fields, so that a rename is no change to them."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from builder.dice.notation.tree import Place
from builder.model.game import Game
from builder.model.kinds import Field
from builder.model.names import key_of
from builder.systems.combat.foresight.expressions import expressions_of, parts_in
from builder.systems.combat.load.expressions import OWNERS
from builder.systems.combat.load.fields import Holder, action_holders, field_in, fighter_holders
from builder.systems.combat.model.game import rules_of
from builder.systems.combat.model.rules import FieldValue, TrackValue

TodaysFields = Mapping[tuple[str, Field], Field]  # by a kind's id and its earlier field


def typed_in_todays_names(game: Game, today: TodaysFields) -> dict[str, Any]:
    """Give all under `combat`. Today's version goes through this too, so that both spell a renamed field alike."""
    renamer = _Renamer(game, today)
    return {key: renamer.renamed(value, (key,)) for key, value in rules_of(game).typed.items()}


class _Renamer:
    def __init__(self, game: Game, today: TodaysFields) -> None:
        settings = rules_of(game)
        self._today = today
        self._fighters = fighter_holders(game.kinds)
        self._actions = action_holders(game.kinds, settings.actions)
        self._uses = defaultdict[tuple[str, ...], dict[Place, list[Holder]]](dict)  # by the path of an expression
        for part in parts_in([*expressions_of(settings.fighting), *settings.fits]):
            if isinstance(part, FieldValue | TrackValue):
                self._uses[part.place.path][part.place] = self._actions if part.whose == "action" else self._fighters

    def renamed(self, value: Any, path: tuple[str, ...]) -> Any:
        if isinstance(value, Mapping):
            return {self._key(key, path): self.renamed(inner, (*path, key)) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return [self.renamed(inner, (*path, str(at))) for at, inner in enumerate(value)]
        if not isinstance(value, str):
            return value
        if path[0] in ("tracks", "toll", "actions"):
            return self._name(value, self._fighters)
        return self._expression(value, path)

    def _key(self, key: str, path: tuple[str, ...]) -> str:
        is_a_track = path[-1] in ("lose", "gain") and path[-2].isdigit()
        return self._name(key, self._fighters) if is_a_track else key

    def _expression(self, text: str, path: tuple[str, ...]) -> str:
        """Replace names from the last to the first, so that the places of the others hold."""
        uses = self._uses.get(path, {})
        for place in sorted(uses, key=lambda one: -one.start):
            start = place.start
            owner, dot, _ = text[start : place.end].partition(".")
            if dot and key_of(owner) in OWNERS:
                start += len(owner + dot)
            text = text[:start] + self._name(text[start : place.end], uses[place]) + text[place.end :]
        return text

    def _name(self, typed: str, holders: list[Holder]) -> str:
        words = typed.split(".")
        for holder in holders:
            way = field_in(holder.fields, key_of(typed)) or ()
            fields = [self._today.get((holder.kind.id, field), field) for field in way[-len(words) :]]
            if any(field.former_keys for field in fields):
                return ".".join(map(_spelling, fields))
        return typed


def _spelling(field: Field) -> str:
    return field.label if key_of(field.label) == field.key else field.key.replace("_", " ")
