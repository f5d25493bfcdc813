"""`rename` and `changes --no-balance` on a game of 2,000 entries, each of which has a link and a rules line."""

from tests.benchmarks.measure import Row, hexwright
from tests.helpers import write

ITEM = "- name: Thing {0}\n  text: Much like [[Thing {1}]], but heavier.\n  effects: {{extra_dice: 1, facet: Daring}}\n"


def run(scratch):
    files = {
        f"items/{first}.yaml": "".join(ITEM.format(n, n // 20) for n in range(first, first + 100))
        for first in range(0, 2000, 100)
    }
    game = write(scratch / "game", files | {"game.yaml": "title: Things\nversion: '1.0'"})
    hexwright("release", game, "--no-balance", cache=scratch)
    check, _ = hexwright("check", game, "--no-balance", cache=scratch)
    for what, old, new in (("an entry with 20 links to it", "Thing 7", "Anvil"), ("a Facet in all", "Daring", "Pluck")):
        took, _ = hexwright("rename", old, new, game, cache=scratch)
        yield Row(f"`rename` among 2,000 entries: {what}", f"{took:.1f} s", f"`check`: {check:.1f} s", "3 s", took < 3)
        took, _ = hexwright("changes", game, "--no-balance", cache=scratch)
        yield Row("`changes --no-balance` after that", f"{took:.1f} s", "", "3 s", took < 3)
