"""Makes each table fit: in its column if it can, else across the page, else in smaller type, else in parts."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from builder.outputs.pdf.layout.boxes import HEADINGS, POINTS

SMALLEST_TYPE = 7.0  # points
_SMALLEST_IN_PARTS = 0.85  # of its own size: another part reads better than smaller type
_WIDEST_WORD = 0.6  # of the table's room
_ALWAYS_FITS = 20  # letters across, on the narrowest card too
_CELLS_TRIED = 2
_LETTER, _PADDING = 0.45, 0.9  # in em
# A column is cramped if its longest cell takes more lines than this, unless it is this many letters wide.
_MOST_LINES, _ROOMY = 3, 16
Parents = dict[Element, Element]


class _Cell(NamedTuple):
    element: Element
    columns: range


class _Measured(NamedTuple):
    """In pixels. `least` is each column's width with every line broken; `page` is 0 where it cannot span."""

    least: list[float]
    type_size: float
    room: float
    page: float


def fit_tables(root: Element, lay_out: Callable[[Element], Any]) -> None:
    """`lay_out` sets a trial document, so that tables are measured in the game's own fonts and styles."""
    for columns in root.findall(".//*[@data-place='wide']/.."):
        for frame in columns.findall("*[@data-place='wide']") if "columns" in columns.get("class", "").split() else ():
            _span_page(frame, columns)
    grids = {table: _grid(table) for table in root.iter("table")}
    grids = {table: grid for table, grid in grids.items() if _may_be_tight(table, grid)}
    if not grids:
        return
    parents = {child: parent for parent in root.iter() for child in parent}
    for table, measured in _measure(root, grids, parents, lay_out).items():
        _fit(table, grids[table], measured, parents)


def _grid(table: Element) -> dict[Element, list[_Cell]]:
    """Each row's cells, with the columns that they take."""
    grid = {}
    for group in (one for one in table if one.tag in ("thead", "tbody", "tfoot")):
        taken_until: dict[int, int] = {}
        for number, row in enumerate(group.iterfind("tr")):
            grid[row], at = list[_Cell](), 0
            for cell in (one for one in row if one.tag in ("td", "th")):
                while taken_until.get(at, 0) > number:
                    at += 1
                columns = range(at, at := at + span(cell, "colspan"))
                taken_until |= dict.fromkeys(columns, number + span(cell, "rowspan"))
                grid[row].append(_Cell(cell, columns))
    return grid


def span(cell: Element, name: str) -> int:
    typed = cell.get(name, "1")
    return max(1, int(typed[:3])) if typed.isascii() and typed.isdigit() else 1


def _words(cell: _Cell) -> list[str]:
    return "".join(cell.element.itertext()).split()


def _longest_word(cell: _Cell) -> int:
    return max(map(len, _words(cell)), default=0)


def _by_column(grid: dict[Element, list[_Cell]]) -> dict[int, list[tuple[Element, _Cell]]]:
    columns: dict[int, list[tuple[Element, _Cell]]] = {}
    for row, cells in grid.items():
        for cell in cells:
            columns.setdefault(cell.columns.start, []).append((row, cell))
    return columns


def _may_be_tight(table: Element, grid: dict[Element, list[_Cell]]) -> bool:
    letters = sum(max(_longest_word(cell) for _, cell in cells) + 2 for cells in _by_column(grid).values())
    return letters > _ALWAYS_FITS or table.find(".//img") is not None


def _measure(
    root: Element, grids: dict[Element, Any], parents: Parents, lay_out: Callable[[Element], Any]
) -> dict[Element, _Measured]:
    """The trial has only each table's widest cells, inside empty copies of all that is around it."""
    trial = Element(root.tag, root.attrib)
    trial.extend(root.findall("head"))
    shells, tried = {root: trial}, {}
    for table, grid in grids.items():
        around, outer = [], parents[table]
        while outer not in shells:
            around.append(outer)
            outer = parents[outer]
        for inner in reversed(around):
            shells[inner], outer = SubElement(shells[outer], inner.tag, inner.attrib), inner
            shells[inner].attrib.pop("id", None)
        sample = _widest_cells(table, grid)
        shells[outer].append(sample)
        tried[sample] = table
    found: dict[Element, _Measured] = {}
    for page in lay_out(trial).pages:
        for box, outside in _table_boxes(page._page_box, []):
            if box.element in tried and len(box.column_widths):
                found.setdefault(tried[box.element], _measured(box, outside))
    return found


def _widest_cells(table: Element, grid: dict[Element, list[_Cell]]) -> Element:
    """A table with its heading, and rows made of each column's widest cells. With joined cells, all of it."""
    sample = Element(table.tag, table.attrib)
    _style(sample, "width:1px!important")
    columns = _by_column(grid)
    if any(
        span(cell.element, "colspan") + span(cell.element, "rowspan") > 2 for cells in grid.values() for cell in cells
    ):
        sample.extend(map(deepcopy, table))
    else:
        sample.extend(map(deepcopy, table.findall("thead")))
        heading = set(table.iterfind("thead/tr"))
        ranked = [
            sorted((cell for row, cell in cells if row not in heading), key=_guessed_width, reverse=True)
            for cells in columns.values()
        ]
        body = SubElement(sample, "tbody")
        for rank in range(_CELLS_TRIED):
            SubElement(body, "tr").extend(
                deepcopy(cells[rank].element) if rank < len(cells) else Element("td") for cells in ranked
            )
    for element in sample.iter():
        element.attrib.pop("id", None)
    return sample


