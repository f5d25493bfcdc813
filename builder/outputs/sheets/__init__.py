"""The sheets that players and the GM fill in."""

from typing import TYPE_CHECKING

from builder.outputs.interface import Output

if TYPE_CHECKING:
    from builder.model.game import Game
    from builder.outputs.pdf.jobs import PrintJob


class SheetsOutput(Output):
    part = "sheets"
    files = ("sheets/",)
    needs_pango = True

    def print_jobs(self, game: "Game") -> list["PrintJob"]:
        from builder.outputs.sheets.forms import sheet_jobs

        return sheet_jobs(game)
