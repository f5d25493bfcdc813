"""Ready-made characters, and the fields that a game declares for them."""

from typing import Any

import msgspec

from builder.model.entries import Character, Class, Entry, Hex
from builder.model.kinds import Field
from builder.rules.advancement import today
from builder.views.view import View

_LISTS = ("emotions", "afflictions")
_NOT_ON_THE_SHEET = ("id", "aliases", "text", "tags", "image", "draft", "audience", "fields", "silence")


def field_data(field: Field, view: View) -> dict[str, Any]:
    names: dict[str, str] | None = None
    if field.type == "yes/no":
        names = {"true": view.t("yes"), "false": view.t("no")}
    elif field.type in view.game.kinds:
        names = {entry.id: entry.name for entry in view.game.of(field.type)}
    elif field.choices:
        names = {choice: choice for choice in field.choices}
    options = None if names is None else [{"id": id_, "name": name} for id_, name in names.items()]
    return {key: getattr(field, key) for key in ("key", "label", "type", "list", "min", "max")} | {"options": options}


def _as_typed(value: object) -> str | list[object]:
    if isinstance(value, list | tuple):
        return [_as_typed(one) for one in value]
    return str(value).lower() if isinstance(value, bool) else str(value)


def character_data(who: Character, view: View) -> dict[str, Any]:
    rules, own = view.game.rules, msgspec.to_builtins(who)
    data = {
        key: own[key]
        for key in Character.__struct_encode_fields__
        if key == "name" or key not in (*Entry.__struct_fields__, *_LISTS)
    }
    hexes = (who.hexes or (Hex(),) * rules.flower.hexes) if rules.flower else ()
    known = today(who, view.game.get("classes", who.class_, Class), rules).skills
    # An unfinished character's flower may show Skills that its list does not have yet.
    skills = dict.fromkeys(
        (*who.skills, *(hex_.id for hex_ in hexes if hex_.holds == "skill" and hex_.id not in known))
    )
    state = {track: getattr(rules, track) if own[track] is None else own[track] for track in ("health", "magic")}
    return (
        data
        | state
        | {
            "flower": hexes,
            "loose": (*who.emotions, *who.afflictions),
            "skills": list(skills),
            "declared": {key: _as_typed(value) for key, value in who.extra.items()},
            "rest": {key: own[key] for key in _NOT_ON_THE_SHEET if view.game.origin(who).states(key)},
        }
    )
