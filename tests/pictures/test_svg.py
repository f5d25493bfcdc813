"""What is kept of an SVG, and how it is drawn."""

import re
from base64 import b64decode, b64encode
from io import BytesIO

import pytest
from PIL import Image, ImageStat

from builder.model import BUNDLED
from builder.outputs.pdf.jobs import GAME
from builder.outputs.pdf.layout.typeset import Typesetter
from builder.pictures.for_web import for_web
from builder.pictures.picture import Picture
from builder.pictures.stamps import stamp
from builder.pictures.svg.clean_copy import clean_svg
from builder.pictures.svg.plain import is_plain
from builder.pictures.svg.rasteriser import draw_svg
from tests.helpers import pdf_image, problems, write
from tests.photographs import SECRET, camera_notes, encoded

RED = encoded(Image.new("RGB", (60, 30), "red"), "JPEG", exif=camera_notes())
FULL = 'width="60" height="30"'


def svg(body, more=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:ink="urn:editor"'
    return f'<svg {spaces} viewBox="0 0 60 30" {more}>{body}</svg>'


@pytest.fixture
def drawing(tmp_path):
    def make(body, more="", **files):
        write(tmp_path / "game", {"art/a.svg": svg(body, more), "art/scan.jpg": RED})
        write(tmp_path / "game", {f"art/{name}.svg": svg(text) for name, text in files.items()})
        return Picture(tmp_path / "game", "art/a.svg")

    return make


def printed(picture):
    """At ten dots to each of its units."""
    css = "@page { size: 60pt 30pt; margin: 0 } * { margin: 0 }"
    css += "@font-face { font-family: Alegreya; src: url(fonts/Alegreya-Regular.ttf) }"
    typesetter = Typesetter(picture.folder, css, "")
    pdf = typesetter.layout(f'<img style="display: block; width: 60pt" src="{GAME}{picture.name}">').write_pdf()
    assert typesetter.fetcher.refused == []
    assert SECRET not in pdf
    return pdf_image(pdf, 0, scale=10)


def dark_share(image):
    return ImageStat.Stat(image.convert("L").point(lambda grey: grey < 60)).mean[0]


@pytest.mark.parametrize(
    ("body", "more"),
    [
        ("<!-- PRIVATE --><?editor PRIVATE?>", ""),
        ("<metadata>PRIVATE</metadata><title>PRIVATE</title><desc>PRIVATE</desc>", ""),
        ('<ink:view path="PRIVATE"/><g ink:label="PRIVATE" data-name="PRIVATE"/>', 'ink:docname="PRIVATE"'),
        ("<script>PRIVATE</script>", 'onload="PRIVATE" content="PRIVATE" xml:base="file:///PRIVATE/"'),
        ("<style>/* PRIVATE */ @import 'file:///PRIVATE.css'; g { fill: url(file:///PRIVATE.svg#a) }</style>", ""),
        ('<a href="file:///PRIVATE"><image xlink:href="C:\\PRIVATE\\gone.png"/></a>', ""),
        ('<image href="file:///home/PRIVATE/scan.jpg"/>', ""),
        ('<g style="display:none"><text>PRIVATE</text></g><g display="none"><text>PRIVATE</text></g>', ""),
        ('<style>.a, .b { display: none; }</style><g class="b"><text>PRIVATE</text></g>', ""),
        ('<defs><text id="a">PRIVATE</text></defs><g display="none"><use href="#a"/></g>', ""),
        ('<g display="none"><text>PRIVATE</text></g><g><set attributeName="opacity" to="0"/></g>', ""),
        ('<style>@keyframes a{to{opacity:0}} .b{animation:a 1s}</style><text opacity="0">PRIVATE</text>', ""),
        ('<style>#gm { display: none }</style><g id="gm"><text>PRIVATE</text></g>', ""),
        (
            '<style>@font-face{src:url(data:font/*;base64,AA)} .b{display:none}</style><text class="b">PRIVATE</text>',
            "",
        ),
        ('<style>a{font-family:"/*"} .b{display:none} /* b */</style><text class="b">PRIVATE</text>', ""),
        ('<style>/* never closed</style><style>.b{display:none}</style><text class="b">PRIVATE</text>', ""),
        ('<text style="fill:url(data:image/*;base64,AA);display:none">PRIVATE</text>', ""),
        ('<g visibility="hidden"><text>PRIVATE</text></g><g style="opacity:0"><text>PRIVATE</text></g>', ""),
    ],
)
def test_the_site_gets_nothing_that_is_not_shown(drawing, body, more):
    copy = for_web(drawing(f"{body}<text>Fen<!-- -->ny <title>x</title>Tower</text>", more)).content
    assert SECRET not in copy
    assert b">Fenny Tower<" in copy


@pytest.mark.parametrize(
    "body",
    [
        '<text display="none">Later<set attributeName="display" to="inline" begin="1s"/></text>',
        '<text id="a" opacity="0">Later</text><animate href="#a" attributeName="opacity" to="1"/>',
        '<style>@keyframes a{to{opacity:1}} .b{opacity:0;animation:a 1s}</style><text class="b">Later</text>',
    ],
)
def test_what_an_animation_brings_into_view_stays(drawing, body):
    assert b"Later" in for_web(drawing(body)).content


def test_a_hidden_shape_stays_where_a_visible_one_is_made_from_it(drawing):
    hidden = f'<g display="none"><rect id="a" {FULL} fill="red"/><text>PRIVATE</text></g>'
    picture = drawing(f'{hidden}<use href="#a"/>')
    assert SECRET not in for_web(picture).content
    assert printed(picture).getpixel((300, 150)) == (255, 0, 0)


@pytest.mark.parametrize("filtered", ["", '<filter id="f"/>'])
@pytest.mark.parametrize(
    "address",
    [
        "scan.jpg",
        "../art/Scan.JPG",
        "file:///C:/Users/Jo/scan.jpg",
        f"data:image/jpeg;base64,{b64encode(RED).decode()}",
    ],
    ids=range(4),
)
def test_a_picture_inside_is_shown_everywhere_without_its_notes(drawing, address, filtered):
    picture = drawing(f'{filtered}<image xlink:href="{address}" {FULL}/>')
    (inner,) = map(b64decode, re.findall(rb'base64,([^"]*)', for_web(picture).content))
    assert SECRET not in inner
    assert Image.open(BytesIO(inner)).getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=3)
    assert printed(picture).getpixel((300, 150)) == pytest.approx((255, 0, 0), abs=3)


