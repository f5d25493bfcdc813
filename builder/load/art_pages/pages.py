"""Lays boxes on one page of art, by their `at` or by the art's named shapes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path as Folder
from typing import Any

from builder.diagnostics import Report, Span, closest, listing
from builder.load.art_pages.bleed import Placing, Size, place_art
from builder.load.art_pages.boxes import LARGEST_TYPE, NOWHERE, SMALLEST_TYPE
from builder.load.art_pages.misnamed import Misnamed, misnamed_shape
from builder.load.pictures import check_picture
from builder.model.art_pages import Area, ArtPage, Box
from builder.model.names import key_of
from builder.model.settings import MM
from builder.pictures.blanks import is_blank
from builder.pictures.parts import at_page, file_of, without_shapes
from builder.pictures.picture import Picture, UnreadablePicture
from builder.pictures.sizes import natural_size, stated_millimetres
from builder.pictures.svg.shape_places import Lettering, NamedShape, Shapes, read_shapes
from builder.schema.colours import hex_colour
from builder.source.nodes import Path, Places

_NO_SHAPES = Shapes(found={}, names=[], rectangles=[])
_LEEWAY = 0.5  # mm
_BLEED = 3.175
_MOST_TILT = 1  # degree
_NEARLY = 0.8
_GIVE_AT = 'give it "at: [x, y, width, height]", in millimetres from the top left corner'
_NO_NAMES = (
    'name a rectangle in your drawing program; in Figma, export with "Include id attribute", '
    "and in Illustrator with layer names as object IDs"
)


@dataclass(frozen=True, kw_only=True)
class PageReader:
    """`what` is "card" or "sheet", and `trims` are the sizes that it may have. `fields` are those a box may name."""

    folder: Folder
    places: Places
    report: Report
    what: str
    trims: Sequence[Size]
    fields: Mapping[str, str]
    any_size: bool = False

    def page(self, typed: dict[str, Any], holder: Path, boxes: list[Box]) -> ArtPage:
        """Read a mapping that has `art` and `boxes`."""
        art = typed["art"]
        if "page" in typed:
            if file_of(art).lower().endswith(".pdf"):
                art = at_page(file_of(art), typed["page"])
            else:
                span = self.places.key_span(*holder, "page")
                self.report.error("bad-art", span, "only a PDF has pages", 'remove "page"')
        return self._page(art, self.places.span(*holder, "art"), typed, boxes, usual=None)

    def variant(self, art: str, path: Path, typed: dict[str, Any], boxes: list[Box], usual: ArtPage) -> ArtPage:
        """Read other art for the same boxes. Where it lacks a shape, the box lies as on the `usual` page."""
        return self._page(art, self.places.span(*path), typed, boxes, usual=usual)

    def _page(self, art: str, span: Span, typed: dict[str, Any], boxes: list[Box], *, usual: ArtPage | None) -> ArtPage:
        stated = typed.get("boxes", {})
        wanted = [key_of(name) for name, keys in stated.items() if "at" not in keys]
        found = check_picture(self.folder, art, span, self.report, without=wanted)
        trim = self.trims[0]
        whole = Area(0, 0, *trim)
        if found is None or is_blank(Picture(self.folder, found)):
            # Where the boxes lie is unknown, but not what they show.
            anywhere = [replace(box, area=whole) if box.area is NOWHERE else box for box in boxes]
            if found is None and wanted and usual is None:
                self._lack_art(span)
            return ArtPage(picture=found, trim=trim, spread=whole, boxes=usual.boxes if usual else tuple(anywhere))
        picture = Picture(self.folder, file_of(found) if Picture(self.folder, found).is_svg else found)
        placing = place_art(picture, self.trims, typed.get("bleed"), any_size=self.any_size)
        if placing is None:
            self._refuse_proportions(picture, span)
        shapes = self._shapes(picture, wanted, span) if placing else None
        if placing is None or shapes is None:
            return ArtPage(picture=found, trim=trim, spread=whole, boxes=())
        explained = []
        for box in (box for box in boxes if box.area is NOWHERE and not shapes.found.get(key_of(box.name))):
            meant = misnamed_shape(box, shapes, stated, self.fields)
            if meant:
                explained.append(meant.shape)
            if usual is None:
                self._lack_shape(box, picture, shapes, meant)
            elif meant and any(one.name == box.name for one in usual.boxes):
                self._warn_of_misnamed_shape(box, picture, meant, span)
        placed = [self._placed(box, picture, shapes, placing, usual) for box in boxes]
        strays = [name for name in shapes.rectangles if name not in explained]
        self._warn_of_stray_shapes(picture, shapes._replace(rectangles=strays), stated, span)
        return ArtPage(
            picture=without_shapes(picture.name, wanted) if shapes.found else picture.name,
            trim=placing.trim,
            spread=placing.spread,
            boxes=tuple(box for box in placed if box),
        )

    def _lack_art(self, span: Span) -> None:
        """Make an error of art that is missing, as its boxes have no other place."""
        told = [one for one in self.report.diagnostics if one.span == span]
        self.report.remove(*told)
        self.report.add(*(replace(one, severity="error", code=_as_error(one.code)) for one in told))

    def _shapes(self, picture: Picture, wanted: list[str], span: Span) -> Shapes | None:
        try:
            return read_shapes(picture, wanted) if picture.is_svg else _NO_SHAPES
        except UnreadablePicture:
            message = f'the named shapes of "{picture.file}" cannot be measured'
            self.report.error("bad-art", span, message, "draw each of them as a plain rectangle")
            return None

    def _refuse_proportions(self, picture: Picture, span: Span) -> None:
        width, height = self.trims[0]
        stated = stated_millimetres(picture)
        size = f"{_by(stated)} mm" if stated else f"{_by(natural_size(picture))} dots"
        message = (
            f'"{picture.file}" is {size}, which are not the proportions of a {self.what} of {_by((width, height))} mm'
        )
        with_bleed = _by((width + 2 * _BLEED, height + 2 * _BLEED))
        setting = "print.cards.size in game.yaml" if self.what == "card" else 'the sheet\'s "size"'
        hint = f"make it {_by((width, height))} mm, or {with_bleed} mm with its bleed; or change {setting}"
        self.report.error("bad-art", span, message, hint)

    def _placed(
        self, box: Box, picture: Picture, shapes: Shapes, placing: Placing, usual: ArtPage | None
    ) -> Box | None:
        if box.area is not NOWHERE:
            return box if self._is_inside(box, placing, self.places.span(*box.path, "at")) else None
        span = self.places.key_span(*box.path)
        found = shapes.found.get(key_of(box.name), [])
        if not found and usual:
            return next((one for one in usual.boxes if one.name == box.name), None)
        if not found:
            return None
        if len(found) > 1:
            message = f'"{picture.file}" has {len(found)} shapes called "{box.name}"'
            hint = "rename all but the one that is the box; look among hidden layers and texts too"
            self.report.error("bad-art", span, message, hint)
            return None
        shape = found[0]
        area = _area(shape, placing)
        if min(area.width, area.height) < _LEEWAY:
            message = f'the shape "{box.name}" in "{picture.file}" has no width or no height'
            self.report.error("bad-art", span, message, "draw it as a rectangle")
            return None
        turn = box.turn
        if not self.places.states(*box.path, "turn"):
            turn = round(shape.angle / 90) * 90
            if abs(shape.angle - turn) > _MOST_TILT:
                message = f'the shape "{box.name}" in "{picture.file}" is tilted by {abs(shape.angle):.0f}°'
                self.report.error("bad-art", span, message, "set it straight, or turn it by a quarter")
                return None
        placed = replace(box, area=area, turn=turn % 360)
        if shape.lettering:
            placed = _lettered(placed, shape.lettering, placing.spread)
        return placed if self._is_inside(placed, placing, span) else None

    def _lack_shape(self, box: Box, picture: Picture, shapes: Shapes, meant: Misnamed | None) -> None:
        hints = [_GIVE_AT]
        if not picture.is_svg:
            message = f'the box "{box.name}" has no "at", and only an SVG has named shapes'
        else:
            message = f'the box "{box.name}" has no "at", and "{picture.file}" has no shape of that name'
            names = listing((f'"{name}"' for name in shapes.names), most=40)
            hints.insert(0, f"its shapes are {names}" if names else f"no shape in it has a name: {_NO_NAMES}")
        if meant and meant.is_the_fields:
            hints = [f'its shape is called "{meant.shape}", so rename this box from "{box.name}:" to "{meant.shape}:"']
            if self.places.states("card", "art_for") and self.what == "card":
                hints.append(f'the shape must be called "{meant.shape}" in your other frames too')
        elif meant:
            hints = [f'it has a shape called "{meant.shape}": did you mean "{box.name}"? Rename it in your drawing']
        self.report.error("bad-box", self.places.key_span(*box.path), message, *hints)

    def _warn_of_misnamed_shape(self, box: Box, picture: Picture, meant: Misnamed, span: Span) -> None:
        message = (
            f'the shape "{meant.shape}" in "{picture.file}" has no box, so it is drawn, '
            f'and the box "{box.name}" lies as it does on the usual frame'
        )
        self.report.warn("unused-shape", span, message, f'did you mean "{box.name}"? Rename the shape in your drawing')

    def _is_inside(self, box: Box, placing: Placing, span: Span) -> bool:
        """Check that words lie within the trim. A picture may run on into the bleed."""
        x, y, width, height = box.area
        beyond = {"left": -x, "top": -y, "right": x + width - placing.trim[0], "bottom": y + height - placing.trim[1]}
        edge = max(beyond, key=beyond.__getitem__)
        allowed = max(_BLEED, -placing.spread.x, -placing.spread.y) if box.field == "image" else 0
        if beyond[edge] <= allowed + _LEEWAY:
            return True
        message = f'the box "{box.name}" runs {beyond[edge]:.1f} mm past the {edge} edge of the {self.what}'
        hint = f"move it or make it smaller: the {self.what} is {_by(placing.trim)} mm"
        self.report.error("bad-box", span, message, hint)
        return False

    def _warn_of_stray_shapes(self, picture: Picture, shapes: Shapes, stated: Collection[str], span: Span) -> None:
        """Warn of a rectangle that was surely meant as a box. Any other named shape is a part of the drawing."""
        boxes = {key_of(name) for name in stated}
        lacking = boxes - shapes.found.keys()
        for name in shapes.rectangles:
            key = key_of(name)
            if key in boxes or key.rpartition("_")[0] in boxes or closest(key, lacking, _NEARLY):
                continue
            if key in self.fields:
                message = (
                    f'the shape "{name}" in "{picture.file}" is named like a field, but has no box, so it is drawn'
                )
                self.report.warn(
                    "unused-shape", span, message, f'add "{name}: {{}}" under "boxes", or rename the shape'
                )
            elif likely := closest(key, set(self.fields) - boxes, _NEARLY):
                message = f'the shape "{name}" in "{picture.file}" names no field, so it is drawn'
                hint = f'if you meant "{likely}", rename it and add "{likely}: {{}}" under "boxes"'
                self.report.warn("unused-shape", span, message, hint)


def _as_error(code: str) -> str:
    return "bad-art" if code in ("missing-picture", "remote-picture") else code


def _by(size: Size) -> str:
    return f"{round(size[0], 1):g} × {round(size[1], 1):g}"


def _area(shape: NamedShape, placing: Placing) -> Area:
    if shape.edges is None:
        return NOWHERE
    spread = placing.spread
    left, right = (spread.x + share * spread.width for share in shape.edges[::2])
    top, bottom = (spread.y + share * spread.height for share in shape.edges[1::2])
    if shape.is_reckoned:
        left = max(left, 0)
        right = min(right, placing.trim[0])
    return Area(x=round(left, 2), y=round(top, 2), width=round(right - left, 2), height=round(bottom - top, 2))


def _lettered(box: Box, lettering: Lettering, spread: Area) -> Box:
    """Give a box the style of its placeholder, wherever it states none."""
    style = box.style
    points = round(lettering.size * spread.width * MM, 1)
    lettered = replace(
        style,
        size=style.size or min(max(points, SMALLEST_TYPE), LARGEST_TYPE),
        colour=style.colour or hex_colour(lettering.colour),
        align=style.align or lettering.align,
        bold=lettering.bold if style.bold is None else style.bold,
        italic=lettering.italic if style.italic is None else style.italic,
    )
    return replace(box, style=lettered)
