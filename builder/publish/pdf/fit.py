"""Fits each card's text by itself. A card is a flowing page, so what does not fit goes on to another."""

from collections.abc import Callable, Sequence
from typing import Any

SIZES = (10.0, 9.25, 8.5, 8.0, 7.5, 7.0)
SLOT = "<!--cards-->"


def fit_cards(layout: Callable[[str], Any], page: str, cards: Sequence[str]) -> tuple[Any, tuple[int, ...]]:
    """One document with every card, and how many pages each took."""
    fitted: dict[int, list[Any]] = {}
    for size in SIZES:
        trying = [at for at in range(len(cards)) if at not in fitted]
        if not trying:
            break
        bodies = (
            f'<section class="card" style="font-size:{size}pt"><div id="card.{at}"></div>{cards[at]}</section>'
            for at in trying
        )
        document = layout(page.replace(SLOT, "".join(bodies)))
        starts = [
            n for n, sheet in enumerate(document.pages) if any(name.startswith("card.") for name in sheet.anchors)
        ]
        for at, start, end in zip(trying, starts, [*starts[1:], len(document.pages)], strict=True):
            if end - start == 1 or size == SIZES[-1]:
                fitted[at] = document.pages[start:end]
    pages = [fitted[at] for at in range(len(cards))]
    return document.copy([sheet for card in pages for sheet in card]), tuple(map(len, pages))
