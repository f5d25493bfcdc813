"""Saves a PDF so that the same content gives the same bytes."""

from hashlib import sha256
from io import BytesIO

import pikepdf


def saved(pdf: pikepdf.Pdf) -> bytes:
    out = BytesIO()
    pdf.save(out, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return out.getvalue()


def picture_digest(picture: pikepdf.Object) -> bytes:
    """The same for two copies of a picture."""
    parts = [picture, picture.SMask] if "/SMask" in picture else [picture]
    shape = [str(picture.get(key)) for key in ("/Width", "/Height", "/Interpolate")]
    return sha256(b"".join(part.read_raw_bytes() for part in parts) + str(shape).encode()).digest()
