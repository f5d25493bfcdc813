"""Shapes are found, measured and left undrawn in SVGs as each drawing program writes them."""

import pikepdf
import pytest

from builder.diagnostics import Report
from builder.load.game import read_game
from builder.pictures.for_web import for_web, web_name
from builder.pictures.picture import Picture
from builder.pictures.rasters import decode
from builder.pictures.stamps import stamp
from builder.systems.listed import readers

SPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:serif="http://www.serif.com/" '
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
)
# In each, the box is 25.4 mm from the left and 12.7 from the top of a poker card, and is 25.4 by 12.7.
DRAWINGS = {
    "Inkscape, with bleed, in a hidden layer": (
        'width="69.85mm" height="95.25mm" viewBox="0 0 69.85 95.25"',
        '<g inkscape:groupmode="layer" inkscape:label="Größe 2" style="display:none" '
        'transform="translate(3.175,3.175)">'
        '<rect id="rect846" inkscape:label="Größe 2" x="25.4" y="12.7" width="25.4" height="12.7" fill="#f0f"/></g>',
    ),
    "Inkscape, text in a frame": (
        'width="63.5mm" height="88.9mm" viewBox="0 0 63.5 88.9"',
        '<defs><rect id="rect2" x="96" y="48" width="96" height="48"/></defs><text id="text1" inkscape:label="größe 2" '
        'transform="scale(0.26458333)" style="shape-inside:url(#rect2);fill:#f0f">'
        '<tspan x="96" y="60">a</tspan></text>',
    ),
    "Affinity": (
        'width="100%" height="100%" viewBox="0 0 825 1125"',
        '<g transform="matrix(1,0,0,1,37.5,37.5)">'
        '<g id="Größe-2" serif:id="Größe 2" transform="matrix(2,0,0,0.5,100,50)">'
        '<rect x="100" y="200" width="150" height="300" style="fill:#f0f;"/></g></g>',
    ),
    "Illustrator": (
        'x="0px" y="0px" viewBox="0 0 180 252"',
        '<style>.st0{display:none;}</style><g id="Layer_1" class="st0">'
        '<rect id="Größe_x5F__x32__00000088111936582988862870000001603785814841439662_" x="72" y="36" width="72" '
        'height="36" fill="#f0f"/></g>',
    ),
    "Illustrator, exported": (
        'width="180pt" height="252pt" viewBox="0 0 180 252"',
        '<polygon id="Größe_2-2" data-name="Größe 2" points="72 36 144 36 144 72 72 72" fill="#f0f"/>',
    ),
    "Figma, a path": (
        'width="750" height="1050" viewBox="0 0 750 1050" fill="none"',
        '<g id="Card"><path id="Gr&#195;&#182;&#195;&#159;e 2" d="M300 150H600V300H300V150Z" fill="#f0f"/></g>',
    ),
    "Figma, a frame that clips": (
        'width="750" height="1050" viewBox="0 0 750 1050" fill="none"',
        '<g id="Größe 2" clip-path="url(#clip0_1_2)"><rect id="Größe 2_2" width="900" height="900" fill="#f0f"/></g>'
        '<defs><clipPath id="clip0_1_2">'
        '<rect width="300" height="150" transform="translate(300 150)"/></clipPath></defs>',
    ),
}
POKER = 'width="63.5mm" height="88.9mm" viewBox="0 0 63.5 88.9"'


def load(folder, kind, **art):
    (folder / "kinds").mkdir()
    (folder / "game.yaml").write_text("title: T\nrules: false\n")
    (folder / "kinds/beasts.yaml").write_text(kind, encoding="utf-8")
    for name, (root, body) in art.items():
        (folder / f"{name}.svg").write_text(f"<svg {SPACES} {root}>{body}</svg>", encoding="utf-8")
    report = Report()
    game = read_game(folder, readers(), report)
    return game.kinds["beasts"], [f"{found.message}; {found.hints[0]}" for found in report.diagnostics]


