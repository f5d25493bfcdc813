"""`release`, `changes`, `compare` with a release, and `build --since`."""

import json

import pytest

from builder.views.changes.words import reworded
from tests.helpers import html_text, pdf_text, snapshot, write
from tests.outputs.test_cards import picture
from tests.pipeline.test_secrets import leaks

FIRST = {
    "game.yaml": "title: Lamps\nversion: '1.0'\ncore_rules: false\nbalance: {table: plain}",
    "abilities.yaml": """
        - {name: Flare, text: Throw oil on the wick., effects: {extra_dice: 2, facet: Daring}}
        - {name: Dirge, effects: {heal: 1}}
    """,
    "items.yaml": """
        - {name: Rope, copies: 2}
        - {name: Bell, text: It rings., image: bell.png}
        - {name: Map, text: Half is inked out.}
        - {name: Pole, text: Nine feet of it., fields: {Price: 3 pence}}
    """,
    "encounters.yaml": "{name: Snuffer, turns: 2, goals: {Destroy: 4}, actions: [{name: Pinch, cost: 2, damage: 1}]}",
    "kinds/beasts.yaml": "fields: {HP: whole number, bites: {list: true, fields: {name: text, harm: dice}}}",
    "beasts.yaml": "{name: Otter, HP: 4, bites: [{name: Nip, harm: d4}]}",
    "rules/a.md": "# Start\n\nYou have [[setting:health]] Health.\n\nThis stays as it is.\n\n![[Flare]]",
    "art/bell.png": picture("red"),
}


@pytest.fixture
def released(hexwright, folder):
    """Releases a game, and then edits it: each edit is a file's name, some words in it, and what they become."""

    def release(*edits, files=FIRST, flags=("--no-balance",)):
        source = folder(files)
        assert hexwright("release", source, *flags).status == 0
        for name, old, new in edits:
            text = (source / name).read_text(encoding="utf-8")
            assert old in text
            (source / name).write_text(text.replace(old, new), encoding="utf-8")
        return source

    return release


def lines(hexwright, source, *flags):
    ran = hexwright("changes", source, *(flags or ["--no-balance"]))
    assert ran.status == 0, ran
    return [line.strip() for line in ran.out.split("\n") if line.startswith("  ")]


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ([("items.yaml", "{name: Rope, copies: 2}", "# A note.\n- {copies: 2, name: Rope}")], []),
        ([("encounters.yaml", "cost: 2", "cost: 3")], ["Snuffer: Pinch costs 3 (was 2)"]),
        ([("encounters.yaml", "Destroy: 4", "Destroy: 5")], ["Snuffer: Destroy has difficulty 5 (was 4)"]),
        (
            [("encounters.yaml", "Pinch", "Nip")],
            ["Snuffer: new: Nip costs 2: 1 damage; no longer: Pinch costs 2: 1 damage"],
        ),
        ([("abilities.yaml", "oil on", "tar on")], ["Flare", "Throw [-oil-] {+tar+} on the wick."]),
        ([("abilities.yaml", "heal: 1", "heal: 2")], ["Dirge: Restore 2 Health (was Restore 1 Health)"]),
        ([("items.yaml", "3 pence", "4 pence")], ["Pole: Price is 4 pence (was 3 pence)"]),
        (
            [("beasts.yaml", "d4", "d6"), ("beasts.yaml", "4,", "5,")],
            ["Otter: HP is 5 (was 4); Nip: Harm is d6 (was d4)"],
        ),
        ([("items.yaml", "name: Map", "name: Chart")], ["Chart (was Map)"]),
        ([("items.yaml", "name: Rope", "name: Line, aliases: Rope")], ["Line (was Rope)"]),
        ([("items.yaml", "name: Rope", "name: Line")], ["Line: new", "Rope: removed"]),
        ([("items.yaml", "name: Rope", "draft: true, name: Rope")], ["Rope: removed"]),
        (
            [("game.yaml", "title: Lamps", "title: Wicks\nhealth: 12")],
            ["Wicks: Title is Wicks (was Lamps); Health is 12 (was 10)", "Start", "You have [-10-] {+12+} Health."],
        ),
    ],
)
def test_a_change_is_told_in_a_players_words(hexwright, released, edits, said):
    assert lines(hexwright, released(*edits)) == said


