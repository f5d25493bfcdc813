"""Measures where an SVG's named shapes lie, and reads the style of a text that holds a place."""

import re
from collections.abc import Collection
from functools import cached_property, lru_cache
from math import atan2, degrees, hypot, isfinite
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from builder.pictures.picture import Picture, UnreadablePicture
from builder.pictures.sizes import css_pixels, natural_size, numbers_in
from builder.pictures.svg.shape_names import GROUPS, TEXTS, find_named, given_names, name_of
from builder.pictures.svg_document import SVG, all_styles, local_name, parse_svg
from builder.pictures.svg_rules import declarations_in, rules_in

Point = tuple[float, float]

_REFERENCE = re.compile(r"""#([^\s"')]+)""")
_MOST_STEPS = 20_000  # each <use> may repeat the others
_DEEPEST = 220
# A text has no outline of its own, so its box is reckoned from these, in ems.
_LETTER_WIDTH = 0.55
_ABOVE_BASELINE = 0.95
_BELOW_BASELINE = 0.3
_SHARE_BEFORE_ANCHOR = {"middle": 0.5, "end": 1.0}
_ALIGNMENTS = {"middle": "centre", "center": "centre", "end": "right", "right": "right", "justify": "justify"}


class Lettering(NamedTuple):
    """The style of a placeholder. `size` is a share of the picture's width, and `colour` is as CSS has it."""

    size: float
    colour: str
    align: str
    bold: bool
    italic: bool


class NamedShape(NamedTuple):
    """`edges` are its left, top, right and bottom, as shares of the picture; or None if it has no extent.

    `angle` is in degrees, clockwise. `is_reckoned` says that the edges are only a guess at some words' length.
    """

    edges: tuple[float, float, float, float] | None
    angle: float
    lettering: Lettering | None
    is_reckoned: bool


class Shapes(NamedTuple):
    """The shapes that were asked for, by key; every name that somebody chose; and those of plain rectangles."""

    found: dict[str, list[NamedShape]]
    names: list[str]
    rectangles: list[str]


def read_shapes(picture: Picture, keys: Collection[str]) -> Shapes:
    return _read_shapes(picture, frozenset(keys), picture.own_stamp())


@lru_cache(maxsize=64)
def _read_shapes(picture: Picture, keys: frozenset[str], _stamp: bytes) -> Shapes:
    root = parse_svg(picture)
    drawing = Drawing(root, natural_size(picture))
    try:
        found = {key: list(map(drawing.measure, elements)) for key, elements in find_named(root, keys).items()}
    except (ValueError, LookupError, ArithmeticError, TypeError, AttributeError) as error:
        raise UnreadablePicture from error  # svgelements raises whatever a damaged path or transform leads to
    names = given_names(root)
    of_rectangles = {name_of(element) for element in root.iter(f"{SVG}rect")}
    return Shapes(found=found, names=names, rectangles=[name for name in names if name in of_rectangles])


