"""Makes a figure of each picture that has a caption or a place, and marks one that stands alone."""

from xml.etree.ElementTree import Element, SubElement

_MAY_HOLD_FIGURES = ("div", "p", "li", "dd", "td", "th", "aside", "blockquote")


def make_figures(parent: Element) -> None:
    if parent.tag == "figure":
        _adopt(parent)
        return
    for at, child in enumerate(parent):
        picture = _only_picture(child) if parent.tag in _MAY_HOLD_FIGURES else None
        if picture is None:
            make_figures(child)
            continue
        if picture.get("title") or picture.get("data-place"):
            parent[at] = _figure(child, picture, parent.get("data-from"))
        elif parent.tag == "p" and _holds_only_one(parent) and picture.tag == "img":
            parent.set("class", "picture")


def leaves_its_line(element: Element) -> bool:
    """Whether text goes on past it, so that its paragraph need not end."""
    return element.tag == "figure" and element.get("data-place", "wide") != "wide"


def _holds_only_one(element: Element) -> bool:
    return len(element) == 1 and not f"{element.text or ''}{element[0].tail or ''}".strip()


def _only_picture(element: Element) -> Element | None:
    """The picture, or the gap for one, that this is or that this link is made of."""
    if element.tag == "a" and _holds_only_one(element):
        element = element[0]
    return element if element.tag == "img" or element.get("class") == "gap" else None


def _figure(content: Element, picture: Element, source: str | None) -> Element:
    figure = Element("figure", {"data-from": source} if source else {})
    figure.tail, content.tail = content.tail, None
    figure.append(content)
    if caption := picture.attrib.pop("title", None):
        SubElement(figure, "figcaption").text = caption
    _adopt(figure)
    return figure


def _adopt(figure: Element) -> None:
    """The figure takes its picture's place, and beside text its width too."""
    if len(pictures := figure.findall(".//img")) > 1:
        return
    figure.set("class", "picture")
    for picture in pictures:
        if place := picture.attrib.pop("data-place", None):
            figure.set("data-place", place)
        if place in ("left", "right") and picture.get("style", "").startswith("width"):
            figure.set("style", picture.attrib.pop("style"))