PARTY = {
    "game.yaml": "title: Lamps\nversion: '1.0'\ncore_rules: false\nflower: {hexes: 7}",
    "items.yaml": "[{name: Rope}, {name: Pole}, {name: Bell}]",
    "characters.yaml": "{name: Wren, facets: {Daring: 2}, flower: [[Rope, Pole], [Bell, ., .], [., .]]}",
    "encounters.yaml": "{name: Moths, goals: {Destroy: 4}}",
    "adventures.yaml": "{name: Night, scenes: [{name: Shop, text: Wax.}, {encounter: Moths}, {name: End, text: Sun.}]}",
}


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (("characters.yaml", "Daring: 2", "Daring: 1"), "Wren: Daring is 1 (was 2)"),
        (("characters.yaml", "Rope, Pole", "Pole, Rope"), "Wren: Pole is in hex 1 (was 2); Rope is in hex 2 (was 1)"),
        (("characters.yaml", "Bell", "."), "Wren: no longer: Flower: Bell"),
        (("adventures.yaml", "{name: Shop, text: Wax.}, ", ""), "Night: no longer: Scene: Shop"),
        (
            ("adventures.yaml", "{name: Shop, text: Wax.}, {encounter: Moths}", "Moths, {name: Shop, text: Wax.}"),
            "Night: its scenes are Moths, Shop, End (was Shop, Moths, End)",
        ),
    ],
)
def test_characters_and_adventures_are_compared_part_by_part(hexwright, released, edit, said):
    assert lines(hexwright, released(edit, files=PARTY)) == [said]


def test_players_are_told_nothing_of_a_field_that_is_the_gms_in_either_version(hexwright, released):
    files = {
        "game.yaml": "title: Fen\nversion: '1.0'\nrules: false",
        "kinds/beasts.yaml": "fields: {secret: text, bane: {type: text, audience: gm}, lair: {type: text}}",
        "beasts.yaml": "{name: Otter, text: It likes reeds., secret: Mayor, bane: Salt, lair: reeds}",
    }
    source = released(("kinds/beasts.yaml", "lair: {", "lair: {audience: gm, "), files=files)
    assert "would show it to players" in hexwright("rename", "beasts.secret", "past", source).err
    for old, new in (("beasts.bane", "weakness"), ("beasts.lair", "den")):
        assert hexwright("rename", old, new, source).status == 0
    assert len(lines(hexwright, source)) == 1
    assert lines(hexwright, source, "--no-balance", "--edition", "players") == []


def test_renames_are_followed_into_all_that_reads_differently(hexwright, released):
    source = released()
    for old, new in (("Daring", "Courage"), ("Destroy", "Banish"), ("Flare", "Blaze"), ("beasts.HP", "Hits")):
        assert hexwright("rename", old, new, source).status == 0
    write(source, {"game.yaml": None, "art/bell.png": picture("blue")})
    assert lines(hexwright, source) == [
        "Lamps: Beasts now have Hits (was HP)",
        "Courage (was Daring)",
        "Banish (was Destroy)",
        "Start",
        "[-Flare-] {+Blaze+}",
        "Blaze (was Flare): +2 dice with Courage (was +2 dice with Daring)",
        "Bell: a new picture",
        "Snuffer: Goal: Banish (was Destroy)",
    ]
    data = hexwright("changes", source, "--no-balance", "--json").json
    blaze = next(one for one in data["changes"] if one["id"] == "flare")
    assert data["since"] == "1.0"
    assert blaze.items() >= {"kind": "abilities", "name": "Blaze", "change": "changed", "was": "Flare"}.items()


