import json
import os
from io import BytesIO
from itertools import product

import pikepdf
import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageStat

from builder import build_game, check_game
from tests.helpers import pdf_image, pdf_pages, pdf_text, pdf_words, words


def settings(cards, more=""):
    return {"game.yaml": f"title: Test\nprint: {{cards: {{{cards}}}, {more}}}"}


def picture(colour, size=(40, 56)):
    out = BytesIO()
    Image.new("RGB", size, colour).save(out, "PNG")
    return out.getvalue()


def type_sizes(page):
    texts = page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_TEXT], max_depth=9)
    return {round(text.get_font_size() * abs(text.get_matrix().a), 2) for text in texts}


def test_each_card_is_fitted_by_itself_and_loses_no_word(built):
    name = "Abcdefghij" * 6
    items = [{"name": "Short", "text": words(5, "s")}, {"name": "Long", "text": words(400)}, {"name": name}]
    path = built(settings("formats: single") | {"items.yaml": json.dumps(items)}, "cards") / "cards/single/items.pdf"
    pages, sizes = pdf_pages(path), [type_sizes(page) for page in pypdfium2.PdfDocument(path)]
    assert [word for word in " ".join(pages).split() if word[0] == "w"] == words(400).split()
    assert len(pages) > 3
    assert "Long (continued)" in pages[2]
    assert name in pages[-1].replace(" ", "")
    assert 11 in sizes[0]
    assert min(map(min, sizes)) == 7
    # Bleed and safe zone are 9 pt each.
    assert all(
        18 <= left < right <= 180 and 16 <= top < bottom <= 254
        for page in pdf_words(path)
        for _, left, top, right, bottom in page
    )


@pytest.mark.parametrize(
    ("paper", "copies", "pages"), [("a4", 1, 1), ("a4", 9, 1), ("letter", 9, 1), ("letter", 10, 2), ("a4", 18, 2)]
)
def test_home_sheets_are_full_and_centred(built, paper, copies, pages):
    path = (
        built(settings("", f"paper: {paper}") | {"items.yaml": f"{{name: Rope, copies: {copies}}}"}, "cards")
        / "cards/items.pdf"
    )
    assert (len(pdf_pages(path)), pdf_text(path).count("Rope")) == (pages, copies)
    lefts = sorted({round(left) for word, left, *_ in pdf_words(path)[0] if word == "Rope"})
    assert lefts[0] - 14 == pytest.approx((pypdfium2.PdfDocument(path)[0].get_width() - 540) / 2, abs=1)


@pytest.mark.parametrize("flip", ["long", "short"])
def test_each_back_lands_behind_its_front(built, flip):
    colours = {"Red": (255, 0, 0), "Lime": (0, 255, 0), "Blue": (0, 0, 255), "Aqua": (0, 255, 255)}
    files = {f"art/{name}.png": picture(colour) for name, colour in colours.items()}
    files["items.yaml"] = json.dumps([{"name": name, "back": f"{name}.png"} for name in colours])
    path = built(files | settings(f"layout: duplex, flip: {flip}, offset: {{right: 5}}"), "cards") / "cards/items.pdf"
    backs = pypdfium2.PdfDocument(path)[1].render().to_pil().convert("RGB")
    for name, left, top, *_ in (word for word in pdf_words(path)[0] if word[0] in colours):
        for x in (left - 12, left + 164):  # just inside each edge of the card
            behind = (backs.width - x, top) if flip == "long" else (x, backs.height - top)
            assert backs.getpixel((behind[0] + 14.2, behind[1])) == colours[name]


def test_fold_over_puts_the_back_beside_the_front(built):
    files = {"items.yaml": "name: Rope", "art/red.png": picture("red")}
    path = built(files | settings("layout: fold, back: red.png"), "cards") / "cards/items.pdf"
    (_, left, top, *_), (page,) = (
        next(word for word in pdf_words(path)[0] if word[0] == "Rope"),
        pypdfium2.PdfDocument(path),
    )
    assert page.render().to_pil().convert("RGB").getpixel((left - 20, top)) == (255, 0, 0)


@pytest.mark.parametrize(("size", "pixels"), [("poker", (825, 1125)), ("tarot", (900, 1500)), ("2x3in", (675, 975))])
def test_sizes_for_card_printers_and_tabletop_simulator(built, size, pixels):
    files = settings(f"size: {size}, formats: [single, png, tts]") | {"items.yaml": "{name: Rope, copies: 4}"}
    cards = built(files, "cards") / "cards"
    with pikepdf.open(cards / "single/items.pdf") as pdf:
        assert [float(side) for side in pdf.pages[3].TrimBox] == [9, 9, pixels[0] * 0.24 - 9, pixels[1] * 0.24 - 9]
    assert {Image.open(path).size for path in (cards / "png/items").iterdir()} == {pixels}
    (deck,) = json.loads((cards / "tts/items/deck.json").read_text())
    sheet = Image.open(cards / "tts/items" / deck["face"])
    assert deck["number"] == 4 < deck["width"] * deck["height"]
    assert (sheet.mode, max(sheet.size) <= 4096, sheet.width % deck["width"]) == ("RGB", True, 0)


