"""Fits each card's text by itself. A card is a flowing page, so what does not fit goes on to another."""

import re
from math import ceil
from typing import Any

from builder.publish.pdf.boxes import Layout
from builder.publish.pdf.jobs import Fitted, Printed

SIZES = (11.0, 10.0, 9.25, 8.5, 8.0, 7.5, 7.0)
_BLOCK_END = re.compile(r"</(?:p|div|li|h1|tr)>")
_CARD = '<section class="card" style="font-size:{size}pt"><div id="card.{at}"></div>{body}</section>'
_TAG = re.compile(r"<[^>]*>")


def _first_guess(card: str, width: float, height: float) -> int:
    """Errs toward type that is too large, which the layout then corrects; each try costs a layout."""
    lengths = [len(" ".join(_TAG.sub("", block).split())) for block in _BLOCK_END.split(card)]
    for at, size in enumerate(SIZES):
        lines = sum(ceil(length * size * 0.43 / width) + 0.3 for length in lengths if length)
        if (lines + 0.5) * size * 1.16 + card.count("<img") * height * 0.15 <= height:
            return at
    return len(SIZES) - 1


def fit_cards(layout: Layout, job: Fitted) -> Printed:
    trying = {at: _first_guess(card, *job.room) for at, card in enumerate(job.cards)}
    fitted: dict[int, list[Any]] = {}
    while trying:
        bodies = (_CARD.format(size=SIZES[size], at=at, body=job.cards[at]) for at, size in trying.items())
        document = layout(job.html.replace("<!--cards-->", "".join(bodies)))
        starts = [n for n, page in enumerate(document.pages) if any(name.startswith("card.") for name in page.anchors)]
        for (at, size), start, end in zip(trying.items(), starts, [*starts[1:], len(document.pages)], strict=True):
            if end - start == 1 or size == len(SIZES) - 1:
                fitted[at] = document.pages[start:end]
        trying = {at: size + 1 for at, size in trying.items() if at not in fitted}
    pages = [fitted[at] for at in range(len(job.cards))]
    return Printed(document.copy([page for card in pages for page in card]).write_pdf(), lengths=tuple(map(len, pages)))