@pytest.mark.parametrize("flags", [(), ("--no-balance",)])
def test_a_rating_that_has_moved_is_told_and_compare_names_the_cause(hexwright, released, flags):
    source = released(("encounters.yaml", "damage: 1", "damage: 9"), ("items.yaml", "rings", "tolls"), flags=flags)
    assert hexwright("rename", "Destroy", "Banish", source).status == 0
    (said,) = (line for line in lines(hexwright, source, "--since", "1.0") if line.startswith("Snuffer"))
    assert said.endswith("Pinch does 9 damage (was 1); now deadly (was trivial)")
    for arguments in ([source, "--since", "1.0"], [source / "releases/1.0.json"], ["1.0", source]):
        (row,) = hexwright("compare", *arguments, "--fights", 500, "--json").json["comparisons"]
        assert (row["goal"], row["before"]["rating"], row["after"]["rating"]) == ("Banish", "trivial", "deadly")
        assert [one["id"] for one in row["changes"]] == ["snuffer"]
    shown = hexwright("compare", source, "--since", "1.0", "--fights", 500).out
    assert "Behind the figures of Snuffer" in shown
    assert "snuffer" not in shown


def test_releases_keep_their_order_and_are_not_replaced_unasked(hexwright, released):
    source = released(("abilities.yaml", "oil", "tar"))
    kept = snapshot(source / "releases")
    assert "give it a new version" in hexwright("release", source, "--no-balance").err
    assert snapshot(source / "releases") == kept
    write(source, {"game.yaml": FIRST["game.yaml"].replace("'1.0'", "0.9 / beta")})
    assert hexwright("release", source, "--no-balance", "--json").json["file"] == "releases/0.9-beta.json"
    assert hexwright("release", source, "--no-balance").status == 0
    assert hexwright("changes", source, "--no-balance", "--json").json == {"since": "0.9 / beta", "changes": []}
    assert "choose from 1.0 or 0.9 / beta" in hexwright("changes", source, "--since", "2").err
    assert hexwright("check", source, "--no-balance", "--strict").status == 0
    write(source, {"game.yaml": "title: Lamps"})
    assert "needs a version" in hexwright("release", source).err


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[:200], "cannot be read as a release"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "a later Hexwright"),
        (lambda text: text.replace('"beasts.yaml"', '"../beasts.yaml"'), "outside its game"),
        (lambda text: text.replace("HP: 4", "HP: many"), "cannot be read, at beasts.yaml:1"),
    ],
)
def test_a_damaged_release_is_named(hexwright, released, damage, words):
    path = released() / "releases/1.0.json"
    path.write_text(damage(path.read_text(encoding="utf-8")), encoding="utf-8")
    ran = hexwright("changes", path.parent.parent, "--no-balance")
    assert ran.status == 2 and words in ran.err


def test_errata_a_reprint_and_marks(hexwright, released):
    source = released(
        ("game.yaml", "'1.0'", "'1.1'"),
        ("items.yaml", "copies: 2", "copies: 3"),
        ("items.yaml", "{name: Map, text: Half is inked out.}", "{name: Wick}"),
        ("abilities.yaml", "oil", "tar"),
    )
    out = source / "build"
    assert hexwright("build", source, "--out", out, "--since", "1.0", "--no-balance", "--strict").status == 0
    deck = pdf_text(out / "cards/changed.pdf")
    counts = {name: deck.count(name) for name in ("Flare", "Rope", "Wick", "Dirge", "Bell", "Pole", "Map", "Snuffer")}
    assert counts == dict.fromkeys(counts, 0) | {"Flare": 1, "Rope": 1, "Wick": 1}
    for text in (
        pdf_text(out / "changes.pdf"),
        html_text((out / "site/about/changes.html").read_text().replace("<t", " <t")),
    ):
        changes, _, discards = text.partition("Cards to throw away")
        assert "Throw oil tar on the wick." in changes and "Dirge" not in changes
        assert "Flare Abilities 1 A reprinted card Map Items 1 Nothing" in discards and "Rope" not in discards
    marks = {
        name: html_text(out / f"site/{name}.html") for name in ("abilities/flare", "items/wick", "abilities/dirge")
    }
    assert [words for words in ("Changed since 1.0", "New since 1.0") if words in marks["abilities/dirge"]] == []
    assert "Changed since 1.0" in marks["abilities/flare"] and "New since 1.0" in marks["items/wick"]
    assert "changes.html#abilities/flare" in (out / "site/abilities/flare.html").read_text()
    assert {"changes.pdf", "cards/changed.pdf"} <= snapshot(out / "site/downloads").keys()
    assert hexwright("build", source, "--out", out, "--no-balance", "--only", "site,book,cards").status == 0
    assert not [name for name in snapshot(out) if "change" in name]


