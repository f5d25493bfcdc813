import pytest

from builder import build_game
from tests.browser import chromium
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
        - {name: Épée, tags: [sharp, "a\\"b"], text: Pointed.}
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


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, site):
    """Opens a page from disk. A console error or a request that leaves the machine fails the test."""
    faults, contexts = [], []

    def stay_here(route):
        if route.request.url.startswith("http://127.0.0.1:"):
            return route.continue_()
        faults.append(route.request.url)
        return route.abort()

    def open_(path, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.route(lambda url: url.startswith("http"), stay_here)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto(path if "://" in path else f"{site.as_uri()}/{path}")
        return page

    yield open_
    for context in contexts:
        context.close()
    assert faults == []