class Drawing:
    def __init__(self, root: Element, size: tuple[float, float]) -> None:
        self._root = root
        self._size = size
        self._parents = {child: parent for parent in root.iter() for child in parent}
        self._by_id = {element.get("id"): element for element in root.iter()}
        self._steps = 0

    def measure(self, element: Element) -> NamedShape:
        outer = self.matrix_of(self._parents[element])
        points = self._corners(element, outer, depth=0)
        text = next((inner for inner in element.iter() if local_name(inner) in TEXTS), None)
        is_reckoned = not points and text is not None
        if text is not None and not points:
            points = moved(self._text_corners(text), self.matrix_of(text))
        edges = None
        if points and all(isfinite(number) for point in points for number in point):
            across = [x / self._size[0] for x, _ in points]
            down = [y / self._size[1] for _, y in points]
            edges = (min(across), min(down), max(across), max(down))
        return NamedShape(
            edges=edges,
            angle=self._angle(element if text is None else text),
            lettering=None if text is None else self._lettering(text),
            is_reckoned=is_reckoned,
        )

    def _angle(self, element: Element) -> float:
        while local_name(element) in GROUPS and len(element) == 1:
            element = element[0]
        matrix = self.matrix_of(element)
        angle = degrees(atan2(matrix.b, matrix.a))
        if local_name(element) == "circle":
            return 0
        is_mirrored = matrix.a * matrix.d < matrix.b * matrix.c
        return (angle + 45) % 90 - 45 if is_mirrored else angle  # nobody wants their words mirrored

    def matrix_of(self, element: Element) -> Any:
        """Give the matrix that leads from inside an element to the picture's CSS pixels."""
        if element is self._root:
            return _view_matrix(element, self._size)
        return self.own_matrix(element) * self.matrix_of(self._parents[element])

    def own_matrix(self, element: Element) -> Any:
        from svgelements import Matrix  # slow to import

        matrix = Matrix(self._stated(element).get("transform", ""))
        if local_name(element) in ("use", "svg"):
            matrix = Matrix.translate(self._length(element, "x"), self._length(element, "y")) * matrix
        if local_name(element) == "svg":
            size = (self._length(element, "width"), self._length(element, "height"))
            matrix = _view_matrix(element, size) * matrix
        return matrix

    def _corners(self, element: Element, outer: Any, depth: int) -> list[Point]:
        """List points that an element's outline lies between. A clipped group has the outline of its clip."""
        self._steps += 1
        if self._steps > _MOST_STEPS or depth > _DEEPEST:
            raise UnreadablePicture
        name = local_name(element)
        matrix = self.own_matrix(element) * outer
        stated = self._stated(element)
        clip = self.referred(stated.get("clip-path", ""))
        inner: list[Element | None]
        if clip is not None and name in (*GROUPS, "image") and clip.get("clipPathUnits") != "objectBoundingBox":
            inner = [clip]
        elif name == "use":
            inner = [self.referred(element.get("href", ""))]
        elif name == "text":
            inner = [self.referred(stated.get("shape-inside", ""))]
        elif name in (*GROUPS, "clipPath", "symbol", "flowRoot", "flowRegion"):
            inner = list(element)
        else:
            return moved(self.own_corners(element), matrix)
        return [point for one in inner if one is not None for point in self._corners(one, matrix, depth + 1)]

    def own_corners(self, element: Element) -> list[Point]:
        name = local_name(element)
        if name in ("rect", "image"):
            left = self._length(element, "x")
            top = self._length(element, "y")
            return rectangle(left, top, left + self._length(element, "width"), top + self._length(element, "height"))
        if name in ("circle", "ellipse"):
            x = self._length(element, "cx")
            y = self._length(element, "cy")
            across = self._length(element, "rx") or self._length(element, "r")
            down = self._length(element, "ry") or across
            return rectangle(x - across, y - down, x + across, y + down)
        if name == "line":
            return [(self._length(element, f"x{end}"), self._length(element, f"y{end}")) for end in (1, 2)]
        if name in ("polygon", "polyline"):
            numbers = numbers_in(element.get("points", ""))
            return list(zip(numbers[::2], numbers[1::2], strict=False))
        if name == "path":
            from svgelements import Path  # slow to import

            edges = Path(element.get("d", "")).bbox()
            return rectangle(*edges) if edges else []
        return []

    def _text_corners(self, text: Element) -> list[Point]:
        placed = [span for span in text.iter(f"{SVG}tspan") if "x" in span.attrib and "y" in span.attrib]
        style = self._inherited(_innermost(text))
        size = _font_size(style)
        points = []
        for line in placed or [text]:
            letters = len(" ".join("".join(line.itertext()).split()))
            width = css_pixels(style.get("inline-size", "")) or letters * size * _LETTER_WIDTH
            left = self._length(line, "x") - width * _SHARE_BEFORE_ANCHOR.get(style.get("text-anchor", ""), 0)
            baseline = self._length(line, "y")
            points += rectangle(
                left, baseline - size * _ABOVE_BASELINE, left + width, baseline + size * _BELOW_BASELINE
            )
        return points

    def _lettering(self, text: Element) -> Lettering:
        style = self._inherited(_innermost(text))
        matrix = self.matrix_of(text)
        # Illustrator names a font's style only in its family, as in "MyriadPro-BoldIt".
        family = style.get("font-family", "").lower()
        return Lettering(
            size=_font_size(style) * hypot(matrix.c, matrix.d) / self._size[0],
            colour=style.get("fill", "black"),
            align=_ALIGNMENTS.get(style.get("text-anchor", "")) or _ALIGNMENTS.get(style.get("text-align", ""), "left"),
            bold=style.get("font-weight") in ("bold", "600", "700", "800", "900") or "-bold" in family,
            italic=style.get("font-style") in ("italic", "oblique") or bool(re.search(r"-(bold)?it", family)),
        )

    def _length(self, element: Element, attribute: str) -> float:
        typed = element.get(attribute, "").replace(",", " ").strip().partition(" ")[0]
        if not typed.endswith("%"):
            return css_pixels(typed)
        view = numbers_in(self._root.get("viewBox", ""))[2:] or self._size
        is_down = attribute in ("y", "cy", "ry", "y1", "y2", "height")
        return float(typed[:-1]) / 100 * view[1 if is_down else 0]

    def referred(self, address: str) -> Element | None:
        found = _REFERENCE.search(address)
        return self._by_id.get(found[1]) if found else None

    @cached_property
    def _rules(self) -> dict[str, dict[str, str]]:
        """The style sheets' declarations, by selector. Drawing programs select only by class."""
        rules: dict[str, dict[str, str]] = {}
        for selectors, declarations in rules_in(all_styles(self._root)):
            declared = declarations_in(declarations)
            for selector in selectors:
                rules.setdefault(selector, {}).update(declared)
        return rules

    def _stated(self, element: Element) -> dict[str, str]:
        values = dict(element.attrib)
        for name in element.get("class", "").split():
            values |= self._rules.get(f".{name}", {})
        values |= dict(declarations_in(element.get("style", "")))
        return {name: value.strip() for name, value in values.items()}

    def _inherited(self, element: Element) -> dict[str, str]:
        above = {} if element is self._root else self._inherited(self._parents[element])
        return above | self._stated(element)


def _innermost(text: Element) -> Element:
    """Find the element that holds a text's first words."""
    return next((inner for inner in text.iter() if (inner.text or "").strip()), text)


def _font_size(style: dict[str, str]) -> float:
    return css_pixels(style.get("font-size", "")) or 16


def _view_matrix(svg: Element, size: tuple[float, float]) -> Any:
    from svgelements import Matrix, Viewbox  # slow to import

    view = numbers_in(svg.get("viewBox", ""))
    if len(view) != 4 or min(*view[2:], *size) <= 0:
        return Matrix()
    return Matrix(Viewbox.viewbox_transform(0, 0, *size, *view, svg.get("preserveAspectRatio")))


def rectangle(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def moved(points: list[Point], matrix: Any) -> list[Point]:
    return [(x * matrix.a + y * matrix.c + matrix.e, x * matrix.b + y * matrix.d + matrix.f) for x, y in points]