def test_a_picture_that_comes_many_times_is_embedded_once(drawing):
    picture = drawing("".join(f'<image href="scan.jpg" x="{x}" width="2" height="1"/>' for x in range(50)))
    assert for_web(picture).content.count(b"base64") == 1


@pytest.mark.parametrize("filtered", ["", '<filter id="f"/>'])
def test_nothing_is_read_from_outside_the_game(drawing, tmp_path, filtered):
    (tmp_path / "outside.jpg").write_bytes(RED)
    addresses = [tmp_path / "outside.jpg", (tmp_path / "outside.jpg").as_uri(), "../../outside.jpg", "link.jpg"]
    picture = drawing(filtered + "".join(f'<image href="{address}" {FULL}/>' for address in addresses))
    (picture.folder / "art/link.jpg").symlink_to(tmp_path / "outside.jpg")
    write(picture.folder, {"items.yaml": "{name: A, image: a.svg}"})
    assert [found.code for found in problems(picture.folder)] == ["missing-picture"] * 4
    assert b"image" not in for_web(picture).content
    assert printed(picture).getextrema() == ((255, 255),) * 3


def test_svgs_that_show_each_other_come_to_an_end(drawing):
    picture = drawing(f'<image href="b.svg" {FULL}/>', b=f'<image href="a.svg" {FULL}/><text y="20">Fen Tower</text>')
    assert dark_share(printed(picture)) > 0.02


def test_shapes_are_borrowed_from_another_file_and_the_rest_of_it_is_not(drawing):
    picture = drawing('<use href="b.svg#a"/>', b=f'<rect id="a" {FULL} fill="red"/><text>PRIVATE</text>')
    assert SECRET not in for_web(picture).content
    assert printed(picture).getpixel((300, 150)) == (255, 0, 0)


def test_words_on_a_path_and_outlined_words_are_printed(drawing):
    plain = dark_share(printed(drawing('<text x="2" y="20" font-size="9">Fen Tower</text>')))
    outlined = '<text x="2" y="20" font-size="9" stroke="#fff" stroke-width="2" paint-order="stroke">Fen Tower</text>'
    on_path = '<path id="r" d="M2 20h58"/><text font-size="9"><textPath href="#r">Fen Tower</textPath></text>'
    assert plain > 0.01
    assert [dark_share(printed(drawing(body))) for body in (outlined, on_path)] == pytest.approx([plain] * 2, rel=0.25)


def test_an_svgs_own_font_is_used(drawing):
    font = b64encode((BUNDLED / "templates/fonts/Alegreya-Bold.ttf").read_bytes()).decode()
    face = f"<style>@font-face {{ font-family: Hand; src: url(data:font/ttf;base64,{font}) }}</style>"
    text = '<text y="20" font-size="12" font-family="Hand">Fen Tower</text>'
    assert dark_share(printed(drawing(face + text))) > 1.2 * dark_share(printed(drawing(f"<filter/>{text}")))


@pytest.mark.parametrize(
    "body",
    [
        f'<style>svg {{ --ink: #f00 }}</style><rect {FULL} style="fill: var(--ink)"/>',
        f'<rect {FULL} style="fill: light-dark(rgb(255, 0, 0), rgb(0, 0, 255))"/>',
        f'<rect {FULL} fill="#ff0"/><rect {FULL} fill="#f0f" style="mix-blend-mode: multiply"/>',
        '<rect width="9" height="9" fill="red" style="transform: translate(25px, 10px)"/>',
    ],
)
def test_newer_styles_are_printed_as_a_browser_shows_them(drawing, body):
    assert printed(drawing(body)).getpixel((300, 150)) == (255, 0, 0)


