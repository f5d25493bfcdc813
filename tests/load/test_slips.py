"""A seeded slip in one line of a valid game gives one message, at that line, whose hint is the line as it was."""

import random
import re

import pytest

from tests.helpers import problems

FILES = {
    "game.yaml": """title: The Ferry
subtitle: A game of tides
encounters:
  dice: pool
print: {paper: letter, book: 6x9}
""",
    "encounters.yaml": """- name: Moths
  text: They come for the flame.
  turns: 3
  goals: {Destroy: {difficulty: 5, text: Smoke them out.}, Outlast: 5}
  actions:
    - {name: Smother, cost: 2, drain: 2}
    - {name: Bite, cost: 3, damage: 1}
- name: The Widow
  text: She is still waiting.
  tags: [ghost, slow]
  goals:
    Destroy: 6
    Outlast: 7
  actions:
    - name: Wail
      cost: 3
      damage: 2
    - name: Cold Hands
      cost: 3
      damage: 4
""",
    "rules/a.md": "[[Moths]] and [[The Widow]]",
}
KEY = r"^( *(?:- )?\w+)"
SLIPS = {
    "no colon": (KEY + ":", r"\1"),
    "no space after a colon": (KEY + ": ", r"\1:"),
    "an equals sign": (KEY + ": ", r"\1 = "),
    "a semicolon": (KEY + ":", r"\1;"),
    "no dash": (r"^( *)- ", r"\1  "),
    "no dash, and moved left": (r"^( *)- ", r"\1"),
    "no space after a dash": (r"^( *)- ", r"\1-"),
    "a bullet": (r"^( *)- ", r"\1• "),
    "no comma": (r", (?=\w+: )", " "),
    "no colon in braces": (r"(?<=, )(\w+): ", r"\1 "),
    "no opening brace": (r"\{", ""),
    "no closing brace": (r"\}", ""),
    "a closing brace too many": (r"\}$", "}}"),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_blamed_on_its_line_and_mended(folder, slip):
    pattern, instead = SLIPS[slip]
    places = [
        (name, row, found)
        for name in ("game.yaml", "encounters.yaml")
        for row, line in enumerate(FILES[name].split("\n"))
        for found in re.finditer(pattern, line)
    ]
    for name, row, found in random.Random(slip).sample(places, 4):
        lines, meant = FILES[name].split("\n"), found.string
        lines[row] = meant[: found.start()] + found.expand(instead) + meant[found.end() :]
        messages = problems(folder(FILES | {name: "\n".join(lines)}))
        assert [(one.span.file, one.span.line) for one in messages] == [(name, row + 1)], lines[row]
        assert messages[0].hints[0] == f"type it like this:\n{meant}"
