"""The static site."""

from builder.outputs.interface import Build, Output


class SiteOutput(Output):
    part = "site"
    files = ("site/", "site.zip")

    def write(self, build: Build) -> None:
        from builder.outputs.site.pages import Pages
        from builder.outputs.site.writing import write_site, zip_site

        build.progress("Writing the site", 0, 1)
        pages = Pages(build.game, build.downloads)
        write_site(pages, build.folder / "site", build.downloads, build.report)
        build.read.update(pages.pictures)
        if build.zipped:
            zip_site(build.folder / "site", build.report)
