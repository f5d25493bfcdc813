"""The static site: MkDocs sets our pages in the theme in site/, and copies their files."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jinja2 import Environment
from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files

from builder.diagnostics import Report, Span
from builder.model import BUNDLED
from builder.model.game import Game
from builder.publish.logs import captured
from builder.publish.pages import Pages

_PRINT_ONLY_FONTS = ("NotoSerifSC-Common.ttf",)


class _Plugin(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    """MkDocs gets empty Markdown: prose is rendered once, by `views`, for both site and print."""

    def __init__(self, pages: Pages) -> None:
        self.pages = pages
        self.by_source = {f"{at}.md": page for at, page in enumerate(pages)}

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        view = self.pages.view
        for source, page in self.by_source.items():
            file = File.generated(config, source, content="")
            file.dest_uri = page.path
            files.append(file)
        files.append(File.generated(config, "assets/game.css", content=view.stylesheet()))
        for font in sorted((BUNDLED / "templates" / "fonts").iterdir()):
            if font.name not in _PRINT_ONLY_FONTS:
                files.append(File.generated(config, f"assets/fonts/{font.name}", content=font.read_bytes()))
        for path in sorted({*self.pages.pictures, *view.game.theme_files}):
            files.append(File.generated(config, f"game/{path}", content=(view.game.folder / path).read_bytes()))
        if view.game.theme_css:
            files.append(File.generated(config, "game/theme.css", content=view.game.theme_css))
        return files

    def on_env(self, _: Environment, /, **__: Any) -> Environment:
        """Ours, so that a game can override main.html too, inside the sandbox."""
        return self.pages.view.templates

    def on_page_context(self, _: Any, /, *, page: Any, **__: Any) -> Any:
        return self.pages.context(self.by_source[page.file.src_uri])


def write_site(game: Game, folder: Path, report: Report) -> None:
    config = MkDocsConfig()
    with TemporaryDirectory() as no_docs, captured("mkdocs") as warnings:
        config.load_dict(
            {
                "site_name": game.settings.title,
                "docs_dir": no_docs,
                "site_dir": str(folder),
                "theme": {"name": None, "custom_dir": str((BUNDLED / "site").resolve())},
                "use_directory_urls": False,
                "plugins": [],
            }
        )
        errors, _ = config.validate()
        assert not errors, errors
        config.theme.static_templates.clear()  # the sitemap holds the date, and needs the site's address
        config.plugins["hexwright"] = _Plugin(Pages(game))
        build(config)
    for warning in warnings:
        report.warn("layout", Span("site"), warning, "look at the page that this names")