@pytest.mark.parametrize("program", DRAWINGS)
def test_a_named_shape_gives_its_box_and_is_not_drawn(tmp_path, program):
    kind, told = load(
        tmp_path, "fields: {Größe 2: text}\ncard: {art: a.svg, boxes: {Größe 2: {}}}", a=DRAWINGS[program]
    )
    assert told == []
    page = kind.card.usual
    assert page.boxes[0].area == pytest.approx((25.4, 12.7, 25.4, 12.7), abs=0.02)
    assert b"#f0f" not in for_web(Picture(tmp_path, page.picture)).content


@pytest.mark.parametrize(
    "rule",
    [
        ".a{font-size:4.233px;fill:#fff;font-weight:700}",
        ".a { font-size: 4.233px !important; fill: #fff !important; font-weight: 700!important }",
        "/* The name. */ .a { font-size: 4.233px; fill: #fff; /* fill: red; */ font-weight: 700 }",
    ],
)
def test_a_placeholder_lends_its_turn_and_style(tmp_path, rule):
    text = f'<style>{rule}</style><text id="name" class="a" text-anchor="middle" '
    text += 'transform="translate(10 44) rotate(-90)">A long name</text>'
    kind, _ = load(tmp_path, "card: {art: a.svg, boxes: {name: {italic: true}}}", a=(POKER, text))
    (box,) = kind.card.usual.boxes
    assert (box.turn, box.style.size, box.style.colour, box.style.align) == (270, 12, "#ffffff", "centre")
    assert box.style.bold and box.style.italic
    assert box.area.y + box.area.height / 2 == pytest.approx(44, abs=0.02)


def test_other_art_has_its_own_shapes_or_else_the_usual_ones(tmp_path):
    square = '<rect id="{}" x="{}" width="9" height="9"/>'.format
    typed = "card: {art: a.svg, art_for: {tags: {Big: b.svg}}, boxes: {name: {}, text: {}}}"
    kind, _ = load(tmp_path, typed, a=(POKER, square("name", 1) + square("text", 2)), b=(POKER, square("name", 3)))
    assert [box.area.x for box in kind.card.variants[0].page.boxes] == [3, 2]


def write_pdf(path, **saving):
    pdf = pikepdf.new()
    for paint in (b"1 0 0 rg", b"0 0 1 rg"):
        page = pdf.add_blank_page(page_size=(240, 312))
        page.TrimBox = [30, 30, 210, 282]
        page.Contents = pdf.make_stream(paint + b" 21 21 198 270 re f")
    pdf.save(path, **saving)


def test_a_page_of_a_pdf_is_a_picture_without_its_crop_marks(tmp_path):
    write_pdf(tmp_path / "a.pdf")
    kind, _ = load(tmp_path, "back: a.pdf\ncard: {art: a.pdf, page: 2, boxes: {name: [1, 1, 9, 9]}}")
    front = Picture(tmp_path, kind.card.usual.picture)
    back = Picture(tmp_path, kind.back)
    assert kind.card.usual.bleed == pytest.approx(3.175, abs=0.01)
    assert decode(front, (66, 90)).getcolors() == [(66 * 90, (0, 0, 255))]
    assert stamp(front) != stamp(back)
    assert (web_name(back), for_web(back).media_type) == ("a.pdf.1.webp", "image/webp")


@pytest.mark.parametrize(
    ("name", "said"),
    [("a.pdf#page=3", "it has 2 pages"), ("locked.pdf", "password"), ("cut.pdf", "damaged"), ("vast.pdf", "2,000 mm")],
)
def test_a_pdf_that_cannot_be_drawn_says_why(tmp_path, name, said):
    write_pdf(tmp_path / "a.pdf")
    write_pdf(tmp_path / "locked.pdf", encryption=pikepdf.Encryption(user="a", owner="b"))
    (tmp_path / "cut.pdf").write_bytes(b"%PDF-1.7\n1 0 obj")
    vast = pikepdf.new()
    vast.add_blank_page(page_size=(9000, 9000))
    vast.save(tmp_path / "vast.pdf")
    _, (told,) = load(tmp_path, f"back: {name}")
    assert said in told
