"""Finds characters that no bundled font can draw. A system font may hide the gap on this machine only."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from builder.diagnostics import Report
from builder.model import BUNDLED
from builder.model.game import SETTINGS, Game, Step

_FONTS = ("Alegreya-Regular", "AlegreyaSans-Regular", "NotoSansSymbols2-Signs", "NotoSerifSC-Common")


@lru_cache(maxsize=16)
def _drawn_by(font: Path) -> frozenset[str]:
    from fontTools.ttLib import TTFont

    with TTFont(font, lazy=True) as opened:
        return frozenset(map(chr, opened.getBestCmap() or ()))


def _texts(value: Any, path: tuple[Step, ...] = ()) -> Iterator[tuple[tuple[Step, ...], str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list | tuple):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(key, path) if isinstance(key, str) else ()
            yield from _texts(inner, (*path, key))


def check_glyphs(game: Game, report: Report) -> None:
    fonts = [BUNDLED / "templates" / "fonts" / f"{name}.ttf" for name in _FONTS]
    fonts += [game.folder / font.regular for font in game.settings.theme.fonts.values()]
    told = set()
    about = msgspec.to_builtins(game.settings) | msgspec.to_builtins(game.rules)
    for address, thing in {SETTINGS: about, **game.entries}.items():
        origin = game.origins[address]
        data = msgspec.to_builtins(thing)
        for path, text in _texts(data | data.get("extra", {})):
            if (
                text.isascii()
                or not path
                or not origin.states(path[0])
                or path[0] in ("image", "back", "cover", "theme", "print")
            ):
                continue
            for sign in dict.fromkeys(text):
                invisible = sign.isspace() or unicodedata.category(sign) == "Cf" or "\ufe00" <= sign <= "\ufe0f"
                if invisible or any(sign in _drawn_by(font) for font in fonts):
                    continue
                span = origin.find(sign, *path)
                if (span.file, sign) not in told:
                    told.add((span.file, sign))
                    message = f'no font of this game has the character "{sign}" (U+{ord(sign):04X})'
                    hint = "PDFs may show a box in its place; use another character"
                    report.warn("missing-glyph", span, message, hint)
