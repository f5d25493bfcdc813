"""A book of 1,000 pages, against one of 100."""

from random import Random

from tests.benchmarks.measure import Row
from tests.benchmarks.printing import book_files, building, game_of, pages_of


def run(scratch):
    found = []
    for chapters in (14, 140):
        texts, _ = book_files(Random(1), chapters, 0)
        # Each chapter refers to the one before it, and the first to the last.
        texts = {
            name: f"# Chapter {at}\n\nSee [[Chapter {(at - 1) % chapters}]].\n\n{text}"
            for at, (name, text) in enumerate(texts.items())
        }
        folder = game_of(scratch / str(chapters), texts, [])
        found.append((*building(folder, "book", scratch / "cache"), pages_of(folder)))
    (short, _, few), (long, memory, many) = found
    times = long / many / (short / few) * 10
    measured, baseline = f"{long:.0f} s ({times:.1f}×), {memory:.0f} MB", f"{few} pages: {short:.1f} s"
    yield Row(f"First build of {many:,} pages", measured, baseline, "12×, 2 GB", times <= 12 and memory < 2000)
