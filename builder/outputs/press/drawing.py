"""Reads a PDF page as one flat run of instructions, and tells what each of them paints."""

from collections.abc import Iterable, Iterator
from math import hypot
from typing import Any, NamedTuple

import pikepdf
from pikepdf import Matrix, Rectangle

_SPACES = {"g": "/DeviceGray", "rg": "/DeviceRGB", "k": "/DeviceCMYK"}
PATH = {"m", "l", "c", "v", "y", "re", "h"}
_FILLS, _STROKES = {"f", "F", "f*", "B", "B*", "b", "b*"}, {"S", "s", "B", "B*", "b", "b*"}
_TEXT = {"Tj", "TJ", "'", '"'}
COLOURS = {"g", "G", "rg", "RG", "k", "K", "cs", "CS", "sc", "SC", "scn", "SCN"}


class Colour(NamedTuple):
    space: str = "/DeviceGray"
    values: tuple[float, ...] = (0.0,)

    @property
    def is_flat(self) -> bool:
        return self.space in _SPACES.values()


class State(NamedTuple):
    """`opacity` is of fills and of strokes. `veil` is that of the groups around them."""

    matrix: Matrix
    clip: Rectangle
    fill: Colour = Colour()
    stroke: Colour = Colour()
    opacity: tuple[float, float] = (1, 1)
    veil: float = 1
    masked: bool = False
    line_width: float = 1
    text_size: float = 0
    text_mode: int = 0
    font: Any = None


class Step(NamedTuple):
    """`paints` is "text", "path", "picture", "gradient" or empty. `area` is on the page, and only a path's is rough."""

    operator: str
    operands: list[Any]
    state: State
    resources: Any
    paints: str = ""
    area: Rectangle | None = None

    @property
    def colours(self) -> list[Colour]:
        return [colour for colour, used in zip((self.state.fill, self.state.stroke), self._uses, strict=True) if used]

    @property
    def _uses(self) -> tuple[bool, bool]:
        if self.paints == "text":
            return self.state.text_mode in (0, 2, 4, 6), self.state.text_mode in (1, 2, 5, 6)
        return self.operator in _FILLS, self.operator in _STROKES

    @property
    def picture(self) -> Any:
        return self.resources.XObject[self.operands[0]]

    @property
    def opacity(self) -> float:
        used = [one for one, uses in zip(self.state.opacity, self._uses, strict=True) if uses]
        return min(used or self.state.opacity[:1]) * self.state.veil

    @property
    def is_transparent(self) -> bool:
        soft_edged = self.paints == "picture" and "/SMask" in self.picture
        return self.opacity < 1 or self.state.masked or soft_edged

    @property
    def dpi(self) -> float:
        matrix = self.state.matrix
        inches = hypot(matrix.a, matrix.b) / 72, hypot(matrix.c, matrix.d) / 72
        return float(min(int(self.picture.Width) / inches[0], int(self.picture.Height) / inches[1]))


def steps(page: pikepdf.Page) -> Iterator[Step]:
    state = State(Matrix(), Rectangle(page.mediabox))
    return _Reader(page.obj.get("/Resources", pikepdf.Dictionary()), state).read(page)


def overlap(one: Rectangle, other: Rectangle) -> Rectangle | None:
    left, bottom = max(one.llx, other.llx), max(one.lly, other.lly)
    right, top = min(one.urx, other.urx), min(one.ury, other.ury)
    return Rectangle(left, bottom, right, top) if left < right and bottom < top else None


_NOWHERE = Rectangle(0, 0, 0, 0)