@pytest.mark.parametrize(
    ("edits", "words"),
    [([("beasts.yaml", "HP: 4", "HP: 5")], "HP is 5 (was 4)"), ([], "Nothing has changed")],
    ids=["only a number", "nothing"],
)
def test_errata_in_which_no_text_is_reworded_have_no_key_to_its_marks(hexwright, released, edits, words):
    source = released(*edits)
    out = source / "build"
    assert hexwright("build", source, "--out", out, "--since", "1.0", "--no-balance", "--only", "site").status == 0
    page = out / "site/about/changes.html"
    assert words in html_text(page)
    assert "<del>" not in page.read_text(encoding="utf-8")


def test_the_players_errata_have_nothing_of_the_gms_in_either_version(hexwright, released):
    files = {
        "game.yaml": FIRST["game.yaml"],
        "items.yaml": """
            - {name: hushalways, audience: gm, text: hushold}
            - {name: hushgone, audience: gm}
            - {name: hushlater, text: hushwasopen}
            - {name: Revealed, id: shown, audience: gm, text: hushbefore}
            - {name: Lamp, text: "It burns low. The keeper is hushtraitor. It wants [[hushgone]]."}
        """,
        "classes.yaml": "{name: hushclass}",
        "abilities.yaml": "[{name: hushability, class: hushclass}, {name: Dash, text: Run., class: []}]",
        "rules/a.md": "# A\n\nThe ferry is late.\n\nThe mayor is a hushwolf.\n\n:::gm\nhushpassage\n::: %%hushnote%%",
    }
    source = released(
        ("items.yaml", "hushold", "hushnew"),
        ("items.yaml", "- {name: hushgone, audience: gm}", "- {name: hushadded, audience: gm}"),
        ("items.yaml", "name: hushlater,", "name: hushlater, audience: gm,"),
        ("items.yaml", "audience: gm, text: hushbefore", "text: Plain now."),
        (
            "items.yaml",
            "low. The keeper is hushtraitor. It wants [[hushgone]].",
            "high. [The keeper is hushtraitor.]{.secret}",
        ),
        ("classes.yaml", "}", ", audience: gm}"),
        (
            "rules/a.md",
            "late.\n\nThe mayor is a hushwolf.\n\n:::gm\nhushpassage",
            "early.\n\n:::gm\nThe mayor is a hushwolf.",
        ),
        files=files,
    )
    out = source / "build"
    ran = hexwright("build", source, "--out", out, "--since", "1.0", "--no-balance", "--edition", "players", "--zip")
    assert ran.status == 0, ran
    assert leaks(out) == set()
    assert "The ferry is late early." in pdf_text(out / "changes.pdf")
    told = hexwright("changes", source, "--no-balance", "--edition", "players", "--json").json["changes"]
    assert [(one["name"], one["change"]) for one in told] == [
        ("A", "changed"),
        ("Revealed", "added"),
        ("Lamp", "changed"),
    ]
    assert "hushnew" in json.dumps(hexwright("changes", source, "--no-balance", "--json").json)


def test_a_long_text_shows_only_what_is_around_its_changes():
    words = [f"w{number}" for number in range(60)]
    edited = [*words[:30], "新しい", *words[31:]]
    (paragraph,) = reworded(f"Same.\n{' '.join(words)}", f"Same.\n{' '.join(edited)}", lambda _: False)
    shown = "".join(piece.text for piece in paragraph)
    assert shown == f"… {' '.join(words[22:31])} 新しい {' '.join(words[31:39])}…"
