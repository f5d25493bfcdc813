"""The rulebook, for the screen and for the press, and the one-page reference."""

import re
from collections import Counter
from itertools import groupby

from markupsafe import Markup, escape

from builder.check.chapter_links import Target
from builder.model.entries import Chapter, Emotion
from builder.model.game import Game
from builder.model.settings import PAPERS
from builder.publish.pdf.jobs import BLEED, Book, Fitted, IndexEntry, Loose, Order, single
from builder.views.view import View

_REFERENCE_MARGIN = 80


class Bound(Loose):
    name = "book"

    def link(self, target: Target) -> str:
        return f"#{self.anchor(target)}"


def book_orders(game: Game) -> list[Order]:
    view, how = View(game, Bound()), game.settings.print
    index = _index(view)
    html, index_html = (str(view.render(f"book/{name}.html", index=bool(index))) for name in ("book", "index"))
    orders = []
    for name, press in (("rulebook.pdf", False), ("rulebook-print.pdf", True))[: 1 + how.press]:
        css = view.stylesheet("book", size=PAPERS[how.book or how.paper], bleed=BLEED * press)
        orders.append(single(name, Book(css, html, index_html, index, press)))
    loose = View(game, Loose())
    if chapter := loose.game.entries.get(game.core.get("reference", "")):
        # The text runs in two columns, so it has the room of one column twice as tall.
        width, height = (side - _REFERENCE_MARGIN for side in PAPERS[how.paper])
        body = str(loose.render("book/reference.html", chapter=chapter))
        job = Fitted(
            loose.stylesheet("reference"),
            str(loose.render("cards/deck.html", kind="")),
            (body,),
            (chapter.address,),
            (width / 2, height * 2),
        )
        orders.append(single("reference.pdf", job))
    return orders


def _filed_as(words: str) -> str:
    """A leading number or "The" does not move a word."""
    return re.sub(r"^(\d+\. )?(the )?", "", words, flags=re.IGNORECASE)


def _index(view: View) -> tuple[IndexEntry, ...]:
    """Every entry, each step of an emotion, and the headings of the chapters."""
    found: list[tuple[str, str, str]] = []
    for entry in view.game.entries.values():
        if isinstance(entry, Chapter):
            title = view.title(entry.address)
            headings = view.outline(entry) if entry.address != view.game.core.get("reference") else []
            found += [(words, title, view.anchor(entry.address, at)) for level, words, at in headings if level <= 2]
            if entry.continues:
                found.append((title, view.t("rules"), view.anchor(entry.address)))
        else:
            names = dict.fromkeys((entry.name, *(entry.steps if isinstance(entry, Emotion) else ())))
            found += [(name, view.t.kind(entry.kind), view.anchor(entry.address)) for name in names]
    uses, lines = Counter(words for words, _, _ in found), list[IndexEntry]()
    found.sort(key=lambda line: view.alphabet.key(_filed_as(line[0])))
    for letter, group in groupby(found, lambda line: view.alphabet.heading(_filed_as(line[0]))):
        if letter or lines:
            lines.append(IndexEntry(f'<p class="part">{letter or "…"}</p>'))
        for words, what, anchor in group:
            html = Markup("{} <i>({})</i>").format(words, what) if uses[words] > 1 else escape(words)
            lines.append(IndexEntry(str(html), anchor))
    return tuple(lines)
