"""A deck of cards for each kind that has them."""

from functools import partial
from io import BytesIO

from builder.load.lookup.cards import is_chosen
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.kinds import Kind
from builder.model.names import portable
from builder.model.settings import PAPERS, Settings
from builder.outputs.pdf.jobs import BLEED, Fitted, LayoutJob, Printed, PrintJob
from builder.outputs.pdf.medium import LooseMedium
from builder.views.view import View

# A batch is typeset again when one of its cards changes; but each batch carries its own copy of the fonts.
BATCH = 14
_MARGINS = (28, 36)  # across and down, as in cards.css


def deck_of(game: Game, kind: Kind) -> list[Entry]:
    only = game.settings.print.cards.only
    return [entry for entry in game.of(kind.id) if kind.cards and entry.copies and (not only or is_chosen(entry, only))]


def card_jobs(game: Game) -> list[PrintJob]:
    view, settings, print_jobs = View(game, LooseMedium()), game.settings, []
    how = settings.print.cards
    css = view.stylesheet("cards", size=how.points, bleed=BLEED)
    room = (how.points[0] - _MARGINS[0], how.points[1] - _MARGINS[1])
    for kind in view.game.kinds.values():
        if not (entries := deck_of(view.game, kind)):
            continue
        backs = list(dict.fromkeys(entry.back or how.back for entry in entries))
        deck = str(view.render("cards/deck.html", kind=kind.id))
        cards = tuple(str(view.render("cards/card.html", entry=entry)) for entry in entries)
        jobs = [LayoutJob(css, str(view.render("cards/frame.html", kind=kind.id, backs=backs)))]
        sources = tuple(entry.address for entry in entries)
        batches = (slice(first, first + BATCH) for first in range(0, len(cards), BATCH))
        jobs += [Fitted(css, deck, cards[batch], sources[batch], room) for batch in batches]
        print_jobs.append(
            PrintJob(portable(f"cards/{kind.id}.pdf"), jobs, partial(_deck, kind.id, entries, backs, settings))
        )
    return print_jobs


def _deck(
    kind: str, entries: list[Entry], backs: list[str | None], settings: Settings, printed: list[Printed]
) -> dict[str, bytes]:
    import pikepdf

    from builder.outputs.cards.impose import Card, home_sheets, one_a_page

    how, title = settings.print.cards, settings.title
    frames, *batches = (pikepdf.open(BytesIO(part.pdf)) for part in printed)
    frame, *back_pages = frames.pages
    texts = (page for batch in batches for page in batch.pages)
    cards: list[Card] = []
    for entry, length in zip(entries, (length for part in printed for length in part.lengths), strict=True):
        back = (back_pages[min(backs.index(entry.back or how.back), len(back_pages) - 1)],) if back_pages else ()
        names = [entry.id, *(f"{entry.id}.{number}" for number in range(2, length + 1))]
        cards += [Card(name, (frame, next(texts)), back) for name in names] * entry.copies
    files = {}
    if "sheets" in how.formats:
        files[f"cards/{kind}.pdf"] = home_sheets(cards, PAPERS[settings.print.paper], how, title)
    if "single" in how.formats:
        files[f"cards/single/{kind}.pdf"] = one_a_page([card.front for card in cards], how.points, title)
        files[f"cards/single/{kind}.backs.pdf"] = one_a_page([card.back for card in cards], how.points, title)
    for format_ in {"png", "tts"}.intersection(how.formats):
        from builder.outputs.cards.rasters import png_files, tts_files

        made = (png_files if format_ == "png" else tts_files)(cards, how.points)
        files |= {f"cards/{format_}/{kind}/{name}": content for name, content in made.items()}
    return {portable(name): content for name, content in files.items()}
