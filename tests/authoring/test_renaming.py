"""`rename`, on files as people type and save them."""

import json
from random import Random
from textwrap import dedent

import pytest

from builder.authoring import atomic_writes
from builder.systems.harmony.model.game import all_characters, rules_of
from tests.helpers import load, problems, snapshot, write

GAME = {
    "game.yaml": """\
        title: Test  # ours
        flower: {hexes: 7}
        encounters: {dice: pool, opening: {facet: daring}}
        terms: {Daring: Nerve}
        print: {cards: {only: [Flare, Rope]}}
        """,
    "abilities.yaml": """\
        # The first.
        - name: Flare   # keep this note
          effects: {extra_dice: 1, facet: Daring, feeling: Fear}
        - {name: Solar Flare, text: 'It''s a big [[flare]], a Flare and a Solar Flare.'}
        """,
    "emotions.yaml": "name: Fear\nsteps:\n  - Unease\n  - Fear\n",
    "items.yaml": "- {name: Rope, aliases: Cord}\n- name: Sword\n  aliases:\n    - Blade\n",
    "encounters.yaml": "{name: Wolf, goals: {destroy: 3}, actions: [{name: Bite, cost: 1, stir: Fear, block: Daring}]}",
    "characters.yaml": """\
        name: Ila
        facets: {Daring: 2}
        abilities: abilities/Flare
        harm: 2
        weapon: Sword
        stats: {Might: 3}
        flower: [[Unease, {item: Rope, dots: 1}], [Fear, ., .], [., .]]
        """,
    "kinds/characters.yaml": """\
        fields:
          harm: whole number
          weapon: items
          stats:
            fields: {Might: whole number, lift: {formula: Might * 2 + harm}}
          guard: {formula: 'stats.Might - harm + (weapon = "Sword")'}
        """,
    "rules/a.md": """\
        # A

        Use [[Flare]], ![[Flare]] or [[abilities/flare]], and feel [[Unease]]. `[[Flare]]` is code.

        | What | Page |
        |---|---|
        | It | [[Flare\\|the light]] |

        > ```list
        > of: characters
        > where: {weapon: Sword, harm: 1+}
        > sort: -harm
        > columns: [name, Might, stats.Might, Daring]
        > ```
        """,
}


def changed_lines(source):
    lines = {}
    for name, text in GAME.items():
        before, after = dedent(text).split("\n"), (source / name).read_text(encoding="utf-8").split("\n")
        lines[name] = [line.strip() for line in after if line not in before]
    return {name: some for name, some in lines.items() if some}


