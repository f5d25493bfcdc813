"""Cards as pictures: for card printers, and for Tabletop Simulator."""

import json
from io import BytesIO
from math import ceil

import pypdfium2
from PIL import Image

from builder.outputs.cards.impose import Card, Face, Size, one_a_page
from builder.outputs.pdf.jobs import BLEED

DPI = 300
_TTS_SIDE = 4096
_TTS_GRID = (10, 7)


class _Painter:
    def __init__(self, cards: list[Card], size: Size) -> None:
        faces = {_key(face): face for card in cards for face in (card.front, card.back)}
        self.size, self.places = size, {key: at for at, key in enumerate(faces)}
        self.pdf = pypdfium2.PdfDocument(one_a_page(list(faces.values()), size, ""))

    def paint(self, face: Face, scale: float, bleed: bool) -> Image.Image:
        picture: Image.Image = self.pdf[self.places[_key(face)]].render(scale=scale).to_pil().convert("RGB")
        start = 0 if bleed else round(BLEED * scale)
        width, height = (round((side + 2 * BLEED * bleed) * scale) for side in self.size)
        return picture.crop((start, start, start + width, start + height))


def _key(face: Face) -> tuple[int, ...]:
    return tuple(map(id, face))


def _png(picture: Image.Image) -> bytes:
    out = BytesIO()
    picture.save(out, "PNG", dpi=(DPI, DPI), compress_level=3)
    return out.getvalue()


def png_files(cards: list[Card], size: Size) -> dict[str, bytes]:
    """With bleed; one file for each card however many copies it has, and its back beside it if the backs differ."""
    painter, shared = _Painter(cards, size), len({_key(card.back) for card in cards}) == 1
    faces = {f"{card.name}.png": card.front for card in cards}
    faces |= {"_back.png" if shared else f"{card.name}.back.png": card.back for card in cards}
    return {name: _png(painter.paint(face, DPI / 72, bleed=True)) for name, face in faces.items()}


def tts_files(cards: list[Card], size: Size) -> dict[str, bytes]:
    """Sheets of fronts and of backs, and deck.json with the numbers to type into the import dialog."""
    painter, files, listed = _Painter(cards, size), {}, []
    most = _TTS_GRID[0] * _TTS_GRID[1] - 1  # the last cell is the face that other players see
    for number, first in enumerate(range(0, len(cards), most), 1):
        some = cards[first : first + most]
        columns = min(_TTS_GRID[0], max(2, ceil(((len(some) + 1) * size[1] / size[0]) ** 0.5)))
        columns = max(columns, ceil((len(some) + 1) / _TTS_GRID[1]))
        rows = max(2, ceil((len(some) + 1) / columns))
        scale = min(DPI / 72, _TTS_SIDE // columns / size[0], _TTS_SIDE // rows / size[1])
        hidden = painter.paint(some[0].back, scale, bleed=False)
        for side in ("front", "back"):
            sheet = Image.new("RGB", (hidden.width * columns, hidden.height * rows), "white")
            for at, card in enumerate(some):
                corner = (at % columns * hidden.width, at // columns * hidden.height)
                sheet.paste(painter.paint(getattr(card, side), scale, bleed=False), corner)
            sheet.paste(hidden, (sheet.width - hidden.width, sheet.height - hidden.height))
            files[f"{side}s-{number}.png"] = _png(sheet)
        listed.append({"face": f"fronts-{number}.png", "back": f"backs-{number}.png", "unique_backs": True})
        listed[-1] |= {"width": columns, "height": rows, "number": len(some)}
    return files | {"deck.json": json.dumps(listed, indent=2).encode()}
