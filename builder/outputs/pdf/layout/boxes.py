"""Looks into WeasyPrint's laid-out pages. Their boxes are not its public API, so its exact version is pinned."""

from collections.abc import Callable, Iterator
from typing import Any

Layout = Callable[[str], Any]
POINTS = 0.75  # in a CSS pixel
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
NEW_PAGE = ("page", "left", "right", "recto", "verso")


def boxes(page: Any) -> Iterator[Any]:
    return within(page._page_box)


def within(outer: Any) -> Iterator[Any]:
    waiting = [outer]
    while waiting:
        box = waiting.pop()
        yield box
        waiting += reversed(list(box.all_children()))


def attributes(box: Any) -> dict[str, str]:
    return box.element.attrib if box.element is not None and "::" not in (box.element_tag or "") else {}


def is_ink(box: Any) -> bool:
    """Whether it is some words or a picture."""
    return hasattr(box, "replacement") or bool(getattr(box, "text", "").strip())