CASES = {
    ("Flare", "Blaze"): {
        "game.yaml": ["print: {cards: {only: [Blaze, Rope]}}"],
        "abilities.yaml": [
            "- name: Blaze   # keep this note",
            "id: flare",
            "aliases: [Flare]",
            "- {name: Solar Flare, text: 'It''s a big [[blaze]], a Flare and a Solar Flare.'}",
        ],
        "characters.yaml": ["abilities: abilities/Blaze"],
        "rules/a.md": [
            "Use [[Blaze]], ![[Blaze]] or [[abilities/flare]], and feel [[Unease]]. `[[Flare]]` is code.",
            "| It | [[Blaze\\|the light]] |",
        ],
    },
    ("Cord", "Rope, Old: 50'"): {
        "game.yaml": ["""print: {cards: {only: [Flare, "Rope, Old: 50'"]}}"""],
        "items.yaml": ["""- {name: "Rope, Old: 50'", id: rope, aliases: [Cord, Rope]}"""],
        "characters.yaml": ["""flower: [[Unease, {item: "Rope, Old: 50'", dots: 1}], [Fear, ., .], [., .]]"""],
    },
    ("Sword", "Knight's Sword"): {
        "items.yaml": ["- name: Knight's Sword", "id: sword", "- Sword"],
        "characters.yaml": ["weapon: Knight's Sword"],
        "kinds/characters.yaml": ["""guard: {formula: 'stats.Might - harm + (weapon = "Knight''s Sword")'}"""],
        "rules/a.md": ["> where: {weapon: Knight's Sword, harm: 1+}"],
    },
    ("Daring", "Courage"): {
        "game.yaml": [
            "encounters: {dice: pool, opening: {facet: Courage}}",
            "terms: {Courage: Nerve}",
            "facets:",
            "names: [Courage, Understanding, Sensitivity, Subtlety, Adaptability]",
            "renamed:",
            "facets:",
            "Daring: Courage",
        ],
        "abilities.yaml": ["effects: {extra_dice: 1, facet: Courage, feeling: Fear}"],
        "encounters.yaml": [
            "{name: Wolf, goals: {destroy: 3}, actions: [{name: Bite, cost: 1, stir: Fear, block: Courage}]}"
        ],
        "characters.yaml": ["facets: {Courage: 2}"],
        "rules/a.md": ["> columns: [name, Might, stats.Might, Courage]"],
    },
    ("Destroy", "Banish"): {
        "game.yaml": [
            "encounters: {dice: pool, opening: {facet: daring}, goals: [Banish, Redirect, Outlast]}",
            "renamed:",
            "goals:",
            "Destroy: Banish",
        ],
        "encounters.yaml": [
            "{name: Wolf, goals: {Banish: 3}, actions: [{name: Bite, cost: 1, stir: Fear, block: Daring}]}"
        ],
    },
    ("Unease", "Qualm"): {
        "game.yaml": ["renamed:", "steps:", "Unease: Qualm"],
        "emotions.yaml": ["- Qualm"],
        "characters.yaml": ["flower: [[Qualm, {item: Rope, dots: 1}], [Fear, ., .], [., .]]"],
        "rules/a.md": ["Use [[Flare]], ![[Flare]] or [[abilities/flare]], and feel [[Qualm]]. `[[Flare]]` is code."],
    },
    ("emotions/fear", "Dread"): {
        "abilities.yaml": ["effects: {extra_dice: 1, facet: Daring, feeling: Dread}"],
        "emotions.yaml": ["name: Dread", "id: fear", "aliases: [Fear]"],
        "encounters.yaml": [
            "{name: Wolf, goals: {destroy: 3}, actions: [{name: Bite, cost: 1, stir: Dread, block: Daring}]}"
        ],
    },
    ("characters.harm", "deep wounds"): {
        "game.yaml": ["renamed:", "fields:", "characters.harm: characters.deep wounds"],
        "characters.yaml": ["deep wounds: 2"],
        "kinds/characters.yaml": [
            "deep wounds: whole number",
            "fields: {Might: whole number, lift: {formula: Might * 2 + deep wounds}}",
            """guard: {formula: 'stats.Might - deep wounds + (weapon = "Sword")'}""",
        ],
        "rules/a.md": ["> where: {weapon: Sword, deep wounds: 1+}", "> sort: -deep wounds"],
    },
    ("characters.stats.Might", "Power"): {
        "game.yaml": ["renamed:", "fields:", "characters.stats.might: characters.stats.Power"],
        "characters.yaml": ["stats: {Power: 3}"],
        "kinds/characters.yaml": [
            "fields: {Power: whole number, lift: {formula: Power * 2 + harm}}",
            """guard: {formula: 'stats.Power - harm + (weapon = "Sword")'}""",
        ],
        "rules/a.md": ["> columns: [name, Power, stats.Power, Daring]"],
    },
}


@pytest.mark.parametrize(("old", "new"), CASES)
def test_just_these_lines_change_and_an_old_character_still_opens(hexwright, folder, old, new):
    source = folder(GAME)
    ran = hexwright("rename", old, new, source)
    assert ran.status == 0, ran.err
    assert changed_lines(source) == CASES[old, new]
    renamed = all_characters(load(source))
    write(source, {"game.yaml": None, "characters.yaml": GAME["characters.yaml"]})
    assert all_characters(load(source)) == renamed


@pytest.mark.parametrize("hiding", ["audience: gm", "draft: true"])
def test_a_name_from_when_an_entry_was_hidden_is_never_published(hexwright, folder, tmp_path, hiding):
    source = folder({"items.yaml": f"name: Fake Crown\n{hiding}\n"})
    items = source / "items.yaml"
    for old, new in (("Fake Crown", "Tin Crown"), ("Tin Crown", "Crown"), ("Crown", "Tin Crown")):
        assert hexwright("rename", old, new, source).status == 0
    assert load(source).entries["items/fake-crown"].aliases == ("Fake Crown", "Crown")

    revealed = items.read_text().replace(hiding, "")
    items.write_text(revealed)
    first, second = problems(source)
    assert (first.code, second.code) == ("hidden-name", "hidden-name")
    assert '"Fake Crown"' in first.message and "fake-crown" in first.hints[0] and '"id"' not in second.hints[0]
    assert hexwright("build", source, "--only", "site", "--out", tmp_path / "out").status == 1
    assert not (tmp_path / "out/site").exists()

    items.write_text(revealed.replace(" (GM only)", ""))
    assert not problems(source)


