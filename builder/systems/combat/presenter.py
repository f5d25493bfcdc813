"""How combat looks in the book, on the site, on cards and in errata."""

from collections.abc import Mapping
from functools import partial
from typing import Any
from urllib.parse import quote

from builder.diagnostics import Report
from builder.lookup.facts import Facts, TodaysNames, Wording
from builder.model.edition import Edition
from builder.model.entries import Entry
from builder.model.game import Game
from builder.systems.combat.balance.survey import survey_of
from builder.systems.combat.model.entries import Encounter
from builder.systems.combat.play_data.game import play_data
from builder.systems.combat.play_data.offered import has_tracker, is_runnable, warn_of_no_tracker
from builder.systems.combat.views.balance_page import has_balance_page, page_values
from builder.systems.combat.views.facts import encounter_facts, rules_facts
from builder.systems.combat.views.foes import rated_for, shown_foes, shown_party
from builder.systems.interface import Filling, GameView, Presenter


class CombatPresenter(Presenter):
    styles = ("foes",)

    def template_values(self, view: GameView) -> Mapping[str, object]:
        return {
            "shown_foes": partial(shown_foes, game=view.game, medium=view.medium),
            "shown_party": partial(shown_party, game=view.game, t=view.t),
            "rated_for": partial(rated_for, view.game, view.t),
        }

    def facts(self, entry: Entry, view: GameView, say: Wording, today: TodaysNames) -> Facts:
        return encounter_facts(entry, view.game, view.t, say, today) if isinstance(entry, Encounter) else {}

    def rules_facts(self, view: GameView, say: Wording, today: TodaysNames) -> Facts:
        return rules_facts(view.game, view.t, say, today)

    def tools(self, game: Game) -> Mapping[str, str]:
        return {"tracker": "tracker"} if has_tracker(game) else {}

    def check_tools(self, game: Game, report: Report) -> None:
        warn_of_no_tracker(game, report)

    def play_data(self, view: GameView) -> Mapping[str, Any]:
        return play_data(view)

    def entry_links(self, entry: Entry, view: GameView) -> Mapping[str, str]:
        survey = survey_of(view.edition.ratings)
        links = {}
        if isinstance(entry, Encounter) and is_runnable(view.game, entry):
            links[f"play/tracker.html?encounter={quote(entry.id)}"] = view.t("run_in_tracker")
        if entry.address in survey.encounters and has_balance_page(survey):
            links[f"gm/balance.html#{quote(entry.id)}"] = view.t("balance_link")
        if any(foe.address == entry.address for foe in survey.bestiary.foes):
            links[f"gm/balance.html#{quote(entry.address)}"] = view.t("combat_weigh_link")
        return links

    def balance_page(self, edition: Edition) -> Filling | None:
        survey = survey_of(edition.ratings)
        return Filling("combat-balance", page_values(edition.game, survey)) if has_balance_page(survey) else None