class _Reader:
    def __init__(self, resources: Any, state: State) -> None:
        self.resources, self.state, self.saved = resources, state, list[State]()
        self.points: list[float] = []
        self.clips, self.font_size, self.text_scale = False, 0.0, 1.0

    def read(self, content: Any) -> Iterator[Step]:
        return self._run((str(one.operator), list(one.operands)) for one in pikepdf.parse_content_stream(content))

    def _run(self, instructions: Iterable[tuple[str, list[Any]]]) -> Iterator[Step]:
        for operator, operands in instructions:
            paints, area = "", None
            if operator in PATH:
                self._extend(operator, [float(one) for one in operands])
            elif operator in _FILLS or operator in _STROKES or operator == "n":
                paints, area = "" if operator == "n" else "path", self._end_path(operator in _STROKES)
            elif operator in _TEXT:
                paints, area, matrix = "text", self.state.clip, self.state.matrix
                self._set(text_size=self.font_size * self.text_scale * hypot(matrix.c, matrix.d))
            elif operator == "sh":
                paints, area = "gradient", self.state.clip
            elif operator == "Do" and self.resources.XObject[operands[0]].Subtype == "/Form":
                yield from self._form(self.resources.XObject[operands[0]])
                continue
            elif operator == "Do":
                paints, area = "picture", overlap(self.state.matrix.transform(Rectangle(0, 0, 1, 1)), self.state.clip)
            else:
                self._change(operator, operands)
            yield Step(operator, operands, self.state, self.resources, paints, area)

    def _form(self, form: Any) -> Iterator[Step]:
        state = self.state
        if "/Group" in form:
            state = state._replace(opacity=(1, 1), veil=state.veil * state.opacity[0])
        inner, box = _Reader(form.get("/Resources", self.resources), state), Rectangle(form.BBox)
        placed = list(form.get("/Matrix", (1, 0, 0, 1, 0, 0)))
        clip: list[tuple[str, list[Any]]] = [("re", [box.llx, box.lly, box.width, box.height]), ("W", []), ("n", [])]
        yield from inner._run([("q", []), ("cm", placed), *clip])
        yield from inner.read(form)
        yield from inner._run([("Q", [])])

    def _extend(self, operator: str, numbers: list[float]) -> None:
        if operator == "re":
            numbers[2:] = numbers[0] + numbers[2], numbers[1] + numbers[3]
        self.points += numbers

    def _end_path(self, stroked: bool) -> Rectangle | None:
        across, up, area = self.points[::2], self.points[1::2], None
        if across:
            reach = max(self.state.line_width, 0.1) * 2 if stroked else 0
            bounds = Rectangle(min(across) - reach, min(up) - reach, max(across) + reach, max(up) + reach)
            area = overlap(self.state.matrix.transform(bounds), self.state.clip)
        if self.clips:
            self._set(clip=area or _NOWHERE)
        self.points, self.clips = [], False
        return area

    def _set(self, **changes: Any) -> None:
        self.state = self.state._replace(**changes)

    def _change(self, operator: str, operands: list[Any]) -> None:
        if operator == "q":
            self.saved.append(self.state)
        elif operator == "Q" and self.saved:
            self.state = self.saved.pop()
        elif operator == "cm":
            self._set(matrix=Matrix(*map(float, operands)) @ self.state.matrix)
        elif operator in COLOURS:
            self._colour(operator, operands)
        elif operator in ("W", "W*"):
            self.clips = True
        elif operator == "gs":
            self._graphics(self.resources.ExtGState[operands[0]])
        elif operator == "w":
            self._set(line_width=float(operands[0]))
        elif operator == "BT":
            self.text_scale = 1
        elif operator == "Tm":
            self.text_scale = hypot(float(operands[2]), float(operands[3]))
        elif operator == "Tf":
            self.font_size = float(operands[1])
            self._set(font=self.resources.Font[operands[0]])
        elif operator == "Tr":
            self._set(text_mode=int(operands[0]))

    def _colour(self, operator: str, operands: list[Any]) -> None:
        side, name = "stroke" if operator.isupper() else "fill", operator.lower()
        if name == "cs":
            colour = Colour(str(operands[0]), ())
        else:
            numbers = tuple(float(one) for one in operands if not isinstance(one, pikepdf.Name))
            colour = Colour(_SPACES.get(name) or getattr(self.state, side).space, numbers)
        self._set(**{side: colour})

    def _graphics(self, settings: Any) -> None:
        fill, stroke = self.state.opacity
        opacity = float(settings.get("/ca", fill)), float(settings.get("/CA", stroke))
        masked = settings.get("/SMask", "/None") != "/None" or settings.get("/BM", "/Normal") != "/Normal"
        if opacity != self.state.opacity or masked:
            self._set(opacity=opacity, masked=masked or self.state.masked)
