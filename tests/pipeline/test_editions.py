from zipfile import ZipFile

from builder import build_game
from builder.model.balance import RATINGS
from builder.outputs.site import writing as site
from tests.helpers import html_text, pdf_text, snapshot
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


def test_the_zip_has_the_site_at_its_top(hexwright, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(site, "ITCH_FILES", 10)
    ran = hexwright("build", folder({}), "--only", "site", "--zip", "--out", tmp_path / "out", "--json")
    with ZipFile(tmp_path / "out/site.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == snapshot(tmp_path / "out/site")
    assert [found["code"] for found in ran.json["diagnostics"]] == ["too-many-files"]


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
