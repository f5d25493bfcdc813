"""The keys for the flower and the elements, wherever a game is printed, renamed, compared or kept secret."""

import json

import pytest

from builder.lookup.terms import Terms
from builder.systems.harmony.model.game import all_encounters, rules_of
from builder.systems.harmony.rules.ruleset import ruleset_of
from builder.systems.harmony.views.lines import action_line, circumstances_line, effect_line, phase_line
from tests.helpers import load, problems

GAME = {
    "game.yaml": "title: Test\nversion: '1'\nencounters: {dice: elemental}\nterms: {Fire: Flame}\n",
    "emotions.yaml": "name: Anger\nsteps: [Vexed, Anger]\n",
    "afflictions.yaml": "name: Bleeding\n",
    "items.yaml": """\
        - {name: Shovel, tags: tool, effects: {extra_dice: 1, next_to: [Anger, Rope, tool]}}
        - {name: Rope, effects: [{stir: Anger}, {calm: any}, {cure: Bleeding}], uses: 1}
        """,
    "encounters.yaml": """\
        name: Wisp
        weak_to: Flame
        resists: [Water, Wood]
        goals: {Destroy: 3}
        actions: [{name: Dim, cost: 1, damage: 1d6, drain: 1d4, calm: Anger, dots: 2}]
        phases: [{name: Low, after: 2, weak_to: none, resists: Flame}]
        """,
}
LINES = {
    "stir: Anger, target: ally": "Stir Anger in one ally.",
    "calm: any, cure: Bleeding, target: party": "Calm any one Emotion and cure Bleeding in everyone.",
    "mend: 2, target: ally": "Mend 2 dots for one ally.",
    "wider: 1, next_to: Anger": "Dice may be 1 further apart in a resonance roll while next to Anger.",
    "reroll: 1, nudge: 2, when: resonance": "Reroll 1 die and turn dice by up to 2 pips in all in a resonance roll.",
    "spare: 1": "Ignore 1 cost in a resonance roll.",
    "attuned: fire": "You may set one Yang die to Flame.",
    "extra_successes: 1, per: Flame": "+1 point per Flame die left.",
    "extra_dice: 1, next_to: [tool, items, empty]": (
        "+1 die while next to anything tagged “tool”, any Item or an empty hex."
    ),
    "extra_dice: 1, per: neighbour, next_to: [emotions, empty]": "+1 die per neighbouring Emotion or empty hex.",
}


def test_the_rules_lines_of_effects(game):
    items = "".join(f"- {{name: Thing {at}, tags: tool, effects: {{{keys}}}}}\n" for at, keys in enumerate(LINES))
    loaded = game(GAME | {"items.yaml": items})
    assert [effect_line(item.effects[0], loaded, Terms(loaded)) for item in loaded.of("items")] == [*LINES.values()]


def test_the_rules_lines_of_an_encounter(game):
    loaded = game(GAME)
    (wisp,), ruleset, t = all_encounters(loaded), ruleset_of(rules_of(loaded)), Terms(loaded)
    assert circumstances_line(wisp, ruleset, t) == "Weak to Flame; resists Water and Wood."
    assert phase_line(wisp.phases[0], ruleset, t) == "After 2 advances: no weakness, resists Flame."
    assert action_line(wisp.actions[0], loaded, t) == "1d6 damage; drains 1d4 Magic; calms Anger; 2 dots on one Item."


def everything_in(build):
    return "".join(path.read_text("utf-8") for path in build.rglob("*") if path.suffix in (".html", ".js", ".json"))


def test_the_rules_chapters_explain_only_what_the_game_uses(built):
    pages = "".join(path.read_text("utf-8") for path in built(GAME, "site").rglob("*.html"))
    for used in (
        "weak to</strong>",
        "Side by side",
        "<strong>cure</strong>",
        "<strong>Calm</strong>",
        "rolls them once",
    ):
        assert used in pages
    for unused in ("set a die", "per neighbouring", "<strong>mend", "<strong>Mend", "Help with a roll", "A stirred"):
        assert unused not in pages


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        ("Anger", "Wrath", ["next_to: [Wrath, Rope, tool]", "{stir: Wrath}", "calm: Wrath,"]),
        ("Rope", "Cord", ["next_to: [Anger, Cord, tool]"]),
        ("Bleeding", "Gashed", ["{cure: Gashed}", "{calm: any}"]),
    ],
)
def test_rename_follows_a_name(folder, hexwright, old, new, wanted):
    source = folder(GAME)
    assert hexwright("rename", old, new, source).status == 0
    texts = (source / "items.yaml").read_text() + (source / "encounters.yaml").read_text()
    assert [words for words in wanted if words not in texts] == []
    assert not problems(source)


def test_errata_tell_of_a_change(folder, hexwright):
    source = folder(GAME)
    assert hexwright("release", source).status == 0
    for name, old, new in (("encounters", "1d6", "1d8"), ("encounters", "Wood", "Metal"), ("items", ", tool]", "]")):
        path = source / f"{name}.yaml"
        path.write_text(path.read_text().replace(old, new))
    told = hexwright("changes", source).out
    assert all(words in told for words in ("1d8", "Water and Metal", "next to Anger or Rope"))


def test_players_see_only_the_name_of_a_hidden_thing(built):
    secrets = {
        "emotions.yaml": "{name: Anger, id: kings-curse, steps: [Possessed, Anger], audience: gm, tags: royal}",
        "afflictions.yaml": "{name: Bleeding, id: vampire-bite, audience: gm}",
        "skills.yaml": "{name: Lockcraft, tags: tool, audience: gm}",
    }
    shown = everything_in(built(GAME | secrets, "site", "data", edition="players"))
    assert "while next to Anger, Rope or anything tagged" in shown
    assert "Cure Bleeding." in shown
    assert [word for word in ("kings-curse", "Possessed", "royal", "vampire", "ockcraft") if word in shown] == []


def test_a_game_keeps_its_own_fields_of_these_names(built):
    own = {
        "kinds/encounters.yaml": "fields: {weak to: text, resistances: text}",
        "encounters.yaml": "{name: Wisp, weak to: cold iron, resistances: pleading, goals: {Destroy: 3}}",
    }
    build = built(GAME | own, "site", "data")
    assert all_encounters(load(build.parent))[0].weak_to == ()
    assert "cold iron" in (build / "site/encounters/wisp.html").read_text("utf-8")
    (wisp,) = json.loads((build / "game.json").read_text("utf-8"))["encounters"]
    assert "cold iron" in json.dumps(wisp) and "pleading" in json.dumps(wisp)


@pytest.mark.parametrize("kind", ["items", "encounters"])
def test_a_spreadsheet_comes_back_the_same(folder, hexwright, kind):
    source = folder(GAME)
    before = load(source).of(kind)
    assert hexwright("export", source / "out.csv", "--kind", kind, "--from", source).status == 0
    (source / f"{kind}.yaml").unlink()
    hexwright("import", source / "out.csv", "--kind", kind, "--into", source)
    assert load(source).of(kind) == before
