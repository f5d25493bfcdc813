"""Pictures that a browser or the PDF layout cannot take as they are."""

import warnings
from io import BytesIO

from PIL import Image, UnidentifiedImageError

_SIXTEEN_BIT_GREY = ("I", "I;16", "I;16B", "I;16L")


def as_png(content: bytes) -> bytes:
    out = BytesIO()
    with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(content)) as opened:
        # Converting alone would turn all but the darkest greys white.
        picture = opened.convert("I").point(lambda grey: grey / 256) if opened.mode in _SIXTEEN_BIT_GREY else opened
        picture.convert("RGBA" if picture.has_transparency_data else "RGB").save(out, "PNG")
    return out.getvalue()


def printable(content: bytes) -> bytes:
    try:
        picture = Image.open(BytesIO(content))
    except UnidentifiedImageError:  # an SVG, or a font
        return content
    usable = picture.mode in ("1", "L", "LA", "P", "RGB", "RGBA") or picture.format in ("JPEG", "MPO")
    return content if usable else as_png(content)
