"""What passes between a build and its PDF workers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote

from builder.check.targets import Target
from builder.model import Frozen
from builder.views.view import View

# Never contacted: the fetcher serves these addresses from disk. WeasyPrint names pictures by their
# address, so a real path would make the bytes depend on where the game is kept.
BASE = "https://hexwright.invalid/"
GAME = f"{BASE}game/"


class Job(Frozen, frozen=True):
    """For cards, `html` is the page that they go into, and `cards` has each one's body."""

    task: Literal["pages", "cards"]
    css: str
    html: str
    cards: tuple[str, ...] = ()


class Printed(Frozen, frozen=True):
    """`lengths` is the number of pages that each card took."""

    pdf: bytes
    warnings: tuple[str, ...] = ()
    lengths: tuple[int, ...] = ()


@dataclass(frozen=True)
class Order:
    """Jobs, and how to make files, by name, of what they print. `name` is for progress and warnings."""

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


def stylesheet(view: View, product: str, **context: object) -> str:
    return "\n".join(view.render(f"css/{name}.css", **context) for name in ("fonts", "look", "shared", product))
