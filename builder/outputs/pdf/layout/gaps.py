"""Keeps a block that does not fit from leaving a large gap: a picture shrinks, and a stat block or sidebar splits."""

from typing import Any

from weasyprint.css.properties import Dimension
from weasyprint.layout import block

from builder.outputs.pdf.layout.boxes import attributes, is_ink, within

# Shares of the text's height. Between the first two, a block is split only if that leaves no more than the third.
_LARGEST_GAP, _NEVER_LEFT, _LEFT_BY_A_SPLIT = 0.3, 0.55, 0.1
_LARGEST_GAP_BY_A_STAT_BLOCK = 0.47  # a bestiary would rather have two whole ones in a column
_SMALLEST_PICTURE = 0.55  # of its size
weasyprints_block_layout = block.block_level_layout


def block_layout(
    context: Any,
    box: Any,
    bottom_space: float,
    skip_stack: Any,
    containing_block: Any,
    page_is_empty: bool = True,
    absolute_boxes: Any = None,
    fixed_boxes: Any = None,
    adjoining_margins: Any = None,
    *rest: Any,
    **named: Any,
) -> Any:
    """With the parameters of WeasyPrint's own."""
    around = (bottom_space, skip_stack, containing_block, page_is_empty, absolute_boxes, fixed_boxes)
    if box.style["break_inside"] != "avoid" or page_is_empty:
        return weasyprints_block_layout(context, box, *around, adjoining_margins, *rest, **named)
    # Layout changes the position and the list of margins, even when it gives up.
    top, margins = box.position_y, list(adjoining_margins or ())
    laid = weasyprints_block_layout(context, box, *around, adjoining_margins, *rest, **named)
    gap, height = context.page_bottom - bottom_space - top, context.current_footnote_area.page.padding_height()
    classes = attributes(box).get("class", "").split()
    largest_gap = _LARGEST_GAP_BY_A_STAT_BLOCK if "stat-block" in classes else _LARGEST_GAP
    if laid[0] is not None or gap < height * largest_gap:
        return laid
    if "picture" in classes:
        eased = _with_smaller_picture(context, box, gap - block.collapse_margin(margins), containing_block)
    elif box.element_tag in ("aside", "blockquote") or {"entry", "table"}.intersection(classes):
        eased = _restyled(box, break_inside="auto")
    else:
        eased = None
    if eased is None:
        return laid
    eased.position_y = top
    second = weasyprints_block_layout(context, eased, *around, margins, *rest, **named)
    if second[0] is None:
        return laid
    end = max((one.position_y + one.margin_height() for one in within(second[0]) if is_ink(one)), default=top)
    if gap < height * _NEVER_LEFT and top + gap - end > height * _LEFT_BY_A_SPLIT:
        block.remove_placeholders(context, [second[0]], absolute_boxes, fixed_boxes)
        return laid
    second[0].style = box.style
    return second


def _restyled(box: Any, **values: Any) -> Any:
    copy = box.copy()
    copy.style = box.style.copy()
    copy.style.update(values)
    return copy


def _with_smaller_picture(context: Any, figure: Any, room: float, container: Any) -> Any:
    whole = weasyprints_block_layout(context, figure.copy(), -float("inf"), None, container)[0]
    picture = next((box for box in within(whole) if box.element_tag == "img"), None)
    if picture is None:
        return None
    height = picture.height - (whole.margin_height() - room) - 1
    if height < picture.height * _SMALLEST_PICTURE:
        return None
    limit = Dimension(height, "px")
    children = [_restyled(one, max_height=limit) if one.element_tag == "img" else one for one in figure.children]
    return figure.copy_with_children(children)
