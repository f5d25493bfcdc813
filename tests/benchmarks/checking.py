"""`check --no-balance` on large games."""

from tests.benchmarks.measure import Row, hexwright
from tests.helpers import write

ITEM = (
    "- name: Thing {0}\n  tags: [a, b]\n  text: Much like [[Thing {1}]], but heavier.\n  effects: {{extra_dice: 1}}\n"
)


def run(scratch):
    found = []
    for count in (1000, 10_000):
        files = {
            f"items/{first}.yaml": "".join(ITEM.format(n, n // 2) for n in range(first, first + 100))
            for first in range(0, count, 100)
        }
        found.append(hexwright("check", write(scratch / str(count), files), "--no-balance", cache=scratch))
    (small, _), (large, memory) = found
    met = large <= min(5, 12 * small) and memory < 500
    yield Row(
        "`check --no-balance`, 10,000 entries",
        f"{large:.1f} s, {memory:.0f} MB",
        f"1,000 entries: {small:.1f} s",
        "5 s, 500 MB, 12×",
        met,
    )