def test_a_name_from_when_a_step_was_hidden_is_never_published(hexwright, folder):
    source = folder({"emotions.yaml": "name: Fear\nsteps: [Guilt, Fear, Dread]\naudience: gm\n"})
    for old, new in (("Guilt", "Qualm"), ("Qualm", "Unease"), ("Unease", "Qualm")):
        assert hexwright("rename", old, new, source).status == 0
    assert load(source).settings.renames("steps") == {"Guilt": "Qualm", "Unease": "Qualm"}

    emotions = source / "emotions.yaml"
    emotions.write_text(emotions.read_text().replace("audience: gm", ""))
    first, second = problems(source)
    assert (first.code, second.code) == ("hidden-name", "hidden-name")
    assert '"Guilt"' in first.message and '"Unease"' in second.message

    settings = source / "game.yaml"
    settings.write_text(settings.read_text().replace(" (GM only)", ""))
    assert not problems(source)


def test_a_key_from_when_a_field_was_hidden_is_never_published(hexwright, folder, tmp_path):
    fields = "fields:\n  vampirism: {type: whole number, audience: gm}\n  purse: whole number\n"
    fields += "  past: {audience: gm, fields: {betrayals: whole number}}\n"
    source = folder({"kinds/characters.yaml": fields, "characters.yaml": "name: Ila\nvampirism: 2\n"})
    renames = ("vampirism", "thirst"), ("thirst", "pallor"), ("betrayals", "debts"), ("purse", "coins")
    for old, new in renames:
        assert hexwright("rename", old, new, source).status == 0
    kind = source / "kinds/characters.yaml"
    kind.write_text(kind.read_text().replace("audience: gm", "audience: all"))

    def former_keys_in(edition):
        out = tmp_path / edition
        build = ("build", source, "--only", "site", "--no-balance", "--edition", edition, "--out", out)
        assert hexwright(*build).status == 0
        published = b"".join(path.read_bytes() for path in (out / "site").rglob("*") if path.is_file()).lower()
        return [key for key in ("vampirism", "thirst", "betrayals", "purse") if f'"{key}'.encode() in published]

    assert former_keys_in("players") == ["purse"]
    assert former_keys_in("full") == ["vampirism", "thirst", "betrayals", "purse"]


