"""Everyday commands on the sample game. The kernel is compiled already, and the cache starts empty."""

import shutil
from statistics import median

from tests.benchmarks.measure import Row, hexwright
from tests.helpers import ROOT


def run(scratch):
    folder, cache = shutil.copytree(ROOT / "content", scratch / "sample"), scratch / "cache"
    hexwright("odds", "resonance", folder, cache=scratch / "warm")
    build = ("build", folder, "--out", scratch / "out")
    took, memory = hexwright(*build, cache=cache)
    yield Row(
        "First `build` of the sample", f"{took:.0f} s, {memory:.0f} MB", "", "60 s, 1 GB", took <= 60 and memory < 1000
    )

    def edited_check():
        items = folder / "items.yaml"
        items.write_text(items.read_text(encoding="utf-8").replace("Ash handle", "Ash handle!"), encoding="utf-8")
        return hexwright("check", folder, cache=cache)

    for what, work, target in (
        ("`build` with nothing changed", lambda: hexwright(*build, cache=cache), 1),
        ("`check` after a prose edit", edited_check, 0.5),
        ("`--help`", lambda: hexwright("--help", cache=cache), 0.2),
    ):
        took = median(work()[0] for _ in range(5))
        yield Row(what, f"{took:.2f} s", "", f"{target} s", took <= target)
