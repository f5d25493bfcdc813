"""The parts of the book that depend on where its pages fell: page references, the index, and Lulu's rules."""

from collections import defaultdict
from typing import Any
from urllib.parse import unquote

from builder.outputs.pdf.jobs import GAME, Book, Printed, gutter_for
from builder.outputs.pdf.layout.book.flaws import find_flaws, first_sources, read_page
from builder.outputs.pdf.layout.book.tagging import write_tagged
from builder.outputs.pdf.layout.boxes import POINTS, Layout, attributes, boxes, within

_HTML_A_PAGE = 4500


def print_book(layout: Layout, job: Book) -> Printed:
    # Room for page numbers and the gutter is set aside on a guess; a wrong guess costs one more layout.
    digits, gutter = max(2, len(str(len(job.html) // _HTML_A_PAGE))), 0
    covers = [layout(job.back_html)] if job.back_html else []
    back = [page for cover in covers for page in cover.pages]
    while True:
        style = f"@page :left {{ padding-right: {gutter}pt }} @page :right {{ padding-left: {gutter}pt }}"
        style += " @page cover { padding: 0 }"
        book = layout(_styled(job.html.replace(job.folio, "0" * digits), style))
        parts = [book, _index(layout, job, book.pages, style)] if job.index else [book]
        pages = [page for part in parts for page in part.pages]
        spare = _spare_pages(job, len(pages) + len(back))
        needs = len(str(len(book.pages) + 1)), gutter_for(len(pages) + spare + len(back)) if job.binding else 0
        if needs[0] <= digits and needs[1] <= gutter:
            break
        digits, gutter = max(digits, needs[0]), max(gutter, needs[1])
    losses = tuple(loss for part in (*parts, *covers) for loss in part.losses())
    _number(pages, "0" * digits)
    read = [read_page(page._page_box, number) for number, page in enumerate(book.pages, 1)]
    if spare:
        pages += layout('<div class="spare"></div>' * spare).pages
    pages += back
    pdf = write_tagged(book.copy(pages))
    dpi = _resolutions(pages) if job.binding and job.binding.measures_pictures else {}
    return Printed(pdf, losses=losses, flaws=find_flaws(read), sources=first_sources(read), dpi=dpi)


def _spare_pages(job: Book, pages: int) -> int:
    if job.binding is None:
        return 0
    blank = int(job.binding.last_blank)
    return blank + -(pages + blank) % job.binding.multiple


def _styled(html: str, style: str) -> str:
    return html.replace("<!--style-->", f"<style>{style}</style>")


def _homes(pages: list[Any]) -> dict[str, int]:
    return {anchor: number for number, page in reversed(list(enumerate(pages, 1))) for anchor in page.anchors}


def _number(pages: list[Any], blank: str) -> None:
    """Writes each page number over its blank. CSS's target-counter would lay those pages out twice more."""
    homes = _homes(pages)
    links = [(target, link) for page in pages for kind, target, _, link in page.links if kind == "internal"]
    for target, box in ((target, box) for target, link in links for box in within(link)):
        if attributes(box).get("class") == "folio" and blank in getattr(box, "text", ""):
            number = str(homes.get(target, "?"))
            # In a list the number keeps to the right; in a sentence it stays beside its word.
            if box.text == blank:
                box.position_x += box.width * (1 - len(number) / len(blank))
            box.text = box.pango_layout.text = box.text.replace(blank, number)


def _index(layout: Layout, job: Book, pages: list[Any], style: str) -> Any:
    homes, mentions = _homes(pages), defaultdict[str, set[int]](set)
    for number, page in enumerate(pages, 1):
        page.anchors[f"page.{number}"] = (0, 0, 0, 0)
        for kind, target, _, box in page.links:
            if kind == "internal" and attributes(box).get("class") == "link":
                mentions[target].add(number)
    lines = []
    for entry in job.index:
        home = homes.get(entry.anchor)
        numbers = sorted(mentions[entry.anchor] | {home}) if home else []
        links = (f'<a href="#page.{n}">{f"<b>{n}</b>" if n == home else n}</a>' for n in numbers)
        lines.append(f"<p>{entry.html}, {', '.join(links)}</p>" if home else entry.html if not entry.anchor else "")
    side = "left" if len(pages) % 2 else "right"
    style += f" @page :first {{ counter-reset: page {len(pages) + 1} }} html {{ break-before: {side} }}"
    return layout(_styled(job.index_html.replace("<!--index-->", "".join(lines)), style))


def _resolutions(pages: list[Any]) -> dict[str, int]:
    lowest: dict[str, int] = {}
    for box in (box for page in pages for box in boxes(page)):
        picture = getattr(box, "replacement", None)
        if type(picture).__name__ == "RasterImage" and picture and box.width and box.height:
            dpi = round(72 / POINTS * min(picture.width / box.width, picture.height / box.height))
            address = attributes(box).get("src", "")
            name = unquote(address.removeprefix(GAME)) if address.startswith(GAME) else "a picture in the text"
            lowest[name] = min(dpi, lowest.get(name, dpi))
    return lowest
