"""Reads an SVG, and drops what no viewer shows: an editor's notes and paths, scripts, and hidden layers."""

import re
from collections.abc import Callable
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from builder.pictures.picture import Picture, PictureTooLarge, UnreadablePicture

MAX_SVG_BYTES = 5_000_000
SVG = "{http://www.w3.org/2000/svg}"
XHTML = "{http://www.w3.org/1999/xhtml}"
_XLINK = "{http://www.w3.org/1999/xlink}"
_XML = "{http://www.w3.org/XML/1998/namespace}"
_DEEPEST = 256  # elements
_NEVER_SHOWN = {"metadata", "title", "desc", "script", "flowRoot", "color-profile", "link", "meta", "iframe"}
_ANIMATIONS = {f"{SVG}animate", f"{SVG}set"}
_FOREIGN_KEPT = {f"{_XML}space", f"{_XML}lang"}
# draw.io keeps its whole source in `content`.
_PRIVATE_ATTRIBUTE = re.compile(r"content$|name$|alt$|title$|srcset$|on|aria-|data-")
_NOT_DISPLAYED = re.compile(r"(?<![\w-])display\s*:\s*none")
_CLASS_RULE = re.compile(r"(?:^|(?<=\}))\s*((?:\.[\w-]+\s*,\s*)*\.[\w-]+)\s*\{([^{}]*)\}")

ElementTree.register_namespace("", SVG[1:-1])


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def style_sheets(root: Element) -> list[Element]:
    return [element for element in root.iter() if local_name(element) == "style"]


def parse_svg(picture: Picture) -> Element:
    """The parser leaves out comments, processing instructions and the DOCTYPE."""
    try:
        if picture.byte_count > MAX_SVG_BYTES:
            raise PictureTooLarge
        root = ElementTree.fromstring(picture.read())
    except (OSError, SyntaxError, ValueError, LookupError) as error:
        raise UnreadablePicture from error
    if local_name(root) != "svg" or _depth(root) > _DEEPEST:
        raise UnreadablePicture
    for element in root.iter():
        if not element.tag.startswith("{"):  # a browser shows nothing of an SVG without its namespace
            element.tag = SVG + element.tag
        if f"{_XLINK}href" in element.attrib:
            element.attrib.setdefault("href", element.attrib.pop(f"{_XLINK}href"))
    return root


def _depth(root: Element) -> int:
    level, depth = [root], 0
    while level:
        level = [child for element in level for child in element]
        depth += 1
    return depth


def remove_unseen(root: Element) -> None:
    styles = " ".join("".join(sheet.itertext()) for sheet in style_sheets(root))
    remove_elements(root, _is_for_editors)
    _remove_hidden_layers(root, styles)
    for element in root.iter():
        for name in list(element.attrib):
            is_foreign = name.startswith("{") and name not in _FOREIGN_KEPT
            is_private = _PRIVATE_ATTRIBUTE.match(name) and f"[{name}" not in styles
            if is_foreign or is_private:
                del element.attrib[name]


def _is_for_editors(element: Element) -> bool:
    return not element.tag.startswith((SVG, XHTML)) or local_name(element) in _NEVER_SHOWN


def _remove_hidden_layers(root: Element, styles: str) -> None:
    """A map's hidden layer may be the GM's. One is kept only if something visible is made from it, or may show it."""
    if any(element.tag in _ANIMATIONS for element in root.iter()):
        return
    hiding_classes, showing_classes = set[str](), set[str]()
    for selectors, rules in _CLASS_RULE.findall(re.sub(r"/\*.*?\*/", "", styles, flags=re.DOTALL)):
        if _NOT_DISPLAYED.search(rules):
            hiding_classes.update(re.findall(r"[\w-]+", selectors))
        elif "display" in rules:
            showing_classes.update(re.findall(r"[\w-]+", selectors))

    def is_hidden(element: Element) -> bool:
        style, classes = element.get("style", ""), element.get("class", "").split()
        if "display" in style:
            return bool(_NOT_DISPLAYED.search(style))
        if showing_classes.intersection(classes):
            return False
        return element.get("display") == "none" or bool(hiding_classes.intersection(classes))

    hidden = {element for element in root.iter() if element is not root and is_hidden(element)}
    if not hidden:
        return
    unseen = {inner for element in hidden for inner in element.iter()}
    by_id = {element.get("id"): element for element in unseen}
    waiting = [element for element in root.iter() if element not in unseen]
    waiting += [sheet for sheet in style_sheets(root) if sheet in unseen]  # styles apply from anywhere
    needed = set(waiting)
    while waiting:
        for id_ in ids_named_by(waiting.pop()):
            found = set(by_id[id_].iter()) - needed if id_ in by_id else set()
            needed |= found
            waiting += found
    remove_elements(root, lambda element: element in unseen and needed.isdisjoint(element.iter()))


def ids_named_by(element: Element) -> list[str]:
    text = " ".join(element.attrib.values())
    if local_name(element) == "style":
        text += element.text or ""
    return re.findall(r"""#([^\s"'()]+)""", text)


def remove_elements(root: Element, is_unwanted: Callable[[Element], bool]) -> None:
    """The words that follow an element stay."""
    for parent in root.iter():
        kept: list[Element] = []
        for child in parent:
            if not is_unwanted(child):
                kept.append(child)
            elif kept:
                kept[-1].tail = (kept[-1].tail or "") + (child.tail or "")
            else:
                parent.text = (parent.text or "") + (child.tail or "")
        if len(kept) < len(parent):
            parent[:] = kept
