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


def build(folder, edit=None):
    """Seconds, megabytes and processor seconds."""
    if edit is not None:
        write(folder, {"items.yaml": items((folder / "art").exists(), edit)})
    before = processor_seconds()
    took, megabytes = hexwright("build", folder, "--out", folder / "build", "--zip", cache=folder.with_suffix(".cache"))
    return took, megabytes, processor_seconds() - before


def added_by_pictures(what, game, bare, edits):
    """The two games take turns, as the machine's speed drifts."""
    pairs = [(build(game, edit), build(bare, edit)) for edit in edits]
    added, processor = (median(ours[part] - theirs[part] for ours, theirs in pairs) for part in (0, 2))
    measured = f"{added:.2f} s ({processor:.2f} s of processor time)"
    baseline = f"without them {median(theirs[0] for _, theirs in pairs):.2f} s"
    return Row(f"What they add to a build {what}", measured, baseline, "1 s", added <= 1)


def run(scratch):
    game, bare = scratch / "photographs", scratch / "bare"
    for number in range(COUNT):
        write(game, {f"art/photo{number}.jpg": photograph((6000, 4000), seed=number)})
    source = sum(path.stat().st_size for path in (game / "art").iterdir()) / 1e6
    bare_took, _, bare_processor = build(bare, edit=0)
    took, megabytes, processor = build(game, edit=0)
    yield Row(
        f"First `build` with 20 photographs of 24 megapixels ({source:.0f} MB)",
        f"{took:.1f} s ({processor:.0f} s of processor time), {megabytes:.0f} MB",
        f"without them {bare_took:.1f} s ({bare_processor:.0f} s)",
        "20 s, 600 MB",
        took <= 20 and megabytes <= 600,
    )
    yield added_by_pictures("with nothing changed", game, bare, edits=[None] * 5)
    yield added_by_pictures("after an edit", game, bare, edits=range(1, 6))
    sizes = [(game / "build" / name).stat().st_size / 1e6 for name in SIZED]
    measured = ", ".join(f"{size:.1f} MB" for size in sizes)
    yield Row("Their deck, book and zip", measured, "", "15 MB each", max(sizes) < 15)
