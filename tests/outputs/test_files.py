"""Pictures of every sort, and names that every system can hold."""

import re
import subprocess
import sys
from io import BytesIO
from pathlib import PureWindowsPath

import pikepdf
from PIL import Image

from builder import build_game
from tests.helpers import pdf_text, snapshot

BARE = {"game.yaml": "title: Test\nrules: false"}


def saved(mode, format_, size=(60, 40)):
    out = BytesIO()
    Image.new(mode, size).save(out, format_)
    return out.getvalue()


def test_each_sort_of_picture_is_in_the_book_and_on_the_site(built):
    sorts = {"a.tif": ("CMYK", "TIFF"), "b.bmp": ("P", "BMP"), "c.jfif": ("CMYK", "JPEG"), "d.avif": ("RGB", "AVIF")}
    sorts |= {"e.gif": ("P", "GIF"), "f.png": ("I;16", "PNG"), "g.png": ("RGB", "JPEG"), "h.webp": ("RGB", "WEBP")}
    files = {f"art/{name}": saved(*sort, size=(60 + at, 40)) for at, (name, sort) in enumerate(sorts.items())}
    out = built(BARE | files | {"rules/a.md": "\n\n".join(f"![[{name}|150]]" for name in sorts)}, "book", "site")
    with pikepdf.open(out / "rulebook.pdf") as pdf:
        assert len(pdf.pages[3].get_images()) == len(sorts)
    shown = re.findall(r'<img src="\.\./([^"]*)"', (out / "site/rules/a.html").read_text(encoding="utf-8"))
    assert [Image.open(out / "site" / name).format for name in shown][:3] == ["PNG", "BMP", "JPEG"]


def test_a_picture_just_within_the_limit_raises_nothing(folder, tmp_path):
    source = folder(BARE | {"art/a.png": saved("1", "PNG", (9900, 9900)), "rules/a.md": "![](a.png)"})
    command = [
        sys.executable,
        "-m",
        "builder",
        "build",
        source,
        "--only",
        "book",
        "--strict",
        "--out",
        tmp_path / "out",
    ]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert (ran.returncode, "Warning" in ran.stderr) == (0, False)


def test_no_file_has_a_name_that_windows_keeps_for_itself(hexwright, folder):
    files = {
        "game.yaml": "title: Test\nrules: false\nprint: {cards: {formats: [sheets, png]}}",
        "kinds/aux.yaml": "one: Helper",
        "aux.yaml": "{name: Con, text: '[[Nul]] [[COM1]]'}",
        "characters.yaml": "name: Nul",
        "rules/a.md": "# A\n# COM1",
    }
    source = folder(files)
    assert hexwright("add", "item", "Prn", source).status == 0
    assert (source / "items/prn_.yaml").exists()
    written = build_game(source, source / "build", balance=False).files
    assert {"site/aux_/con_.html", "sheets/characters/nul_.pdf", "cards/png/aux_/con_.png"} <= set(written)
    assert not [step for name in written for step in name.split("/") if PureWindowsPath(step).is_reserved()]
    site = source / "build/site"
    for name, page in snapshot(site).items():
        for link in re.findall(rb'href="([^"#:?]+)[#"?]', page) if name.endswith(".html") else ():
            assert ((site / name).parent / link.decode()).exists(), (name, link)
    assert "Con" in pdf_text(source / "build/cards/aux_.pdf")
