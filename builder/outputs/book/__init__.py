"""The rulebook for the screen, and the one-page reference."""

from typing import TYPE_CHECKING

from builder.outputs.interface import Output

if TYPE_CHECKING:
    from builder.model.game import Game
    from builder.outputs.pdf.jobs import PrintJob


class BookOutput(Output):
    part = "book"
    files = ("rulebook.pdf", "reference.pdf")
    needs_pango = True

    def print_jobs(self, game: "Game") -> list["PrintJob"]:
        from builder.outputs.book.rulebook import book_jobs

        return book_jobs(game)
