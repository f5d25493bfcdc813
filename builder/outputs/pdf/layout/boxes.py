"""Looks into WeasyPrint's laid-out pages. Their boxes are not its public API, so its exact version is pinned."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

Layout = Callable[[str], Any]
POINTS = 0.75  # in a CSS pixel
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
NEW_PAGE = ("page", "left", "right", "recto", "verso")


def boxes(page: Any) -> Iterator[Any]:
    return within(page._page_box)


def within(outer: Any) -> Iterator[Any]:
    """Walk a box and all that is inside it, in reading order."""
    waiting = [outer]
    while waiting:
        box = waiting.pop()
        yield box
        waiting += reversed(list(box.all_children()))


def is_cut_off(box: Any, bottom: float) -> bool:
    """Tell whether so much of a text lies below `bottom` that it could not be read."""
    return bool(box.position_y + box.height * 0.8 > bottom)


def depth_of_whole_lines(outer: Any, bottom: float) -> float | None:
    """Measure from a box's top to the first line that `bottom` cuts off. It is None if no line, or the first, is."""
    lines = [box for box in within(outer) if type(box).__name__ == "LineBox"]
    cut = (line for line in lines if any(hasattr(box, "text") and is_cut_off(box, bottom) for box in within(line)))
    top = min((line.position_y for line in cut), default=None)
    return top - outer.content_box_y() if top is not None and top > lines[0].position_y else None


def attributes(box: Any) -> dict[str, str]:
    """Read the attributes of a box's HTML element. A pseudo-element has none of its own."""
    if box.element is None or "::" in (box.element_tag or ""):
        return {}
    found: dict[str, str] = box.element.attrib
    return found


def classes(box: Any) -> list[str]:
    return attributes(box).get("class", "").split()


def lowest_edge(boxes: Iterable[Any], *, default: float) -> float:
    """Find how far down the page these boxes reach, with their margins."""
    return max((box.position_y + box.margin_height() for box in boxes), default=default)


def is_ink(box: Any) -> bool:
    """Say whether a box is some words or a picture."""
    return hasattr(box, "replacement") or bool(getattr(box, "text", "").strip())
