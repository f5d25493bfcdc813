"""WeasyPrint, shut into the game's folder, with its warnings kept."""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from cssselect2 import ElementWrapper
from weasyprint import DEFAULT_OPTIONS, HTML, Document

from builder.model import BUNDLED
from builder.model.work import NO_CACHE, Cache
from builder.outputs.logs import captured
from builder.outputs.pdf.jobs import BASE, Loss
from builder.outputs.pdf.layout.fetcher import Fetcher
from builder.outputs.pdf.layout.pictures import Pictures
from builder.outputs.pdf.layout.proofreading import proofread
from builder.outputs.pdf.layout.repairs import repair_weasyprint
from builder.outputs.pdf.layout.styles import read_styles
from builder.outputs.pdf.layout.table_columns import set_tables_in_columns
from builder.outputs.pdf.layout.tables import fit_tables
from builder.pictures.picture import Purpose


class Typesetter:
    def __init__(
        self,
        folder: Path,
        css: str,
        theme_css: str,
        east_asian: bool = False,
        *,
        cache: Cache = NO_CACHE,
        purpose: Purpose = "reading",
    ) -> None:
        if east_asian:
            css += (BUNDLED / "templates" / "css" / "east-asian-fonts.css").read_text(encoding="utf-8")
        repair_weasyprint()
        self.fetcher = Fetcher(folder, cache)
        self._fonts, self._styles = read_styles(css, theme_css, self.fetcher)
        self._pictures = Pictures(self.fetcher, cache, purpose)

    def another(self) -> "Typesetter":
        """Make a typesetter with the same styles, and its own account of the files that it reads."""
        other = copy(self)
        other.fetcher = Fetcher(self.fetcher.folder, self.fetcher.cache)
        other.fetcher.refused = self.fetcher.refused
        other.fetcher.files = dict(self.fetcher.files)
        other._pictures = Pictures(other.fetcher, self.fetcher.cache, self._pictures.purpose)
        return other

    def layout(self, html: str) -> "Typeset":
        page = HTML(string=html, base_url=BASE, url_fetcher=self.fetcher)
        fit_tables(page.etree_element, partial(self._trial, page))
        set_tables_in_columns(page.etree_element, partial(self._trial, page))
        return self._render(page, page.etree_element)

    def _trial(self, page: Any, root: Element) -> "Typeset":
        with captured("weasyprint"):  # the real layout says it all again
            return self._render(copy(page), root)

    def _render(self, page: Any, root: Element) -> "Typeset":
        page.etree_element = root
        page.wrapper_element = ElementWrapper.from_html_root(root)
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
