"""The site's files other than its pages and its theme, each with the function that makes it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec

from builder.outputs.site.pages import Pages, web_name
from builder.outputs.site.play_data import play_data
from builder.outputs.site.search_index import search_index
from builder.outputs.site.web_fonts import east_asian_signs, web_fonts

Assets = dict[str, Callable[[], bytes]]
# Released paths, which a game's own main.html may still name.
_RETIRED_SCRIPTS = (
    "dom",
    *(f"play/{name}" for name in ("character", "character-file", "controls", "creation", "fight", "game")),
    *(f"play/{name}" for name in ("live-flower", "roller", "sheet", "store", "tracker")),
    *(f"read/{name}" for name in ("lists", "previews", "search", "tables")),
    *(f"rules/{name}" for name in ("dice", "flower")),
)
_RETIRED = b"// This is now part of read/index.js or play/app.js.\n"


def made_assets(pages: Pages) -> Assets:
    signs = east_asian_signs(pages.view.game)
    styles = ["east-asian-fonts"] if signs else []
    return {
        "assets/game.css": lambda: pages.view.stylesheet(*styles).encode(),
        "assets/site-index.js": lambda: _script("SITE_INDEX", search_index(pages)),
        "assets/play-data.js": lambda: _script("PLAY_DATA", play_data(pages.view)),
        **{f"assets/{name}.js": lambda: _RETIRED for name in _RETIRED_SCRIPTS},
        **{f"assets/fonts/{name}": make for name, make in web_fonts(signs).items()},
    }


def game_files(pages: Pages) -> Assets:
    """The pictures that the pages rendered so far show, and the files of the game's own look."""
    game = pages.view.game
    files: Assets = {f"game/{path}": (game.folder / path).read_bytes for path in game.theme_files}
    for path in sorted(pages.pictures):
        source = game.folder / path
        files[f"game/{web_name(path)}"] = source.read_bytes if web_name(path) == path else partial(_as_png, source)
    return files | ({"game/theme.css": partial(str.encode, game.theme_css)} if game.theme_css else {})


def _as_png(path: Path) -> bytes:
    from builder.outputs.conversion import as_png  # slow to import, and seldom needed

    return as_png(path.read_bytes())


def _script(name: str, data: object) -> bytes:
    return b"window.%s = JSON.parse(%s);\n" % (name.encode(), msgspec.json.encode(msgspec.json.encode(data).decode()))
