"""The browser takes the character files that `check` takes, and refuses those that it refuses."""

import json
from itertools import combinations

import pytest

from tests.helpers import load, problems
from tests.play.games import GAMES
from tests.scripts import in_node

ROUND_TRIP = """
import { characterYaml } from "./browser/play/files/exporting";
import { charactersFrom } from "./browser/play/files/importing";
import { Refusal } from "./browser/play/files/values";
export default (text) => {
  try {
    const [{ member, objections }] = charactersFrom(text);
    return objections.length ? { refusal: objections.join() } : { file: characterYaml(member, "copy") };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  }
};
"""
EMPTY_ROWS = [[".", ".", "."], [".", "."]]
PARTS = [
    *({"class": name} for name in ("Scout", "witch", "Wizard")),
    *({"facets": scores} for scores in ({"Daring": 3}, {"daring": 4}, {"Daring": 0}, {"Luck": 1}, {"Daring": "x"})),
    {"facets": {"Daring": 3, "Subtlety": 3, "Sensitivity": 3}},
    *({"skills": names} for names in ("No", ["No", "Rowing"], ["No", "Rowing", "Tactics"], ["No", "No"])),
    *({"abilities": names} for names in ("Dash", "Fly", ["Dash", "Mend"])),
    *({"Spell Pieces": words} for words in ("fire", ["Fire", "Ice"])),
    *({"key": words} for words in (["Old debts", "Pride"], ["a", "b", "c"])),
    {"marked_keys": "pride"},
    *({"signature_spell": words} for words in ("Low Water", "Very Low Water")),
    *({track: amount} for track, amount in (("health", 0), ("health", 11), ("magic", -1), ("assist", 3))),
    *({"emotions": names} for names in ("Dread", "Glee")),
    {"afflictions": ["Lame", "Made up"]},
    {"items": ["Salt & Iron", "salt & iron"], "text": "No: never.", "tags": ["a"]},
    {"cost": 1},
    *(
        {"flower": [row, *EMPTY_ROWS]}
        for row in (
            ["Rage", "Épée"],
            ["No", "Tactics"],
            [{"item": "Épée", "dots": 2}, "."],
            [{"skill": "No", "dots": 1}, "."],
            ["Mud", "."],
        )
    ),
    *(
        {"history": steps}
        for steps in (
            [{"arc": "A", "raise": ["Daring", "Subtlety"], "skill": "Rowing"}, {"finale": "F", "ability": "Fly"}],
            [{"finale": "F", "ability": "Dash"}],
            [{"arc": "A", "ability": "Dash"}],
            [{"arc": "A", "raise": "Daring"}, {"arc": "B", "raise": "Subtlety"}],
            [{"arc": "A", "finale": "F"}],
            [{"arc": "A", "key": ["Pride", "Joy"]}],
        )
    ),
]


@pytest.mark.parametrize("name", ["elemental", "pool"])
def test_it_agrees_with_check_and_loses_nothing(folder, name):
    pairs = [one | other for one, other in combinations(PARTS, 2)]
    characters = [{"name": f"C{at}"} | part for at, part in enumerate(PARTS + pairs)]
    files = GAMES[name] | {"characters.yaml": None}
    answers = in_node(ROUND_TRIP, [[json.dumps(one)] for one in characters], load(folder(files)))
    source = folder(files | {"characters.yaml": "\n".join(f"- {json.dumps(one)}" for one in characters)})
    refused = {found.span.line - 1 for found in problems(source) if found.severity == "error"}
    assert 100 < len(refused) < len(characters) - 100
    assert [(characters[at], one) for at, one in enumerate(answers) if ("refusal" in one) != (at in refused)] == []

    def meanings(texts):
        entries = "".join("- " + text.replace("\n", "\n  ") + "\n" for text in texts)
        game = load(folder(files | {"characters.yaml": entries}))
        return [one["who"] for one in in_node("export default () => PLAY_DATA.characters", [[]], game)[0]]

    taken = [at for at in range(len(characters)) if at not in refused]
    assert meanings(answers[at]["file"] for at in taken) == meanings(json.dumps(characters[at]) for at in taken)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("\ufeffName: Cy\r\nSpeciality: knack\r\n", "name: Cy\nspecialty: Knack"),
        ("```yaml\n- name: Cy\n```\n", "name: Cy"),
        ("name: Ila\naliases: [Scout girl]", "name: Ila\nid: ila-copy\n"),
        ("", "does not hold a character"),
        ("Dear diary", "does not hold a character"),
        ("name: Wolf\ngoals: {Destroy: 3}", "A character has no “goals”"),
        ("[{name: A}, {name: B}]", "more than one"),
        ("name: A\n  key: [", "at line 2"),
        ("name: A\nflower: [[., .]]", "rows of 2, 3 and 2 hexes"),
        ("name: [A, B]", "“name” is not in the form"),
    ],
)
def test_files_as_people_have_them(game, text, answer):
    (found,) = in_node(ROUND_TRIP, [[text]], game(GAMES["elemental"]))
    assert answer in found.get("file", found.get("refusal"))
