import json
import os
import subprocess
import sys

import pytest

from builder import build_game
from builder.outputs.pango import how_to_get_pango
from tests.helpers import html_text, pdf_text, snapshot, write
from tests.outputs.test_cards import picture

SMALL = {"game.yaml": "title: Test\nrules: false", "items.yaml": "[{name: Rope}, {name: Lamp}]"}
PICTURED = SMALL | {
    "items.yaml": "[{name: Rope, text: New}, {name: Épée, image: a.svg}]",
    "art/a.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
}
TYPED = "If HP <5 & <Target> flees, {{ 7*7 }} and 2*STR or 3*DEX"


def test_the_sample_checks_and_builds_without_a_warning(sample):
    out, outcome = sample
    assert outcome.diagnostics == ()
    assert {"site/index.html", "rulebook.pdf", "sheets/blank.pdf", "cards/encounters.pdf"} <= set(outcome.files)
    book = pdf_text(out / "rulebook.pdf")
    data = json.loads((out / "game.json").read_bytes())
    assert all(entry["name"] in book for kind in ("encounters", "abilities", "items") for entry in data[kind])


def test_the_samples_balance_page_rates_every_encounter_and_weighs_the_abilities(sample):
    out, _ = sample
    data = json.loads((out / "game.json").read_bytes())
    page = (out / "site/gm/balance.html").read_text(encoding="utf-8")
    for encounter in data["encounters"]:
        row = page.partition(f'<a href="#{encounter["id"]}">')[2].partition("</tr>")[0]
        assert row.count('class="cell ') >= 5, "one for each size of party"
        assert f'<h2 id="{encounter["id"]}">' in page
    assert page.count('<table class="spread">') == len(data["encounters"])
    assert page.count('<table class="worth">') >= len(data["classes"])


def run(*arguments, cwd, **variables):
    command = [sys.executable, "-m", "builder", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=os.environ | variables, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    """What a new process with an empty cache makes of PICTURED, in an awkward folder and an ASCII locale."""
    top = tmp_path_factory.mktemp("fresh")
    source = write(top / "My Game #2/André", PICTURED)
    assert run("build", source, "--out", "out", cwd=top, LANG="C", HEXWRIGHT_CACHE=str(top / "cache")).returncode == 0
    return snapshot(top / "out")


def test_the_same_input_gives_the_same_bytes_wherever_it_is(hexwright, fresh, tmp_path, own_cache):
    assert hexwright("build", write(tmp_path / "plain", PICTURED), "--out", tmp_path / "elsewhere").status == 0
    assert snapshot(tmp_path / "elsewhere") == fresh


def test_a_cached_build_is_a_fresh_one_and_damage_to_it_is_repaired(hexwright, fresh, folder, monkeypatch):
    source = folder(PICTURED | {"items.yaml": PICTURED["items.yaml"].replace("New", "Old")})
    monkeypatch.chdir(source)
    assert hexwright("build").status == 0
    assert snapshot(source / "build") != fresh
    write(source, PICTURED)
    for _ in range(2):
        assert hexwright("build").status == 0
        assert snapshot(source / "build") == fresh
        (source / "build/rulebook.pdf").write_bytes(b"damaged")


def test_a_changed_picture_in_a_hidden_folder_is_noticed(folder, tmp_path):
    source = folder({"rules/a.md": "![A map](../.attachments/map.png)"})
    for colour in ("red", "blue"):
        write(source, {"game.yaml": None, ".attachments/map.png": picture(colour)})
        assert build_game(source, tmp_path / "out", only=["site"], balance=False).ok
        assert [path.read_bytes() for path in (tmp_path / "out").rglob("map.png")] == [picture(colour)]


def test_text_stays_text_everywhere(built):
    out = built(SMALL | {"items.yaml": f"name: Rope\ntext: {TYPED}"})
    assert TYPED in html_text(out / "site/items/rope.html")
    assert TYPED in pdf_text(out / "rulebook.pdf")
    assert TYPED in pdf_text(out / "cards/items.pdf")


def test_a_failed_build_changes_nothing(built):
    out = built(SMALL, "site", "data")
    before = snapshot(out)
    write(out.parent, SMALL | {"items.yaml": "name: [broken"})
    assert not build_game(out.parent, out).ok
    assert snapshot(out) == before


def test_a_warning_from_layout_stops_a_strict_build(folder, tmp_path):
    source = folder(SMALL | {"items.yaml": "name: Rope\ntext: A ᚠ rune"})
    outcome = build_game(source, tmp_path / "out", only=["cards"], strict=True)
    assert [(one.code, one.span.line, one.span.column) for one in outcome.diagnostics] == [("missing-glyph", 2, 9)]
    assert not (tmp_path / "out").exists()


def test_stale_files_go_and_other_peoples_stay(built):
    out = built(SMALL, "site", "data")
    (out / "site/CNAME").write_text("mine")
    write(out.parent, SMALL | {"items.yaml": "name: Rope"})
    assert build_game(out.parent, out, only=["site"]).ok
    assert [(out / name).exists() for name in ("site/items/lamp.html", "site/CNAME", "game.json")] == [
        False,
        True,
        True,
    ]


def test_someone_elses_file_is_never_replaced(folder):
    source = folder(SMALL | {"game.json": "mine"})
    before = snapshot(source)
    assert [one.code for one in build_game(source, source, only=["site", "data"]).diagnostics] == ["cannot-write"]
    assert snapshot(source) == before


def test_without_pango_all_but_the_pdfs_works(folder, tmp_path):
    write(tmp_path / "fake", {"weasyprint/__init__.py": "raise OSError('cannot load library libpango')"})
    source, variables = (
        folder(SMALL),
        {"PYTHONPATH": str(tmp_path / "fake"), "HEXWRIGHT_CACHE": str(tmp_path / "cache")},
    )
    found = json.loads(run("build", "--json", cwd=source, **variables).stdout)
    assert [(one["code"], one["hint"]) for one in found["diagnostics"]] == [("no-pango", how_to_get_pango())]
    assert {"site/index.html", "game.json"} <= set(found["files"])


def test_a_picture_cannot_fetch_from_outside_the_game(folder, tmp_path):
    (tmp_path / "secret.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"><text y="9">SECRET</text></svg>')
    secret = (tmp_path / "secret.svg").as_uri()
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="90" height="20"><image href="{secret}"/></svg>'
    outcome = build_game(
        folder(SMALL | {"items.yaml": "{name: A, image: a.svg}", "art/a.svg": svg}), tmp_path / "out", only=["cards"]
    )
    assert {one.code for one in outcome.diagnostics} == {"missing-picture"}
    assert "SECRET" not in pdf_text(tmp_path / "out/cards/items.pdf")
