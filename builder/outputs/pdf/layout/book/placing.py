"""Where on its page a picture goes that has left the text. Lengths are in CSS pixels."""

from typing import Any, NamedTuple

from builder.outputs.pdf.jobs import BLEED
from builder.outputs.pdf.layout.boxes import POINTS, attributes, within

# The screen edition has no bleed, but its pictures reach as far, so that both editions break their pages alike.
_BLEED = BLEED / POINTS
_GAP = 16
_TALLEST_BAND, _TALLEST_BANNER = 0.62, 0.4  # of the page
_MOST_CROPPED = 1.25  # a picture whose shape is further from the page's is shown whole


class Sheet(NamedTuple):
    """The page's size, and the edges of its text."""

    width: float
    height: float
    left: float
    top: float
    right: float
    bottom: float


class Art:
    """A figure that has been laid out by itself. A chapter's banner is cropped to `scale` times its height."""

    def __init__(self, figure: Any, scale: float) -> None:
        self.figure, self.place, self._scale = figure, attributes(figure)["data-place"], scale
        self._picture = next((box for box in within(figure) if hasattr(box, "replacement")), None)
        self._caption = next((box for box in within(figure) if box.element_tag == "figcaption"), None)
        self._is_banner = "banner" in attributes(figure)["class"].split()
        self._proportions = self._natural_proportions()
        self._height = figure.margin_height()
        self._caption_height = self._caption.margin_height() if self._caption else 0

    def _natural_proportions(self) -> float | None:
        """None for a picture that is to keep the size that it has."""
        if self._picture is None or "style" in attributes(self._picture):
            return None
        proportions: float | None = self._picture.replacement.get_intrinsic_size(1, 16)[2]
        return proportions

    def _band(self, sheet: Sheet) -> float | None:
        """Its height from one edge of the page to the other, if that leaves room for text."""
        if not self._proportions:
            return None
        height = (sheet.width + 2 * _BLEED) / self._proportions
        if self._is_banner:
            return min(height, sheet.height * _TALLEST_BANNER) * self._scale
        return height if height <= sheet.height * _TALLEST_BAND else None

    def covers(self, sheet: Sheet) -> tuple[str, ...]:
        """The margins in which no running head or page number can stand."""
        if self.place == "full-page":
            return ("top", "bottom")
        return (self.place,) if self._band(sheet) else ()

    def room(self, sheet: Sheet) -> float:
        """The height that it takes from the text."""
        if (band := self._band(sheet)) is None:
            return float(self._height + _GAP)
        margin = sheet.top if self.place == "top" else sheet.height - sheet.bottom
        return float(max(0, band - _BLEED - margin) + self._caption_height + _GAP)

    def put_on(self, sheet: Sheet) -> None:
        spare = sheet.bottom - sheet.top - self._height
        down = {"top": 0, "bottom": spare, "full-page": spare / 2}[self.place]
        across = (sheet.left + sheet.right - self.figure.margin_width()) / 2
        self.figure.translate(across - self.figure.position_x, sheet.top + down - self.figure.position_y)
        if self.place == "full-page" and self._proportions:
            self._fill(sheet, self._proportions)
        elif self.place == "top" and (band := self._band(sheet)):
            self._draw(sheet, sheet.width + 2 * _BLEED, band, -_BLEED)
            self._caption_at(max(band - _BLEED, sheet.top))
        elif self.place == "bottom" and (band := self._band(sheet)):
            top = sheet.height + _BLEED - band
            self._draw(sheet, sheet.width + 2 * _BLEED, band, top)
            self._caption_at(min(top - _GAP / 3, sheet.bottom) - self._caption_height)

    def _fill(self, sheet: Sheet, proportions: float) -> None:
        width, height = sheet.width + 2 * _BLEED, sheet.height + 2 * _BLEED
        if not 1 / _MOST_CROPPED <= proportions / (width / height) <= _MOST_CROPPED:
            width, height = min(width, height * proportions), min(height, width / proportions)
        self._draw(sheet, width, height, (sheet.height - height) / 2)
        self._caption_at(min((sheet.height + height + _GAP) / 2, sheet.bottom - self._caption_height))

    def _draw(self, sheet: Sheet, width: float, height: float, top: float) -> None:
        picture: Any = self._picture
        picture.width, picture.height = width, height
        picture.translate((sheet.width - width) / 2 - picture.content_box_x(), top - picture.content_box_y())

    def _caption_at(self, top: float) -> None:
        if self._caption:
            self._caption.translate(dy=top - self._caption.position_y)
