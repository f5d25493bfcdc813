"""What the site's tools know of the game. site/assets/play/game.js describes the same shapes."""

from typing import Any

import msgspec

from builder.balance.wording import percent
from builder.model.entries import Character, Class, Encounter, Entry, Hex, Power
from builder.model.settings import RuleSettings
from builder.rules import elemental, flower, pool
from builder.rules.advancement import today
from builder.rules.dice import MAX_DICE
from builder.views.lines import action_line, effect_line, price_line
from builder.views.look import ELEMENT_SIGNS
from builder.views.view import View

_KINDS = ("classes", "abilities", "skills", "specialties", "emotions", "items", "afflictions")
_NOT_ON_THE_SHEET = ("id", "aliases", "text", "tags", "image", "draft", "audience", "fields", "silence")


def play_data(view: View) -> dict[str, Any]:
    game, rules = view.game, view.game.rules
    return {
        "title": game.settings.title,
        "rules": rules,
        "rolls": rules.rolls,
        "terms": view.t.labels,
        "names": {name: view.t.name(name) for name in (*rules.facets.names, *rules.goals)},
        "rows": flower.ROWS[rules.flower.hexes] if rules.flower else (),
        "triads": flower.triads(rules.resonance),
        "faces": elemental.NUMBERINGS[rules.elemental.numbering],
        "signs": ELEMENT_SIGNS,
        "poolOdds": _pool_odds(rules) if "pool" in rules.rolls else (),
        "elementalOdds": _elemental_odds(rules) if "elemental" in rules.rolls else (),
        "entries": {kind: [_entry(entry, view) for entry in game.of(kind)] for kind in _KINDS},
        "encounters": [_encounter(encounter, view) for encounter in game.encounters],
        "characters": [_character(character, view) for character in game.characters],
    }


def _pool_odds(rules: RuleSettings) -> list[Any]:
    return [
        [[percent(pool.chance(dice, needed, rules.pool, edges)) for edges in (False, True)] for needed in range(11)]
        for dice in range(MAX_DICE + 1)
    ]


def _elemental_odds(rules: RuleSettings) -> list[Any]:
    def shown(odds: elemental.Odds) -> list[str]:
        return [percent(odds.success), f"{float(odds.advantage):.1f}", f"{float(odds.challenge):.1f}"]

    sizes = range(rules.elemental.max_dice + 1)
    return [
        [[shown(elemental.odds(yang, yin, rules.elemental, key)) for key in (False, True)] for yin in sizes]
        for yang in sizes
    ]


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
        data["track"] = entry.assist_pool.track or view.game.rules.classes.assist_pool
    return data | {"url": view.url(entry.address), "line": " ".join(filter(None, lines))}


def _encounter(encounter: Encounter, view: View) -> dict[str, Any]:
    goals = {name: {"difficulty": goal.difficulty} for name, goal in encounter.goals.items()}
    actions = [msgspec.to_builtins(action) | {"line": action_line(action, view.t)} for action in encounter.actions]
    numbers = {key: getattr(encounter, key) for key in ("turns", "challenge", "party")}
    return _entry(encounter, view) | numbers | {"goals": goals, "actions": actions}


def _character(who: Character, view: View) -> dict[str, Any]:
    rules, own = view.game.rules, msgspec.to_builtins(who)
    data = {
        key: own[key]
        for key in Character.__struct_encode_fields__
        if key == "name" or key not in Entry.__struct_fields__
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
            "skills": list(skills),
            "rest": {key: own[key] for key in _NOT_ON_THE_SHEET if view.game.origin(who).states(key)},
        }
    )
