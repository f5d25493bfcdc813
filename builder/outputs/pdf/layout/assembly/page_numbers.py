"""Writes page numbers into laid-out pages. CSS's target-counter would lay those pages out twice more."""

from collections.abc import Iterator
from typing import Any

from weasyprint.text.line_break import line_size

from builder.outputs.pdf.layout.boxes import attributes, within

_SHARES_BEFORE = {"center": 0.5, "right": 1, "end": 1}  # of a line's spare room


def internal_links(page: Any) -> Iterator[tuple[str, Any]]:
    """List the target and the box of each link that leads to a place in the book."""
    return ((target, box) for kind, target, _, box in page.links if kind == "internal")


def write_page_numbers(page: Any, blank: str, anchor_pages: dict[str, int]) -> None:
    """Write each page number over its blank, and close up the sentences in which one is shorter than that."""
    freed: dict[Any, float] = {}
    for target, link in internal_links(page):
        for box in within(link):
            if attributes(box).get("class") != "folio" or blank not in getattr(box, "text", ""):
                continue
            is_in_a_list = box.text == blank
            spare = _rewrite(box, box.text.replace(blank, str(anchor_pages.get(target, "?"))))
            if is_in_a_list:
                box.position_x += spare
            elif spare:
                freed[box] = spare
    if not freed:
        return
    edges = [_edges(box) for *_, box in page.links]
    for line in within(page._page_box):
        if type(line).__name__ == "LineBox" and line.style["direction"] == "ltr":
            _close_up(line, freed)
    page.links[:] = [_following_its_box(link, *before) for link, before in zip(page.links, edges, strict=True)]


def _rewrite(box: Any, text: str) -> float:
    """Change the words of a box, and give the width that this saves."""
    if len(text) == len(box.text):
        box.text = box.pango_layout.text = text
        return 0
    before = _drawn_width(box)
    box.text = box.pango_layout.text = text
    return before - _drawn_width(box)


def _drawn_width(box: Any) -> float:
    box.pango_layout.reactivate(box.style)
    line, _ = box.pango_layout.get_first_line()
    width, _ = line_size(line, box.style)
    box.pango_layout.deactivate()
    return float(width)


def _is_a_run_of_words(box: Any) -> bool:
    return type(box).__name__ in ("LineBox", "InlineBox")


def _texts(box: Any) -> Iterator[Any]:
    """List a line's own pieces of text. A block that stands in the line has lines of its own."""
    if hasattr(box, "text"):
        yield box
    elif _is_a_run_of_words(box):
        for child in box.children:
            yield from _texts(child)


def _spaces(box: Any) -> int:
    return int(box.text.count(" ") + box.text.count("\xa0"))


def _close_up(line: Any, freed: dict[Any, float]) -> None:
    """Move a line's words together, so that it keeps its alignment. A justified line's spaces take up the room."""
    texts = list(_texts(line))
    spare = sum(freed.get(text, 0) for text in texts)
    if not spare:
        return
    is_justified = any(text.justification_spacing and _spaces(text) for text in texts)
    wider_spaces = spare / sum(map(_spaces, texts)) if is_justified else 0
    _move(line, spare * _SHARES_BEFORE.get(line.style["text_align_all"], 0), freed, wider_spaces)


def _move(box: Any, by: float, freed: dict[Any, float], wider_spaces: float) -> float:
    """Move a part of a line to the right, and give the distance by which what follows it must move."""
    if hasattr(box, "text"):
        box.justification_spacing += wider_spaces
        box.pango_layout.justification_spacing = box.justification_spacing
        after = by + wider_spaces * _spaces(box) - freed.get(box, 0)
    elif _is_a_run_of_words(box):
        after = by
        for child in box.children:
            after = _move(child, after, freed, wider_spaces)
    else:
        if box.is_in_normal_flow():
            box.translate(dx=by)
        return by
    box.position_x += by
    box.width += after - by
    return after


def _edges(box: Any) -> tuple[float, float]:
    return box.position_x, box.position_x + box.width


def _following_its_box(link: tuple[Any, ...], old_left: float, old_right: float) -> tuple[Any, ...]:
    """Move the area that a reader presses, as far as the link's words have moved."""
    kind, target, (left, top, right, bottom), box = link
    new_left, new_right = _edges(box)
    return kind, target, (left + new_left - old_left, top, right + new_right - old_right, bottom), box
