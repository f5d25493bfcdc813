"""Reads an SVG, and drops what no viewer shows: an editor's notes and paths, scripts, and hidden layers."""

import re
from collections.abc import Callable
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from builder.pictures.picture import Picture, PictureTooLarge, UnreadablePicture
from builder.pictures.svg_rules import without_comments

MAX_SVG_BYTES = 5_000_000
SVG = "{http://www.w3.org/2000/svg}"
XHTML = "{http://www.w3.org/1999/xhtml}"
_XLINK = "{http://www.w3.org/1999/xlink}"
_XML = "{http://www.w3.org/XML/1998/namespace}"
_DEEPEST = 200  # elements
_NEVER_SHOWN = {"metadata", "title", "desc", "script", "flowRoot", "color-profile", "link", "meta", "iframe"}
_ANIMATIONS = {f"{SVG}animate", f"{SVG}set"}
_FOREIGN_KEPT = {f"{_XML}space", f"{_XML}lang"}
# draw.io keeps its whole source in `content`.
_PRIVATE_ATTRIBUTE = re.compile(r"content$|name$|alt$|title$|srcset$|on|aria-|data-")
_HIDING = ("display", "visibility", "opacity")
_HIDING_RULE = re.compile(r"(?<![\w-])(display|visibility|opacity)\s*:\s*([\w.]+)")
_SIMPLE_SELECTOR = re.compile(r"[.#][\w-]+")


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def style_sheets(root: Element) -> list[Element]:
    return [element for element in root.iter() if local_name(element) == "style"]


def parse_svg(picture: Picture) -> Element:
    """Parse an SVG, leaving out its comments, processing instructions and DOCTYPE."""
    try:
        if picture.byte_count > MAX_SVG_BYTES:
            raise PictureTooLarge
        root = ElementTree.fromstring(picture.read())
    except (OSError, SyntaxError, ValueError, LookupError) as error:
        raise UnreadablePicture from error
    if local_name(root) != "svg" or _depth(root) > _DEEPEST:
        raise UnreadablePicture
    namespace = root.tag.removesuffix("svg")
    for element in root.iter():
        # A browser shows nothing of an SVG whose namespace is missing or mistyped.
        if element.tag == namespace + local_name(element):
            element.tag = SVG + local_name(element)
        if f"{_XLINK}href" in element.attrib:
            element.attrib.setdefault("href", element.attrib.pop(f"{_XLINK}href"))
    return root


def write_svg(root: Element) -> str:
    """Write it without prefixes. ElementTree's way to ask for that is global, and WeasyPrint takes it for itself."""
    return ElementTree.tostring(_unprefixed(root, outer_namespace=""), encoding="unicode")


def _unprefixed(element: Element, *, outer_namespace: str) -> Element:
    namespace = element.tag[1:].partition("}")[0]
    copy = Element(local_name(element), element.attrib)
    if namespace != outer_namespace:
        copy.set("xmlns", namespace)
    copy.text, copy.tail = element.text, element.tail
    copy.extend([_unprefixed(child, outer_namespace=namespace) for child in element])
    return copy


def _depth(root: Element) -> int:
    level = [root]
    depth = 0
    while level:
        level = [child for element in level for child in element]
        depth += 1
    return depth


def all_styles(root: Element) -> str:
    """Join the style sheets, without their comments."""
    return " ".join(without_comments("".join(sheet.itertext())) for sheet in style_sheets(root))


def remove_unseen(root: Element) -> None:
    styles = all_styles(root)
    remove_elements(root, _is_for_editors)
    remove_hidden_layers(root)
    for element in root.iter():
        for name in list(element.attrib):
            is_foreign = name.startswith("{") and name not in _FOREIGN_KEPT
            is_private = _PRIVATE_ATTRIBUTE.match(name) and f"[{name}" not in styles
            if is_foreign or is_private:
                del element.attrib[name]


def _is_for_editors(element: Element) -> bool:
    return not element.tag.startswith((SVG, XHTML)) or local_name(element) in _NEVER_SHOWN


def remove_hidden_layers(root: Element) -> None:
    """Remove hidden layers, as a map's may be the GM's.

    One is kept only if something visible is made from it, or may show it.
    """
    styles = all_styles(root)
    hidden = (_hidden_elements(root, styles) - _shown_by_animation(root, styles)) | _stored_words_and_pictures(root)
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


def _shown_by_animation(root: Element, styles: str) -> set[Element]:
    """Find the elements that an animation may bring into view."""
    animations = {one for one in root.iter() if one.tag in _ANIMATIONS and one.get("attributeName") in _HIDING}
    names = {one.get("href") for one in animations}
    if "@keyframes" in styles:
        for rule in styles.split("}"):
            selectors, _, declarations = rule.rpartition("{")
            if "animation" in declarations:
                names.update(_SIMPLE_SELECTOR.findall(selectors))

    def is_animated(element: Element) -> bool:
        own_names = [f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split())]
        is_named = not names.isdisjoint(own_names)
        return is_named or not animations.isdisjoint(element) or "animation" in element.get("style", "")

    return {element for element in root.iter() if is_animated(element)}


def _stored_words_and_pictures(root: Element) -> set[Element]:
    """Find the words and pictures in <defs>, which show only where something uses them."""
    stored = root.iterfind(f".//{SVG}defs/*")
    return {part for part in stored if any(local_name(inner) in ("text", "image") for inner in part.iter())}


def _hidden_elements(root: Element, styles: str) -> set[Element]:
    """Find the elements that are styled to be unseen.

    Of style sheets, only rules for a class or an id are followed, which is what editors write.
    """
    rules: dict[str, dict[str, str]] = {}
    for rule in styles.split("}"):
        selectors, _, declarations = rule.partition("{")
        for selector in map(str.strip, selectors.split(",")):
            if _SIMPLE_SELECTOR.fullmatch(selector):
                rules.setdefault(selector, {}).update(_HIDING_RULE.findall(declarations))

    def stated(element: Element) -> dict[str, str]:
        values = {name: element.attrib[name] for name in _HIDING if name in element.attrib}
        for name in element.get("class", "").split():
            values |= rules.get(f".{name}", {})
        values |= rules.get(f"#{element.get('id')}", {})
        return values | dict(_HIDING_RULE.findall(without_comments(element.get("style", ""))))

    def is_hidden(element: Element) -> bool:
        values = stated(element)
        if values.get("display") == "none":
            return True
        if local_name(element) not in ("g", "text", "image"):  # an invisible shape may still clip or space others
            return False
        if values.get("visibility") == "hidden":
            return not any(stated(inner).get("visibility") == "visible" for inner in element.iter())
        return values.get("opacity") == "0"

    return {element for child in root for element in child.iter() if is_hidden(element)}


def ids_named_by(element: Element) -> list[str]:
    text = " ".join(element.attrib.values())
    if local_name(element) == "style":
        text += " ".join(re.findall(r"url\([^)]*\)", element.text or ""))
    return re.findall(r"""#([^\s"'()]+)""", text)


def remove_elements(root: Element, is_unwanted: Callable[[Element], bool]) -> None:
    """Remove the unwanted elements, and keep the words that follow each."""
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
