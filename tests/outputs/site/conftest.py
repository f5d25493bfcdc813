import pytest

from builder import build_game
from tests.helpers import write

GAME = {
    "game.yaml": """
        title: Test
        checks: resonance
        encounters: {dice: elemental, advances: 2}
        flower: {hexes: 7, surge: true}
        characters: {skills: 2, spell_pieces: 1, key: 2}
        classes: {skills: 1, spell_pieces: 2, abilities: false}
        terms: {Health: Grit}
    """,
    "rules/1-one.md": "# One\n\nSee [[Salt & Iron]], [[Ila’s Map]] and [[恐怖]].\n"
    "\n## Deep\n\nA walrus.[^1]\n\n## Deeper\n\n[^1]: Note.",
    "items.yaml": """
        - {name: Épée, tags: [sharp, "a\\"b"], text: Pointed., effects: {reroll: 1}}
        - {name: Salt & Iron, text: Wards the door. <img src=x onerror=alert(1)>}
        - {name: "Ila's Map", tags: paper}
    """,
    "emotions.yaml": "[{name: 恐怖}, {name: Anger, steps: [Cross, Anger, Rage]}]",
    "afflictions.yaml": "name: Lame",
    "skills.yaml": "[{name: Digging}, {name: 'No'}, {name: Rowing}]",
    "abilities.yaml": "[{name: Dash, class: Scout}, {name: Fly, season: 2}]",
    "specialties.yaml": "name: Knack",
    "classes.yaml": "{name: Scout, skills: Digging, spell_pieces: [Fire, Ice]}",
    "tables.yaml": "{name: Finds, dice: 2d6, rows: {2-7: Low, 8-12: High}}",
    "encounters.yaml": """
        - name: Wolf
          turns: 2
          party: 3
          goals: {Destroy: 3}
          actions: [{name: Bite, cost: 1, damage: 6, block: Daring}]
        - {name: Bear, season: 2, goals: {Destroy: 1}}
    """,
    "characters.yaml": """
        name: Ila
        class: Scout
        Spell Pieces: Fire
        key: [Hope, Pride]
        magic: 4
        text: "Her *story*: long."
        history: [{finale: End, ability: Fly}]
        flower: [[Épée, Anger], [Digging, ., .], [., {affliction: Made up}]]
    """,
}


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    source = write(tmp_path_factory.mktemp("site"), GAME)
    assert build_game(source, source / "build", only=["site", "sheets"]).ok
    return source / "build/site"


@pytest.fixture
def visit(visit, site):
    """Also opens a page of the site above by its path."""
    return lambda path, **options: visit(path if "://" in path else f"{site.as_uri()}/{path}", **options)
