import json
import subprocess

import pikepdf
import pypdfium2
from PIL import Image

from tests.helpers import pdf_text, words

FILES = {
    "game.yaml": "title: Test\nflower: {hexes: 7}\ncharacters: {abilities: 0}",
    "emotions.yaml": "{name: Страх, steps: [Тревога, Страх, Ужас]}",
    "characters.yaml": "{name: Ила, id: ila, health: 8, flower: [[Страх, .], [., ., .], [., .]]}",
}


def fields(path):
    with pikepdf.open(path) as pdf:
        return {
            str(field.T): (str(field.V), [float(side) for side in field.Rect]) for field in pdf.Root.AcroForm.Fields
        }


def test_values_and_ticks_show_in_poppler_and_pdfium(built, tmp_path):
    path = built(FILES, "sheets") / "sheets/characters/ila.pdf"
    found = fields(path)
    names = ("name", "hex_1", "hex_1_mark_2", "hex_1_mark_3", "health_8", "health_9", "hex_2")
    assert [found[name][0] for name in names] == ["Ила", "Страх", "/Yes", "/Off", "/Off", "/Yes", ""]
    subprocess.run(["pdftoppm", "-r", "288", "-gray", "-singlefile", path, tmp_path / "poppler"], check=True)
    document = pypdfium2.PdfDocument(path)
    document.init_forms()
    for page in (Image.open(tmp_path / "poppler.pgm"), document[0].render(scale=4).to_pil().convert("L")):
        inked = []
        for left, bottom, right, top in (found[name][1] for name in names):
            inner = (4 * left + 9, page.height - 4 * top + 9, 4 * right - 9, page.height - 4 * bottom - 9)
            inked.append(page.crop(inner).getextrema()[0] < 100)
        assert inked == [True, True, True, False, False, True, False]
    assert "Страх" in subprocess.check_output(["pdftotext", path, "-"], encoding="utf-8")


def test_many_long_abilities_go_on_to_more_pages(built):
    abilities = [{"name": f"Gift {number}", "text": words(80, f"a{number}w")} for number in range(25)]
    character = {"name": "Ila", "abilities": [ability["name"] for ability in abilities]}
    out = built(FILES | {"abilities.yaml": json.dumps(abilities), "characters.yaml": json.dumps(character)}, "sheets")
    printed = set(pdf_text(out / "sheets/characters/ila.pdf").split())
    assert all(word in printed for ability in abilities for word in ability["text"].split())


def test_a_sheet_has_only_the_parts_that_the_game_uses(built):
    def parts(settings):
        sheets = built({"game.yaml": f"title: Test\n{settings}"}, "sheets") / "sheets"
        return {name.split("_")[0] for path in sheets.iterdir() for name in fields(path)}

    assert parts("") >= {"hex", "facet", "magic", "key", "lesson", "advantage", "goal"}
    assert not parts("checks: pool\nmagic: false") & {"hex", "magic", "spell", "signature", "challenge"}
    assert parts("encounters: false") == {"name", "player", "skills", "hex", "notes"}


def test_what_is_typed_into_a_sheet_keeps_its_letters(built, tmp_path):
    typed, raw = "Łucja Жук 10", pypdfium2.raw
    path = built(FILES, "sheets") / "sheets/blank.pdf"
    left, bottom, *_ = fields(path)["name"][1]
    document = pypdfium2.PdfDocument(path)
    document.init_forms()
    page = document[0]
    for press in (raw.FORM_OnLButtonDown, raw.FORM_OnLButtonUp):
        press(document.formenv, page, 0, left + 5, bottom + 5)
    for sign in typed:
        raw.FORM_OnChar(document.formenv, page, ord(sign), 0)
    raw.FORM_ForceToKillFocus(document.formenv)
    document.save(tmp_path / "typed.pdf")
    # Poppler draws the value afresh, as many viewers do.
    with pikepdf.open(path) as pdf:
        pdf.Root.AcroForm.Fields[0].V, pdf.Root.AcroForm.NeedAppearances = typed, True
        pdf.save(tmp_path / "filled.pdf")
    assert fields(tmp_path / "typed.pdf")["name"][0] == typed
    for name in ("typed.pdf", "filled.pdf"):
        assert typed in subprocess.check_output(["pdftotext", tmp_path / name, "-"], encoding="utf-8")
