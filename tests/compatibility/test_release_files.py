"""A file that `hexwright release` wrote, in each format that there has been. None of them is ever written again."""

import json
import shutil
from pathlib import Path

from tests.compatibility.running import copy_game, run

HERE = Path(__file__).parent


def test_format_1_is_the_game_that_it_was_made_from(tmp_path):
    game = copy_game(HERE / "a2306af", tmp_path)
    (game / "releases").mkdir()
    shutil.copy(HERE / "release-format-1.json", game / "releases/1.0.json")
    (game / "afflictions.yaml").write_text("{name: Lame, recovery: A month in bed.}", encoding="utf-8")
    (change,) = json.loads(run(game, "changes --no-balance --json").stdout)["changes"]
    assert [word["text"] for word in change["prose"][0]["words"] if word["mark"] != "same"] == ["week", "month"]
