"""Reads what each box shows, and its style. Where it lies depends on the art."""

from dataclasses import replace
from typing import Any

from builder.diagnostics import Report, closest, listing
from builder.load.declared.formulas import FormulaChecker
from builder.load.lines import check_line
from builder.load.prose.icons import check_icon
from builder.lookup.box_fields import box_fields
from builder.lookup.columns import columns_of
from builder.model.art_pages import DIVISION_KEYS, IMAGE, Area, Box, BoxStyle
from builder.model.game import Game
from builder.model.kinds import Kind
from builder.model.names import key_of
from builder.schema.colours import hex_colour
from builder.schema.record import Record
from builder.source.nodes import Path

NOWHERE = Area(0, 0, 0, 0)
SMALLEST_TYPE = 4
LARGEST_TYPE = 200
_CONTENTS = ("field", "formula", "words", "line")
_STYLES_AS_TYPED = ("font", "align", "valign", "bold", "italic", "case", "fit", "behind")
_PICTURE_FITS = ("cover", "contain")


class BoxReader:
    def __init__(self, game: Game, kind: Kind, record: Record, report: Report) -> None:
        self._game, self._kind, self._record, self._report = game, kind, record, report
        self._places = record.places
        self._columns = columns_of(game, kind)
        self.fields = box_fields(game, kind)

    def boxes(self, typed: dict[str, Any], holder: Path) -> list[Box]:
        """Read the boxes that have no mistake. One with no `at` is NOWHERE as yet."""
        found = (self._box(name, keys, (*holder, "boxes", name)) for name, keys in typed.items())
        return [box for box in found if box]

    def field(self, name: str, path: Path, *, is_key: bool, otherwise: str = "") -> str:
        """Give the whole key of the field that is named at `path`, or report that there is none."""
        if key_of(name) in self.fields:
            return self.fields[key_of(name)]
        span = self._places.key_span(*path) if is_key else self._places.span(*path)
        known = [key.replace("_", " ") for key in dict.fromkeys(self.fields.values())]
        hints = [f"choose from {listing(known, 'or', most=60)}"]
        if likely := closest(name, self.fields):
            hints.insert(0, f'did you mean "{likely}"?')
        elif otherwise:
            hints.append(otherwise)
        self._report.error("bad-box", span, f'no {self._kind.one} has a field called "{name}"', *hints)
        return ""

    def _fail(self, path: Path, message: str, hint: str) -> None:
        self._report.error("bad-box", self._places.span(*path), message, hint)

    def _box(self, name: str, typed: dict[str, Any], path: Path) -> Box | None:
        if not self._places.sound(*path) or self._has_foreign_keys(typed, path):
            return None
        area = Area(*typed["at"]) if "at" in typed else NOWHERE
        if "at" in typed and min(area.width, area.height) <= 0:
            self._fail((*path, "at"), "a box needs a width and a height", "type x, y, width and height, in millimetres")
            return None
        box = self._with_content(Box(name=name, area=area, turn=typed.get("turn", 0) % 360, path=path), typed)
        if box is None:
            return None
        if box.turn % 90:
            self._fail((*path, "turn"), "a box can be turned only by quarters", "type 0, 90, 180 or 270")
            return None
        span = self._places.span(*path, "colour") if "colour" in typed else self._places.key_span(*path)
        return replace(box, style=self._style(box, typed), colour_span=span)

    def _has_foreign_keys(self, typed: dict[str, Any], path: Path) -> bool:
        key = next((key for key in DIVISION_KEYS if key in typed), None)
        if key:
            self._fail((*path, key), f'only a box on a sheet can have "{key}"', "remove this")
        return key is not None

    def _with_content(self, box: Box, typed: dict[str, Any]) -> Box | None:
        stated = [key for key in _CONTENTS if key in typed]
        if len(stated) > 1:
            message = f'a box with "{stated[0]}" cannot have "{stated[1]}"'
            self._fail((*box.path, stated[1]), message, "remove one of the two, or make a second box")
            return None
        if "words" in typed:
            return replace(box, words=typed["words"])
        if "line" in typed:
            is_sound = check_line(self._record, (*box.path, "line"), self._columns, self._kind.one, self._report)
            return replace(box, line=typed["line"]) if is_sound else None
        if "formula" in typed:
            checker = FormulaChecker(self._record, self._report)
            meaning = checker.meaning(typed["formula"], self._kind.fields, (*box.path, "formula"))
            return replace(box, formula=typed["formula"], is_test=meaning.sort == "test") if meaning else None
        if "field" in typed:
            key = self.field(typed["field"], (*box.path, "field"), is_key=False)
        else:
            otherwise = 'or say what this box shows, with "field", "formula", "line" or "words"'
            key = self.field(box.name, box.path, is_key=True, otherwise=otherwise)
        return replace(box, field=key) if key else None

    def _style(self, box: Box, typed: dict[str, Any]) -> BoxStyle:
        style = BoxStyle(**{key: typed[key] for key in _STYLES_AS_TYPED if key in typed})
        if style.align == "center":
            style = replace(style, align="centre")
        if "size" in typed:
            size = float(typed["size"].removesuffix("pt").replace(",", "."))
            if not SMALLEST_TYPE <= size <= LARGEST_TYPE:
                hint = f"use a size from {SMALLEST_TYPE}pt to {LARGEST_TYPE}pt"
                self._report.error(
                    "out-of-range", self._places.span(*box.path, "size"), "type cannot have this size", hint
                )
            style = replace(style, size=size)
        if "colour" in typed:
            style = replace(style, colour=hex_colour(typed["colour"]))
            if not style.colour:
                hint = 'type a name such as white, or a code such as "#8a1c1c", in quotes'
                self._fail((*box.path, "colour"), f'"{typed["colour"]}" is not a colour', hint)
        if style.fit and (style.fit in _PICTURE_FITS) != (box.field == IMAGE):
            hint = "choose cover or contain" if box.field == IMAGE else "choose shrink or none"
            self._fail((*box.path, "fit"), f'"fit: {style.fit}" does not suit what this box shows', hint)
        if style.behind and box.field != IMAGE:
            self._fail((*box.path, "behind"), "only a picture can lie behind the art", 'remove "behind"')
        if "icon" in typed and self._can_have_icon(box, typed["icon"]):
            style = replace(style, icon=typed["icon"])
        return style

    def _can_have_icon(self, box: Box, icon: str) -> bool:
        column = self._columns.get(box.field)
        counts = column and not column.field.list and (column.field.is_number or column.field.type == "yes/no")
        if not counts and not box.formula:
            hint = 'remove "icon", or show a field that is a number or yes/no'
            self._fail((*box.path, "icon"), "only a number can be a row of icons", hint)
            return False
        return check_icon(self._game.folder, icon, self._places.span(*box.path, "icon"), self._report)
