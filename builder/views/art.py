"""What templates need to know of pictures, icons and fonts."""

import re
import warnings
from functools import lru_cache
from pathlib import Path
from xml.etree import ElementTree

from markupsafe import Markup

from builder.load.prose.icons import Shape
from builder.model.game import Game

_ON_ITS_SIDE = (5, 6, 7, 8)  # as a camera marks a photograph that is to be turned
_NUMBER = re.compile(r"-?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?")
_FONT_ROLES = ("text", "headings", "labels")


def proportions(path: Path) -> float:
    """A picture's width over its height."""
    status = path.stat()
    return _proportions(path, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=4096)
def _proportions(path: Path, _changed: int, _size: int) -> float:
    width, height = _svg_size(path) if path.suffix.lower() == ".svg" else _raster_size(path)
    return width / height if width > 0 and height > 0 else 1.0


def _svg_size(path: Path) -> tuple[float, float]:
    root = ElementTree.parse(path).getroot()
    stated = f"{root.get('width')} {root.get('height')}"
    for sides in (_NUMBER.findall("" if "%" in stated else stated), _NUMBER.findall(root.get("viewBox", ""))[2:]):
        if len(sides) == 2:
            return float(sides[0]), float(sides[1])
    return 1, 1


def _raster_size(path: Path) -> tuple[float, float]:
    from PIL import ExifTags, Image  # slow to import, and many games have no picture

    with warnings.catch_warnings(action="ignore"), Image.open(path) as picture:
        turned = "exif" in picture.info and picture.getexif().get(ExifTags.Base.Orientation) in _ON_ITS_SIDE
        return (picture.height, picture.width) if turned else picture.size


def icon_paths(shapes: tuple[Shape, ...], ink: str, paper: str) -> Markup:
    """To go inside an <svg> of 24 by 24."""
    colours = {"ink": ink, "paper": paper, "none": "none"}
    paths = []
    for shape in shapes:
        path = Markup('<path d="{}" fill="{}"').format(shape.path, colours[shape.fill])
        if shape.even_odd:
            path += Markup(' fill-rule="evenodd"')
        if shape.stroke != "none":
            stroke = Markup(' stroke="{}" stroke-width="{}" stroke-linecap="round" stroke-linejoin="round"')
            path += stroke.format(colours[shape.stroke], shape.width)
        paths.append(path + Markup("/>"))
    return Markup().join(paths)


def font_families(game: Game) -> list[str]:
    """The names of the fonts that a game with some of its own is set in."""
    from fontTools.ttLib import TTFont

    own, names = game.settings.theme.fonts, []
    for font in (own[role] for role in _FONT_ROLES if role in own):
        with TTFont(game.folder / font.regular, lazy=True) as opened:
            names.append(("name" in opened and opened["name"].getBestFamilyName()) or Path(font.regular).stem)
    if "text" not in own:
        names.append("Alegreya")
    if "labels" not in own:
        names.append("Alegreya Sans")
    return list(dict.fromkeys(names))
