"""Two small games with combat, to load as they are or to copy with changes."""

import shutil
from functools import cache

from builder.systems.combat.load.fighters import matchup_of
from builder.systems.combat.load.foes import foes_named
from builder.systems.combat.model.game import all_encounters
from tests.helpers import ROOT, load, write

GAMES = ROOT / "tests" / "games"
BLADE = GAMES / "blade"
BARROW = GAMES / "barrow"


@cache
def game_named(name):
    return load(GAMES / name)


def copy_of(name, folder, files=None, changes=None):
    """Copy a game into `folder`. `files` are written over it, and `changes` maps a file to its (old, new) text."""
    shutil.copytree(GAMES / name, folder, dirs_exist_ok=True)
    write(folder, {"game.yaml": None} | (files or {}))
    for file, (old, new) in (changes or {}).items():
        text = (folder / file).read_text(encoding="utf-8")
        assert old in text
        (folder / file).write_text(text.replace(old, new), encoding="utf-8")
    return folder


def matchup(game, name):
    """Set up the encounter of this name, or else foes such as "3 Raider, Troll"."""
    for encounter in all_encounters(game):
        if encounter.name == name:
            return matchup_of(game, encounter.foes, encounter.party)
    return matchup_of(game, foes_named(game, name))
