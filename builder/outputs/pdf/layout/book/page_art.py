"""Pictures at the top or foot of a page, or on a page of their own. The text goes on around them.

A page is laid out, and then again with room for each such picture that its text reaches. One that finds no
room waits for the next page, but never for the next chapter.
"""

from copy import deepcopy
from itertools import dropwhile
from typing import Any, NamedTuple

from weasyprint.css.properties import Dimension
from weasyprint.layout.page import make_page as weasyprints_make_page

from builder.outputs.pdf.layout.book.flaws import is_part
from builder.outputs.pdf.layout.book.placing import Art, Sheet
from builder.outputs.pdf.layout.boxes import attributes, is_ink, within

_PLACES = ("top", "bottom", "full-page")
_MOST_TAKEN = 0.8  # of the text's height
_LEEWAY = 8  # pixels: a line's box is taller than its letters
END = {1_000_000: None}  # where to resume when only pictures are left


class _Queue(NamedTuple):
    """As it stands after a page. `met` has the element of every figure that has joined it."""

    waiting: tuple[Art, ...] = ()
    met: frozenset[Any] = frozenset()


class _Laid(NamedTuple):
    """`found` has the figures that the text reaches, and `late` the elements of those that follow a page break.

    The first `leads` if nothing is printed before it.
    """

    page: Any
    resume: Any
    next_page: Any
    found: list[Art]
    late: set[Any]
    leads: bool


def make_page(context: Any, root: Any, page_type: Any, resume: Any, number: int, state: Any) -> Any:
    if number == 1:
        has_art = any(figure.get("data-place") in _PLACES for figure in root.element.iter("figure"))
        context.art_queues = {0: _Queue()} if has_art else None
    if context.art_queues is None:
        return weasyprints_make_page(context, root, page_type, resume, number, state)
    return _Page(context, root, page_type, resume, number, state).make()