def _guessed_width(cell: _Cell) -> tuple[bool, float]:
    widths = (
        sum(1.5 if sign in "mw" or sign.isupper() else 0.5 if sign in "ijlft.,’" else 1 for sign in word)
        for word in _words(cell)
    )
    return cell.element.find(".//img") is not None, max(widths, default=0)


def _table_boxes(box: Any, outside: list[Any]) -> Iterator[tuple[Any, list[Any]]]:
    if hasattr(box, "column_widths"):
        yield box, outside
    else:
        for child in getattr(box, "children", ()):
            yield from _table_boxes(child, [*outside, box])


def _measured(box: Any, outside: list[Any]) -> _Measured:
    *further, frame, _wrapper = outside
    framed = frame.element is not None and "table" in frame.element.get("class", "").split()
    page = further[-2].width if framed and further[-1].is_column else 0
    return _Measured(list(box.column_widths), box.style["font_size"], frame.width, page)


def _fit(table: Element, grid: dict[Element, list[_Cell]], measured: _Measured, parents: Parents) -> None:
    least, room = measured.least, measured.room
    if measured.page and parents[table].get("data-place") != "narrow" and _comfortable_width(grid, measured) > room:
        _span_page(parents[table], parents[parents[table]])
        room = measured.page
    if sum(least) <= room:
        return
    if max(least) > room * _WIDEST_WORD:
        least = _break_long_words(grid, least, room * _WIDEST_WORD)
    smallest = min(1, SMALLEST_TYPE / POINTS / measured.type_size)
    groups = [list(range(len(least)))]
    if sum(least) * smallest > room:
        groups = _column_groups(least, room / max(smallest, _SMALLEST_IN_PARTS))
    scale = min(1, room * 0.99 / max(sum(least[at] for at in group) for group in groups))
    parts = [_only_columns(table, grid, group, first=group is groups[0]) for group in groups]
    for part in parts:
        _style(part, f"font-size:{measured.type_size * scale:.2f}px")
    for part in parts[1:]:
        _style(part, "margin-top:.9em")
    parent = parents[table]
    at = list(parent).index(table)
    parts[-1].tail = table.tail
    parent[at : at + 1] = parts


def _style(element: Element, declaration: str) -> None:
    element.set("style", f"{element.get('style', '')};{declaration}")


def _break_long_words(grid: dict[Element, list[_Cell]], least: list[float], widest: float) -> list[float]:
    """A web address must not shrink or split its whole table."""
    too_wide = {at for at, width in enumerate(least) if width > widest}
    for cell in (cell for cells in grid.values() for cell in cells if too_wide.intersection(cell.columns)):
        _style(cell.element, "overflow-wrap:anywhere")
    return [widest / 2 if at in too_wide else width for at, width in enumerate(least)]


def _comfortable_width(grid: dict[Element, list[_Cell]], measured: _Measured) -> float:
    widths = list(measured.least)
    for at, cells in _by_column(grid).items():
        letters = max((len(" ".join(_words(cell))) for _, cell in cells if len(cell.columns) == 1), default=0)
        if at < len(widths):
            widths[at] = max(widths[at], (min(letters / _MOST_LINES, _ROOMY) * _LETTER + _PADDING) * measured.type_size)
    return sum(widths)


def _span_page(frame: Element, parent: Element) -> None:
    """The headings just above go with the table, as they would be stranded in the columns."""
    frame.set("class", f"{frame.get('class')} wide")
    at = list(parent).index(frame)
    while at and parent[at - 1].tag in HEADINGS and not (parent[at - 1].tail or "").strip():
        heading = parent[at - 1]
        parent.remove(heading)
        frame.insert(0, heading)
        at -= 1


def _column_groups(least: list[float], room: float) -> list[list[int]]:
    """Each part has the first column again, which names the rows. The parts are as even as they can be."""
    names = [0] if least[0] < room * 0.4 else []

    def packed(limit: float) -> list[list[int]]:
        groups = [list(names)]
        for at in range(len(names), len(least)):
            if groups[-1] != names and sum(least[column] for column in (*groups[-1], at)) > limit:
                groups.append(list(names))
            groups[-1].append(at)
        return groups

    fewest = len(packed(room))
    return next(groups for tenths in range(5, 11) if len(groups := packed(room * tenths / 10)) == fewest)


def _only_columns(table: Element, grid: dict[Element, list[_Cell]], columns: list[int], first: bool) -> Element:
    part = Element(table.tag, table.attrib)
    for group in table:
        if group.tag == "caption" and first:
            part.append(group)
        elif rows := [row for row in group if row in grid]:
            copy = SubElement(part, group.tag, group.attrib)
            for row in rows:
                cells = SubElement(copy, "tr", row.attrib)
                for cell in grid[row]:
                    if taken := sum(at in cell.columns for at in columns):
                        cells.append(deepcopy(cell.element))
                        cells[-1].set("colspan", str(taken))
    for element in () if first else part.iter():
        element.attrib.pop("id", None)
    return part
