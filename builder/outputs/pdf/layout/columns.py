"""Lays out columns in WeasyPrint's place.

Its own layout drops a spanning element, and all after it, when the columns before it just fill their page.
It also sets every page twice, and balances a pixel at a time around a block that must stay whole, which took
15 s for one page. This fills each column once, and evens the last ones in a few tries.
"""

from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple

from weasyprint.layout import block, column
from weasyprint.layout.percent import percentage

from builder.outputs.pdf.layout.boxes import NEW_PAGE, classes, lowest_edge, within
from builder.outputs.pdf.layout.gaps import NEAR_MISS, ColumnEnd, Splitting, faces_the_next
from builder.outputs.pdf.layout.spreading import spread

# Heights to try for the last columns, as multiples of their mean height.
_TRIES = (1.06, 1.2, 1.44, 1.7)
_LOPSIDED = 0.22  # of the page: a block is split, to even columns that differ by more
_SLACK, _BELOW_ROWS = 12, 3  # pixels
_FEWEST_LINES, _LEADING = 5, 1.32  # fewer read better in one column


class _Laid(NamedTuple):
    """Columns side by side, or one spanning block. `resume` is where the next page starts, if more is left."""

    boxes: list[Any]
    resume: Any
    next_page: dict[str, Any]
    ends: tuple[ColumnEnd, ...] = ()
    bottom_space: float = 0


def _any_page(forced: str = "any") -> dict[str, Any]:
    return {"break": forced, "page": None}


def _spans(child: Any) -> bool:
    return bool(child.style["column_span"] == "all" and child.is_in_normal_flow())


