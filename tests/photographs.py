"""Pictures that compress as a camera's do, with detail at every scale, and that carry a camera's private notes."""

from io import BytesIO

import numpy as np
from PIL import ExifTags, Image

SECRET = b"PRIVATE"


def landscape(size, seed=0):
    """Noise, from broad patches of colour down to a sensor's grain."""
    random = np.random.default_rng(seed)
    image = Image.fromarray(random.integers(60, 200, (4, 6, 3), dtype=np.uint8))
    for shrink, strength in ((256, 28), (64, 22), (16, 18), (8, 14), (4, 12), (2, 9), (1, 6)):
        width, height = max(1, size[0] // shrink), max(1, size[1] // shrink)
        dots = np.asarray(image.resize((width, height), Image.Resampling.BICUBIC), dtype=np.int16)
        dots = dots + random.integers(-strength, strength + 1, (height, width, 1), dtype=np.int16)
        image = Image.fromarray(dots.clip(0, 255).astype(np.uint8))
    return image


def camera_notes(orientation=1):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = SECRET.decode()
    exif[ExifTags.Base.Orientation] = orientation
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N", ExifTags.GPS.GPSLatitude: (51.0, 30.0, 2.0)}
    return exif.tobytes()


def encoded(image, format_, **settings):
    out = BytesIO()
    image.save(out, format_, **settings)
    return out.getvalue()


def photograph(size, seed=0):
    return encoded(landscape(size, seed), "JPEG", quality=92, exif=camera_notes())
