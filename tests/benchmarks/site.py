"""The live preview's delay on the sample game, and how the site grows."""

import json
import shutil
from statistics import median
from time import perf_counter

from tests.benchmarks.measure import Row, hexwright
from tests.browser import chromium, previewing
from tests.helpers import ROOT, snapshot, write


def edit_delays(folder):
    original = (folder / "items.yaml").read_text(encoding="utf-8")
    with previewing(folder) as address, chromium() as browser:
        page = browser.new_page()
        page.goto(f"{address}items/office-shovel.html", timeout=120_000)
        for number in range(7):
            page.wait_for_timeout(3000)
            page.evaluate("document.querySelector('.proof img').dataset.old = 'yes'")
            start, word = perf_counter(), f"Edit{number}"
            (folder / "items.yaml").write_text(original.replace("Ash handle", word), encoding="utf-8")
            has_word = f"document.querySelector('.entry')?.textContent.includes('{word}')"
            page.wait_for_function(has_word, polling=10)
            shown = perf_counter() - start
            page.wait_for_function("document.querySelector('.proof img:not([data-old])')?.naturalWidth", polling=10)
            yield shown, perf_counter() - start


def run(scratch):
    texts, cards = zip(*edit_delays(shutil.copytree(ROOT / "content", scratch / "sample")), strict=True)
    for what, delays, target in (
        ("A saved edit shows in the browser", texts, 0.3),
        ("Its card shows beside it", cards, 1),
    ):
        measured = f"{median(delays):.2f} s (worst {max(delays):.2f} s)"
        yield Row(what, measured, "", f"{target} s", median(delays) <= target)
    found = []
    for count in (100, 1000):
        items = [
            {"name": f"Thing {n}", "tags": f"t{n % 9}", "text": f"Like [[Thing {n // 2}]]. " + "word " * 40}
            for n in range(count)
        ]
        folder = write(scratch / str(count), {"items.yaml": json.dumps(items)})
        took, _ = hexwright("build", folder, "--only", "site", "--out", folder / "build", cache=scratch)
        found.append((took, sum(map(len, snapshot(folder / "build").values())) / 1e6))
    small, large = (f"{took:.1f} s, {size:.1f} MB" for took, size in found)
    yield Row(
        "Site of 1,000 entries",
        large,
        f"100 entries: {small}",
        "12×",
        all(big <= 12 * little for little, big in zip(*found, strict=True)),
    )
