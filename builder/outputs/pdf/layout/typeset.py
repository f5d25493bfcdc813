"""WeasyPrint, shut into the game's folder, with its warnings kept."""

import logging
import mimetypes
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from copy import copy
from functools import lru_cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from cssselect2 import ElementWrapper
from weasyprint import CSS, DEFAULT_OPTIONS, HTML, Document
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from builder.model import BUNDLED
from builder.outputs.conversion import printable
from builder.outputs.logs import captured
from builder.outputs.pdf.jobs import BASE, GAME, Loss
from builder.outputs.pdf.layout.proofreading import proofread
from builder.outputs.pdf.layout.repairs import repair_weasyprint
from builder.outputs.pdf.layout.tables import fit_tables
from builder.source.files import inside

_ROOTS = {f"{BASE}fonts/": BUNDLED / "templates" / "fonts"}


class _Fetcher(URLFetcher):  # type: ignore[misc]
    def __init__(self, folder: Path) -> None:
        super().__init__(allowed_protocols=["data"])
        self.roots = _ROOTS | {GAME: folder}
        # Kept here, as WeasyPrint swallows a refusal from inside an SVG.
        self.refused: list[str] = []
        self.files: dict[str, bytes] = {}

    def fetch(self, url: str, headers: Any = None) -> Any:
        if url.startswith("data:"):
            return super().fetch(url, headers)
        for prefix, root in self.roots.items():
            path = root / unquote(url.removeprefix(prefix).partition("#")[0], errors="surrogateescape")
            if url.startswith(prefix) and inside(root, path) and path.is_file():
                kind = mimetypes.guess_type(path.name)[0] or "application/octet-stream"
                content = path.read_bytes()
                if prefix == GAME:
                    self.files[path.relative_to(root).as_posix()] = sha256(content).digest()
                    content = printable(content)
                return URLFetcherResponse(url, content, {"Content-Type": kind})
        self.refused.append(f'"{url}" is not a file in the game\'s folder, and was left out')
        raise PermissionError(url)


def _read_styles(css: str, theme_css: str, fetcher: _Fetcher) -> tuple[Any, list[Any]]:
    fonts = FontConfiguration()
    sheets = ((css, BASE), (theme_css, GAME))
    return fonts, [CSS(string=text, base_url=base, url_fetcher=fetcher, font_config=fonts) for text, base in sheets]


@lru_cache(maxsize=8)
def _our_styles(css: str) -> tuple[Any, list[Any]]:
    """The batches of a deck, and all the sheets, have the same styles. These name no file that could change."""
    return _read_styles(css, "", _Fetcher(BUNDLED))


class Typesetter:
    def __init__(self, folder: Path, css: str, theme_css: str, east_asian: bool = False) -> None:
        if east_asian:
            css += (BUNDLED / "templates" / "css" / "east-asian-fonts.css").read_text(encoding="utf-8")
        repair_weasyprint()
        self.fetcher = _Fetcher(folder)
        if theme_css or (folder / "templates").exists() or GAME in css:
            self._fonts, self._styles = _read_styles(css, theme_css, self.fetcher)
        else:
            self._fonts, self._styles = _our_styles(css)
        self._pictures: dict[str, Any] = {}

    def another(self) -> "Typesetter":
        """With the same styles, and its own account of the files that it reads."""
        other = copy(self)
        other.fetcher, other._pictures = _Fetcher(self.fetcher.roots[GAME]), {}
        other.fetcher.refused, other.fetcher.files = self.fetcher.refused, dict(self.fetcher.files)
        return other

    def layout(self, html: str) -> "Typeset":
        page = HTML(string=html, base_url=BASE, url_fetcher=self.fetcher)
        fit_tables(page.etree_element, partial(self._trial, page))
        return self._render(page, page.etree_element)

    def _trial(self, page: Any, root: Element) -> "Typeset":
        with captured("weasyprint"):  # the real layout says it all again
            return self._render(copy(page), root)

    def _render(self, page: Any, root: Element) -> "Typeset":
        page.etree_element, page.wrapper_element = root, ElementWrapper.from_html_root(root)
        options = DEFAULT_OPTIONS | {"stylesheets": self._styles, "cache": self._pictures}
        typeset: Typeset = Typeset._render(page, self._fonts, None, None, options)
        return typeset


class Typeset(Document):  # type: ignore[misc]
    """Laid-out pages that can be proofread."""

    @classmethod
    def _build_layout_context(cls, html: Any, *rest: Any) -> Any:
        context = super()._build_layout_context(html, *rest)
        html.style_for = context.style_for  # tells text that a style hides from text that layout has lost
        # WeasyPrint does not pass the text's colour on to a drawing.
        for icon in html.etree_element.iterfind(".//{*}svg[@class='icon']"):
            icon.set("color", _as_css(context.style_for(icon)["color"]))
        return context

    def losses(
        self, pages: list[Any] | None = None, within: Element | None = None, fields: Collection[Element] = ()
    ) -> list[Loss]:
        root = self._html.etree_element if within is None else within
        return proofread(root, self.pages if pages is None else pages, self._html.style_for, fields)

    def parent_of(self, id_: str) -> Element | None:
        found: Element | None = self._html.etree_element.find(f".//*[@id='{id_}']/..")
        return found


def _as_css(colour: Any) -> str:
    numbers = " ".join(f"{number or 0:.5f}" for number in colour.coordinates)
    has_a_function = colour.space in ("hsl", "hwb", "lab", "lch", "oklab", "oklch", "device-cmyk")
    return f"{colour.space}({numbers})" if has_a_function else f"color({colour.space} {numbers})"


@contextmanager
def warnings_kept() -> Iterator[list[str]]:
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    with captured("weasyprint") as messages:
        yield messages
    # Missing characters and refused files get better messages of their own.
    kept = [text for text in messages if ".notdef" not in text and "PermissionError" not in text]
    messages[:] = kept
