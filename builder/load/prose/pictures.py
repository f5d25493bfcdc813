"""Checks that a picture or a font is there, and that a picture is one. A missing picture is only a warning."""

import binascii
import re
import warnings
from base64 import b64decode
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from builder.diagnostics import Report, Span, suggest
from builder.load.lookup.locating import is_remote, leaves_game, locate, locate_picture
from builder.model.game import Game
from builder.source.files import inside
from builder.source.markdown.links import PICTURE_TYPES

MAX_PIXELS = 100_000_000
MAX_SVG_BYTES = 5_000_000
_MOST_SUGGESTIONS = 50
# Google Docs and others write a picture's bytes into the text.
_EMBEDDED = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,")


class _Fault(NamedTuple):
    code: str
    what: str
    hint: str


_DAMAGED = _Fault("bad-picture", "is not a picture that can be read", "save it again as PNG, JPEG or SVG")
_LARGE = _Fault("too-large", "is larger than 100 megapixels (5 MB for SVG)", "scale it down")
_HTML_IN_SVG = _Fault("lost-text", "holds its words as HTML, which a PDF cannot show", "export it as PNG instead")


def is_embedded(typed: str) -> bool:
    return bool(_EMBEDDED.match(typed))


def find_file(folder: Path, typed: str, what: str, span: Span, report: Report) -> str | None:
    """`what` is "picture" or "font"."""
    found = locate(folder, typed, span.file)
    leaves = not inside(folder, folder / found) if found else leaves_game(typed, span.file)
    if leaves:
        report.error("outside-game", span, f"this {what} is outside the game's folder", f"copy it into {_home(what)}/")
        return None
    if not found:
        _report_missing(folder, typed, what, span, report)
    return found


def check_picture(folder: Path, typed: str, span: Span, report: Report) -> str | None:
    """For a key that names a picture."""
    if is_remote(typed):
        hint = "save it in art/, and name that file"
        report.warn("remote-picture", span, "a picture on the web is not fetched, and is left out", hint)
    elif found := find_file(folder, typed, "picture", span, report):
        status = (folder / found).stat()
        fault = _file_fault(folder / found, status.st_mtime_ns, status.st_size)
        if fault is _HTML_IN_SVG:
            report.warn(fault.code, span, f'"{found}" {fault.what}', fault.hint)
        elif fault:
            report.error(fault.code, span, f'"{found}" {fault.what}', fault.hint)
            return None
        return found
    return None


def check_shown_picture(game: Game, typed: str, span: Span, report: Report) -> None:
    """For one in prose, which may have been written for another tool, on another machine."""
    if is_embedded(typed):
        if fault := _embedded_fault(typed):
            report.error(fault.code, span, f"the picture that is embedded here {fault.what}", fault.hint)
        return
    found = None if is_remote(typed) else locate_picture(game, typed, span.file)
    named_as_picture = re.split("[?#]", found or typed)[0].lower().endswith(PICTURE_TYPES)
    if found and not found.lower().endswith(PICTURE_TYPES):
        report.warn("missing-picture", span, f'"{found}" is a kind of file that cannot be shown', _DAMAGED.hint)
    elif not found and named_as_picture and not is_remote(typed):
        _report_missing(game.folder, typed, "picture", span, report)
    else:
        check_picture(game.folder, f"/{found}" if found else typed, span, report)


def _home(what: str) -> str:
    return "art" if what == "picture" else "fonts"


def _report_missing(folder: Path, typed: str, what: str, span: Span, report: Report) -> None:
    home = _home(what)
    hint = f"put the file in {home}/, and name it here with its folder and its ending"
    if len(report) <= _MOST_SUGGESTIONS:
        known = [path.relative_to(folder).as_posix() for path in sorted(folder.glob(f"{home}/**/*.*"))]
        hint = suggest(typed, known, hint)
    if what == "picture":
        report.warn("missing-picture", span, f'this game has no picture "{typed}"', hint)
    else:
        report.error("missing-font", span, f'there is no font "{typed}"', hint)


@lru_cache(maxsize=16)
def _embedded_fault(typed: str) -> _Fault | None:
    try:
        return _raster_fault(BytesIO(b64decode(typed.partition(",")[2])))
    except (binascii.Error, ValueError):
        return _DAMAGED


@lru_cache(maxsize=4096)
def _file_fault(path: Path, _changed: int, size: int) -> _Fault | None:
    if path.suffix.lower() not in PICTURE_TYPES:
        return _DAMAGED
    if path.suffix.lower() != ".svg":
        return _raster_fault(path)
    if size > MAX_SVG_BYTES:
        return _LARGE
    try:
        root = ElementTree.parse(path).getroot()
    except (OSError, SyntaxError, ValueError, LookupError):
        return _DAMAGED
    if not root.tag.endswith("svg"):
        return _DAMAGED
    return (
        _HTML_IN_SVG if any("".join(one.itertext()).strip() for one in root.iterfind(".//{*}foreignObject")) else None
    )


def _raster_fault(file: Path | BytesIO) -> _Fault | None:
    from PIL import Image  # slow to import, and many games have no picture

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                return _LARGE
            picture.verify()
    except Image.DecompressionBombError:
        return _LARGE
    except (OSError, SyntaxError, ValueError, LookupError):
        return _DAMAGED
    return None
