"""A deck of cards for each kind that has them."""

from functools import partial
from io import BytesIO

import pikepdf

from builder.model.entries import Entry
from builder.publish.pdf.impose import PAPERS, Grid, impose
from builder.publish.pdf.jobs import Job, Order, Printed, stylesheet
from builder.views.view import View

POKER = (180.0, 252.0)


def card_orders(view: View) -> list[Order]:
    orders = []
    for kind in view.game.kinds.values():
        entries = [entry for entry in view.game.of(kind.id) if entry.copies]
        if kind.cards and entries:
            css = stylesheet(view, "cards", size=POKER)
            cards = tuple(str(view.render("cards/card.html", entry=entry)) for entry in entries)
            jobs = [
                Job("pages", css, str(view.render("cards/frame.html", kind=kind.id))),
                Job("cards", css, str(view.render("cards/deck.html", kind=kind.id)), cards),
            ]
            name = f"cards/{kind.id}.pdf"
            orders.append(Order(name, jobs, partial(_deck, name, entries, view)))
    return orders


def _deck(name: str, entries: list[Entry], view: View, printed: list[Printed]) -> dict[str, bytes]:
    frames, texts = (pikepdf.open(BytesIO(part.pdf)) for part in printed)
    frame, pages = frames.pages[0], iter(texts.pages)
    cards = []
    for entry, length in zip(entries, printed[1].lengths, strict=True):
        cards += [[frame, next(pages)] for _ in range(length)] * entry.copies
    settings = view.game.settings
    return {name: impose(cards, Grid(PAPERS[settings.print.paper], POKER), settings.title)}
