"""Finds the files that a game names, and checks that a picture is one."""

import os
import posixpath
import re
import warnings
from functools import lru_cache
from pathlib import Path
from xml.etree import ElementTree

from builder.diagnostics import Report, Span, suggest
from builder.model.names import fold
from builder.source.files import inside
from builder.source.markdown import PICTURE_TYPES

MAX_PIXELS = 100_000_000
MAX_SVG_BYTES = 5_000_000
_REMOTE = re.compile(r"(https?:|ftp:|data:|//)", re.IGNORECASE)
_ABSOLUTE = re.compile(r"[/\\~]|\w+:[/\\]")


def is_remote(typed: str) -> bool:
    return bool(_REMOTE.match(typed))


def locate(folder: Path, typed: str, beside: str = "") -> str | None:
    """The true path of a file, looked for beside the file `beside`, in the game's folder, then in art/ and fonts/.

    Letter case and the direction of slashes are forgiven, as Windows and macOS forgive them.
    """
    for base in dict.fromkeys((posixpath.dirname(beside), "", "art", "fonts")):
        path = posixpath.normpath(posixpath.join(base, typed.replace("\\", "/").lstrip("/")))
        found: list[str] = []
        for part in path.split("/"):
            try:
                names = sorted(os.listdir(folder.joinpath(*found)))  # noqa: PTH208 - names are all we need
            except (OSError, ValueError):
                break
            match = part if part in names else next((name for name in names if fold(name) == fold(part)), None)
            if match is None:
                break
            found.append(match)
        else:
            if folder.joinpath(*found).is_file():
                return "/".join(found)
    return None


def find_file(folder: Path, typed: str, what: str, span: Span, report: Report) -> str | None:
    """`what` is "picture" or "font"."""
    home = "art" if what == "picture" else "fonts"
    found = locate(folder, typed, span.file)
    leaves = is_remote(typed) or _ABSOLUTE.match(typed) or ".." in re.split(r"[/\\]", typed)
    if (found and not inside(folder, folder / found)) or (not found and leaves and not _stays(typed, span)):
        report.error("outside-game", span, f"this {what} is outside the game's folder", f"copy it into {home}/")
        return None
    if not found:
        known = [path.relative_to(folder).as_posix() for path in sorted(folder.glob(f"{home}/**/*.*"))]
        hint = suggest(typed, known, f"put the file in {home}/, and name it here with its folder and its ending")
        report.error(f"missing-{what}", span, f'there is no {what} "{typed}"', hint)
    return found


def check_picture(folder: Path, typed: str, span: Span, report: Report) -> str | None:
    if is_remote(typed):
        hint = "save it in art/, and name that file"
        report.warn("remote-picture", span, "a picture on the web is not fetched, and is left out", hint)
    elif found := find_file(folder, typed, "picture", span, report):
        status = (folder / found).stat()
        if not (fault := _fault(folder / found, status.st_mtime_ns, status.st_size)):
            return found
        report.error(fault[0], span, f'"{found}" {fault[1]}', fault[2])
    return None


def _stays(typed: str, span: Span) -> bool:
    path = posixpath.normpath(posixpath.join(posixpath.dirname(span.file), typed.replace("\\", "/")))
    return not (_ABSOLUTE.match(typed) or is_remote(typed)) and not path.startswith("..")


@lru_cache(maxsize=4096)
def _fault(path: Path, _changed: int, size: int) -> tuple[str, str, str] | None:
    from PIL import Image  # slow to import, and many games have no picture

    damaged = ("bad-picture", "is not a picture that can be read", "save it again as PNG, JPEG or SVG")
    large = ("too-large", "is larger than 100 megapixels (5 MB for SVG)", "scale it down")
    if path.suffix.lower() not in PICTURE_TYPES:
        return damaged
    try:
        if path.suffix.lower() == ".svg":
            if size > MAX_SVG_BYTES:
                return large
            return None if ElementTree.parse(path).getroot().tag.endswith("svg") else damaged
        with warnings.catch_warnings(action="ignore"), Image.open(path) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                return large
            picture.verify()
    except Image.DecompressionBombError:
        return large
    except (OSError, SyntaxError, ValueError, LookupError):
        return damaged
    return None
