"""`after_side`, from a game's files to its figures."""

import pytest

from tests.helpers import load, problems
from tests.systems.combat.games import copy_of, matchup
from tests.systems.combat.sim.made_up import figures, is_near

GAME = """
    title: Volley
    rules: false
    combat:
      party: [Digger, Digger]
      actions: attacks
      tracks: [HP, worst]
      out: HP = 0
      moves:
        attack:
          - gain: {worst: action.damage - target.worst}
      after_side:
        - lose: {HP: worst, worst: worst}
    balance: {rounds: 1}
"""


def volley(folder, old="", new=""):
    files = {"game.yaml": GAME.replace(old, new), "encounters.yaml": "{name: Rat, foes: {Grave Rat: 1}}"}
    return copy_of("barrow", folder, files, {"monsters.yaml": ("HP: 2", "HP: 7")})


def test_only_the_highest_die_of_a_side_counts(tmp_path):
    folder = volley(tmp_path)
    assert not problems(folder)
    assert is_near(figures(matchup(load(folder), "Rat")).win, 1 - (6 / 8) ** 2)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("{skip: true}", '"skip" works only in "each_turn"'),
        ("{lose: {HP: action.damage}}", 'no action is being taken in "after_side"'),
        ("{if: HP < 0, out: true}", "this test can never hold"),
    ],
)
def test_a_mistake_in_it_has_its_line(tmp_path, step, message):
    (found,) = problems(volley(tmp_path, "    balance:", f"        - {step}\n    balance:"))
    assert (found.message, found.span.line) == (message, 14)
