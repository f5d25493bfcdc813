"""Saves a PDF so that the same content gives the same bytes."""

from hashlib import sha256
from io import BytesIO

import pikepdf


def saved(pdf: pikepdf.Pdf) -> bytes:
    out = BytesIO()
    pdf.save(out, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return out.getvalue()


def share_pictures(resources: pikepdf.Object, pictures: dict[bytes, pikepdf.Object]) -> None:
    """Parts that were typeset apart each have a copy of a picture. `pictures` gathers the one to keep."""
    for drawn in (resources.get("/XObject"), resources.get("/Pattern")):
        if drawn is None:
            continue
        for name in sorted(drawn.keys()):
            if drawn[name].get("/Subtype") == "/Image":
                drawn[name] = pictures.setdefault(_digest(drawn[name]), drawn[name])
            elif "/Resources" in drawn[name]:
                share_pictures(drawn[name].Resources, pictures)


def _digest(picture: pikepdf.Object) -> bytes:
    """The same for two copies of a picture."""
    parts = [picture, picture.SMask] if "/SMask" in picture else [picture]
    shape = [str(picture.get(key)) for key in ("/Width", "/Height", "/Interpolate")]
    return sha256(b"".join(part.read_raw_bytes() for part in parts) + str(shape).encode()).digest()
