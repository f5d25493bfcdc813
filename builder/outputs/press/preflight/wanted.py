"""What each file in press/ should be."""

from functools import partial

from builder.model.game import Game
from builder.outputs.pdf.jobs import BLEED, gutter_for
from builder.outputs.press.preflight.checks import Shape, Wanted
from builder.outputs.press.printers import Printer
from builder.outputs.press.trimming import Box, has_spine_on_left

_CLEAR_OF_FOLD = 2.25  # points: 1/32 in


def wanted_interior(game: Game, printer: Printer, pages: int) -> Wanted:
    how = game.settings.print
    shape = partial(_interior_page, game, printer, gutter_for(pages) if printer.needs_gutter else 0)
    multiple = printer.multiple(how.page_points[0])
    return Wanted(printer, shape, multiple, printer.fewest_pages, None, printer.last_page_blank, how.coloured_text)


def _interior_page(game: Game, printer: Printer, gutter: float, number: int) -> Shape:
    (width, height), on_left = game.settings.print.page_points, has_spine_on_left(game, number)
    inner = BLEED if printer.bleeds_at_spine else 0
    start = inner if on_left else BLEED
    trim = (start, BLEED, start + width, BLEED + height)
    left, bottom, right, top = _inside(trim, printer.safe_margin)
    safe = (left + gutter, bottom, right, top) if on_left else (left, bottom, right - gutter, top)
    return Shape((width + BLEED + inner, height + 2 * BLEED), trim, (safe,))


def wanted_cover(game: Game, printer: Printer, pages: int) -> Wanted:
    how = game.settings.print
    (width, height), spine = how.page_points, printer.spine(pages, how.spine_points) or 0
    folds, top = (BLEED + width, BLEED + width + spine), BLEED + height
    panels = [(BLEED, BLEED, folds[0], top), (folds[1], BLEED, folds[1] + width, top)]
    safe = [_inside(panel, printer.safe_margin) for panel in panels]
    if pages >= printer.spine_text_from:
        safe.append((folds[0] + _CLEAR_OF_FOLD, safe[0][1], folds[1] - _CLEAR_OF_FOLD, safe[0][3]))
    shape = Shape((folds[1] + width + BLEED, top + BLEED), (BLEED, BLEED, folds[1] + width, top), tuple(safe))
    return Wanted(printer, lambda _: shape, most=1, coloured_text=how.coloured_text)


def wanted_deck(game: Game, printer: Printer) -> Wanted:
    width, height = game.settings.print.cards.points
    trim = (BLEED, BLEED, BLEED + width, BLEED + height)
    shape = Shape((width + 2 * BLEED, height + 2 * BLEED), trim, (_inside(trim, printer.safe_margin),))
    return Wanted(printer, lambda _: shape, multiple=2)


def _inside(box: Box, margin: float) -> Box:
    return box[0] + margin, box[1] + margin, box[2] - margin, box[3] - margin
