"""Reads a job's styles and fonts. Ours are kept for the next job, as reading them costs more than a few pages do."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from weasyprint import CSS
from weasyprint.css.tokens import Pending
from weasyprint.text.fonts import FontConfiguration

from builder.model import BUNDLED
from builder.model.work import NO_CACHE
from builder.outputs.pdf.jobs import BASE, GAME
from builder.outputs.pdf.layout.fetcher import Fetcher
from builder.outputs.pdf.layout.font_styles import missing_faces

_BEFORE_A_COMMENT = re.compile(r"^(?=/\*)", re.MULTILINE)
_FACE = re.compile(r"@font-face\s*\{[^}]*\}")
_MAY_ADD_A_FONT = re.compile(r"@(?!page|media|top-|bottom-)")


class Styles(NamedTuple):
    fonts: Any
    sheets: list[Any]


class _Section:
    """Some of our rules, read once. It stands in for WeasyPrint's matcher, to note what that would be given."""

    def __init__(self, css: str) -> None:
        self.selectors: list[tuple[Any, Any]] = []
        self.page_rules: list[Any] = []
        CSS(string=css, base_url=BASE, matcher=self, page_rules=self.page_rules)
        blocks = [declarations for _, (declarations, _) in self.selectors]
        blocks += [declarations for _, _, declarations in self.page_rules]
        self.with_variables = [value for block in blocks for _, value, _ in block if isinstance(value, Pending)]

    def add_selector(self, selector: Any, rule: Any) -> None:
        self.selectors.append((selector, rule))


_section = lru_cache(maxsize=256)(_Section)


def read_styles(css: str, theme_css: str, fetcher: Fetcher) -> Styles:
    faces = "\n".join(_FACE.findall(css))
    own_templates = fetcher.folder / "templates"
    if (own_templates / "css").exists():  # these may hold anything, such as an @import
        fonts = FontConfiguration()
        ours = CSS(string=css, base_url=BASE, url_fetcher=fetcher, font_config=fonts)
    elif GAME in faces or own_templates.exists() or _MAY_ADD_A_FONT.search(theme_css):
        fonts = _fonts(faces, fetcher)
        ours = _our_sheet(css)
    else:
        fonts = _our_fonts(faces)
        fonts.strut_layouts.clear()  # its keys do not tell one calc() from another
        ours = _our_sheet(css)
    own_faces = [line for line in css.splitlines() if line.startswith("@font-face") and GAME in line]
    made_faces = missing_faces("\n".join([*own_faces, theme_css]))
    own = [CSS(string=text, base_url=GAME, url_fetcher=fetcher, font_config=fonts) for text in (theme_css, made_faces)]
    return Styles(fonts, [ours, *own])


def _fonts(faces: str, fetcher: Fetcher) -> Any:
    fonts = FontConfiguration()
    CSS(string=faces, base_url=BASE, url_fetcher=fetcher, font_config=fonts)
    return fonts


@lru_cache(maxsize=8)
def _our_fonts(faces: str) -> Any:
    """Load fonts that no game can change or add to."""
    return _fonts(faces, Fetcher(BUNDLED, NO_CACHE))


def _our_sheet(css: str) -> Any:
    """Put a sheet together from its sections, most of which are the same in every book, deck and sheet."""
    sheet = CSS(string="", base_url=BASE)
    for section in map(_section, _cut(css)):
        for selector, rule in section.selectors:
            sheet.matcher.add_selector(selector, rule)
        sheet.page_rules += section.page_rules
        for value in section.with_variables:
            value._reported_error = False  # or else only the first job would tell of a bad variable in theme.css
    return sheet


def _cut(css: str) -> Iterator[str]:
    """Cut our styles at each comment that starts a line and is in no rule. Nearly every file of them opens with one."""
    section = ""
    for part in _BEFORE_A_COMMENT.split(css):
        section += part
        if section.count("{") == section.count("}"):
            yield section
            section = ""
    yield section
