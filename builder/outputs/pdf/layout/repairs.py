"""Puts our columns, pages and tags in WeasyPrint's place, and mends five more of its faults."""

from copy import copy
from math import inf
from typing import Any

from weasyprint import layout, pdf
from weasyprint.layout import block, inline, page, preferred, table
from weasyprint.layout.float import float_layout
from weasyprint.layout.leader import handle_leader, leader_index
from weasyprint.pdf.stream import Stream

from builder.outputs.pdf.layout.book.copyfitting import make_all_pages
from builder.outputs.pdf.layout.book.page_art import make_page
from builder.outputs.pdf.layout.book.tags import add_tags, marked
from builder.outputs.pdf.layout.columns import columns_layout
from builder.outputs.pdf.layout.gaps import block_layout
from builder.outputs.pdf.layout.line_breaks import first_line

_first_letter_to_box = inline.first_letter_to_box


def repair_weasyprint() -> None:
    block.columns_layout = columns_layout
    block.block_level_layout = block_layout
    layout.make_all_pages = make_all_pages
    page.make_page = make_page
    pdf.add_tags = add_tags
    Stream.marked = marked
    block.float_layout = inline.float_layout = _float_in_one_piece
    block.table_layout = _table_with_its_heading
    inline.first_letter_to_box = _first_letter_once
    inline.split_first_line = _whole_first_line
    preferred.split_first_line = first_line
    inline.handle_leader = _leader_in_one_piece


def _table_with_its_heading(context: Any, box: Any, bottom_space: float, resume: Any, *rest: Any) -> Any:
    """Split a first row that does not fit below its table's heading, where WeasyPrint would drop the heading."""
    laid = table.table_layout(context, box, bottom_space, resume, *rest)
    if resume or laid[0] is None or not _has_heading(box) or _has_heading(laid[0]):
        return laid
    absolute_boxes, fixed_boxes = rest[2:4]
    block.remove_placeholders(context, [laid[0]], absolute_boxes, fixed_boxes)
    if len(box.children) > 1 and box.children[1].children:
        row = box.children[1].children[0]
        row.style = row.style.copy()
        row.style["break_inside"] = row.style["break_after"] = "auto"
        # Rows that should stay together may be too tall to.
        last = box.children[1].children[-1]
        last.style = last.style.copy()
        last.style["break_before"] = "auto"
    return table.table_layout(context, box, bottom_space, resume, *rest)


def _has_heading(box: Any) -> bool:
    return bool(box.children and box.children[0].is_header)


def _float_in_one_piece(context: Any, box: Any, *rest: Any, skip_stack: Any) -> Any:
    """Keep a floating figure whole.

    WeasyPrint would leave a caption for the next page, and in columns draw it over other text.
    """
    container, absolute_boxes, fixed_boxes, bottom_space = rest
    if box.element_tag == "figure":
        bottom_space = -inf
    return float_layout(context, box, container, absolute_boxes, fixed_boxes, bottom_space, skip_stack)


def _first_letter_once(box: Any, resume: Any, style: Any) -> Any:
    """Cut a drop cap from its paragraph only once: it is cut for good, and WeasyPrint fails at a second try."""
    if style and box.children and (box.children[0].element_tag or "").endswith("::first-letter"):
        return resume
    return _first_letter_to_box(box, resume, style)


def _whole_first_line(text: str, *rest: Any, **named: Any) -> Any:
    """Keep together some text that fits a line but for the space that ends it.

    WeasyPrint would put its first word there alone.
    """
    line = first_line(text, *rest, **named)
    start, _, resume = line[:3]
    if resume is None or not text.endswith(" "):
        return line
    has_one_word_of_several = " " not in start.text and " " in text.strip(" ")
    if not has_one_word_of_several:
        return line
    whole, length, resume, *measures = first_line(text.rstrip(" "), *rest, **named)
    if resume is None:
        return (whole, length, len(text.encode()), *measures)
    return line


def _leader_in_one_piece(context: Any, line: Any, container: Any) -> None:
    """Set a row of dots as one piece of text.

    WeasyPrint sets each dot by itself, and a book's contents have more dots than its text has lines.
    """
    handle_leader(context, line, container)
    _, leader = leader_index(line)
    if leader is None or not leader.children or leader.children[0].text != ".":
        return
    count = len(leader.children)
    row = leader.children[-1]  # they are listed from right to left
    row.style = row.style.copy()
    row.pango_layout = copy(row.pango_layout)
    row.style["font_kerning"] = row.style["font_variant_ligatures"] = "none"
    row.text = row.pango_layout.text = "." * count
    row.width *= count
    leader.children = (row,)
