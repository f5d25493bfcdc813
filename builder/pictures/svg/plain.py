"""Tells the SVGs that WeasyPrint draws as a browser does. They stay drawings in a PDF, and their words stay text.

The lists name what is known to be right, so that anything unforeseen goes to resvg.
"""

import re
from xml.etree.ElementTree import Element

from builder.pictures.svg.clean_copy import CleanSvg
from builder.pictures.svg_document import SVG, all_styles, local_name
from builder.pictures.svg_rules import declarations_in, rules_in

_SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
_ELEMENTS = _SHAPES | {"g", "defs", "style", "use", "image", "text", "tspan", "clipPath", "linearGradient", "stop"}
_GEOMETRY = {
    *("x", "y", "width", "height", "x1", "y1", "x2", "y2", "cx", "cy", "r", "rx", "ry", "d", "points", "offset"),
    *("transform", "viewBox", "preserveAspectRatio", "gradientUnits", "clipPathUnits"),
    *("id", "class", "style", "href", "type", "version", "baseProfile", "role", "space", "lang"),
}
_PROPERTIES = {
    *("fill", "fill-rule", "fill-opacity", "opacity", "color", "display", "clip-path", "stop-color", "stop-opacity"),
    *("stroke", "stroke-width", "stroke-opacity", "stroke-linecap", "stroke-linejoin", "stroke-miterlimit"),
    *("stroke-dasharray", "stroke-dashoffset", "font-family", "font-size", "font-style", "font-weight", "text-anchor"),
    # Editors write these, and they change nothing that is printed.
    *("clip-rule", "enable-background", "line-height", "text-align", "shape-rendering", "text-rendering"),
    *("image-rendering", "-inkscape-font-specification", "-inkscape-stroke", "isolation"),
}
_NO_EFFECT = {"none", "normal", "auto", "0", "0px", "visible"}
_BEYOND_WEASYPRINT = re.compile(r"var\(|calc\(|context-|light-dark\(|@|objectBoundingBox|stroke\s*:\s*url")


def is_plain(svg: CleanSvg) -> bool:
    root = svg.root
    if any(picture.is_svg for picture in svg.pictures):
        return False
    if any(element.tag != SVG + local_name(element) for element in root.iter()):
        return False
    if any(local_name(element) not in _ELEMENTS for child in root for element in child.iter()):
        return False
    sheets = all_styles(root)
    in_sheets = [one for _, declarations in rules_in(sheets) for one in declarations_in(declarations)]
    if _BEYOND_WEASYPRINT.search(sheets) or not _are_plain(in_sheets):
        return False
    return _is_plain(root, sheets=sheets, inherited={})


def _are_plain(declarations: list[tuple[str, str]]) -> bool:
    return all(name in _PROPERTIES or value.strip() in _NO_EFFECT for name, value in declarations)


def _is_plain(element: Element, *, sheets: str, inherited: dict[str, str]) -> bool:
    name = local_name(element)
    stated = [(key, value) for key, value in element.attrib.items() if key.rpartition("}")[2] not in _GEOMETRY]
    stated += declarations_in(element.get("style", ""))
    if not _are_plain(stated) or any(_BEYOND_WEASYPRINT.search(value) for _, value in stated):
        return False
    if name == "clipPath" and not _is_plain_clip(element):
        return False
    properties = inherited | {key: value.strip() for key, value in stated}
    if "url(" in properties.get("stroke", "") or "slice" in element.get("preserveAspectRatio", ""):
        return False
    if name in ("text", "tspan") and not _is_plain_text(element, properties, sheets):
        return False
    return all(_is_plain(child, sheets=sheets, inherited=properties) for child in element)


def _is_plain_clip(clip: Element) -> bool:
    if len(clip) != 1 or local_name(clip[0]) not in _SHAPES:
        return False
    said = " ".join([*clip.attrib.values(), *clip[0].attrib.values()])
    return "evenodd" not in said and "objectBoundingBox" not in said and "url(" not in said


def _is_plain_text(text: Element, properties: dict[str, str], sheets: str) -> bool:
    """Tell whether WeasyPrint sets these words rightly.

    They must be in one flat colour, and each piece that is centred or right-aligned must have a place of its own.
    """
    if properties.get("stroke", "none") != "none" or "url(" in properties.get("fill", ""):
        return False
    if text.get("class") and re.search(r"stroke\s*:|url\(|text-anchor", sheets):
        return False
    pieces = [words for words in text.itertext() if words.strip()]
    if len(pieces) <= 1 or properties.get("text-anchor", "start") == "start":
        return True
    has_own_words = (text.text or "").strip() or any((piece.tail or "").strip() for piece in text)
    return not has_own_words and all(piece.get("x") for piece in text)