def test_prose_is_listed_and_check_warns_of_it(hexwright, folder):
    source = folder(GAME)
    before = snapshot(source)
    dry = hexwright("rename", "Flare", "Blaze", source, "--dry-run", "--json").json
    assert snapshot(source) == before and dry["written"] is False
    assert [(one["file"], one["source"][one["column"] - 3 :][:11]) for one in dry["prose"]] == [
        ("abilities.yaml", "a Flare and")
    ]
    assert "abilities.yaml:6:" in hexwright("rename", "Flare", "Blaze", source).out
    (found,) = (one for one in problems(source) if one.code == "former-name")
    assert (found.span.line, found.span.column) == (dry["prose"][0]["line"], dry["prose"][0]["column"])


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Flare", "rope", "is taken by the item items/rope"),
        ("Flare", "Blade", "former name or the id of Sword"),
        ("Flare", "Unease", "is taken by the step"),
        ("Daring", "Outlast", "is taken by the Goal"),
        ("characters.harm", "weapon", "is taken by the field"),
        ("characters.harm", "player", 'has "player" already'),
        ("Subtlety", "Stealth", 'type "facets/Subtlety" or "skills/subtlety"'),
        ("Flaer", "Blaze", 'did you mean "Flare"'),
        ("A", "B", "is a chapter"),
        ("Flare", "a|b", "no link could"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(hexwright, folder, old, new, words):
    source = folder(GAME | {"skills.yaml": "name: Subtlety"})
    before = snapshot(source)
    ran = hexwright("rename", old, new, source)
    assert ran.status == 2 and words in ran.err
    assert snapshot(source) == before


def test_a_former_name_is_not_given_to_another_but_can_be_taken_back(hexwright, folder):
    source = folder(GAME)
    for old, new in (("Daring", "Courage"), ("Courage", "Pluck"), ("Flare", "Blaze"), ("Blaze", "Flare")):
        assert hexwright("rename", old, new, source).status == 0
    assert "former name of Pluck" in hexwright("rename", "Subtlety", "Daring", source).err
    assert hexwright("rename", "Pluck", "Daring", source).status == 0
    game = load(source)
    assert game.settings.renames("facets") == {"Pluck": "Daring", "Courage": "Daring"}
    assert game.entries["abilities/flare"].aliases == ("Blaze",)


def test_the_usual_opening_roll_follows(hexwright, folder):
    source = folder({"game.yaml": "title: T\nfacets: [Adaptability, Wit]", "skills.yaml": "name: Tactics"})
    for old, new in (("Adaptability", "Poise"), ("Tactics", "Plans")):
        assert hexwright("rename", old, new, source).status == 0
    opening = rules_of(load(source)).encounters.opening
    assert (opening.facet, opening.skill) == ("Poise", "tactics")


def test_a_roll_is_renamed_in_the_settings_and_in_figures(hexwright, folder):
    files = {"game.yaml": "title: T\nrules: false\nchecks: Move", "rolls.yaml": "{name: Move, dice: 2d6}"}
    source = folder(files | {"rules/a.md": "![[odds: Move]] [[roll:Move]]"})
    assert hexwright("rename", "Move", "Act", source).status == 0
    assert "checks: Act" in (source / "game.yaml").read_text()
    assert (source / "rules/a.md").read_text() == "![[odds: Act]] [[roll:Act]]"


def test_a_file_keeps_its_line_endings_mark_and_accents(hexwright, folder):
    saved = '\ufeff- {text: "Cafe\u0301", name: Rope}\r\n- name: Lamp\r\n  text: >\r\n    A [[Rope]]\r\n    too.\r\n'
    source = folder({})
    (source / "items.yaml").write_bytes(saved.encode())
    for old, new in (("Rope", "Line"), ("Lamp", "Light")):
        assert hexwright("rename", old, new, source).status == 0
    expected = saved.replace("Rope}", "Line, id: rope, aliases: [Rope]}").replace("[[Rope", "[[Line")
    expected = expected.replace("Lamp", "Light\r\n  id: lamp\r\n  aliases: [Lamp]")
    assert (source / "items.yaml").read_bytes() == expected.encode()


def test_a_change_that_would_spread_through_an_anchor_is_refused(hexwright, folder):
    source = folder({"items.yaml": "- {name: Rope, aliases: &old [Cord]}\n- {name: Lamp, aliases: *old}"})
    before = snapshot(source)
    assert "Lamp would change too" in hexwright("rename", "Rope", "Line", source).err
    assert snapshot(source) == before


@pytest.mark.parametrize("fault", [PermissionError(13, "It is locked"), KeyboardInterrupt()])
def test_every_file_changes_or_none(hexwright, folder, monkeypatch, fault):
    source, write_whole = folder(GAME), atomic_writes.write_whole
    before = snapshot(source)

    def fail_on_the_chapter(path, content):
        if path.suffix == ".md":
            raise fault
        write_whole(path, content)

    monkeypatch.setattr(atomic_writes, "write_whole", fail_on_the_chapter)
    assert hexwright("rename", "Flare", "Blaze", source).status != 0
    assert snapshot(source) == before


def test_seeded_renames_leave_the_same_game_under_other_names(hexwright, folder, tmp_path):
    source, random = folder(GAME), Random(24)
    names = ["Flare", "Rope", "Sword", "Wolf", "Ila", "Daring", "Destroy", "Unease", "Fear"]
    endings = ["", " #2", ": Two", "'s", ' "Big"', ", Old", " é", " {x}", " & *"]
    for number in range(14):
        at = random.randrange(len(names))
        new = f"Name{number}{random.choice(endings)}"
        if names[at] == "Sword" or '"' in new:
            new = new.replace('"', "")  # a formula compares with it, between such marks
        ran = hexwright("rename", names[at], new, source)
        assert ran.status == 0, (names[at], new, ran.err)
        names[at] = new
    assert hexwright("build", source, "--only", "data", "--no-balance", "--out", tmp_path / "out").status == 0
    data = json.loads((tmp_path / "out/game.json").read_bytes())
    (ila,) = data["characters"]
    assert (ila["name"], ila["abilities"], ila["guard"], ila["facets"]) == (names[4], ["flare"], 2, {names[5]: 2})
    assert [hex_["name"] for hex_ in (*ila["flower"][0], ila["flower"][1][0])] == [names[7], names[1], names[8]]
    assert list(data["encounters"][0]["goals"]) == [names[6]]
