"""Puts our columns, pages and tags in WeasyPrint's place, and mends five more of its faults."""

from copy import copy
from math import inf
from typing import Any

from weasyprint import layout, pdf
from weasyprint.layout import block, inline, page, table
from weasyprint.layout.float import float_layout
from weasyprint.layout.leader import handle_leader, leader_index
from weasyprint.pdf.stream import Stream
from weasyprint.text.line_break import split_first_line

from builder.outputs.pdf.layout.book.copyfitting import make_all_pages
from builder.outputs.pdf.layout.book.page_art import make_page
from builder.outputs.pdf.layout.book.tagging import add_tags, marked
from builder.outputs.pdf.layout.columns import columns_layout
from builder.outputs.pdf.layout.gaps import block_layout

_first_letter_to_box = inline.first_letter_to_box


def repair_weasyprint() -> None:
    block.columns_layout = columns_layout
    block.block_level_layout = block_layout
    layout.make_all_pages, page.make_page = make_all_pages, make_page
    pdf.add_tags, Stream.marked = add_tags, marked
    block.float_layout = inline.float_layout = _float_in_one_piece
    block.table_layout = _table_with_its_heading
    inline.first_letter_to_box = _first_letter_once
    inline.split_first_line = _whole_first_line
    inline.handle_leader = _leader_in_one_piece


def _table_with_its_heading(context: Any, box: Any, bottom_space: float, resume: Any, *rest: Any) -> Any:
    """WeasyPrint drops a table's heading if the first row does not fit below it. The row is split instead."""
    laid = table.table_layout(context, box, bottom_space, resume, *rest)
    if resume or laid[0] is None or not _has_heading(box) or _has_heading(laid[0]):
        return laid
    block.remove_placeholders(context, [laid[0]], *rest[2:4])
    for row in (row for group in box.children[1:2] for row in group.children[:1]):
        row.style = row.style.copy()
        row.style["break_inside"] = "auto"
    return table.table_layout(context, box, bottom_space, resume, *rest)


def _has_heading(box: Any) -> bool:
    return bool(box.children and box.children[0].is_header)


def _float_in_one_piece(
    context: Any, box: Any, container: Any, absolute: Any, fixed: Any, bottom_space: float, skip_stack: Any
) -> Any:
    """WeasyPrint would leave a caption for the next page, and in columns draw it over other text."""
    whole = box.element_tag == "figure"
    return float_layout(context, box, container, absolute, fixed, -inf if whole else bottom_space, skip_stack)


def _first_letter_once(box: Any, resume: Any, style: Any) -> Any:
    """A drop cap is cut from its paragraph for good, and WeasyPrint fails if it is asked to cut it again."""
    if style and box.children and (box.children[0].element_tag or "").endswith("::first-letter"):
        return resume
    return _first_letter_to_box(box, resume, style)


def _whole_first_line(text: str, *rest: Any, **named: Any) -> Any:
    """Where some text fits a line but for the space that ends it, WeasyPrint puts its first word there alone."""
    line = split_first_line(text, *rest, **named)
    if line[2] is None or not text.endswith(" ") or " " in line[0].text or " " not in text.strip(" "):
        return line
    layout, length, resume, *measures = split_first_line(text.rstrip(" "), *rest, **named)
    return (layout, length, len(text.encode()), *measures) if resume is None else line


def _leader_in_one_piece(context: Any, line: Any, container: Any) -> None:
    """WeasyPrint sets each dot by itself, and a book's contents have more dots than its text has lines."""
    handle_leader(context, line, container)
    _, leader = leader_index(line)
    if leader is None or not leader.children or leader.children[0].text != ".":
        return
    row, count = leader.children[-1], len(leader.children)  # they are listed from right to left
    row.style, row.pango_layout = row.style.copy(), copy(row.pango_layout)
    row.style["font_kerning"] = row.style["font_variant_ligatures"] = "none"
    row.text = row.pango_layout.text = "." * count
    row.width *= count
    leader.children = (row,)
