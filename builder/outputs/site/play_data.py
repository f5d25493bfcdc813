"""What the site's tools know of the game. site/assets/play/game.js describes the same shapes."""

from typing import Any

import msgspec

from builder.model.balance import MAX_PARTY
from builder.model.entries import Character, Class, Encounter, Entry, Hex, Power
from builder.model.kinds import Field
from builder.rules.advancement import today
from builder.rules.ruleset import Ruleset
from builder.rules.sizes import for_party
from builder.views.lines import action_line, effect_line, price_line
from builder.views.look import ELEMENT_SIGNS
from builder.views.view import View

_KINDS = ("classes", "abilities", "skills", "specialties", "emotions", "items", "afflictions")
_LISTS = ("emotions", "afflictions")
_NOT_ON_THE_SHEET = ("id", "aliases", "text", "tags", "image", "draft", "audience", "fields", "silence")


def play_data(view: View) -> dict[str, Any]:
    game, rules = view.game, view.game.rules
    return {
        "title": game.settings.title,
        "ruleset": _answers(view.ruleset),
        "mechanics": {one.name: one.browser_data() for one in view.ruleset.mechanics if one.roller_script},
        "terms": view.t.labels,
        "names": {name: view.t.name(name) for name in (*rules.facets.names, *rules.goals)},
        "signs": ELEMENT_SIGNS,
        "fields": [_field(field, view) for field in game.kinds["characters"].fields],
        "entries": {kind: [_entry(entry, view) for entry in game.of(kind)] for kind in _KINDS},
        "encounters": [_encounter(encounter, view) for encounter in game.encounters],
        "characters": [_character(character, view) for character in game.characters],
    }


def _answers(ruleset: Ruleset) -> dict[str, Any]:
    rules, checks, dice = ruleset.settings, ruleset.checks, ruleset.encounter_dice
    answers = {
        "facets": rules.facets,
        "health": rules.health,
        "magic": rules.magic,
        "characters": rules.characters,
        "flower": checks.browser_data() if checks and checks.uses_flower else None,
    }
    if rules.encounters and dice:
        answers["encounters"] = {
            "advances": rules.encounters.advances,
            "opens": rules.encounters.opening is not None,
            "banksSurplus": ruleset.banks_surplus,
            "gmPays": dice.gm_pays,
            "partySide": dice.party_side,
            "gmSide": dice.gm_side,
            "maxParty": MAX_PARTY,
        }
    return answers


def _field(field: Field, view: View) -> dict[str, Any]:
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


def _entry(entry: Entry, view: View) -> dict[str, Any]:
    own = msgspec.to_builtins(entry)
    data = {
        key: own[key]
        for key in ("id", "name", "aliases", "skills", "spell_pieces", "class", "season", "steps")
        if key in own
    }
    lines = [view.summary(entry)]
    if isinstance(entry, Power):
        lines += [*(effect_line(effect, view.game, view.t) for effect in entry.effects), price_line(entry, view.t)]
    if isinstance(entry, Class) and entry.assist_pool:
        data["track"] = view.ruleset.assist_track(entry)
    return data | {"url": view.url(entry.address), "line": " ".join(filter(None, lines))}


def _encounter(encounter: Encounter, view: View) -> dict[str, Any]:
    actions = [msgspec.to_builtins(one) | {"line": action_line(one, view.game, view.t)} for one in encounter.actions]
    sizes = {size: _numbers(for_party(encounter, size)) for size in encounter.sizes}
    return _entry(encounter, view) | _numbers(encounter) | {"actions": actions, "sizes": sizes}


def _numbers(encounter: Encounter) -> dict[str, Any]:
    goals = {name: {"difficulty": goal.difficulty} for name, goal in encounter.goals.items()}
    return {"turns": encounter.turns, "challenge": encounter.challenge, "party": encounter.party, "goals": goals}


def _character(who: Character, view: View) -> dict[str, Any]:
    rules, own = view.game.rules, msgspec.to_builtins(who)
    data = {
        key: own[key]
        for key in Character.__struct_encode_fields__
        if key == "name" or key not in (*Entry.__struct_fields__, *_LISTS)
    }
    lists = {key: [hex_.name for hex_ in getattr(who, key)] for key in _LISTS if getattr(who, key)}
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
            "skills": list(skills),
            "declared": {key: _as_typed(value) for key, value in who.extra.items()},
            "rest": {key: own[key] for key in _NOT_ON_THE_SHEET if view.game.origin(who).states(key)} | lists,
        }
    )
