"""Ready-made characters, and the fields that a game declares for them."""

from typing import Any

import msgspec

from builder.dice.amounts import dice_in, dice_value
from builder.dice.formulas import formula_tree
from builder.dice.notation.tree import as_data
from builder.lookup.shown_fields import shown_fields, shown_former_keys
from builder.lookup.typed_values import all_as_typed, as_typed
from builder.model.entries import Entry
from builder.model.kinds import Field
from builder.systems.harmony.model.entries import Character, Class, Hex
from builder.systems.harmony.model.game import rules_of
from builder.systems.harmony.play_data.entries import named
from builder.systems.harmony.rules.advancement import today
from builder.systems.interface import GameView

_AS_THEY_ARE = ("key", "label", "type", "list", "required", "min", "max", "exact", "boxes", "signed", "unit")
_KEPT_ELSEWHERE = ("emotions", "afflictions", "from_sheet")
_NOT_ON_THE_SHEET = ("id", "aliases", "text", "tags", "image", "draft", "audience", "fields", "silence")


def field_data(field: Field, view: GameView) -> dict[str, Any]:
    return {key: getattr(field, key) for key in _AS_THEY_ARE} | {
        "options": _options(field, view),
        "formerKeys": shown_former_keys(view.game, field),
        "fields": [field_data(inner, view) for inner in field.fields],
        "formula": as_data(formula_tree(field.formula)) if field.formula else None,
        "default": "" if field.default is None else as_typed(field.default, field),
        "means": _means(view) if field.is_dice else {},
        "lines": field.lines,
        "currentOf": field.current_of,
        "refersTo": field.refers_to,
        "isNumber": field.is_number,
        "isDice": field.is_dice,
        "isScores": field.is_scores,
    }


def _options(field: Field, view: GameView) -> list[dict[str, Any]] | None:
    if field.type in view.game.kinds:
        return [{"id": one.id, "name": one.name, "aliases": one.aliases} for one in view.game.of(field.type)]
    if field.type == "yes/no":
        names = {"true": view.t("yes"), "false": view.t("no")}
    else:
        names = {choice: choice for choice in field.choices}
    return [{"id": id_, "name": name, "aliases": ()} for id_, name in names.items()] or None


def _means(view: GameView) -> dict[str, float]:
    """Work out the means of all the ready-made characters' dice, as the browser reads only part of the notation."""
    fields = shown_fields(view.game, "characters")
    typed = (dice for who in view.game.of("characters") for _, dice in dice_in(fields, who.extra))
    values = {dice: dice_value(dice) for dice in typed}
    return {dice: float(value.mean) for dice, value in values.items() if value.has_mean}


def ready_made_data(who: Character, view: GameView) -> dict[str, Any]:
    return named(who, view) | {"aliases": who.aliases, "sheet": who.from_sheet.id, "who": character_data(who, view)}


def character_data(who: Character, view: GameView) -> dict[str, Any]:
    rules = rules_of(view.game)
    own = msgspec.to_builtins(who)
    data = {
        key: own[key]
        for key in Character.__struct_encode_fields__
        if key == "name" or key not in (*Entry.__struct_fields__, *_KEPT_ELSEWHERE)
    }
    for track, full in (("health", rules.health), ("magic", rules.magic)):
        data[track] = full if own[track] is None else own[track]
    hexes: tuple[Hex, ...] = ()
    if rules.flower:
        hexes = who.hexes or (Hex(),) * rules.flower.hexes
    known = today(who, view.game.get("classes", who.class_, Class), rules).skills
    # An unfinished character's flower may show Skills that its list does not have yet.
    only_in_the_flower = [hex_.id for hex_ in hexes if hex_.holds == "skill" and hex_.id not in known]
    return data | {
        "flower": hexes,
        "loose": (*who.emotions, *who.afflictions),
        "skills": list(dict.fromkeys((*who.skills, *only_in_the_flower))),
        "declared": all_as_typed(who.extra, shown_fields(view.game, "characters")),
        "rest": {key: own[key] for key in _NOT_ON_THE_SHEET if view.game.origin(who).states(key)},
    }
