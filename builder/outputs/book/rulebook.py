"""The rulebook with its index, and the one-page reference, ready to be laid out."""

import re
from collections import Counter
from itertools import groupby

from markupsafe import Markup, escape

from builder.load.lookup.chapter_links import Target
from builder.model.entries import Chapter, Emotion
from builder.model.game import Game
from builder.model.settings import PAPERS
from builder.outputs.pdf.jobs import BLEED, Book, Fitted, IndexEntry, PrintJob, single
from builder.outputs.pdf.medium import LooseMedium
from builder.views.view import FOLIO, View

_REFERENCE_MARGIN = 80


class BookMedium(LooseMedium):
    name = "book"

    def link(self, target: Target) -> str:
        return f"#{self.anchor(target)}"


def book_jobs(game: Game) -> list[PrintJob]:
    return [single("rulebook.pdf", rulebook(game, for_press=False)), *_reference(game)]


def rulebook(game: Game, for_press: bool) -> Book:
    view, how = View(game, BookMedium()), game.settings.print
    index = _index(view)
    html, index_html = (str(view.render(f"book/{name}.html", index=bool(index))) for name in ("book", "index"))
    css = view.stylesheet("book", size=PAPERS[how.book or how.paper], bleed=BLEED if for_press else 0.0)
    return Book(css, html, index_html, index, FOLIO, for_press)


def _reference(game: Game) -> list[PrintJob]:
    view = View(game, LooseMedium())
    chapter = view.game.entries.get(game.core.get("reference", ""))
    if chapter is None:
        return []
    width, height = (side - _REFERENCE_MARGIN for side in PAPERS[game.settings.print.paper])
    page = Fitted(
        css=view.stylesheet("reference"),
        html=str(view.render("cards/deck.html", kind="")),
        cards=(str(view.render("book/reference.html", chapter=chapter)),),
        sources=(chapter.address,),
        room=(width / 2, height * 2),  # two columns have the room of one that is twice as tall
    )
    return [single("reference.pdf", page)]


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