def test_the_samples_art_stays_drawings():
    art = BUNDLED / "content/art"
    assert {is_plain(clean_svg(Picture(path.parent, path.name))) for path in art.rglob("*.svg")} == {True}


def test_a_stamp_changes_with_a_linked_picture_even_one_that_was_missing(drawing):
    picture = drawing('<image href="new.jpg"/>')
    stamps = [stamp(picture)]
    for content in (RED, RED + b"."):
        write(picture.folder, {"art/new.jpg": content})
        stamps.append(stamp(picture))
    assert len(set(stamps)) == 3


HTML = '<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">The old mill</p></foreignObject>'


@pytest.mark.parametrize(
    ("body", "codes"),
    [
        (f"<switch>{HTML}<text>The old mill</text></switch>", []),
        (f"<switch>{HTML}<text>The old...</text></switch>", ["lost-text"]),
        ("<flowRoot><flowPara>The old mill</flowPara></flowRoot>", ["lost-text"]),
        ('<image href="data:image/png;base64,AAAA"/>', ["missing-picture"]),
    ],
)
def test_what_a_reader_will_not_see_is_reported(drawing, body, codes):
    folder = write(drawing(body).folder, {"items.yaml": "{name: A, image: a.svg}"})
    assert [found.code for found in problems(folder)] == codes


@pytest.mark.parametrize("namespace", ["", 'xmlns="https://www.w3.org/2000/svg"'])
def test_a_missing_or_mistyped_namespace_is_mended(tmp_path, namespace):
    write(tmp_path, {"a.svg": f"<svg {namespace}><rect/></svg>"})
    assert for_web(Picture(tmp_path, "a.svg")).content == b'<svg xmlns="http://www.w3.org/2000/svg"><rect /></svg>'


NOTE = '<text x="70" y="15" font-size="4">PRIVATE</text>'
SHIFT = '<filter id="f" filterUnits="userSpaceOnUse" x="0" width="200"><feOffset dx="-60"/></filter>'


@pytest.mark.parametrize(
    "body",
    [
        NOTE,
        pytest.param(f"<style>@font-face {{ src: url(data:;base64,{'A' * 400_000}) }}</style>{NOTE}", id="long font"),
        '<text x="-40" y="15" style="font-size:4px">PRIVATE</text>',
        '<text y="-9" font-size="4"><tspan x="0" y="-9">PRIVATE</tspan><tspan x="0" dy="1.2em">too</tspan></text>',
        '<style>.a { font: bold 3px serif }</style><text class="a" transform="translate(5 36)">PRIVATE</text>',
        '<g transform="rotate(90)" font-size="4"><rect y="-20" width="9" height="9"/><text y="9">PRIVATE</text></g>',
        '<defs><text id="a" font-size="4">PRIVATE</text></defs><use href="#a" x="90" y="9"/>',
        '<path id="PRIVATE" d="m70 5 9 0 0 9z"/><image id="PRIVATE2" href="scan.jpg" y="31" width="9" height="9"/>',
    ],
)
def test_what_lies_beside_the_page_is_removed(drawing, body):
    copy = for_web(drawing(f'{body}<text y="9" font-size="4">Seen</text>')).content
    assert (b"PRIVATE" in copy, b"Seen" in copy) == (False, True)


@pytest.mark.parametrize(
    ("body", "more"),
    [
        ('<text x="-20" y="15">WWWW</text>', ""),
        ('<text x="66" y="15" text-anchor="end">WWWW</text>', ""),
        ('<style>g > text { text-anchor: middle }</style><g><text x="75" y="15">WWWW</text></g>', ""),
        ('<text x="70" y="15" font-size="4">a<tspan dx="-40">b</tspan></text>', ""),
        ('<text x="70 9" y="15" font-size="4">ab</text>', ""),
        ('<text x="-30" y="15" font-size="4" letter-spacing="20">abc</text>', ""),
        ('<text x="9" y="40" font-size="2"><tspan font-size="2000%">W</tspan></text>', ""),
        ('<text x="9" y="-20" font-size="9" writing-mode="tb">WWWWWW</text>', ""),
        (f'<g id="a">{NOTE}</g><use href="#a" x="-60"/>', ""),
        (f'{SHIFT}<g filter="url(#f)">{NOTE}</g>', ""),
        (f"<style>text {{ transform: translate(-60px, 0) }}</style>{NOTE}", ""),
        ('<path d="M65 0V30" stroke="red" stroke-width="20"/>', ""),
        ('<path d="M70 0Q0 15 70 30"/><path d="M-9 9H99V20z"/>', ""),
        (NOTE, 'width="120" height="30"'),
    ],
)
def test_what_reaches_the_page_from_beside_it_stays(drawing, body, more):
    picture = drawing(body, more)
    copy = for_web(picture).content.decode()
    assert copy.count("<text") + copy.count("<path") == body.count("<text") + body.count("<path")
    assert Image.open(BytesIO(draw_svg(picture, (120, 30) if more else (60, 30), (60, 30)).read())).getbbox()
