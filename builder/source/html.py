"""The HTML that a chapter may hold. Any other tag shows as typed, so `<Target>` is not lost."""

import re
from collections.abc import Callable

import nh3

_KEPT = {
    *("a", "abbr", "b", "br", "cite", "code", "del", "em", "i", "img", "ins", "kbd", "mark", "q", "s", "small"),
    *("strong", "sub", "sup", "u", "aside", "blockquote", "dd", "dl", "dt", "figcaption", "figure", "hr", "li"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "ol", "p", "pre", "ul"),
    *("caption", "table", "tbody", "td", "tfoot", "th", "thead", "tr"),
}
# These lose their tags and keep their text, so that an unclosed one disturbs nothing.
_BLOCK_WRAPPERS = ("div", "center", "section", "details", "summary")
_UNWRAPPED = {*_BLOCK_WRAPPERS, "span", "font", "col", "colgroup"}
_WRAPPER = re.compile(rf"</?(?:{'|'.join(_BLOCK_WRAPPERS)})(?=[\s/>])[^>]*>", re.IGNORECASE)
_ATTRIBUTES = {
    "a": {"href", "title"},
    "img": {"src", "alt", "title"},
    "ol": {"start"},
    "td": {"colspan", "rowspan", "align"},
    "th": {"colspan", "rowspan", "align", "scope"},
}
_TAG = re.compile(r"</?([A-Za-z][A-Za-z0-9]*)(?=[\s/>])")
_OPENER = re.compile(r"<!--.*?-->|<", re.DOTALL)
SCHEMES = {"http", "https", "mailto"}


def starts_with_known_tag(text: str, at: int, block: bool) -> bool:
    if text.startswith("<!--", at):
        return text.find("-->", at) > 0
    tag = _TAG.match(text, at)
    if tag is None:
        return False
    name = tag[1].lower()
    # Markdown goes on inside a wrapper, which an HTML block would stop.
    return name in _KEPT or (name in _UNWRAPPED and not block)


def escape_unknown_tags(html: str) -> str:
    def escaped(found: re.Match[str]) -> str:
        known = len(found[0]) > 1 or starts_with_known_tag(html, found.start(), block=False)
        return found[0] if known else "&lt;"

    return _OPENER.sub(escaped, _WRAPPER.sub(" ", html))


def clean(html: str, address: Callable[[str, str], str | None]) -> str:
    """`address` is given each href and src, and returns what to put in its place."""

    def attribute(_tag: str, name: str, value: str) -> str | None:
        if name in ("colspan", "rowspan"):
            return str(min(int(value), 100)) if re.fullmatch("[0-9]{1,6}", value) else None
        return address(name, value) if name in ("href", "src") else value

    return nh3.clean(
        html,
        tags=_KEPT,
        attributes=_ATTRIBUTES,
        attribute_filter=attribute,
        url_schemes=SCHEMES,
        link_rel=None,
    )


def addresses_in(html: str) -> list[tuple[str, str]]:
    found: list[tuple[str, str]] = []
    clean(escape_unknown_tags(html), lambda name, value: found.append((name, value)))
    return found
