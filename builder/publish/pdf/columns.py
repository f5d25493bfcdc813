"""Lays out columns in WeasyPrint's place, wherever nothing spans them.

Its own layout sets every page twice, and balances a last page a pixel at a time around a block that must
stay whole, which took 15 s for one page. This fills each column once, and evens the last in a few tries.
"""

from typing import Any

from weasyprint.layout import block, column

# Heights to try for the last columns, as multiples of their mean height.
_TRIES = (1.06, 1.2, 1.44)
_SLACK = 12
_ANY_PAGE = {"break": "any", "page": None}


def _filled(context: Any, box: Any, bottom_space: float, resume: Any, container: Any, *rest: Any) -> Any:
    page_is_empty, absolute, fixed, margins, *first_styles = rest
    box = box.copy_with_children(box.children)
    box.position_y += block.collapse_margin(margins)
    block.block_level_width(box, container)
    count, gap = box.style["column_count"], box.style["column_gap"].value
    width, columns, next_page = (box.width - (count - 1) * gap) / count, [], _ANY_PAGE
    context.in_column = True
    for at in range(count):
        empty = column._create_column_box(box, container, box.children, width, box.content_box_y())
        empty.position_x += (count - 1 - at if box.style["direction"] == "rtl" else at) * (width + gap)
        arguments = (
            context,
            empty,
            bottom_space,
            resume,
            container,
            page_is_empty,
            absolute,
            fixed,
            None,
            *first_styles,
        )
        laid, after, next_page, *_ = block.block_box_layout(*arguments, discard=False, max_lines=None)
        if laid is None:
            break
        columns.append(laid)
        if (resume := after) is None:
            break
    context.in_column = False
    if not columns:
        return None, (0, None), _ANY_PAGE, [], False
    box.children, box.height = columns, max(laid.margin_height() for laid in columns)
    return box, resume, next_page, [], False


def _evened(context: Any, box: Any, bottom_space: float, resume: Any, *rest: Any) -> Any:
    style, waiting = box.style, box.children[next(iter(resume)) if resume else 0 :]
    simple = style["column_count"] != "auto" and getattr(style["column_gap"], "unit", "") == "px"
    if not (simple and waiting) or any(child.style["column_span"] == "all" for child in waiting):
        return column.columns_layout(context, box, bottom_space, resume, *rest)

    def forget(result: Any) -> None:
        # List markers and floats are noted outside the boxes, and would be drawn for a layout that is not used.
        block.remove_placeholders(context, [result[0]] if result[0] else [], rest[2], rest[3])

    filled = _filled(context, box, bottom_space, resume, *rest)
    laid, continues = filled[:2]
    if laid is None or continues:
        return filled
    top = laid.content_box_y()
    heights = [_bottom(one) - top for one in laid.children]
    mean = sum(heights) / style["column_count"]
    tries = [height for times in _TRIES if (height := mean * times + _SLACK) < max(heights)]
    if not tries:
        return filled
    forget(filled)
    for height in tries:
        evened = _filled(context, box, context.page_bottom - top - height, resume, *rest)
        if evened[0] is not None and not evened[1] and _pieces(evened[0]) <= _pieces(laid):
            return evened
        forget(evened)
    return _filled(context, box, bottom_space, resume, *rest)


def _bottom(laid: Any) -> float:
    return float(max((child.position_y + child.margin_height() for child in laid.children), default=laid.position_y))


def _pieces(laid: Any) -> int:
    """Rises by one for each stat block or sidebar that is split between columns."""
    return sum(child.style["break_inside"] == "avoid" for one in laid.children for child in one.children)


def even_columns() -> None:
    block.columns_layout = _evened
