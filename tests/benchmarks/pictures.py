"""Twenty photographs of 24 megapixels on twenty cards, against the same game without them."""

from statistics import median

import psutil

from tests.benchmarks.measure import Row, hexwright
from tests.helpers import write
from tests.photographs import photograph

COUNT = 20
SIZED = ("cards/items.pdf", "rulebook.pdf", "site.zip")


def items(with_pictures, edit=0):
    lines = []
    for number in range(COUNT):
        text = f"Found on day {edit if number == 0 else number}, in the mud below the weir."
        image = f", image: photo{number}.jpg" if with_pictures else ""
        lines.append(f"- {{name: Find {number}, text: '{text}'{image}}}")
    return "\n".join(lines)


def processor_seconds():
    times = psutil.Process().cpu_times()
    return times.children_user + times.children_system


def builds(folder, with_pictures):
    """The first build's seconds, megabytes and processor seconds; then the seconds of two sorts of later build."""

    def build():
        return hexwright("build", folder, "--out", folder / "build", "--zip", cache=folder.with_suffix(".cache"))

    write(folder, {"items.yaml": items(with_pictures)})
    before = processor_seconds()
    first = (*build(), processor_seconds() - before)
    unchanged = median(build()[0] for _ in range(3))
    edited = []
    for edit in (1, 2, 3):
        write(folder, {"items.yaml": items(with_pictures, edit)})
        edited.append(build()[0])
    return first, unchanged, median(edited)


def run(scratch):
    game = scratch / "photographs"
    for number in range(COUNT):
        write(game, {f"art/photo{number}.jpg": photograph((6000, 4000), seed=number)})
    source = sum(path.stat().st_size for path in (game / "art").iterdir()) / 1e6
    (bare_first, _, bare_processor), bare_unchanged, bare_edited = builds(scratch / "bare", with_pictures=False)
    (took, megabytes, processor), unchanged, edited = builds(game, with_pictures=True)
    yield Row(
        f"First `build` with 20 photographs of 24 megapixels ({source:.0f} MB)",
        f"{took:.1f} s, {megabytes:.0f} MB ({processor:.0f} s of processor time)",
        f"without them {bare_first:.1f} s ({bare_processor:.0f} s)",
        "20 s, 600 MB",
        took <= 20 and megabytes <= 600,
    )
    for what, ours, bare in (
        ("with nothing changed", unchanged, bare_unchanged),
        ("after an edit", edited, bare_edited),
    ):
        added = ours - bare
        yield Row(f"What they add to a build {what}", f"{added:.2f} s", f"without them {bare:.2f} s", "1 s", added <= 1)
    sizes = [(game / "build" / name).stat().st_size / 1e6 for name in SIZED]
    measured = ", ".join(f"{size:.1f} MB" for size in sizes)
    yield Row("Their deck, book and zip", measured, "", "15 MB each", max(sizes) < 15)