class _Columns:
    """One page of a box that has columns."""

    def __init__(self, context: Any, box: Any, bottom_space: float, container: Any, *rest: Any) -> None:
        self.context = context
        self.bottom_space = bottom_space
        self.container = container
        self.page = context.current_footnote_area.page
        self.page_is_empty, self.absolute, self.fixed, margins, *self.first_styles = rest
        box = box.copy_with_children(box.children)
        self.box = box
        box.position_y += block.collapse_margin(margins)
        block.block_level_width(box, container)
        style = box.style
        gap = style["column_gap"]
        self.gap = style["font_size"] if gap == "normal" else percentage(gap, style, box.width)
        counts = []
        if style["column_count"] != "auto":
            counts.append(style["column_count"])
        if style["column_width"] != "auto":
            counts.append(int((box.width + self.gap) // max(1, style["column_width"] + self.gap)))
        self.count = max(1, min(counts))
        self.width = max(0, box.width - (self.count - 1) * self.gap) / self.count
        self.top = box.content_box_y()

    def lay_out(self, resume: Any) -> tuple[Any, Any, dict[str, Any], list[float], bool]:
        children = self.box.children
        placed: list[Any] = []
        next_page = _any_page()
        holds_its_absolutes = self.box.style["position"] == "relative"
        if holds_its_absolutes:
            self.absolute = []
        first = next(iter(resume)) if resume else 0
        for start, stop in self._runs(first):
            forced = block.block_level_page_break(children[start - 1], children[start]) if placed else "auto"
            if forced in NEW_PAGE:
                resume = {start: None}
                next_page = _any_page(forced)
                break
            from_here = resume or {start: None}
            laid = self._span(start, from_here) if _spans(children[start]) else self._evened(stop, from_here)
            for one in laid.boxes:
                one.index = start  # WeasyPrint reads it when it looks back for a better place to break
            placed += laid.boxes
            resume, next_page = laid.resume, laid.next_page
            if laid.boxes:
                self.top = lowest_edge(laid.boxes, default=self.top)
                self.page_is_empty = False
            if resume:
                break
        if children and not placed:
            return None, (0, None), _any_page(), [], False
        # A margin that passed the foot of the page would send all of these columns on to the next.
        end = min(self.top, self.context.page_bottom - self.bottom_space)
        self.box.children = placed
        self.box.height = max(end - self.box.content_box_y(), 0)
        if holds_its_absolutes:
            for waiting in self.absolute:
                block.absolute_layout(self.context, waiting, self.box, self.fixed, self.bottom_space, skip_stack=None)
        return self.box, resume, next_page, [], False

    def _runs(self, start: int) -> Iterator[tuple[int, int]]:
        """Group the children from `start` on: each spanning one alone, and the rest in the runs between them."""
        children = self.box.children
        while start < len(children):
            stop = start + 1
            while stop < len(children) and not (_spans(children[start]) or _spans(children[stop])):
                stop += 1
            yield start, stop
            start = stop

    def _span(self, at: int, resume: Any) -> _Laid:
        child = self.box.children[at]
        child.position_x = self.box.content_box_x()
        child.position_y = self.top
        around: tuple[Any, ...] = (self.box, self.page_is_empty, self.absolute, self.fixed, [], *self.first_styles)
        laid, after, next_page, *_ = block.block_level_layout(
            self.context, child, self.bottom_space, resume[at], *around
        )
        # A picture cannot break, and is placed however far down it reaches.
        if laid and not self.page_is_empty and self._overflows(laid):
            self._forget([laid])
            laid = None
        if laid is None:
            return _Laid([], resume, _any_page())
        return _Laid([laid], {at: after} if after else None, next_page)

    def _overflows(self, laid: Any) -> bool:
        return bool(self.context.overflows_page(self.bottom_space, laid.content_box_y() + laid.height))

    def _filled(self, stop: int, resume: Any, bottom_space: float, splitting: Splitting = Splitting.FEWEST) -> _Laid:
        """Fill each column in turn, with the children before `stop`."""
        columns = []
        next_page = _any_page()
        was_in_column = self.context.in_column
        self.context.in_column = True
        outer_end = getattr(self.context, "column_end", None)
        ends = []
        for at in range(self.count):
            ends.append(ColumnEnd(is_last=at == self.count - 1, splitting=splitting))
            self.context.column_end = ends[-1]
            empty = column._create_column_box(self.box, self.container, self.box.children[:stop], self.width, self.top)
            place = self.count - 1 - at if self.box.style["direction"] == "rtl" else at
            empty.position_x += place * (self.width + self.gap)
            around = (self.container, self.page_is_empty, self.absolute, self.fixed, None, *self.first_styles)
            laid, after, next_page, *_ = block.block_box_layout(
                self.context, empty, bottom_space, resume, *around, discard=False, max_lines=None
            )
            if laid is None:
                break
            if at or self.page_is_empty:
                _start_at_top(laid)
            columns.append(laid)
            resume = after
            if resume is None or next_page["break"] in NEW_PAGE:
                break
        self.context.in_column = was_in_column
        self.context.column_end = outer_end
        return _Laid(columns, resume, next_page, tuple(ends), bottom_space)

    def _spare(self, laid: _Laid) -> float:
        """Measure the room that is left, in all the columns together."""
        foot = self.context.page_bottom - self.bottom_space
        return float((foot - self.top) * self.count - sum(self._heights(laid)))

    def _refilled(self, laid: _Laid, stop: int, resume: Any, splitting: Splitting) -> _Laid:
        """Fill the columns again with more splitting, if more then gets onto the page; or else as they were."""
        self._forget(laid.boxes)
        split = self._filled(stop, resume, self.bottom_space, splitting)
        if split.resume != laid.resume:
            return split
        self._forget(split.boxes)
        return self._filled(stop, resume, self.bottom_space, laid.ends[0].splitting)

    def _fullest(self, stop: int, resume: Any) -> _Laid:
        """Fill the columns with whole entries, unless more gets onto the page if one runs on from its column.

        If an entry nearly fits, `copyfitting.py` may yet make room for it.
        """
        laid = self._filled(stop, resume, self.bottom_space)
        if laid.resume and any(end.could_split for end in laid.ends) and laid.ends[-1].refused <= self._spare(laid):
            laid = self._refilled(laid, stop, resume, Splitting.TO_NEXT_COLUMN)
        last = laid.ends[-1]
        if not laid.resume or last.gap_left_by is None:
            return laid
        if last.refused - self._spare(laid) < NEAR_MISS * self.page.padding_height() * self.count:
            self.context.near_miss = last.gap_left_by
        return self._refilled(laid, stop, resume, Splitting.TO_FACING_PAGE) if faces_the_next(self.page) else laid

    def _evened(self, stop: int, resume: Any) -> _Laid:
        """Fill the columns; and if the run ends on this page, try to make them equally tall."""
        filled = self._fullest(stop, resume)
        if filled.resume:
            if filled.next_page["break"] not in NEW_PAGE:
                for one in filled.boxes:
                    spread(one, foot=self.context.page_bottom - self.bottom_space)
            return filled
        if sum(self._heights(filled)) < _FEWEST_LINES * self.box.style["font_size"] * _LEADING:
            return filled
        splitting = min(filled.ends[0].splitting, Splitting.TO_NEXT_COLUMN)
        evened = self._shortened(filled, stop, resume, splitting, may_part=set())
        heights = self._heights(evened)
        if max(heights) - min(heights) <= _LOPSIDED * self.page.padding_height():
            return evened
        # An entry is split only to spare an empty column, but a table may be split at any time.
        may_part = {"table", "entry"} if len(evened.boxes) < self.count else {"table"}
        return self._shortened(evened, stop, resume, Splitting.TO_EVEN_COLUMNS, may_part)

    def _heights(self, laid: _Laid) -> list[float]:
        unused = self.count - len(laid.boxes)
        return [*(_bottom(one) - self.top for one in laid.boxes), *[0] * unused]

    def _shortened(self, laid: _Laid, stop: int, resume: Any, splitting: Splitting, may_part: set[str]) -> _Laid:
        """Set the same text in the shortest columns that hold it, or else as it was.

        `may_part` has the classes of the blocks that may be split for this.
        """
        heights = self._heights(laid)
        mean = sum(heights) / self.count
        tries = [*self._height_for_equal_rows(laid), *(mean * times + _SLACK for times in _TRIES)]
        tries = [height for height in tries if height < max(heights)]
        if not tries:
            return laid
        most_rows = _rows(laid)
        most_pieces = _pieces(laid, may_part)
        self._forget(laid.boxes)
        for height in tries:
            shorter = self._filled(stop, resume, self.context.page_bottom - self.top - height, splitting)
            is_sound = not (shorter.resume or _parts_a_heading(shorter))
            if is_sound and _rows(shorter) <= most_rows and _pieces(shorter, may_part) <= most_pieces:
                return shorter
            self._forget(shorter.boxes)
        return self._filled(stop, resume, laid.bottom_space, laid.ends[0].splitting)

    def _height_for_equal_rows(self, filled: _Laid) -> list[float]:
        """Find the height at which each column has its share of the rows, if these columns are one table's."""
        if [child.element_tag for child in self.box.children] != ["table"]:
            return []
        bodies = [box for one in filled.boxes for box in within(one) if box.element_tag == "tbody"]
        rows = [row for body in bodies for row in body.children]
        if not rows:
            return []
        share = ceil(len(rows) / self.count)
        tallest = max(sum(row.height for row in rows[at : at + share]) for at in range(0, len(rows), share))
        return [rows[0].position_y - self.top + tallest + _BELOW_ROWS]

    def _forget(self, boxes: list[Any]) -> None:
        """Drop a layout's list markers and floats, which are noted outside its boxes and would still be drawn."""
        block.remove_placeholders(self.context, boxes, self.absolute, self.fixed)


def _start_at_top(laid: Any) -> None:
    """Remove the space above a heading or a table that begins a column."""
    if laid.children and laid.children[0].is_in_normal_flow():
        space = max(0, laid.children[0].border_box_y() - laid.content_box_y())
        for child in laid.children:
            child.translate(dy=-space)
        laid.height -= space


def _bottom(laid: Any) -> float:
    in_flow = (child for child in laid.children if not child.is_absolutely_positioned())
    return lowest_edge(in_flow, default=laid.position_y)


def _parts_a_heading(laid: _Laid) -> bool:
    """Tell whether a column ends with a heading, whose text is in the next."""
    ends = (one.children[-1] for one in laid.boxes[:-1] if one.children)
    return any(end.style["break_after"] == "avoid" for end in ends)


def _pieces(laid: _Laid, may_part: set[str]) -> int:
    """Count the blocks that must stay whole. One that is split between columns counts twice."""
    blocks = (child for one in laid.boxes for child in one.children if child.style["break_inside"] == "avoid")
    return sum(may_part.isdisjoint(classes(child)) or "stat-block" in classes(child) for child in blocks)


def _rows(laid: _Laid) -> int:
    """Count the rows of tables. One that is split between columns counts twice."""
    return sum(len(box.children) for one in laid.boxes for box in within(one) if box.element_tag == "tbody")


def columns_layout(context: Any, box: Any, bottom_space: float, resume: Any, *rest: Any) -> Any:
    """Lay out one page of a box that has columns, in WeasyPrint's place."""
    if box.style["height"] != "auto":  # only an author's own styles do this
        return column.columns_layout(context, box, bottom_space, resume, *rest)
    return _Columns(context, box, bottom_space, *rest).lay_out(resume)
