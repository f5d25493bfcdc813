"""The whole of the data for play, with the answers that follow from the settings."""

from typing import Any

from builder.dice.mechanic import Mechanic
from builder.dice.own.mechanic import OwnRoll
from builder.lookup.sheet_fields import SheetFields
from builder.lookup.shown_fields import shown_fields
from builder.model.entries import Roll
from builder.model.game import Game
from builder.model.kinds import Field
from builder.systems.harmony.model.balance import MAX_PARTY
from builder.systems.harmony.model.entries import Emotion
from builder.systems.harmony.model.game import all_adventures, all_characters, all_encounters, rules_of
from builder.systems.harmony.play_data.characters import field_data, ready_made_data
from builder.systems.harmony.play_data.encounters import adventure_data, encounter_data
from builder.systems.harmony.play_data.entries import entry_data
from builder.systems.harmony.rules.party import party_ids
from builder.systems.harmony.rules.ruleset import Ruleset, ruleset_of
from builder.systems.harmony.views.shapes import ELEMENT_SIGNS
from builder.systems.interface import GameView

_KINDS = ("classes", "abilities", "skills", "specialties", "emotions", "items", "afflictions")
_SEASONS = 20  # as many as an ability can name


def play_data(view: GameView) -> dict[str, Any]:
    game = view.game
    rules = rules_of(game)
    ruleset = ruleset_of(rules)
    rolls = sorted(game.all("rolls", Roll), key=lambda roll: roll.address != rules.checks)
    return {
        "renamed": _renamed(game),
        "ruleset": _answers(ruleset),
        "mechanics": {one.name: one.browser_data() for one in ruleset.mechanics},
        "rolls": [_mechanic_of(roll, ruleset).browser_data() for roll in rolls],
        "names": {name: view.t.name(name) for name in (*rules.facets.names, *rules.goals)},
        "signs": ELEMENT_SIGNS,
        "fields": [field_data(field, view) for field in shown_fields(game, "characters")],
        "sheetFields": [field_data(field, view) for field in _sheet_fields(game)],
        "entries": {kind: [entry_data(entry, view) for entry in game.of(kind)] for kind in _KINDS},
        "encounters": [encounter_data(one, view) | {"aliases": one.aliases} for one in all_encounters(game)],
        "adventures": [adventure_data(one, view) | {"aliases": one.aliases} for one in all_adventures(game)],
        "characters": [ready_made_data(one, view) for one in all_characters(game)],
        "party": _party(game),
    }


def _party(game: Game) -> tuple[str, ...]:
    """List the ids of the party that the game names, unless this edition hides one of them."""
    shown = {one.id for one in all_characters(game)}
    return party_ids(game) if shown.issuperset(party_ids(game)) else ()


def _sheet_fields(game: Game) -> tuple[Field, ...]:
    """List our own fields, if the game has a sheet on art to show them."""
    characters = game.kinds["characters"]
    return SheetFields(game, characters).ours if characters.sheet else ()


def _mechanic_of(roll: Roll, ruleset: Ruleset) -> Mechanic:
    return ruleset.mechanic(roll.address) if ruleset.knows(roll.address) else OwnRoll(roll.rules)


def _renamed(game: Game) -> dict[str, dict[str, str]]:
    """Map former names to today's, for Facets, Goals and this edition's steps. A field has its former keys itself."""
    renames = game.settings.renames
    steps = {step for emotion in game.all("emotions", Emotion) for step in emotion.steps}
    return {
        "facets": renames("facets"),
        "goals": renames("goals"),
        "steps": {old: new for old, new in renames("steps").items() if new in steps},
    }


def _answers(ruleset: Ruleset) -> dict[str, Any]:
    rules = ruleset.settings
    checks = ruleset.checks
    dice = ruleset.encounter_dice
    seasons = range(1, _SEASONS + 1)
    answers = {
        "facets": rules.facets,
        "health": rules.health,
        "magic": rules.magic,
        "restHealth": ruleset.rest_health,
        "assistTrack": rules.classes.assist_pool,
        "itemDots": rules.resonance.dots,
        "characters": rules.characters,
        "makesCharacters": ruleset.makes_characters,
        "hasSeasons": ruleset.has_seasons,
        "growsByArc": ruleset.grows_by_arc,
        "flower": checks.browser_data() if checks and rules.flower else None,
        "skillDice": {one.name: [one.skill_dice(season) for season in seasons] for one in ruleset.facet_dice},
        "encounters": None,
    }
    if rules.encounters and dice:
        opening = rules.encounters.opening
        answers["encounters"] = {
            "dice": dice.name,
            "advances": rules.encounters.advances,
            "opening": {"facet": opening.facet, "skill": ruleset.opening_skill} if opening else None,
            "banksSurplus": ruleset.banks_surplus,
            "gmPays": dice.gm_pays,
            "maxParty": MAX_PARTY,
        }
    return answers
