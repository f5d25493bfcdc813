"""Sets cards in their deck's type, and shrinks the overfull. A card is a page, so what is left flows on to another."""

from math import ceil
from typing import Any, NamedTuple

from builder.outputs.pdf.jobs import WHOLE_CARD, Fitted, Loss, Printed
from builder.outputs.pdf.layout.boxes import Layout, lowest_edge, within
from builder.outputs.pdf.layout.deck_size import deck_size
from builder.source.html_events import html_events, text_lines

SIZES = (11.0, 10.0, 9.25, 8.5, 8.0, 7.5, 7.0)
_COMFORTABLE = 8.5
_EMBLEM = '<div class="emblem"></div>'
# In pixels: the least room that is worth an emblem, the largest emblem, and the least space above and below it.
_EMBLEM_ROOM = 84
_LARGEST_EMBLEM = 132
_AROUND_EMBLEM = 9
_ROOM_TO_SHARE = 16  # pixels, on a card with a picture
# With no emblem, the words stand a little above the middle of the card, which looks like the middle.
_ROOM_TO_CENTRE = 60  # pixels
_SHARE_ABOVE = 0.42
_SMALLER_ART = ("small-art", "least-art")
_SLACKS = (0, 6)  # pixels; a padded box at the foot of a page may need a little more room than it takes
_BLOCKS = {"p", "div", "li", "h1", "tr"}
_CARD = (
    '<section class="card {art}{roomy}" data-from="{source}" '
    'style="font-size:{size}pt;--spare:{spare:.1f}px;--half-spare:{half_spare:.1f}px">'
    '<div id="card.{at}"></div>{body}</section>'
)


class _Try(NamedTuple):
    """One way to set a card.

    `art` is the class that sizes a picture, and `spare` the room for its window to take up.
    """

    size: float
    art: str = ""
    spare: float = 0


def _tries(card: str, job: Fitted) -> list[_Try]:
    """List the ways to set a card, the best first.

    Art is large if it can be beside the deck's type. It is made small only once the type can shrink no further.
    """
    largest = min(SIZES[_first_guess(card, *job.room)], job.sizes.get(WHOLE_CARD, SIZES[0]))
    sizes = [size for size in SIZES if size <= largest]
    if 'class="art"' not in card and 'class="window"' not in card:
        return [_Try(size) for size in sizes]
    large = [] if job.overfull else [_Try(largest, "large-art")]
    return [*large, *map(_Try, sizes), *(_Try(SIZES[-1], art) for art in _SMALLER_ART)]


def _first_guess(card: str, width: float, height: float) -> int:
    """Guess which of the sizes fits, as each try costs a layout.

    The guess errs toward type that is too large, which the layout then corrects.
    """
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
    tried: _Try

    @property
    def shortfall(self) -> tuple[int, int]:
        """The faults in its words, and the further cards that it runs on to."""
        return sum(loss.fault != "hidden" for loss in self.losses), len(self.pages) - 1

    @property
    def fits(self) -> bool:
        return self.shortfall == (0, 0)

    @property
    def spare(self) -> float:
        page = self.pages[0]._page_box
        end = lowest_edge((box for box in within(page) if box.element_tag in ("section", "img")), default=0)
        return float(max(0, page.content_box_y() + page.height - end - 2))


def gauge_cards(layout: Layout, job: Fitted) -> Printed:
    needed = [card.tried.size for card in _fitted(layout, job).values()]
    return Printed(b"", sizes={WHOLE_CARD: deck_size(needed, job.overfull[WHOLE_CARD], _COMFORTABLE)})


def _fitted(layout: Layout, job: Fitted) -> dict[int, _Card]:
    waiting = {at: _tries(card, job) for at, card in enumerate(job.cards)}
    fitted: dict[int, _Card] = {}
    while waiting:
        next_tries = {at: tries.pop(0) for at, tries in waiting.items()}
        for at, card in _typeset(layout, job, next_tries).items():
            # Smaller art is worth having only if it saves a card, or some words.
            if card.tried.art not in _SMALLER_ART or card.shortfall < fitted[at].shortfall:
                fitted[at] = card
        waiting = {at: tries for at, tries in waiting.items() if tries and not fitted[at].fits}
    return fitted


def _has_room_to_fill(html: str, card: _Card, job: Fitted) -> bool:
    if not card.fits:
        return False
    if 'class="window"' in html:
        return True
    if 'class="art"' in html:
        return card.spare >= _ROOM_TO_SHARE
    return _EMBLEM in html and card.spare >= (_EMBLEM_ROOM if job.emblem else _ROOM_TO_CENTRE)


def _with_emblem(html: str, emblem: str, spare: float) -> str:
    if not spare:
        return html
    if not emblem:
        return html.replace(_EMBLEM, f'<div class="emblem" style="height:{spare * _SHARE_ABOVE:.1f}px"></div>', 1)
    size = min(spare - 2 * _AROUND_EMBLEM, _LARGEST_EMBLEM)
    style = f"--emblem:{size:.1f}px;--around:{(spare - size) / 2 - _AROUND_EMBLEM / 2:.1f}px"
    return html.replace(_EMBLEM, f'<div class="emblem" style="{style}">{emblem}</div>', 1)


def fit_cards(layout: Layout, job: Fitted) -> Printed:
    fitted = _fitted(layout, job)
    roomy = {at: card for at, card in fitted.items() if _has_room_to_fill(job.cards[at], card, job)}
    for slack in _SLACKS:
        tries = {at: card.tried._replace(spare=card.spare - slack) for at, card in roomy.items() if card.spare > slack}
        filled = {at: card for at, card in _typeset(layout, job, tries).items() if card.fits} if tries else {}
        fitted |= filled
        roomy = {at: card for at, card in roomy.items() if at not in filled}
    cards = [fitted[at] for at in range(len(job.cards))]
    pages = [page for card in cards for page in card.pages]
    pdf = cards[0].document.copy(pages).write_pdf()
    losses = tuple(loss for card in cards for loss in card.losses)
    return Printed(pdf, losses=losses, lengths=tuple(len(card.pages) for card in cards))


def _section(job: Fitted, at: int, tried: _Try) -> str:
    return _CARD.format(
        **tried._asdict(),
        roomy=" roomy" if tried.spare else "",
        half_spare=tried.spare / 2,
        at=at,
        source=job.sources[at],
        body=_with_emblem(job.cards[at], job.emblem, tried.spare),
    )


def _typeset(layout: Layout, job: Fitted, tries: dict[int, _Try]) -> dict[int, _Card]:
    bodies = (_section(job, at, tried) for at, tried in tries.items())
    document = layout(job.html.replace("<!--cards-->", "".join(bodies), 1))
    anchor_pages = {name: number for number, page in enumerate(document.pages) for name in page.anchors}
    starts = [anchor_pages.get(f"card.{at}") for at in tries]
    if len(tries) > 1 and (None in starts or len(set(starts)) < len(starts)):
        # An author's styles have run the cards together, so each gets a document of its own.
        return {at: _typeset(layout, job, {at: one})[at] for at, one in tries.items()}
    cards = {}
    for at, start, end in zip(tries, starts, [*starts[1:], None], strict=True):
        pages = document.pages[start:end]
        section = document.parent_of(f"card.{at}")
        if section is None:  # an author's deck.html has no place for the cards
            words = [word for event in html_events(job.cards[at]) for word in event.text.split()]
            losses = [Loss("missing", source=job.sources[at], words=" ".join(words[:6]), count=len(words))]
        else:
            losses = document.losses(pages, section)
        cards[at] = _Card(document, pages, losses, tried=tries[at])
    return cards
