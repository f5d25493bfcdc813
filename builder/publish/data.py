"""game.json: the checked game, for other programs."""

import msgspec

from builder.model.game import FORMAT, Game
from builder.model.kinds import KINDS

_ABOUT = ("title", "subtitle", "text", "authors", "version", "licence", "credits", "language", "terms")


def game_json(game: Game) -> bytes:
    data = {
        "format": FORMAT,
        **{key: getattr(game.settings, key) for key in _ABOUT},
        "rules": game.rules,
        **{kind: game.of(kind) for kind in KINDS},
        "kinds": {kind: game.of(kind) for kind in game.kinds if kind not in KINDS},
    }
    return msgspec.json.format(msgspec.json.encode(data), indent=2) + b"\n"
