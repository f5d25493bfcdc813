"""The shape of game.json."""

import msgspec

from builder.dice.amounts import plain_values
from builder.model.game import FORMAT, Game
from builder.pictures.for_web import with_clean_data_urls

_ABOUT = ("title", "subtitle", "text", "authors", "version", "licence", "credits", "language", "terms")


def game_json(game: Game) -> bytes:
    under_our_names = [kind for kind in game.kinds.values() if kind.is_ours or kind.replaces_ours]
    data = {
        "format": FORMAT,
        **{key: getattr(game.settings, key) for key in _ABOUT},
        **{rules.keys[0]: rules.exported(game.is_for_players) for rules in game.rules.values()},
        **{kind.id: _entries(game, kind.id) if kind.is_ours else [] for kind in under_our_names},
        "kinds": {kind.id: _entries(game, kind.id) for kind in game.shown_kinds if not kind.is_ours},
    }
    text = msgspec.json.format(msgspec.json.encode(data), indent=2).decode()
    return with_clean_data_urls(game.folder, text).encode() + b"\n"


def _entries(game: Game, kind: str) -> list[dict[str, object]]:
    """List a kind's entries as data, with the declared fields beside ours."""
    entries = []
    for entry in map(msgspec.to_builtins, game.of(kind)):
        declared = plain_values(game.kinds[kind].fields, entry.pop("extra"))
        entries.append(entry | declared)
    return entries
