"""The pictures inside a PDF."""

import warnings
from io import BytesIO
from typing import Any

import pikepdf
from PIL import Image, ImageChops

# On a patch: the dots an inch of the coarsest picture that was painted into it.
SOURCE_DPI = "/HexwrightSourceDpi"
_MODES = {"/DeviceGray": "L", "/DeviceRGB": "RGB", "/DeviceCMYK": "CMYK"}


def dots_of(picture: Any) -> Image.Image:
    """For the sorts of picture that WeasyPrint and we write."""
    if picture.get("/Filter") != pikepdf.Name.DCTDecode:
        size = int(picture.Width), int(picture.Height)
        return Image.frombytes(_MODES[str(picture.ColorSpace)], size, picture.read_bytes())
    # Their size was checked against our own limit.
    with warnings.catch_warnings(action="ignore"):
        jpeg = Image.open(BytesIO(picture.read_raw_bytes()))
    # Pillow takes every CMYK JPEG for a negative, as Photoshop's are. A PDF says when one is.
    return ImageChops.invert(jpeg) if jpeg.mode == "CMYK" and "/Decode" not in picture else jpeg
