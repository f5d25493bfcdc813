"""Fits each card's text by itself. A card is a flowing page, so what does not fit goes on to another."""

from math import ceil
from typing import Any, NamedTuple

from builder.outputs.pdf.jobs import Fitted, Loss, Printed
from builder.outputs.pdf.layout.boxes import Layout
from builder.source.html_events import html_events, text_lines

SIZES = (11.0, 10.0, 9.25, 8.5, 8.0, 7.5, 7.0)
# The type size and the class of each try. Art gives way only once the type can shrink no further.
_TRIES = (*((size, "card") for size in SIZES), (SIZES[-1], "card small-art"), (SIZES[-1], "card least-art"))
_BLOCKS = {"p", "div", "li", "h1", "tr"}
_CARD = (
    '<section class="{look}" data-from="{source}" style="font-size:{size}pt"><div id="card.{at}"></div>{body}</section>'
)


def _first_guess(card: str, width: float, height: float) -> int:
    """Errs toward type that is too large, which the layout then corrects; each try costs a layout."""
    events = html_events(card)
    lengths = [len(block) for block in text_lines(events, _BLOCKS)]
    pictures = sum(event.starts("img") for event in events)
    for at, size in enumerate(SIZES):
        lines = sum(ceil(length * size * 0.43 / width) + 0.3 for length in lengths)
        if (lines + 0.5) * size * 1.16 + pictures * height * 0.15 <= height:
            return at
    return len(SIZES) - 1


class _Card(NamedTuple):
    document: Any
    pages: list[Any]
    losses: list[Loss]

    @property
    def shortfall(self) -> tuple[int, int]:
        """The faults in its words, and the further cards that it runs on to."""
        return sum(loss.fault != "hidden" for loss in self.losses), len(self.pages) - 1

    @property
    def fits(self) -> bool:
        return self.shortfall == (0, 0)


def fit_cards(layout: Layout, job: Fitted) -> Printed:
    trying = {at: _first_guess(card, *job.room) for at, card in enumerate(job.cards)}
    tries = [len(_TRIES if 'class="art"' in card else SIZES) for card in job.cards]
    fitted: dict[int, _Card] = {}
    while trying:
        for at, card in _set(layout, job, trying).items():
            # Smaller art is worth having only if it saves a card, or some words.
            if trying[at] < len(SIZES) or card.shortfall < fitted[at].shortfall:
                fitted[at] = card
        trying = {at: last + 1 for at, last in trying.items() if not fitted[at].fits and last + 1 < tries[at]}
    cards = [fitted[at] for at in range(len(job.cards))]
    pdf = cards[0].document.copy([page for card in cards for page in card.pages]).write_pdf()
    losses = tuple(loss for card in cards for loss in card.losses)
    return Printed(pdf, losses=losses, lengths=tuple(len(card.pages) for card in cards))


def _set(layout: Layout, job: Fitted, sizes: dict[int, int]) -> dict[int, _Card]:
    bodies = (
        _CARD.format(size=_TRIES[size][0], look=_TRIES[size][1], at=at, source=job.sources[at], body=job.cards[at])
        for at, size in sizes.items()
    )
    document = layout(job.html.replace("<!--cards-->", "".join(bodies), 1))
    homes = {name: number for number, page in enumerate(document.pages) for name in page.anchors}
    starts = [homes.get(f"card.{at}") for at in sizes]
    if len(sizes) > 1 and (None in starts or len(set(starts)) < len(starts)):
        # An author's styles have run the cards together, so each gets a document of its own.
        return {at: _set(layout, job, {at: size})[at] for at, size in sizes.items()}
    cards = {}
    for at, start, end in zip(sizes, starts, [*starts[1:], None], strict=True):
        pages, section = document.pages[start:end], document.parent_of(f"card.{at}")
        if section is None:  # an author's deck.html has no place for the cards
            words = [word for event in html_events(job.cards[at]) for word in event.text.split()]
            cards[at] = _Card(document, pages, [Loss("missing", job.sources[at], " ".join(words[:6]), len(words))])
        else:
            cards[at] = _Card(document, pages, document.losses(pages, section))
    return cards
