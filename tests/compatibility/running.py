"""Runs Hexwright as a user's program would. The recorder and the tests share this, so both see the same things.

`builder` is imported late, because the recorder first chooses which checkout it comes from.
"""

import json
import shutil
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

from typer.testing import CliRunner

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/game"))
DICE = ("elemental", "pool")


def recorded(release, name):
    return json.loads((release / f"{name}.json").read_text(encoding="utf-8"))


def copy_game(release, folder):
    return shutil.copytree(release / "game", folder / "game")


def run(game, command):
    """Runs a command, whose words have no spaces, in a game's folder."""
    from builder.cli.main import app

    # Starting a second PDF worker costs more than it saves on so small a game.
    with chdir(game), patch("os.cpu_count", return_value=1):
        return CliRunner().invoke(app, command.split(), catch_exceptions=False)


def build(game, flags):
    """The diagnostics of a build that must succeed."""
    ran = run(game, f"build --json {flags}")
    assert ran.exit_code == 0, ran.output
    return json.loads(ran.stdout)["diagnostics"]


def site_with(game, dice):
    build(game, f"--only site --no-balance --set encounters.dice={dice} --out ../{dice}")
    return game.parent / dice / "site"


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
