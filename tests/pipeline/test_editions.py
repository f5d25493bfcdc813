import sys
from zipfile import ZipFile

import pytest

from builder import build_game, check_game
from builder.diagnostics import Report
from builder.outputs.site import zip_file
from builder.simulation.bands import RATINGS
from tests.helpers import html_text, pdf_text, snapshot, write
from tests.outputs.test_cards import picture

FILES = {
    "game.yaml": "title: Test\ncore_rules: false",
    "rules/open.md": "Beware [[Trap|the floor]]. ![[Wolf]]",
    "rules/plot.md": "---\naudience: gm\n---\n# Plot\n\nHUSH",
    "items.yaml": """
        - {name: Rope}
        - {name: Trap, text: HUSH, audience: GM, image: hush.png}
        - {name: Sketch, text: ROUGH, draft: true}
    """,
    "encounters.yaml": "[{name: Wolf, goals: {Destroy: 2}}, {name: HUSH, audience: gm, goals: {Destroy: 2}}]",
    "art/hush.png": picture("red"),
}


def mentions(out, word):
    texts = {
        name: pdf_text(out / name) if name.endswith(".pdf") else content.decode(errors="ignore")
        for name, content in snapshot(out).items()
    }
    return [name for name, text in texts.items() if word in text or word.lower() in name]


def test_the_players_edition_has_nothing_of_the_gms(built):
    full, players = (built(FILES, edition=edition, balance=True) for edition in ("full", "players"))
    assert {"game.json", "rulebook.pdf", "cards/items.pdf", "site/assets/site-index.js"} <= set(mentions(full, "HUSH"))
    assert mentions(players, "HUSH") == mentions(full, "ROUGH") == []
    assert [(out / "site/gm/balance.html").exists() for out in (full, players)] == [True, False]
    assert "Beware the floor." in html_text(players / "site/rules/open.html")
    assert "trap.html" not in (players / "site/rules/open.html").read_text()


def test_the_gms_fields_and_choices_are_in_the_full_edition_only(built):
    files = {
        "game.yaml": "title: Test\nrules: false",
        "kinds/folk.yaml": """
            cards: true
            fields:
              home: [Docks, HUSHhome]
              secret: text
              spoiler: {type: text, audience: all}
              serves: {type: folk, audience: gm}
              rooms: {list: true, fields: {name: text, GM notes: text}}
        """,
        "folk.yaml": """
            - {name: Mayor, audience: gm, home: HUSHhome}
            - {name: Baker}
            - name: Ferryman
              home: Docks
              secret: HUSHsecret
              spoiler: OPEN
              serves: Baker
              rooms: [{name: Hut, GM notes: HUSHroom}]
              fields: {"GM's notes": HUSHnotes}
        """,
        "rules/a.md": "```list\nof: folk\ncolumns: [name, secret, serves]\n```",
    }
    out = built(files, "site", "cards", "data", edition="players")
    assert not mentions(out, "HUSH")
    assert "site/folk/ferryman.html" in mentions(out, "OPEN")
    assert "Baker" not in html_text(
        (out / "site/folk/ferryman.html").read_text().partition("</article")[0].partition("<article")[2]
    )
    out = built(files, "site", edition="full")
    assert all(mentions(out, f"HUSH{word}") for word in ("home", "secret", "room", "notes"))


def test_check_tells_what_either_edition_leaves_out_on_a_doubt(folder):
    files = {
        "kinds/spells.yaml": "chapter: false",
        "spells.yaml": "name: Frost",
        "rules/a.md": "---\ndraft: true\n---\n```list\nof: spells\n```",
        "items.yaml": "[{name: Chest, audience: gm, text: '![[Gem]]'}, {name: Gem}]",
    }
    messages = [one.message for one in check_game(folder(files), balance=False).diagnostics]
    assert sorted(message.partition(",")[0] for message in messages) == [
        "Frost is left out of every build",
        "Gem is left out of the players' edition",
    ]


