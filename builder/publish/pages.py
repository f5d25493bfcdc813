"""The site's pages, as HTML for the theme to frame."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import quote

from markupsafe import Markup

from builder.balance.survey import uncounted
from builder.check.targets import Target
from builder.model.entries import Chapter
from builder.model.game import Game
from builder.views.view import View

HOME = "index.html"


def page_path(address: str) -> str:
    """Every page but the home page is one folder deep, so that all can share their relative links."""
    return f"{address if '/' in address else 'lists/' + address}.html"


@dataclass
class Web:
    root: str
    pictures: set[str] = field(default_factory=set)
    name: str = "site"

    def link(self, target: Target) -> str:
        return self.root + quote(page_path(target.address)) + (f"#{quote(target.anchor)}" if target.anchor else "")

    def anchor(self, target: Target) -> str:
        return target.anchor or target.address

    def picture(self, path: str) -> str:
        self.pictures.add(path)
        return f"{self.root}game/{quote(path, errors='surrogateescape')}"


@dataclass(frozen=True)
class Page:
    """`section` is the part of the game's contents that the page belongs to."""

    path: str
    title: str
    html: Markup
    section: str = ""


class Pages:
    def __init__(self, game: Game) -> None:
        self.pictures: set[str] = set()
        self.home, self.view = (View(game, Web(root, self.pictures)) for root in ("", "../"))

    def context(self, page: Page) -> dict[str, object]:
        """What main.html needs to frame a page."""
        view = self.home if page.path == HOME else self.view
        return {"page": page, "root": "" if view is self.home else "../", "url": view.url}

    def __iter__(self) -> Iterator[Page]:
        view, game = self.view, self.view.game
        yield Page(HOME, game.settings.title, self.home.render("pages/home.html"))
        yield Page("about/credits.html", view.t("credits"), view.render("pages/credits.html"), "about/credits")
        if game.rated:
            html = view.render("pages/balance.html", uncounted=uncounted(game))
            yield Page("gm/balance.html", view.t("balance"), html, "gm/balance")
        for part in game.contents:
            chapter = game.entries.get(part)
            if isinstance(chapter, Chapter):
                yield Page(page_path(part), chapter.name, view.render("pages/chapter.html", chapter=chapter), part)
                continue
            yield Page(page_path(part), view.title(part), view.render("pages/list.html", kind=part), part)
            for entry in game.of(part):
                yield Page(page_path(entry.address), entry.name, view.render("pages/entry.html", entry=entry), part)
