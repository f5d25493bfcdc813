"""How combat looks in the book and on the site."""

from collections.abc import Mapping
from typing import Any

from builder.model.game import Game
from builder.systems.combat.play_data.game import play_data
from builder.systems.combat.play_data.offered import has_tracker
from builder.systems.interface import GameView, Presenter


class CombatPresenter(Presenter):
    def tools(self, game: Game) -> Mapping[str, str]:
        return {"tracker": "tracker"} if has_tracker(game) else {}

    def play_data(self, view: GameView) -> Mapping[str, Any]:
        return play_data(view)
