"""Puts cleaned prose into the shape that our styles expect, and writes it out."""

import re
from html import escape
from typing import NamedTuple
from xml.etree.ElementTree import Element

from builder.source.html import HELD, VOID, append_text
from builder.source.scripts import has_east_asian
from builder.views.prose.figures import leaves_its_line

_NEED_CONTENT = ("p", "h1", "h2", "h3", "h4", "h5", "h6")
_WIDEST_SPAN = 100
_ROLLED = re.compile(r"[0-9]{1,3}(?:[-–][0-9]{1,3}|\+)?")
# In letters.
_SHORT_SIDEBAR = 350
_LONG_SIDEBAR = 700
_LONGEST_LEAD_IN = 60
_LONGEST_WORD = 4


class Held(NamedTuple):
    """HTML of our own, which goes back in after cleaning."""

    html: str
    block: bool


def _held_for(element: Element, held: dict[str, Held]) -> Held:
    return held.get(element.get("value", ""), Held(html="", block=False))


def tidy(parent: Element, held: dict[str, Held]) -> None:
    children: list[Element] = []
    for child in parent:
        tidy(child, held)
        _limit_spans(child)
        if child.tag == "table":
            children.append(_framed(child))
        elif child.tag == "p":
            children += _around_blocks(child, held)
        elif child.tag == "ruby":
            children += _reading_above(child)
        else:
            if child.tag == "summary":
                child.tag = "h5"
            children.append(child)
        if shape := _shape(child):
            children[-1].set("class", shape)
    parent[:] = children


def _shape(element: Element) -> str:
    """Choose the CSS class that tells the styles where a column or a line may end."""
    if element.tag in ("td", "th"):
        # Chinese and Japanese may break after any character, so a table would squeeze a word into a single file.
        words = "".join(element.itertext()).strip()
        return "one-word" if len(words) <= _LONGEST_WORD and has_east_asian(words) else ""
    if element.tag in ("blockquote", "aside"):
        letters = sum(map(len, element.itertext()))
        if letters < _SHORT_SIDEBAR:
            return "short"
        return "long" if letters > _LONG_SIDEBAR else ""
    if element.tag == "p" and len(element) == 1 and element[0].tag in ("strong", "b"):
        only_bold = not (element.text or element[0].tail or "").strip(" :")
        return "lead-in" if only_bold and sum(map(len, element.itertext())) <= _LONGEST_LEAD_IN else ""
    return ""


def _limit_spans(cell: Element) -> None:
    for name in ("colspan", "rowspan"):
        typed = cell.attrib.pop(name, "")
        if typed.isascii() and typed.isdigit() and int(typed[:6]) > 1:
            cell.set(name, str(min(int(typed[:6]), _WIDEST_SPAN)))


def _framed(table: Element) -> Element:
    """Put a table in a frame.

    The frame scrolls on a phone; in the book, it takes both columns if the table needs them.
    """
    _promote_bold_row(table)
    frame = Element("div", {"class": "table", "tabindex": "0"})
    if width := table.attrib.pop("data-width", None):
        frame.set("data-place", "wide" if width == "wide" else "narrow")
    if _is_numbered(table):
        frame.set("data-numbered", "")
    frame.tail, table.tail = table.tail, None
    frame.append(table)
    return frame


def _is_numbered(table: Element) -> bool:
    """Tell whether a table has two columns, of which the first has only the numbers of a roll."""
    rows = table.findall("tbody/tr")
    return bool(rows) and all(len(row) == 2 and _ROLLED.fullmatch("".join(row[0].itertext()).strip()) for row in rows)


def _promote_bold_row(table: Element) -> None:
    """Make a header of a first row that is all in bold, if the table has none and its next row is not."""
    body = table.find("tbody")
    if body is None or len(body) < 2 or table.find("thead") is not None:
        return
    first, second, *_ = body
    has_labels = sum(len(cell) > 0 for cell in first) > 1 and all(map(_is_bold, first))
    if not has_labels or all(map(_is_bold, second)) or any("rowspan" in cell.attrib for cell in first):
        return
    body.remove(first)
    for cell in first:
        cell.tag = "th"
    head = Element("thead")
    head.append(first)
    table.insert(list(table).index(body), head)


def _is_bold(cell: Element) -> bool:
    """Tell whether a cell has no words but bold ones."""
    plain = [cell.text, *(inner.tail for inner in cell)]
    return all(inner.tag in ("strong", "b") for inner in cell) and not "".join(filter(None, plain)).strip()


def _around_blocks(paragraph: Element, held: dict[str, Held]) -> list[Element]:
    """Split a paragraph around each block in it, as a block cannot stand inside a paragraph."""
    pieces = [Element("p", paragraph.attrib)]
    pieces[0].text = paragraph.text
    for child in paragraph:
        if leaves_its_line(child):
            append_text(pieces[-1], child.tail or "")
            child.tail = None
            pieces.insert(-1, child)
        elif child.tag == "figure" or (child.tag == HELD and _held_for(child, held).block):
            pieces += [child, Element("p", paragraph.attrib)]
            pieces[-1].text, child.tail = child.tail, None
        else:
            pieces[-1].append(child)
    pieces[-1].tail = paragraph.tail
    return pieces


def _reading_above(ruby: Element) -> list[Element]:
    """Split a <ruby> into one for each reading. Print has no layout for them, and stacks each over its own word."""
    pairs = [Element("ruby")]
    pairs[0].text = ruby.text
    for child in ruby:
        pairs[-1].append(child)
        if child.tag == "rt":
            pairs.append(Element("ruby"))
            pairs[-1].text, child.tail = child.tail, None
    pairs[-1].tag = "a"  # what follows the last reading has none
    pairs[-1].tail = ruby.tail
    return pairs


def as_html(parent: Element, held: dict[str, Held]) -> str:
    """Write out what is inside an element. A link that leads nowhere leaves its words."""
    pieces = [escape(parent.text or "", quote=False)]
    for child in parent:
        inner = as_html(child, held)
        if child.tag in _NEED_CONTENT:
            inner = inner.strip()
        attributes = "".join(f' {name}="{escape(value)}"' for name, value in child.items())
        if child.tag == HELD:
            pieces += [_held_for(child, held).html, inner]
        elif child.tag in VOID:
            pieces.append(f"<{child.tag}{attributes}>")
        elif (child.tag == "a" and "href" not in child.attrib) or (child.tag in _NEED_CONTENT and not inner):
            pieces.append(inner)
        else:
            pieces.append(f"<{child.tag}{attributes}>{inner}</{child.tag}>")
        pieces.append(escape(child.tail or "", quote=False))
    return "".join(pieces)
