"""Lays cards out on sheets for printing at home. Lengths are in points."""

from dataclasses import dataclass
from io import BytesIO

import pikepdf

PAPERS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}
MARGIN = 17.0  # 6 mm, which home printers can reach


@dataclass(frozen=True)
class Grid:
    paper: tuple[float, float]
    card: tuple[float, float]

    @property
    def shape(self) -> tuple[int, int]:
        across, down = (int((sheet - 2 * MARGIN) // card) for sheet, card in zip(self.paper, self.card, strict=True))
        return across, down

    def corner(self, column: float, row: float) -> tuple[float, float]:
        """The top left corner of a cell, on a centred grid."""
        (columns, rows), (width, height) = self.shape, self.card
        return self.paper[0] / 2 + (column - columns / 2) * width, self.paper[1] / 2 + (rows / 2 - row) * height

    def cut_marks(self) -> str:
        columns, rows = self.shape
        (left, top), (right, bottom) = self.corner(0, 0), self.corner(columns, rows)
        marks = [
            f"{x:.2f} {y + 2 * way:.2f} m {x:.2f} {y + 12 * way:.2f} l"
            for x, _ in (self.corner(column, 0) for column in range(columns + 1))
            for y, way in ((top, 1), (bottom, -1))
        ] + [
            f"{x + 2 * way:.2f} {y:.2f} m {x + 12 * way:.2f} {y:.2f} l"
            for _, y in (self.corner(0, row) for row in range(rows + 1))
            for x, way in ((left, -1), (right, 1))
        ]
        return f"0.4 w {' '.join(marks)} S"


def impose(cards: list[list[pikepdf.Page]], grid: Grid, title: str) -> bytes:
    """Each card is its layers, lowest first."""
    pdf, (columns, rows) = pikepdf.new(), grid.shape
    forms: dict[int, tuple[str, pikepdf.Object]] = {}
    for first in range(0, len(cards), columns * rows):
        sheet, drawn, used = pdf.add_blank_page(page_size=grid.paper), [grid.cut_marks()], {}
        for at, layers in enumerate(cards[first : first + columns * rows]):
            x, y = grid.corner(at % columns, at // columns + 1)
            for layer in layers:
                if id(layer) not in forms:
                    forms[id(layer)] = f"/Card{len(forms)}", pdf.copy_foreign(layer.as_form_xobject())
                name, used[name] = forms[id(layer)][0], forms[id(layer)][1]
                drawn.append(f"q 1 0 0 1 {x:.2f} {y:.2f} cm {name} Do Q")
        sheet.Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(used))
        sheet.Contents = pdf.make_stream("\n".join(drawn).encode())
    pdf.docinfo["/Title"] = title
    out = BytesIO()
    pdf.save(out, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return out.getvalue()
