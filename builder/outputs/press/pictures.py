"""The pictures inside a PDF."""

import warnings
from io import BytesIO
from typing import Any

import pikepdf
from PIL import Image

# On a patch: the dots an inch of the coarsest picture that was painted into it.
SOURCE_DPI = "/HexwrightSourceDpi"
_MODES = {"/DeviceGray": "L", "/DeviceRGB": "RGB", "/DeviceCMYK": "CMYK"}


def dots_of(picture: Any) -> Image.Image:
    """Decode one of the sorts of picture that we write."""
    if picture.get("/Filter") == pikepdf.Name.DCTDecode:
        # Its size was checked against our own limit.
        with warnings.catch_warnings(action="ignore"):
            return Image.open(BytesIO(picture.read_raw_bytes()))
    mode = "1" if picture.BitsPerComponent == 1 else _MODES[str(picture.ColorSpace)]
    return Image.frombytes(mode, (int(picture.Width), int(picture.Height)), picture.read_bytes())
