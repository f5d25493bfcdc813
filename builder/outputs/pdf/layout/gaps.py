"""Decides what becomes of a block that does not fit: its picture shrinks, it splits, or it moves on whole.

An entry that fits a column is not split over a page turn. It may run from one column into the next on its page,
or on to the facing page.
"""

from dataclasses import dataclass
from enum import IntEnum
from math import inf
from typing import Any, NamedTuple

from weasyprint.css.properties import Dimension
from weasyprint.layout import block

from builder.outputs.pdf.layout.boxes import attributes, is_ink, lowest_edge, within

# Shares of the text's height. Between the first two, a block is split only if that leaves no more than the third.
_LARGEST_GAP, _NEVER_LEFT, _LEFT_BY_A_SPLIT = 0.3, 0.55, 0.1
_LARGEST_GAP_BY_AN_ENTRY = 0.13
_LARGEST_GAP_BY_A_STAT_BLOCK = 0.47  # a bestiary would rather have two whole ones in a column
_SHORTEST_SPLIT, _SHORTEST_END = 0.27, 0.1  # of an entry that runs into the next column, and of what it has there
_LARGEST_GAP_IN_COLUMNS = 0.2
NEAR_MISS = 0.12
_SMALLEST_PICTURE = 0.55  # of its size
_HEADING, _OPENER = 5, 13  # in em: the room that these may need above a block
weasyprints_block_layout = block.block_level_layout


class Splitting(IntEnum):
    """Which blocks may run on from a column. To the facing page, entries may run to the next column too."""

    FEWEST = 0
    TO_NEXT_COLUMN = 1
    TO_FACING_PAGE = 2
    TO_EVEN_COLUMNS = 3


@dataclass
class ColumnEnd:
    """The foot of the column that is being filled, which `columns.py` puts in the context as `column_end`.

    `refused` becomes the height of an entry that moved on whole, and `could_split` tells whether it need not have.
    `gap_left_by` is that entry, if it leaves a large gap in the page's last column.
    """

    is_last: bool
    splitting: Splitting
    refused: float = 0
    gap_left_by: Any = None
    could_split: bool = False


class _Arguments(NamedTuple):
    """The parameters of WeasyPrint's block_level_layout that follow the box, with its names and defaults."""

    bottom_space: float
    skip_stack: Any
    containing_block: Any
    page_is_empty: bool = True
    absolute_boxes: Any = None
    fixed_boxes: Any = None
    adjoining_margins: Any = None
    first_letter_style: Any = None
    first_line_style: Any = None
    discard: bool = False
    max_lines: int | None = None


def block_layout(context: Any, box: Any, *rest: Any, **named: Any) -> Any:
    """Lay out a block, in WeasyPrint's place."""
    if box.style["break_inside"] == "avoid":
        arguments = _Arguments(*rest, **named)
        if not arguments.page_is_empty:
            return _Unbreakable(context, box, arguments).lay_out()
    return weasyprints_block_layout(context, box, *rest, **named)


