"""Pictures that compress as a camera's do, with detail at every scale, and that carry a camera's private notes."""

import struct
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


def adobe_rgb():
    """A profile with the primaries and the gamma of Adobe RGB."""

    def xyz(*numbers):
        return b"XYZ \0\0\0\0" + struct.pack(">3i", *(round(number * 65536) for number in numbers))

    white, curve = xyz(0.9642, 1, 0.8249), b"curv\0\0\0\0" + struct.pack(">IHH", 1, 563, 0)
    tags = {b"rXYZ": xyz(0.6097, 0.3111, 0.0195), b"gXYZ": xyz(0.2053, 0.6257, 0.0609), b"wtpt": white}
    tags |= {b"bXYZ": xyz(0.1492, 0.0632, 0.7446), b"rTRC": curve, b"gTRC": curve, b"bTRC": curve}
    start, table, body = 132 + 12 * len(tags), b"", b""
    for name, content in tags.items():
        table += name + struct.pack(">II", start + len(body), len(content))
        body += content
    header = struct.pack(">I4xI12s12x4s28x12s48x", start + len(body), 0x02100000, b"mntrRGB XYZ ", b"acsp", white[8:])
    return header + struct.pack(">I", len(tags)) + table + body
