"""The rulebook with bleed and a gutter, in a whole number of folded sheets."""

from builder.model.game import Game
from builder.outputs.book.rulebook import rulebook
from builder.outputs.pdf.jobs import PrintJob, single


def press_jobs(game: Game) -> list[PrintJob]:
    if not game.settings.print.press:
        return []
    return [single("rulebook-print.pdf", rulebook(game, for_press=True))]
