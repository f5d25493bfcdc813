"""The parts of the book that depend on where its pages fell: page references, the index, and Lulu's rules."""

import re
from collections import defaultdict

from builder.outputs.pdf.jobs import PARTING, Book, Printed, gutter_for
from builder.outputs.pdf.layout.book.joining import joined
from builder.outputs.pdf.layout.book.stretches import Press, Stretch

_HTML_A_PAGE = 4500
_SHORTEST_STRETCH = 16_000  # characters of HTML; each stretch has a cost of its own
_MOST_PAGES_HELD = 200  # in memory, while they wait for the pages that they refer to


def print_book(press: Press, job: Book) -> Printed:
    # Room for page numbers and the gutter is set aside on a guess; a wrong guess costs one more layout.
    digits, gutter = max(2, len(str(len(job.html) // _HTML_A_PAGE))), 0
    while True:
        book = _Pages(press, "0" * digits, gutter)
        for html in _stretches(job.html):
            book.add(html.replace(job.folio, book.blank))
        needed_digits = len(str(book.count + 1))
        if job.index:
            book.add(job.index_html.replace("<!--index-->", book.index_lines(job)))
        back = [Stretch(press, job.back_html, 1, book.blank)] if job.back_html else []
        count = book.count + sum(cover.outline.pages for cover in back)
        spare = _spare_pages(job, count)
        needed_gutter = gutter_for(count + spare) if job.binding else 0
        if needed_digits <= digits and needed_gutter <= gutter:
            break
        digits, gutter = max(digits, needed_digits), max(gutter, needed_gutter)
    blanks = [Stretch(press, '<div class="spare"></div>' * spare, 1, book.blank)] if spare else []
    parts = [stretch.printed(book.homes) for stretch in (*book.stretches, *blanks, *back)]
    text = parts[: len(book.stretches) - bool(job.index)]
    lowest_last = sorted(((dpi, name) for part in parts for name, dpi in part.dpi.items()), reverse=True)
    return Printed(
        joined([part.pdf for part in parts]),
        losses=tuple(loss for part in parts for loss in part.losses),
        flaws=tuple(flaw for part in text for flaw in part.flaws),
        sources=tuple(source for part in text for source in part.sources),
        dpi={name: dpi for dpi, name in lowest_last} if job.binding and job.binding.measures_pictures else {},
        files={name: digest for part in parts for name, digest in part.files.items()},
    )


def _stretches(html: str) -> list[str]:
    """Each is a whole document."""
    first, *chapters = html.split(PARTING)
    head, stretches = re.match(r".*?<body[^>]*>", first, re.DOTALL), [first]
    for chapter in chapters:
        if head and len(stretches[-1]) >= _SHORTEST_STRETCH:
            stretches.append(head[0])
        stretches[-1] += chapter
    return stretches


def _spare_pages(job: Book, pages: int) -> int:
    if job.binding is None:
        return 0
    blank = int(job.binding.last_blank)
    return blank + -(pages + blank) % job.binding.multiple


class _Pages:
    """The numbered pages, as far as they have been laid out."""

    def __init__(self, press: Press, blank: str, gutter: int) -> None:
        self._press, self.blank, self._gutter = press, blank, gutter
        self.stretches: list[Stretch] = []
        self.homes: dict[str, int] = {}
        self.count = 0

    def add(self, html: str) -> None:
        style = f"@page :left {{ padding-right: {self._gutter}pt }} @page :right {{ padding-left: {self._gutter}pt }}"
        style += " @page cover { padding: 0 }"
        if self.stretches:
            side = "right" if self.stretches[-1].outline.ends_on_left else "left"
            style += f" @page :first {{ counter-reset: page {self.count + 1} }} html {{ break-before: {side} }}"
        added = Stretch(
            self._press, html.replace("<!--style-->", f"<style>{style}</style>"), self.count + 1, self.blank
        )
        self.stretches.append(added)
        self.count += added.outline.pages
        self.homes = added.outline.homes | self.homes
        for held in (stretch for stretch in self.stretches if stretch.pages_held):
            if all(target in self.homes for target in held.outline.targets):
                held.printed(self.homes)
        if sum(stretch.pages_held for stretch in self.stretches[:-1]) > _MOST_PAGES_HELD:
            added.let_go()

    def index_lines(self, job: Book) -> str:
        mentions, lines = defaultdict[str, set[int]](set), []
        for stretch in self.stretches:
            for target, pages in stretch.outline.mentions.items():
                mentions[target].update(pages)
        for entry in job.index:
            home = self.homes.get(entry.anchor)
            numbers = sorted(mentions[entry.anchor] | {home}) if home else []
            links = (f'<a href="#page.{n}">{f"<b>{n}</b>" if n == home else n}</a>' for n in numbers)
            lines.append(f"<p>{entry.html}, {', '.join(links)}</p>" if home else entry.html if not entry.anchor else "")
        return "".join(lines)
