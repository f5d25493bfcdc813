"""The static site."""

from builder.outputs.interface import Build, Output


class SiteOutput(Output):
    part = "site"
    files = ("site/", "site.zip")

    def write(self, build: Build) -> None:
        from builder.outputs.site.mkdocs_build import write_site
        from builder.outputs.site.pages import Pages
        from builder.outputs.site.zip_file import zip_site
        from builder.pictures.picture import Picture
        from builder.pictures.stamps import parts_of
        from builder.systems.listed import presenters_of

        build.progress("Writing the site", 0, 1)
        for presenter in presenters_of(build.game):
            presenter.check_tools(build.game, build.report)
        pages = Pages(build.edition, build.downloads)
        write_site(pages, build.folder / "site", build.downloads, build.report, build.picture_cache)
        for name in (*pages.pictures, *build.game.theme_files):
            build.read.update(part.file for part in parts_of(Picture(build.game.folder, name)))
        if build.zipped:
            zip_site(build.folder / "site", build.report)