def test_one_picture_on_many_cards_is_stored_once(built):
    out = BytesIO()
    Image.frombytes("RGB", (400, 400), os.urandom(480_000)).save(out, "PNG")
    items = json.dumps([{"name": f"Card {number}", "image": "big.png"} for number in range(30)])
    deck = built({"items.yaml": items, "art/big.png": out.getvalue()}, "cards") / "cards/items.pdf"
    with pikepdf.open(deck) as pdf:
        assert sum(isinstance(one, pikepdf.Stream) and one.get("/Subtype") == "/Image" for one in pdf.objects) == 1


def test_a_changed_picture_is_not_taken_from_the_cache(built):
    out = built({"items.yaml": "{name: A, image: a.png}", "art/a.png": picture("red")}, "cards")
    before = (out / "cards/items.pdf").read_bytes()
    (out.parent / "art/a.png").write_bytes(picture("blue"))
    assert build_game(out.parent, out, only=["cards"]).ok
    assert (out / "cards/items.pdf").read_bytes() != before


def test_cards_are_chosen_by_id_or_tag(hexwright, folder, tmp_path):
    source = folder({"items.yaml": "[{name: Rope, tags: Gear}, {name: Lamp}, {name: Bell}]"})
    assert hexwright("build", source, "--only", "cards", "--cards", "gear,lamp", "--out", tmp_path / "out").status == 0
    assert [name in pdf_text(tmp_path / "out/cards/items.pdf") for name in ("Rope", "Lamp", "Bell")] == [
        True,
        True,
        False,
    ]
    assert not check_game(source, overrides=["print.cards.only=gaer"]).ok


def test_a_picture_sits_where_it_is_told_to(built):
    places = ("top", "bottom", "left", "right", "full", "none")
    items = [{"name": place, "card_art": place, "image": "red.png", "text": words(12)} for place in places]
    files = {"items.yaml": json.dumps(items), "art/red.png": picture("red", (600, 500))}
    path, found = built(files | settings("formats: single"), "cards") / "cards/single/items.pdf", {}
    for page, (place, text) in enumerate(zip(places, pdf_words(path), strict=True)):
        red, green, _ = pdf_image(path, page).split()
        art = ImageChops.subtract(red, green).point(lambda level: 255 * (level > 250)).getbbox()
        found[place] = art, *(box for word, *box in text if word in ("w0x", "w11x"))
    assert found["none"][0] is None
    assert found["top"][0][3] <= found["top"][1][1] + 2
    assert found["bottom"][2][3] < found["bottom"][0][1] and found["bottom"][0][3] > 232
    assert found["left"][0][2] < found["left"][1][0] and found["right"][1][2] < found["right"][0][0]
    assert found["full"][0] == (0, 0, 198, 270) and found["full"][2][3] > 225
    # Its words have paper behind them.
    assert pdf_image(path, 4).getpixel((found["full"][1][0] - 2, found["full"][1][1] + 4)) == (255, 255, 255)


def test_home_sheets_save_ink_and_every_corner_has_its_own_mark(built):
    def sheet(ink, page):
        files = settings(f"ink: {ink}, layout: duplex") | {"items.yaml": "{name: Rope, copies: 9}"}
        return pdf_image(built(files, "cards") / "cards/items.pdf", page, scale=4).convert("L")

    for page in (1, 0):
        light, full = sheet("light", page), sheet("full", page)
        assert 255 - ImageStat.Stat(light).mean[0] < (255 - ImageStat.Stat(full).mean[0]) / 5
    # The corners of the middle card, which are far from the marks in the margin.
    for x, y in product((-360, 360), (-504, 504)):
        for dx, dy in ((20, 0), (0, 20), (-20, 0), (0, -20)):
            left, top = light.width // 2 + x + dx - 3, light.height // 2 + y + dy - 3
            for darkest, lightest in (one.crop((left, top, left + 7, top + 7)).getextrema() for one in (light, full)):
                assert darkest < 60 and lightest > 240


def test_a_back_suits_its_game_and_a_kind_may_have_its_own_sign_and_back(built):
    def back(rules, more=None):
        files = {"game.yaml": f"title: T\n{rules}\nprint: {{cards: {{formats: single}}}}", "items.yaml": "name: Rope"}
        return pdf_image(built(files | (more or {}), "cards") / "cards/single/items.backs.pdf", 0)

    backs = [back(rules) for rules in ("", "checks: pool", "checks: elemental", "rules: false")]
    backs.append(back("", {"kinds/items.yaml": "icon: anchor"}))
    assert len({one.tobytes() for one in backs}) == 5
    own = back("", {"kinds/items.yaml": "back: red.png", "art/red.png": picture("red")})
    assert own.getcolors() == [(198 * 270, (255, 0, 0))]