class _Page:
    sheet: Sheet

    def __init__(self, context: Any, root: Any, page_type: Any, resume: Any, number: int, state: Any) -> None:
        self.context, self.root, self.type, self.resume, self.number = context, root, page_type, resume, number
        self.state, self.first_state, self.broken = state, deepcopy(state), context.broken_out_of_flow
        self.started_by, self.style = context.page_maker[number - 1][1], context.style_for(page_type)
        self.padding = {side: self.style[f"padding_{side}"] for side in ("top", "bottom")}
        queue: _Queue = context.art_queues[number - 1]
        self.waiting, self.met, self.placed = list(queue.waiting), set(queue.met), list[Art]()

    def make(self) -> tuple[Any, Any, Any]:
        if self.type.blank:
            laid = self._lay_out(self.root)
        elif self.waiting and (self.waiting[0].place == "full-page" or self._ends_part(self.resume, self.started_by)):
            laid = self._only_pictures()
        else:
            laid = self._with_text()
        for art in self.placed:
            art.put_on(self.sheet)
            self._clear_margins(art.covers(self.sheet))
            in_order = laid.page.children[0].children
            laid.page.children[0].children = [art.figure, *in_order] if art.place == "top" else [*in_order, art.figure]
        self.style.update({f"padding_{side}": padding for side, padding in self.padding.items()})
        self.context.art_queues[self.number] = _Queue(tuple(self.waiting), frozenset(self.met))
        if laid.resume in (None, END):
            return laid.page, END if self.waiting else None, {"break": "any", "page": ""}
        return laid.page, laid.resume, laid.next_page

    def _only_pictures(self) -> _Laid:
        self.placed = []
        laid = self._lay_out(None)
        self.placed.append(self.waiting.pop(0))
        while self.waiting and self._has_room(self.waiting[0]):
            self.placed.append(self.waiting.pop(0))
        return laid._replace(resume=self.resume, next_page=self.started_by)

    def _with_text(self) -> _Laid:
        if self.waiting:
            self._lay_out(None)  # for the page's measures
        while self.waiting and self._has_room(self.waiting[0]):
            self.placed.append(self.waiting.pop(0))
        laid = self._lay_out(self.root)
        if self.placed and _overflows(laid.page):
            self.waiting[:0] = self.placed
            return self._only_pictures()
        if laid.leads and laid.found[0] is self._next(laid) and laid.found[0].place == "full-page" and not self.placed:
            self._join(laid.found[0])
            if any(map(is_ink, within(laid.page))):
                return self._only_pictures()
            self.placed.append(self.waiting.pop())
        while not self.waiting and (art := self._next(laid)):
            is_last_page = self._ends_part(laid.resume, laid.next_page)
            if art.figure.element in laid.late or not self._has_room(art):
                break
            self.placed.append(art)
            laid = self._lay_out(self.root)
            # A picture does not come a page before its text, except to save a page that would hold it alone.
            is_reached = art.figure.element in (one.figure.element for one in laid.found)
            if _overflows(laid.page) or not (is_reached or is_last_page):
                self.placed.pop()
                laid = self._lay_out(self.root)
                break
            self.met.add(art.figure.element)
        while art := self._next(laid):
            self._join(art)
        return laid

    def _next(self, laid: _Laid) -> Art | None:
        return next((art for art in laid.found if art.figure.element not in self.met), None)

    def _join(self, art: Art) -> None:
        self.waiting.append(art)
        self.met.add(art.figure.element)

    def _has_room(self, art: Art) -> bool:
        places = [one.place for one in (*self.placed, art)]
        if "full-page" in places or len(set(places)) < len(places):
            return False
        taken = sum(one.room(self.sheet) for one in (*self.placed, art))
        return not self.placed or taken <= (self.sheet.bottom - self.sheet.top) * _MOST_TAKEN

    def _lay_out(self, root: Any) -> _Laid:
        """Without text, if `root` is None."""
        for side, padding in self.padding.items():
            room = sum(art.room(self.sheet) for art in self.placed if art.place == side)
            self.style[f"padding_{side}"] = Dimension(room, "px") if room else padding
        for now, first in zip(self.state, deepcopy(self.first_state), strict=True):
            now.clear()
            now.update(first) if isinstance(now, dict) else now.extend(first)
        self.context.broken_out_of_flow = self.broken if root else {}
        text, resume = (root, self.resume) if root else (self.root.copy_with_children([]), None)
        page, resume, next_page = weasyprints_make_page(self.context, text, self.type, resume, self.number, self.state)
        if not root:
            self.context.broken_out_of_flow = self.broken
        if not self.placed:
            left, top = page.content_box_x(), page.content_box_y()
            self.sheet = Sheet(
                page.margin_width(), page.margin_height(), left, top, left + page.width, top + page.height
            )
        first = next((box for box in within(page) if is_ink(box) or _is_art(box)), None)
        after_break = dropwhile(lambda box: attributes(box).get("class") != "page-break", within(page))
        late, leads = {box.element for box in after_break}, first is not None and _is_art(first)
        return _Laid(page, resume, next_page, _take_art(page, self.context.art_scale), late, leads)

    def _ends_part(self, resume: Any, next_page: Any) -> bool:
        """Whether the text from `resume` on is another chapter, class or adventure, or there is none."""
        if resume in (None, END):
            return True
        box = self.root
        while resume and next_page["break"] != "any":
            at, resume = next(iter(resume.items()))
            box = box.children[at]
        return is_part(box)

    def _clear_margins(self, sides: tuple[str, ...]) -> None:
        for name in (f"@{side}-{place}" for side in sides for place in ("left", "center", "right")):
            if (style := self.context.style_for(self.type, name)) is not None:
                style["content"] = "none"


def _is_art(box: Any) -> bool:
    return bool(box.is_absolutely_positioned() and attributes(box).get("data-place") in _PLACES)


def _overflows(page: Any) -> bool:
    """The first thing on a page is placed whether it fits or not."""
    bottom = page.content_box_y() + page.height + _LEEWAY
    return any(is_ink(box) and box.content_box_y() + box.height > bottom for box in within(page))


def _take_art(parent: Any, scale: float) -> list[Art]:
    found = []
    for child in parent.children:
        # A copy, as the next layout of this page would move the picture again.
        found += [Art(child.deepcopy(), scale)] if _is_art(child) else _take_art(child, scale)
    if found:
        parent.children = [child for child in parent.children if not _is_art(child)]
    return found