class _Unbreakable:
    """A block that should stay whole, and that is not the first thing on its page."""

    def __init__(self, context: Any, box: Any, arguments: _Arguments) -> None:
        self.context, self.box, self.arguments = context, box, arguments
        # Layout changes the position and the list of margins, even when it gives up.
        self.top = box.position_y
        self.margins = list(arguments.adjoining_margins or ())
        self.page = context.current_footnote_area.page
        self.gap = context.page_bottom - arguments.bottom_space - self.top
        self.column: ColumnEnd | None = getattr(context, "column_end", None)
        self.classes = set(attributes(box).get("class", "").split())

    def lay_out(self) -> Any:
        """Lay the block out, and try again more leniently if it leaves a large gap."""
        laid = weasyprints_block_layout(self.context, self.box, *self.arguments)
        if laid[0] is not None:
            return laid
        if "table" in self.classes or (self.box.element_tag == "figure" and "picture" not in self.classes):
            self._note_near_miss()
        eased = None
        if self._may_split_to_even_columns():
            eased = self._again(_restyled(self.box, break_inside="auto"), self.arguments.bottom_space)
        elif self.classes & {"entry", "in-columns"}:
            eased = self._eased_entry()
        elif self.gap < self._share(_LARGEST_GAP):
            return laid
        elif "picture" in self.classes:
            eased = self._with_smaller_picture(self._alone(room=inf))
        elif self.box.element_tag in ("aside", "blockquote") or "table" in self.classes:
            eased = self._split()
        return eased or laid

    def _share(self, share: float) -> float:
        return float(self.page.padding_height() * share)

    def _may_split_to_even_columns(self) -> bool:
        if self.column is None or self.column.is_last or self.column.splitting != Splitting.TO_EVEN_COLUMNS:
            return False
        return bool(self.classes & {"entry", "table"}) and "stat-block" not in self.classes

    def _note_near_miss(self) -> None:
        """Tell `copyfitting.py` of a block as wide as the page that leaves a gap, and that nearly fits it."""
        if self.column is None and self.gap > self._share(_LARGEST_GAP_IN_COLUMNS):
            whole = self._alone(room=self.gap + self._share(NEAR_MISS))
            if whole is not None:
                self.context.near_miss = self.box

    def _eased_entry(self) -> Any:
        largest_gap = _LARGEST_GAP_BY_A_STAT_BLOCK if "stat-block" in self.classes else _LARGEST_GAP_BY_AN_ENTRY
        if self.gap < self._share(largest_gap):
            return None
        whole = self._alone(room=self.page.padding_height())
        if whole is None:
            return self._split()
        height = whole.border_height()
        if smaller := self._with_smaller_picture(whole):
            return smaller
        if self._cannot_move_whole(height):
            return self._split(height)
        if self.column is None:
            return self._eased_in_one_column(height)
        return self._eased_in_columns(self.column, height)

    def _eased_in_columns(self, column: ColumnEnd, height: float) -> Any:
        column.refused = height
        if not column.is_last:
            column.could_split = height > self._share(_SHORTEST_SPLIT)
            may_split = column.splitting in (Splitting.TO_NEXT_COLUMN, Splitting.TO_FACING_PAGE)
            return self._split(height) if column.could_split and may_split else None
        if self.gap < self._share(_LARGEST_GAP_IN_COLUMNS) or "entry" not in self.classes:
            return None
        column.gap_left_by = self.box
        may_cross = column.splitting == Splitting.TO_FACING_PAGE and self.gap > self._share(_LARGEST_GAP)
        return self._on_to_facing_page(height) if may_cross else None

    def _eased_in_one_column(self, height: float) -> Any:
        """Let an entry run on to the facing page. If it nearly fits, `copyfitting.py` may yet make room for it."""
        if self.gap < self._share(_LARGEST_GAP):
            return None
        if height - self.gap < self._share(NEAR_MISS):
            self.context.near_miss = self.box
        return self._on_to_facing_page(height) if "entry" in self.classes else None

    def _on_to_facing_page(self, height: float) -> Any:
        """Split an entry between two pages that are seen together, unless `copyfitting.py` has found that no gain."""
        if not faces_the_next(self.page) or getattr(self.context, "keeps_entries_whole", False):
            return None
        return self._split(height)

    def _cannot_move_whole(self, height: float) -> bool:
        """Tell whether a block is too tall to share any column with the heading that must stay above it."""
        siblings = [one for one in self.arguments.containing_block.children if one.is_in_normal_flow()]
        at = next((at for at, one in enumerate(siblings) if one is self.box), 0)
        em = self.box.style["font_size"]
        if at == 0:
            return bool(height > self.page.height - _OPENER * em)
        follows_a_heading = siblings[at - 1].style["break_after"] == "avoid"
        return bool(follows_a_heading and height > self.page.padding_height() - _HEADING * em)

    def _alone(self, room: float) -> Any:
        """Lay the block out apart from all else, or give None if it is taller than `room`."""
        context = self.context
        copy = self.box.copy()
        copy.position_y = 0
        context.create_block_formatting_context(copy)
        laid, resume, *_ = weasyprints_block_layout(
            context,
            copy,
            bottom_space=context.page_bottom - room,
            skip_stack=None,
            containing_block=self.arguments.containing_block,
            absolute_boxes=[],
            fixed_boxes=[],
        )
        context.finish_block_formatting_context()
        block.remove_placeholders(context, [laid] if laid else [], [], [])
        return None if resume else laid

    def _with_smaller_picture(self, whole: Any) -> Any:
        pictures = [one for one in whole.children if one.element_tag == "img" and one.is_in_normal_flow()]
        if "picture" in self.classes:
            pictures = [one for one in within(whole) if one.element_tag == "img"]
        if not pictures:
            return None
        room = self.gap - block.collapse_margin(self.margins)
        height = pictures[0].height - (whole.margin_height() - room) - 1
        if height < pictures[0].height * _SMALLEST_PICTURE:
            return None
        limit = Dimension(height, "px")
        children = [_restyled(one, max_height=limit) if one.element_tag == "img" else one for one in self.box.children]
        return self._again(self.box.copy_with_children(children), self.arguments.bottom_space)

    def _split(self, height: float = inf) -> Any:
        """Split the block, if that fills the gap. Where its `height` is known, more than a scrap is carried over."""
        held_back = max(0, self.gap - height + self._share(_SHORTEST_END))
        laid = self._again(_restyled(self.box, break_inside="auto"), self.arguments.bottom_space + held_back)
        if laid is None:
            return None
        end = lowest_edge(filter(is_ink, within(laid[0])), default=self.top)
        left = self.top + self.gap - held_back - end
        is_a_scrap = end - self.top < self._share(_SHORTEST_END)
        # A table's rows may be tall, and it is easily followed into the next column.
        stays_in_sight = "table" in self.classes and self.column is not None and not self.column.is_last
        leaves_a_gap = left > self._share(_LEFT_BY_A_SPLIT) and not stays_in_sight
        if self.gap < self._share(_NEVER_LEFT) and (is_a_scrap or leaves_a_gap):
            block.remove_placeholders(
                self.context, [laid[0]], self.arguments.absolute_boxes, self.arguments.fixed_boxes
            )
            return None
        return laid

    def _again(self, eased: Any, bottom_space: float) -> Any:
        eased.position_y = self.top
        arguments = self.arguments._replace(bottom_space=bottom_space, adjoining_margins=list(self.margins))
        laid = weasyprints_block_layout(self.context, eased, *arguments)
        if laid[0] is None:
            return None
        laid[0].style = self.box.style
        return laid


def faces_the_next(page: Any) -> bool:
    return bool(page.page_type.side == ("right" if page.style["direction"] == "rtl" else "left"))


def _restyled(box: Any, **values: Any) -> Any:
    copy = box.copy()
    copy.style = box.style.copy()
    copy.style.update(values)
    return copy
