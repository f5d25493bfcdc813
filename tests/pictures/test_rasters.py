"""Pictures that are made of dots: turned, converted, stripped and scaled."""

import struct
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageCms, ImageOps, ImageSequence, ImageStat, PngImagePlugin

from builder.outputs.press.plates.inks import PROFILE
from builder.pictures.for_print import for_print, raster_size
from builder.pictures.for_web import for_web, web_name
from builder.pictures.picture import Picture, UnreadablePicture
from builder.pictures.rasters import decode, read_header
from builder.pictures.sizes import natural_size
from tests.photographs import SECRET, adobe_rgb, camera_notes, encoded, landscape


def pasted(content):
    return Picture(Path(), "", pasted=content)


def on_site(content, place="page"):
    return Image.open(BytesIO(for_web(pasted(content), place).content))


def difference(one, other):
    return max(ImageStat.Stat(ImageChops.difference(one.convert("RGB"), other.convert("RGB"))).mean)


def with_private_notes(format_, image, **more):
    notes = {"exif": camera_notes(), "xmp": b"<x>" + SECRET + b"</x>", "comment": SECRET}
    if format_ == "PNG":
        notes["pnginfo"] = PngImagePlugin.PngInfo()
        notes["pnginfo"].add_text("parameters", SECRET.decode())
        notes["pnginfo"].add_text("Author", SECRET.decode(), zip=True)
    content = encoded(image, format_, **notes, **more)
    if format_ == "JPEG":
        iptc = b"Photoshop 3.0\0" + SECRET
        content = content[:2] + b"\xff\xed" + struct.pack(">H", len(iptc) + 2) + iptc + content[2:]
    return content if format_ == "AVIF" else content + SECRET


@pytest.mark.parametrize("format_", ["JPEG", "MPO", "PNG", "GIF", "WEBP", "AVIF", "BMP", "TIFF"])
def test_a_copy_has_the_dots_and_none_of_the_notes(format_):
    content = with_private_notes(format_, landscape((90, 60)))
    assert SECRET in content
    copy = for_web(pasted(content)).content
    assert SECRET not in copy + for_print(pasted(content), (90, 60), "reading").dots
    shown = Image.open(BytesIO(copy))
    assert difference(shown, Image.open(BytesIO(content))) < 3
    assert not shown.getexif() and not {"comment", "xmp", "Author", "photoshop"} & set(shown.info)


@pytest.mark.parametrize("format_", ["GIF", "PNG", "WEBP"])
def test_an_animation_keeps_its_frames_and_their_times(format_):
    first, second = (Image.new("RGB", (20, 20), colour) for colour in ("red", "blue"))
    content = with_private_notes(format_, first, save_all=True, append_images=[second], duration=[100, 300], loop=0)
    copy = for_web(pasted(content)).content
    assert SECRET not in copy
    frames = [
        (frame.convert("RGB").getpixel((9, 9))[2] > 200, frame.info["duration"])
        for frame in ImageSequence.Iterator(Image.open(BytesIO(copy)))
    ]
    assert frames == [(False, 100), (True, 300)]


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("format_", ["JPEG", "PNG", "TIFF", "WEBP", "AVIF"])
def test_a_picture_is_turned_upright(format_, orientation):
    content = encoded(landscape((96, 64)), format_, exif=camera_notes(orientation))
    upright = ImageOps.exif_transpose(Image.open(BytesIO(content)))
    assert natural_size(pasted(content)) == upright.size == ((64, 96) if orientation > 4 else (96, 64))
    assert difference(on_site(content), upright) < 5
    half = (upright.width // 2, upright.height // 2)
    assert difference(decode(pasted(content), half), upright.resize(half)) < 5


@pytest.mark.parametrize(("mode", "format_"), [("RGB", "JPEG"), ("RGBA", "PNG"), ("P", "PNG"), ("RGB", "TIFF")])
def test_colours_are_converted_by_their_profile(mode, format_):
    image = Image.new("RGB", (16, 16), (100, 160, 80))
    image = image.quantize() if mode == "P" else image.convert(mode)
    shown = on_site(encoded(image, format_, icc_profile=adobe_rgb()))
    assert shown.convert("RGB").getpixel((8, 8)) == pytest.approx((57, 161, 73), abs=4)
    assert "icc_profile" not in shown.info


def test_cmyk_keeps_its_inks_only_for_a_press_that_takes_them():
    image = Image.new("CMYK", (16, 16), (200, 0, 0, 0))
    picture = pasted(encoded(image, "TIFF", icc_profile=PROFILE.read_bytes()))
    assert decode(picture, (16, 16), keep_inks=True).getpixel((0, 0)) == (200, 0, 0, 0)
    assert [for_print(picture, (16, 16), purpose).mode for purpose in ("press", "inks")] == ["RGB", "CMYK"]
    proof = ImageCms.profileToProfile(
        image, str(PROFILE), ImageCms.createProfile("sRGB"), 1, "RGB", flags=ImageCms.Flags.BLACKPOINTCOMPENSATION
    )
    assert difference(decode(picture, (16, 16)), proof) < 2 < difference(image, proof)


def test_a_damaged_profile_or_exif_is_passed_over():
    content = encoded(Image.new("RGB", (9, 9), "red"), "PNG", icc_profile=b"nonsense", exif=b"Exif\0\0nonsense")
    assert on_site(content).getpixel((0, 0)) == (255, 0, 0)


def test_what_was_erased_cannot_be_brought_back():
    image = Image.new("RGBA", (64, 64), (0, 0, 255, 255))
    image.paste((255, 0, 0, 0), (20, 20, 44, 44))
    shown = on_site(encoded(image, "PNG"))
    assert shown.getchannel("R").getextrema() == (0, 0)
    assert shown.getchannel("A").tobytes() == image.getchannel("A").tobytes()


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA"])
def test_a_small_png_keeps_every_dot(mode):
    image = landscape((60, 40)).convert(mode)
    assert difference(on_site(encoded(image, "PNG")), image) == 0


def test_a_photograph_is_scaled_to_its_place_and_a_map_stays_sharp(tmp_path):
    photo = landscape((2400, 1600))
    assert [on_site(encoded(photo, "JPEG"), place).width for place in ("entry", "page", "exact")] == [1285, 2121, 2400]
    (tmp_path / "photo.png").write_bytes(encoded(photo, "PNG", compress_level=1))
    (tmp_path / "map.png").write_bytes(encoded(Image.new("RGB", photo.size, "tan"), "PNG"))
    pictures = [Picture(tmp_path, name) for name in ("photo.png", "map.png")]
    assert [web_name(picture) for picture in pictures] == ["photo.png.webp", "map.png"]
    shown = [Image.open(BytesIO(for_web(picture).content)) for picture in pictures]
    assert [(one.format, one.width) for one in shown] == [("WEBP", 2121), ("PNG", 2400)]
    assert [raster_size(read_header(picture), (3, 2)) for picture in pictures] == [(912, 608), (1808, 1206)]
    assert raster_size(read_header(pictures[0]), (12, 8)) == (2400, 1600)


def test_what_is_no_picture_is_refused():
    with pytest.raises(UnreadablePicture):
        for_web(pasted(b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9"))
