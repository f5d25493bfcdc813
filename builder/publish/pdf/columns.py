"""Evens out the last two columns of a chapter in a few tries.

WeasyPrint's own balancing adds a pixel at a time around a block that must stay whole, which took 15 s
for one page. So our CSS says `column-fill: auto`, and this wraps its column layout instead.
"""

from typing import Any

from weasyprint.layout import block
from weasyprint.layout.column import columns_layout

# Heights to try, as shares of the height of both columns together.
_TRIES = (0.53, 0.6, 0.72)
_SLACK = 12


def _evened(context: Any, box: Any, bottom_space: float, *rest: Any) -> Any:
    def attempt(space: float) -> Any:
        return columns_layout(context, box, space, *rest)

    def forget(result: Any) -> None:
        # List markers and floats are noted outside the boxes, and would be drawn for a layout that is not used.
        block.remove_placeholders(context, [result[0]] if result[0] else [], rest[3], rest[4])

    filled = attempt(bottom_space)
    laid, continues = filled[:2]
    if laid is None or continues or not all(child.is_column for child in laid.children):
        return filled
    top, count = laid.content_box_y(), 2 if box.style["column_count"] == "auto" else box.style["column_count"]
    heights = [_bottom(column) - top for column in laid.children]
    tries = [
        height for share in _TRIES if (height := sum(heights) * share * 2 / count + _SLACK) < max(heights, default=0)
    ]
    if not tries:
        return filled
    forget(filled)
    for height in tries:
        evened = attempt(context.page_bottom - top - height)
        if evened[0] is not None and not evened[1] and _whole(evened[0]) >= _whole(laid):
            return evened
        forget(evened)
    return attempt(bottom_space)


def _bottom(column: Any) -> float:
    return float(
        max((child.position_y + child.margin_height() for child in column.children), default=column.position_y)
    )


def _whole(laid: Any) -> int:
    """Falls by one for each stat block or sidebar that is split between the columns."""
    return -sum(child.style["break_inside"] == "avoid" for column in laid.children for child in column.children)


def even_columns() -> None:
    block.columns_layout = _evened
