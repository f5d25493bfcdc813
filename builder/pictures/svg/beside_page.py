"""Removes what lies wholly beside an SVG's page, where artists keep notes and spare parts.

A reader's fonts are unknown, so every extent is the most that it could be. What cannot be bounded stays.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from builder.pictures.sizes import css_pixels, numbers_in, stated_size
from builder.pictures.svg.shape_places import Drawing, Point, moved, rectangle
from builder.pictures.svg_document import SVG, all_styles, ids_named_by, local_name, remove_elements
from builder.pictures.svg_rules import declarations_in, rules_in

_GROUPS = ("g", "a")
_SHAPES = ("rect", "circle", "ellipse", "line", "polygon", "polyline", "path", "image")
_SHAPE_LENGTHS = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2")
_ANIMATIONS = ("animate", "animateMotion", "animateTransform", "set")
# These may draw a thing elsewhere. A mask's place follows the extent of all that it covers.
_MOVING = re.compile(r"filter|mask|marker|animation|transform-(?:origin|box)|translate|scale|vector-effect|text-shadow")
_NO_EFFECT = ("none", "normal", "auto", "inherit", "")
_INHERITED = re.compile(r"font$|font-size$|text-anchor|direction|writing-mode|stroke|.*-spacing|.*baseline|marker")
_LENGTH = re.compile(r"([-+]?[0-9]*\.?[0-9]+(?:e[-+]?[0-9]+)?)(px|pt|pc|in|cm|mm|em|%|)")
_SIZE_IN_FONT = re.compile(r"[0-9.]+(?:px|pt|pc|in|cm|mm|em|%)")
_PATH_START = re.compile(r"\s*[Mm][^A-DF-Za-df-z]{1,60}")
_USUAL_FONT_SIZE = 16
_USUAL_MITRE_LIMIT = 4
_MOST_USES = 50_000
_DEEPEST = 220


class _Letters(NamedTuple):
    """The room that letters take, in ems. `wide` is for capitals, m, w and other alphabets."""

    narrow: float
    wide: float
    above: float
    below: float


_AT_MOST = _Letters(narrow=0.75, wide=1.3, above=1.3, below=0.6)
_USUALLY = _Letters(narrow=0.45, wide=0.65, above=0.75, below=0.2)


class _Style(NamedTuple):
    """What an element inherits: its largest font size, and every value that each other property may have."""

    font_size: float
    values: dict[str, list[str]]


class _Unbounded(Exception):
    """It cannot be told how far something reaches."""


_UNKNOWN = (_Unbounded, ValueError, LookupError, ArithmeticError, TypeError, AttributeError)  # svgelements raises any


def remove_beside_page(root: Element) -> list[str]:
    """Remove all that surely lies beside the page. Give the words that stay, though they seem to lie there too."""
    size = stated_size(root)
    if size is None:
        return []
    page = _Page(root, size)
    remove_elements(root, page.beside.__contains__)
    return page.doubtful_words


class _Page:
    def __init__(self, root: Element, size: tuple[float, float]) -> None:
        self.beside: set[Element] = set()
        self.doubtful_words: list[str] = []
        self._size = size
        self._drawing = Drawing(root, size)
        self._rules = _rules(root)
        self._named = {id_ for element in root.iter() for id_ in ids_named_by(element)}
        self._uses = 0
        may_move = any(
            local_name(element) in _ANIMATIONS or element.get("clipPathUnits") == "objectBoundingBox"
            for element in root.iter()
        )
        self._visit(root, None, _Style(_USUAL_FONT_SIZE, {}), is_needed=may_move)

    def _visit(self, element: Element, outer: Any, inherited: _Style, is_needed: bool) -> None:
        """Sort a group's parts. `outer` is None for the root. What `is_needed` may be drawn in another place too."""
        name = local_name(element)
        if outer is not None and name not in (*_GROUPS, *_SHAPES, "use", "text"):
            return
        try:
            stated = self._stated(element)
            matrix = self._drawing.matrix_of(element) if outer is None else self._matrix(element, outer)
            style = _inherit(inherited, stated)
            is_needed = is_needed or _may_move(element, stated) or element.get("id") in self._named
            if outer is None or name in _GROUPS:
                for child in element:
                    self._visit(child, matrix, style, is_needed)
                return
            has_named_part = any(inner.get("id") in self._named for inner in element.iter())
            if not (is_needed or has_named_part) and self._is_beside(element, matrix, style, depth=0):
                self.beside.add(element)
            elif name == "text" and self._is_outside(moved(self._text_corners(element, style, _USUALLY), matrix)):
                self._doubt(element)
        except _UNKNOWN:
            return

    def _doubt(self, text: Element) -> None:
        if words := " ".join(" ".join(text.itertext()).split()):
            self.doubtful_words.append(words)

    def _matrix(self, element: Element, outer: Any) -> Any:
        is_moved = "transform" in element.attrib or local_name(element) == "use"
        return self._drawing.own_matrix(element) * outer if is_moved else outer

    def _is_beside(self, element: Element, matrix: Any, style: _Style, depth: int) -> bool:
        name = local_name(element)
        if name == "text":
            return self._is_outside(moved(self._text_corners(element, style, _AT_MOST), matrix))
        if name in _SHAPES:
            return self._is_shape_beside(element, matrix, style)
        if name == "use":
            parts = [self._drawing.referred(element.get("href", ""))]
        elif name in (*_GROUPS, "symbol") and "viewBox" not in element.attrib:
            parts = list(element)
        else:
            return False
        for part in parts:
            self._uses += 1
            if part is None or self._uses > _MOST_USES or depth > _DEEPEST:
                return False
            stated = self._stated(part)
            if _may_move(part, stated):
                return False
            if not self._is_beside(part, self._matrix(part, matrix), _inherit(style, stated), depth + 1):
                return False
        return True

    def _is_shape_beside(self, shape: Element, matrix: Any, style: _Style) -> bool:
        start = _PATH_START.match(shape.get("d", ""))
        first = numbers_in(start[0])[:2] if start else []
        if len(first) == 2 and not self._is_outside(moved([(first[0], first[1])], matrix)):
            return False  # most paths start on the page, and need not be read
        typed = [shape.get(name, "") for name in _SHAPE_LENGTHS if name in shape.attrib]
        if not all(_LENGTH.fullmatch(one) and not one.endswith("em") for one in typed):
            return False
        if local_name(shape) == "image" and not {"width", "height"} <= shape.attrib.keys():
            return False
        corners = self._drawing.own_corners(shape)
        return bool(corners) and self._is_outside(moved(_widened(corners, _stroke_reach(style)), matrix))

    def _is_outside(self, points: list[Point]) -> bool:
        across = [x for x, _ in points]
        down = [y for _, y in points]
        return max(across) < 0 or max(down) < 0 or min(across) > self._size[0] or min(down) > self._size[1]

    def _text_corners(self, text: Element, style: _Style, letters: _Letters) -> list[Point]:
        parts = list(self._parts(text, style))
        size = max(own.font_size for _, own in parts)
        values: dict[str, list[str]] = {}
        for _, own in parts:
            for name, some in own.values.items():
                values.setdefault(name, []).extend(one for one in some if one not in _NO_EFFECT)

        def lengths(name: str) -> list[float]:
            typed = [one for part, _ in parts for one in part.get(name, "").replace(",", " ").split()]
            if any(one.endswith("%") for one in typed):
                raise _Unbounded
            return [_pixels(one, size) for one in typed]

        gaps = [_pixels(one, size) for name in ("letter-spacing", "word-spacing") for one in values.get(name, ())]
        lines = _lines(text)
        length = max(_ems(line, letters) * size + len(line) * max([0, *gaps]) for line in lines)
        starts_with_a_place = not (text.text or "").strip() and len(text) > 0
        places = []
        for axis in ("x", "y"):
            stated = lengths(axis)
            if axis not in text.attrib and not (starts_with_a_place and axis in text[0].attrib):
                stated.append(0)
            steps = lengths(f"d{axis}")
            back = sum(step for step in steps if step < 0)
            places.append((min(stated) + back, max(stated) + sum(steps) - back))
        (left, right), (top, bottom) = places
        corners = rectangle(left, top, right, bottom)
        margin = _stroke_reach(_Style(size, values))
        is_upright = all(mode.startswith(("lr", "horizontal")) for mode in values.get("writing-mode", ()))
        if not is_upright or "rtl" in values.get("direction", ()) or any(map(_has_turned_letters, text.iter())):
            return _widened(corners, length + size * letters.wide + margin)
        anchors = set(values.get("text-anchor", ()))
        before = max((length * share for name, share in (("middle", 0.5), ("end", 1)) if name in anchors), default=0)
        shifts = [one for name, some in values.items() if "baseline" in name for one in some]
        if any(map(_LENGTH.fullmatch, shifts)):
            margin += max(abs(_pixels(one, size)) for one in shifts if _LENGTH.fullmatch(one))
        above = size * (letters.above + bool(shifts))
        below = size * (letters.below + bool(shifts))
        overhang = size * letters.below / 2
        return _widened([(left - before - overhang, top - above), (right + length + overhang, bottom + below)], margin)

    def _parts(self, element: Element, style: _Style) -> Iterator[tuple[Element, _Style]]:
        if "textLength" in element.attrib or local_name(element) not in ("text", "tspan", "a"):
            raise _Unbounded
        yield element, style
        for child in element:
            stated = self._stated(child)
            if _may_move(child, stated):
                raise _Unbounded
            yield from self._parts(child, _inherit(style, stated))

    def _stated(self, element: Element) -> list[tuple[str, str]]:
        """List each declaration that may hold for an element, whichever of them would win."""
        own = {local_name(element), f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split())}
        styled = [one for name in ("", *sorted(own)) for one in self._rules.get(name, ())]
        styled += declarations_in(element.get("style", ""))
        attributes = [(name, value) for name, value in element.attrib.items() if name not in ("transform", "d")]
        return [(name.lower(), value.strip().lower()) for name, value in (*attributes, *styled)]