def test_the_zip_has_the_site_at_its_top(hexwright, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(zip_file, "MOST_FILES", 10)
    ran = hexwright("build", folder({}), "--only", "site", "--zip", "--out", tmp_path / "out", "--json")
    with ZipFile(tmp_path / "out/site.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == snapshot(tmp_path / "out/site")
    assert [found["code"] for found in ran.json["diagnostics"]] == ["too-many-files"]


@pytest.mark.parametrize(
    ("limit", "most", "words"),
    [("LONGEST_PATH", 9, "art/B.png"), ("LARGEST_FILE", 5, "index.html has"), ("LARGEST_SITE", 9, "unpacks to")],
)
def test_each_limit_of_itch_is_checked(tmp_path, monkeypatch, limit, most, words):
    site = write(tmp_path / "site", {"game.yaml": None, "index.html": "123456", "art/B.png": "1234"})
    for allowed, expected in ((99, False), (most - 1, True)):
        monkeypatch.setattr(zip_file, limit, allowed)
        zip_file.zip_site(site, report := Report())
        found = [one for one in report.diagnostics if one.code == "too-large-to-upload" and words in one.message]
        assert bool(found) == expected


def test_the_zip_is_the_same_on_windows(tmp_path, monkeypatch):
    site = write(tmp_path / "site", {"game.yaml": None, "a.html": "a", "B.html": "b", "a/b.html": "c"})
    zip_file.zip_site(site, Report())
    here = (tmp_path / "site.zip").read_bytes()
    assert ZipFile(tmp_path / "site.zip").namelist() == ["B.html", "a.html", "a/b.html"]
    monkeypatch.setattr(sys, "platform", "win32")
    zip_file.zip_site(site, Report())
    assert (tmp_path / "site.zip").read_bytes() == here


def test_the_gms_material_replaces_the_players_edition_only_when_asked(hexwright, folder, tmp_path):
    build = ["build", folder(FILES), "--only", "data", "--no-balance", "--out", tmp_path / "out"]
    assert "Built the full edition, with the GM's material (2 entries and 1 chapter)" in hexwright(*build).out
    assert "Built the players' edition, without the GM's material (2 " in hexwright(*build, "--edition", "players").out
    players = snapshot(tmp_path / "out")
    refused = hexwright(*build)
    assert refused.status == 2 and "--edition players" in refused.err and "--edition full" in refused.err
    with pytest.raises(ValueError, match="holds the players' edition"):
        build_game(build[1], tmp_path / "out", only=["data"], balance=False)
    assert snapshot(tmp_path / "out") == players
    assert hexwright(*build, "--edition", "full", "--json").json["edition"] == "full"
    assert mentions(tmp_path / "out", "HUSH") == ["game.json"]


@pytest.mark.parametrize(("item", "status"), [("audience: gm", 2), ("draft: true", 0), ("text: '[Hush]{.secret}'", 2)])
def test_a_zip_needs_its_edition_stated_if_anything_is_the_gms(hexwright, folder, tmp_path, item, status):
    source = folder({"game.yaml": "title: Test\nrules: false", "items.yaml": f"name: Trap\n{item}"})
    assert hexwright("build", source, "--only", "site", "--zip", "--out", tmp_path / "out").status == status
    assert (tmp_path / "out/site.zip").exists() == (status == 0)


def test_one_edition_replaces_all_of_the_other(built):
    out = built(FILES, "site", "data")
    assert build_game(out.parent, out, only=["site"], edition="players", balance=False).ok
    assert mentions(out, "HUSH") == []


def test_both_editions_have_the_same_ratings(built):
    files = {
        "encounters.yaml": "{name: Wolf, goals: {Destroy: 6}, actions: [{name: Bite, cost: 9, damage: 4}]}",
        "classes.yaml": "name: Scout",
        "abilities.yaml": "{name: Secret, class: Scout, audience: gm, effects: {extra_successes: 9}}",
    }

    def rating(files, edition):
        page = built(files, "site", edition=edition, balance=True) / "site/encounters/wolf.html"
        return [word for word in RATINGS if word in html_text(page).lower().split()]

    without_the_ability = rating(files | {"abilities.yaml": None}, "players")
    assert rating(files, "players") == rating(files, "full") != without_the_ability
