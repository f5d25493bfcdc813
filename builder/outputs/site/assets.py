"""The site's files other than its pages and its theme, each with the function that makes it."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from urllib.parse import quote

import msgspec

from builder.model.entries import Entry
from builder.outputs.site.pages import Pages, web_name
from builder.outputs.site.play_data import play_data
from builder.outputs.site.web_fonts import east_asian_signs, web_fonts
from builder.views.text import plain_text

Assets = dict[str, Callable[[], bytes]]
_HEADING = re.compile(r'<h[1-3] id="([^"]*)">(.*?)</h[1-3]>', re.DOTALL)


def made_assets(pages: Pages) -> Assets:
    signs = east_asian_signs(pages.view.game)
    styles = ["east-asian-fonts"] if signs else []
    return {
        "assets/game.css": lambda: pages.view.stylesheet(*styles).encode(),
        "assets/site-index.js": lambda: _script("SITE_INDEX", list(_index(pages))),
        "assets/play-data.js": lambda: _script("PLAY_DATA", play_data(pages.view)),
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


def _index(pages: Pages) -> Iterator[dict[str, str]]:
    """What search and the previews know: each entry, and each part of a chapter."""
    for path, page in pages.pages.items():
        html, url, entry = str(pages.html(path)), quote(path), page.context.get("entry")
        if isinstance(entry, Entry):
            text = "\n".join(
                filter(None, (plain_text(html.rpartition("</article>")[0]), ", ".join((*entry.tags, *entry.aliases))))
            )
            yield {"url": url, "title": page.title, "kind": pages.view.t.kind(entry.kind), "text": text}
        elif page.template in ("list", "tool", "balance"):
            yield {"url": url, "title": page.title, "kind": "", "text": ""}
        else:
            opening, *parts = _HEADING.split(html)
            yield {
                "url": url,
                "title": page.title,
                "kind": "",
                "text": plain_text(opening).removeprefix(page.title).strip(),
            }
            for anchor, heading, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
                yield {
                    "url": f"{url}#{quote(anchor)}",
                    "title": plain_text(heading),
                    "kind": page.title,
                    "text": plain_text(text),
                }
