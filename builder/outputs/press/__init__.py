"""What goes to a printer."""

from typing import TYPE_CHECKING

from builder.outputs.interface import Output

if TYPE_CHECKING:
    from builder.model.game import Game
    from builder.outputs.pdf.jobs import PrintJob


class PressOutput(Output):
    part = "book"
    files = ("rulebook-print.pdf",)
    needs_pango = True
    for_readers = False

    def print_jobs(self, game: "Game") -> list["PrintJob"]:
        from builder.outputs.press.interior import press_jobs

        return press_jobs(game)