def _rules(root: Element) -> dict[str, list[tuple[str, str]]]:
    """Give the style sheets' declarations by the last class, id or tag of their selectors. "" stands for any other."""
    rules: dict[str, list[tuple[str, str]]] = {}
    for selectors, declarations in rules_in(all_styles(root)):
        declared = declarations_in(declarations)
        for selector in selectors:
            last = re.findall(r"[.#]?[\w-]+|[^\w\s]", selector)[-1:] or [""]
            is_plain = re.fullmatch(r"[\w\s.#>+~-]+", selector)
            rules.setdefault(last[0] if is_plain else "", []).extend(declared)
    return rules


def _may_move(element: Element, stated: list[tuple[str, str]]) -> bool:
    if element.tag == f"{SVG}svg" and "transform" in element.attrib:
        return True
    return any((name == "transform" or _MOVING.match(name)) and value not in _NO_EFFECT for name, value in stated)


def _inherit(above: _Style, stated: list[tuple[str, str]]) -> _Style:
    own: dict[str, list[str]] = {}
    for name, value in stated:
        if _INHERITED.match(name) and value != "inherit":
            own.setdefault(name, []).append(value)
    sizes = own.pop("font-size", [])
    for font in own.pop("font", []):
        sizes += _SIZE_IN_FONT.findall(font)[:1] or ["3em"]
    # No size that is named by a word, such as "xx-large" or "larger", is over three times the usual or the inherited.
    named = 3 * max(above.font_size, _USUAL_FONT_SIZE)
    pixels = [named if re.fullmatch("[a-z-]+", size) else _pixels(size, above.font_size) for size in sizes]
    return _Style(max(pixels, default=above.font_size), above.values | own)


