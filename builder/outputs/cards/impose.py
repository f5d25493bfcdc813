"""Lays cards out on sheets. Lengths are in points, from a sheet's bottom left corner."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import pikepdf

from builder.model.settings import MM, Cards
from builder.outputs.pdf.files import saved, share_pictures
from builder.outputs.pdf.jobs import BLEED

MARGIN = 17.0  # 6 mm, which home printers can reach
_ARM = 7.0  # of a cross
Size = tuple[float, float]
# Pages drawn over each other, centred: a frame has bleed, and its text has none.
Face = tuple[pikepdf.Page, ...]


class Card(NamedTuple):
    name: str
    address: str
    front: Face
    back: Face
    files: tuple[pikepdf.Pdf, ...]


@dataclass(frozen=True)
class Grid:
    paper: Size
    cell: Size

    @property
    def shape(self) -> tuple[int, int]:
        across, down = (int((sheet - 2 * MARGIN) // cell) for sheet, cell in zip(self.paper, self.cell, strict=True))
        return across, down

    @property
    def holds(self) -> int:
        return self.shape[0] * self.shape[1]

    def point(self, column: float, row: float) -> Size:
        """Counting cells from the top left corner of the centred grid."""
        (columns, rows), (width, height) = self.shape, self.cell
        return self.paper[0] / 2 + (column - columns / 2) * width, self.paper[1] / 2 + (rows / 2 - row) * height

    def marks(self, folds: bool) -> str:
        """Solid where to cut, and dashed where to fold."""
        columns, rows = self.shape
        (left, top), (right, bottom) = self.point(0, 0), self.point(columns, rows)

        def upright(across: Iterable[float]) -> str:
            ends = [(self.point(at, 0)[0], y, way) for at in across for y, way in ((top, 1), (bottom, -1))]
            return " ".join(f"{x:.2f} {y + 2 * way:.2f} m {x:.2f} {y + 12 * way:.2f} l" for x, y, way in ends)

        ends = [(x, self.point(0, row)[1], way) for row in range(rows + 1) for x, way in ((left, -1), (right, 1))]
        level = " ".join(f"{x + 2 * way:.2f} {y:.2f} m {x + 12 * way:.2f} {y:.2f} l" for x, y, way in ends)
        dashed = f"[1.5 1.5] 0 d {upright(column + 0.5 for column in range(columns))} S" if folds else ""
        return f"q 0.4 w {upright(range(columns + 1))} {level} S {dashed} Q"

    def crosses(self, count: int, folds: bool) -> str:
        """On the corners of the first `count` cards, as the marks in the margin go with the first cut."""
        columns = self.shape[0]
        cells = [(at % columns, at // columns) for at in range(count)]
        corners = {
            self.point(column + right, row + down) for column, row in cells for right in (0, 1) for down in (0, 1)
        }
        ends = {self.point(column + 0.5, row + down) for column, row in cells for down in (0, 1)} if folds else set()
        upright = " ".join(f"{x:.2f} {y - _ARM:.2f} m {x:.2f} {y + _ARM:.2f} l" for x, y in sorted(corners | ends))
        level = " ".join(f"{x - _ARM:.2f} {y:.2f} m {x + _ARM:.2f} {y:.2f} l" for x, y in sorted(corners))
        # White beneath black, so that they show on any ground.
        return f"q 1 G 1.4 w {upright} {level} S 0 G 0.4 w {upright} {level} S Q"


class _Sheets:
    """Each face is stored once, however often it is drawn."""

    def __init__(self, title: str) -> None:
        self.pdf = pikepdf.new()
        self.pdf.docinfo["/Title"] = title
        self.forms: dict[int, tuple[str, pikepdf.Object]] = {}
        self.pictures: dict[bytes, pikepdf.Object] = {}

    def form(self, layer: pikepdf.Page) -> tuple[str, pikepdf.Object]:
        if id(layer) not in self.forms:
            form = self.pdf.copy_foreign(layer.as_form_xobject())
            share_pictures(form.Resources, self.pictures)
            self.forms[id(layer)] = f"/Card{len(self.forms)}", form
        return self.forms[id(layer)]

    def add(self, paper: Size, clip: Size, faces: list[tuple[Face, Size, bool]], marks: str = "") -> pikepdf.Page:
        """Each face comes with its centre, and whether it is upside down."""
        sheet, drawn, used = self.pdf.add_blank_page(page_size=paper), list[str](), {}
        for face, (x, y), turned in faces:
            way = -1 if turned else 1
            drawn.append(
                f"q {way} 0 0 {way} {x:.3f} {y:.3f} cm {-clip[0] / 2} {-clip[1] / 2} {clip[0]} {clip[1]} re W n"
            )
            for layer in face:
                name, form = self.form(layer)
                used[name] = form
                drawn.append(f"q 1 0 0 1 {-float(form.BBox[2]) / 2:.3f} {-float(form.BBox[3]) / 2:.3f} cm {name} Do Q")
            drawn.append("Q")
        sheet.Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(used))
        sheet.Contents = self.pdf.make_stream("\n".join([*drawn, marks]).encode())
        return sheet


def home_sheets(cards: list[Card], paper: Size, how: Cards, title: str) -> bytes:
    size, folds, sheets = how.points, how.layout == "fold", _Sheets(title)
    cell = (2 * size[0], size[1]) if folds else size
    # Duplex sheets stay upright, so that "long edge" means what the printer's dialog means.
    papers = [paper] if how.layout == "duplex" else [paper, (paper[1], paper[0])]
    grid = max((Grid(turned, cell) for turned in papers), key=lambda grid: grid.holds)
    columns, (width, height) = grid.shape[0], grid.paper
    for first in range(0, len(cards), grid.holds):
        fronts, backs = [], []
        for at, card in enumerate(cards[first : first + grid.holds]):
            x, y = grid.point(at % columns + 0.5, at // columns + 0.5)
            fronts.append((card.front, (x + size[0] / 2 if folds else x, y), False))
            if folds:
                fronts.append((card.back, (x - size[0] / 2, y), False))
            x, y = (width - x, y) if how.flip == "long" else (x, height - y)
            backs.append((card.back, (x + how.offset.right * MM, y - how.offset.down * MM), how.flip == "short"))
        sheets.add(grid.paper, size, fronts, f"{grid.marks(folds)} {grid.crosses(len(backs), folds)}")
        if how.layout == "duplex":
            sheets.add(grid.paper, size, backs)
    return saved(sheets.pdf)


def one_a_page(faces: list[Face], size: Size, title: str) -> bytes:
    sheets, paper = _Sheets(title), (size[0] + 2 * BLEED, size[1] + 2 * BLEED)
    for face in faces:
        page = sheets.add(paper, paper, [(face, (paper[0] / 2, paper[1] / 2), False)])
        page.BleedBox = pikepdf.Array([0, 0, *paper])
        page.TrimBox = pikepdf.Array([BLEED, BLEED, size[0] + BLEED, size[1] + BLEED])
    return saved(sheets.pdf)
