"""What passes between a build and its PDF workers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote

from builder.check.chapter_links import Target
from builder.model import Frozen

# Never contacted: the fetcher serves these addresses from disk. WeasyPrint names pictures by their
# address, so a real path would make the bytes depend on where the game is kept.
BASE = "https://hexwright.invalid/"
GAME = f"{BASE}game/"
BLEED = 9.0  # points: 0.125 in


class Job(Frozen, frozen=True, tag=True):
    """Pages as they flow."""

    css: str
    html: str


class Form(Job, frozen=True):
    """Pages whose fields can be filled in."""


class Fitted(Job, frozen=True):
    """`html` is the page that the `cards` go into, each in the largest type that fits in `room`, in points.

    `sources` has the address of what each card shows.
    """

    cards: tuple[str, ...]
    sources: tuple[str, ...]
    room: tuple[float, float]


class IndexEntry(Frozen, frozen=True):
    """`html` is the line up to its page numbers."""

    html: str
    anchor: str = ""


class Book(Job, frozen=True):
    """`index_html` is the page that the `index` goes into."""

    index_html: str
    index: tuple[IndexEntry, ...]
    press: bool


Fault = Literal["missing", "hidden", "doubled", "outside"]


class Loss(Frozen, frozen=True):
    """Text that is not on the page as it should be. `words` is its start, and `count` how many words it has.

    `source` is the nearest clue to where it was typed: an address, and for a chapter ":" and a row of its text.
    """

    fault: Fault
    source: str
    words: str
    count: int


class Printed(Frozen, frozen=True):
    """`lengths` is how many pages each card took, and `dpi` the lowest of each picture in a print edition.

    `files` has a digest of each game file that was read, so that a cached result can be told stale.
    """

    pdf: bytes
    warnings: tuple[str, ...] = ()
    losses: tuple[Loss, ...] = ()
    lengths: tuple[int, ...] = ()
    dpi: dict[str, int] = {}  # noqa: RUF012 - msgspec copies it
    files: dict[str, bytes] = {}  # noqa: RUF012


@dataclass(frozen=True)
class Order:
    """Jobs, and how to make files, by name, of what they print. `name` is for warnings."""

    name: str
    jobs: list[Job]
    finish: Callable[[list[Printed]], dict[str, bytes]]


def single(name: str, job: Job) -> Order:
    return Order(name, [job], lambda printed: {name: printed[0].pdf})


class Loose:
    """Sheets and cards: there is nowhere for a link to lead."""

    name = "loose"

    def link(self, target: Target) -> str | None:
        return None

    def anchor(self, target: Target) -> str:
        return f"{target.address}/{target.anchor}" if target.anchor else target.address

    def picture(self, path: str) -> str:
        return GAME + quote(path, errors="surrogateescape")