def _pixels(typed: str, font_size: float) -> float:
    length = _LENGTH.fullmatch(typed)
    if length is None:
        raise _Unbounded
    units = {"em": font_size, "%": font_size / 100}
    return float(length[1]) * (units.get(length[2]) or css_pixels(f"1{length[2]}"))


def _stroke_reach(style: _Style) -> float:
    if set(style.values.get("stroke", ())) <= {"none"}:
        return 0
    widths = style.values.get("stroke-width") or ["1"]
    if any(width.endswith("%") for width in widths):
        raise _Unbounded
    mitre = max([_USUAL_MITRE_LIMIT, *map(float, style.values.get("stroke-miterlimit", ()))])
    return max(_pixels(width, style.font_size) for width in widths) * mitre / 2


def _lines(text: Element) -> list[str]:
    """Part a text's words where a piece starts afresh from a stated `x`."""
    lines = [text.text or ""]
    for piece in text:
        if "x" in piece.attrib:
            lines.append("")
        lines[-1] += "".join(piece.itertext()) + (piece.tail or "")
    return lines


def _ems(line: str, letters: _Letters) -> float:
    narrow = len(re.findall(r"[a-ln-vx-z0-9\s.,:;!?'()-]", line, re.ASCII))
    return narrow * letters.narrow + (len(line) - narrow) * letters.wide


def _has_turned_letters(part: Element) -> bool:
    return "rotate" in part.attrib


def _widened(points: list[Point], margin: float) -> list[Point]:
    across = [x for x, _ in points]
    down = [y for _, y in points]
    return rectangle(min(across) - margin, min(down) - margin, max(across) + margin, max(down) + margin)
