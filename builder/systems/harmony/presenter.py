"""How Harmony looks in the book, on the site, on sheets and in errata."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from builder.lookup.facts import Facts, TodaysNames, Wording
from builder.lookup.terms import Terms
from builder.model.edition import Edition
from builder.model.entries import Entry, Roll
from builder.model.game import Game
from builder.systems.harmony.balance.survey import survey_of, uncounted
from builder.systems.harmony.balance.wording import in_points
from builder.systems.harmony.model.entries import Character, Class
from builder.systems.harmony.model.game import (
    abilities_of,
    all_adventures,
    all_characters,
    all_classes,
    all_encounters,
    rules_of,
)
from builder.systems.harmony.play_data.game import play_data
from builder.systems.harmony.play_data.sheet_values import sheet_values
from builder.systems.harmony.rules.advancement import character_today
from builder.systems.harmony.rules.in_use import has_sheets, rules_in_use
from builder.systems.harmony.rules.mechanics.listed import MECHANICS
from builder.systems.harmony.rules.party import party_ids
from builder.systems.harmony.rules.phases import actions_of
from builder.systems.harmony.rules.ruleset import ruleset_of
from builder.systems.harmony.views import balance_page, lines, shapes
from builder.systems.harmony.views.charts import class_charts, has_balance_page, wear_chart
from builder.systems.harmony.views.facts import FactLister
from builder.systems.harmony.views.party import party_line
from builder.systems.interface import Filling, GameView, Presenter


class HarmonyPresenter(Presenter):
    def game_values(self, game: Game) -> Mapping[str, object]:
        return {
            "rules": rules_of(game),
            "classes": all_classes(game),
            "characters": all_characters(game),
            "encounters": all_encounters(game),
            "adventures": all_adventures(game),
            "abilities_of": partial(abilities_of, game),
        }

    def template_values(self, view: GameView) -> Mapping[str, object]:
        game, t = view.game, view.t
        ruleset = ruleset_of(rules_of(game))
        survey = survey_of(view.edition.ratings)
        return {
            "rules": rules_of(game),
            "ruleset": ruleset,
            "today": partial(character_today, game),
            "class_names": partial(_class_names, view),
            "actions_of": actions_of,
            "action_line": partial(lines.action_line, game=game, t=t),
            "circumstances_line": partial(lines.circumstances_line, ruleset=ruleset, t=t),
            "effect_line": partial(lines.effect_line, game=game, t=t),
            "phase_line": partial(lines.phase_line, ruleset=ruleset, t=t),
            "price_line": partial(lines.price_line, t=t),
            "scene_line": partial(lines.scene_line, game=game, t=t),
            "size_lines": partial(lines.size_lines, ruleset=ruleset, t=t),
            "party_line": partial(party_line, game, t),
            "has_named_party": bool(party_ids(game)),
            "survey": survey,
            "has_balance_page": has_balance_page(game, survey),
            "wear_chart": partial(wear_chart, survey),
            "in_points": in_points,
            "element_signs": shapes.ELEMENT_SIGNS,
            "arrow": shapes.arrow,
            "flower_shape": shapes.flower_shape,
            "hexagon": shapes.hexagon,
            "ring": shapes.ring,
        }

    def chapter_values(self, game: Game, t: Terms) -> Mapping[str, object]:
        ruleset = ruleset_of(rules_of(game))
        values = {
            "rules": rules_of(game),
            "ruleset": ruleset,
            "in_use": rules_in_use(game),
            "party_line": party_line(game, t),
            "opening_skill": game.get("skills", ruleset.opening_skill, Entry),
        }
        for name in MECHANICS:
            values |= ruleset.mechanic(name).chapter_values(t)
        return values

    def rules_in_use(self, game: Game) -> frozenset[str]:
        return rules_in_use(game)

    def facts(self, entry: Entry, view: GameView, say: Wording, today: TodaysNames) -> Facts:
        return FactLister(view, say, today).facts(entry)

    def sheets(self, game: Game) -> Mapping[str, Filling]:
        """Give a blank character sheet, one for each class, one for each character, and the GM's."""
        if not (has_sheets(game) or all_characters(game)):
            return {}
        characters = {"blank": _nobody(class_id=None)}
        characters |= {class_.address: _nobody(class_.id) for class_ in all_classes(game)}
        characters |= {character.address: character for character in all_characters(game)}
        sheets = {name: _character_sheet(game, character) for name, character in characters.items()}
        if rules_of(game).encounters:
            sheets["encounter"] = Filling("sheets/encounter.html", {})
        return sheets

    def sheet_values(self, entry: Entry, view: GameView) -> Mapping[str, Any]:
        return sheet_values(entry, view) if isinstance(entry, Character) else {}

    def tools(self, game: Game) -> Mapping[str, str]:
        rules = rules_of(game)
        labels = {}
        if has_sheets(game):
            labels["character"] = "character_sheet"
        if rules.rolls or game.all("rolls", Roll):
            labels["roller"] = "dice_roller"
        if rules.encounters and all_encounters(game):
            labels["tracker"] = "tracker"
        return labels

    def play_data(self, view: GameView) -> Mapping[str, Any]:
        return play_data(view)

    def balance_page(self, edition: Edition) -> Filling | None:
        survey = survey_of(edition.ratings)
        if not has_balance_page(edition.game, survey):
            return None
        t = Terms(edition.game)
        values = {
            "uncounted": uncounted(edition.game),
            "charts": class_charts(edition.game, survey),
            "ranked_classes": balance_page.ranked_classes(edition.game, survey),
            "easiest_in_words": partial(balance_page.easiest_in_words, t=t),
            "figures_in_words": partial(balance_page.figures_in_words, t=t),
            "rating_in_words": partial(balance_page.rating_in_words, t=t),
        }
        return Filling("balance", values)


def _class_names(view: GameView, ids: tuple[str | None, ...]) -> list[str]:
    """Name some classes, with links on the site. In print, links bring page numbers, for which there is no room."""
    classes = view.game.shown("classes", ids)
    if view.medium.is_interactive:
        return [view.link(class_.address) for class_ in classes]
    return [class_.name for class_ in classes]


def _nobody(class_id: str | None) -> Character:
    return Character(kind="characters", id="", name="", class_=class_id)


def _character_sheet(game: Game, character: Character) -> Filling:
    class_ = game.get("classes", character.class_, Class)
    return Filling("sheets/character.html", {"character": character, "class_": class_}, entry=character)
