"""What search and the previews know: each entry, and each part of a chapter."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise, takewhile
from typing import NotRequired, TypedDict
from urllib.parse import quote

from builder.model.entries import Entry
from builder.outputs.site.pages import Page, Pages, page_path
from builder.source.html_events import Event, html_events
from builder.views.text import text_of

_FOUND_BY_TITLE_ONLY = ("list", "tool", "balance", "budgets", "downloads")
_GLOSSARY = page_path("core/glossary")
_HEADINGS = ("h1", "h2", "h3")


class SearchResult(TypedDict):
    """`kind` is shown beside the title: an entry's kind, or the chapter that a heading is in."""

    url: str
    title: str
    kind: str
    text: str
    defines: NotRequired[bool]


@dataclass
class _Section:
    anchor: str = ""
    heading: list[Event] = field(default_factory=list)
    body: list[Event] = field(default_factory=list)


def search_index(pages: Pages) -> list[SearchResult]:
    """Renders every page, even one whose text is not wanted: only then are the site's pictures known."""
    results: list[SearchResult] = []
    for path, page in pages.pages.items():
        html, entry = pages.html(path), page.context.get("entry")
        if isinstance(entry, Entry):
            kind = pages.view.t.kind(entry.kind)
            results.append(SearchResult(url=quote(path), title=page.title, kind=kind, text=_entry_text(entry, html)))
        elif page.template in _FOUND_BY_TITLE_ONLY:
            results.append(SearchResult(url=quote(path), title=page.title, kind="", text=""))
        elif path == _GLOSSARY:
            results.extend(_definitions(page, html))
        else:
            results.extend(_chapter_results(page, html))
    return results


def _entry_text(entry: Entry, html: str) -> str:
    """What follows the entry's article names other entries, which a search should not mistake for this one."""
    events = html_events(html)
    article_ends = [at for at, event in enumerate(events) if event.ends("article")]
    if article_ends:
        events = events[: article_ends[-1]]
    parts = text_of(events), ", ".join((*entry.tags, *entry.aliases))
    return "\n".join(part for part in parts if part)


def _chapter_results(page: Page, html: str) -> Iterator[SearchResult]:
    url = quote(page.path)
    opening, *sections = _sections(html)
    yield SearchResult(url=url, title=page.title, kind="", text=text_of(opening.body).removeprefix(page.title).strip())
    for section in sections:
        yield SearchResult(
            url=f"{url}#{quote(section.anchor)}",
            title=text_of(section.heading),
            kind=page.title,
            text=text_of(section.body),
        )


def _definitions(page: Page, html: str) -> Iterator[SearchResult]:
    """A paragraph that opens in bold is a word and its meaning."""
    url, events = quote(page.path), html_events(html)
    yield SearchResult(url=url, title=page.title, kind="", text="")
    for at, (event, following) in enumerate(pairwise(events)):
        if event.starts("p") and following.starts("strong"):
            paragraph = list(takewhile(lambda one: not one.ends("p"), islice(events, at, None)))
            word = text_of(takewhile(lambda one: not one.ends("strong"), paragraph))
            meaning = text_of(paragraph).removeprefix(word).lstrip(" —")
            yield SearchResult(url=url, title=word, kind=page.title, text=meaning, defines=True)


def _sections(html: str) -> list[_Section]:
    """The page's opening, and then a section for each heading that can be linked to."""
    sections = [_Section()]
    in_heading = False
    for event in html_events(html):
        if event.id and event.starts(*_HEADINGS):
            sections.append(_Section(event.id))
            in_heading = True
        elif not in_heading:
            sections[-1].body.append(event)
        elif event.ends(*_HEADINGS):
            in_heading = False
        else:
            sections[-1].heading.append(event)
    return sections
