"""The live preview's state. A page is rendered when it is asked for; simulations and PDFs never hold one up."""

import os
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from threading import Condition, Lock, Timer
from time import time_ns
from typing import Any

from builder.balance.survey import survey
from builder.diagnostics import Diagnostic, Report
from builder.model import BUNDLED
from builder.model.balance import Rated
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.names import portable
from builder.outputs.cards.decks import deck_of
from builder.outputs.listed import output_making
from builder.outputs.pdf.jobs import PrintJob
from builder.outputs.pdf.printing import printing
from builder.outputs.processes import Workers
from builder.outputs.site.assets import game_files, made_assets
from builder.outputs.site.pages import Pages
from builder.pipeline.cache import DiskCache
from builder.pipeline.checking import check, passes, simulator_for
from builder.pipeline.editions import in_edition
from builder.serve.proofs import as_picture, proof_job
from builder.views.templates import TemplateFault, blaming_templates, environment

_THEME = {path.relative_to(BUNDLED / "site").as_posix(): path for path in (BUNDLED / "site" / "assets").rglob("*.*")}
_BARE_PAGE = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Hexwright</title><body></body></html>'
_QUIET = 0.7  # seconds without a save before simulating
Balanced = tuple[tuple[Diagnostic, ...], dict[str, Rated]]


def _balance(folder: Path, overrides: Sequence[str]) -> Balanced:
    if hasattr(os, "nice"):
        os.nice(19 - os.nice(0))  # pages come first
    checked = check(folder, overrides, balance=True)
    if checked.game is None:
        return checked.diagnostics, {}
    return checked.diagnostics, survey(simulator_for(checked.game), checked.game.encounters, by_size=True)


class Preview:
    def __init__(self, folder: Path, overrides: Sequence[str], edition: str, balance: bool) -> None:
        self.folder, self.overrides, self.edition = folder.resolve(), overrides, edition
        self.version, self.changed, self._printing = "", Condition(), Lock()
        self.game: Game | None = None  # the edition that is shown
        self._whole: Game | None = None
        self.pages: Pages | None = None
        self.diagnostics: tuple[Diagnostic, ...] = ()
        self._balanced: Balanced = ((), {})
        self._findings: tuple[Diagnostic, ...] = ()
        self._last_good: dict[str, str] = {}
        self._timer: Timer | None = None
        # In a process of its own, so that compiling and searching never slow a page down.
        self._simulator: Any = balance and Workers(1)
        self.refresh()

    def refresh(self) -> None:
        with self.changed:
            checked = check(self.folder, self.overrides)
            self.diagnostics = checked.diagnostics
            self._whole = checked.game or self._whole
            self._show(checked.game)
            if self._timer:
                self._timer.cancel()
            if checked.game and self._simulator:
                self._timer = Timer(_QUIET, self._simulate, [checked.diagnostics])
                self._timer.daemon = True
                self._timer.start()

    def _show(self, whole: Game | None) -> None:
        if whole:
            # The last ratings stand until the new ones follow.
            game = in_edition(replace(whole, rated=self._balanced[1]), self.edition, drafts=True)
            try:
                with blaming_templates(self.folder):
                    self.pages = Pages(game, self._downloads(game))
                self.game = game
            except TemplateFault as fault:
                self.diagnostics += (fault.diagnostic,)
        self.version = str(time_ns())
        self.changed.notify_all()

    def _downloads(self, game: Game) -> list[str]:
        decks = [portable(f"cards/{kind.id}.pdf") for kind in game.kinds.values() if deck_of(game, kind)]
        sheets = ["sheets/blank.pdf"] if game.rules.rolls else []
        return ["rulebook.pdf", *decks, *sheets]

    def _simulate(self, known: tuple[Diagnostic, ...]) -> None:
        timer = self._timer

        def follow(done: Future[Balanced]) -> None:
            with self.changed:
                if timer is self._timer and not done.cancelled() and not done.exception():
                    findings = tuple(found for found in done.result()[0] if found not in known)
                    if (findings, done.result()[1]) != (self._findings, self._balanced[1]):
                        self._findings, self._balanced = findings, done.result()
                        self._show(self._whole)

        self._simulator.submit(_balance, self.folder, self.overrides).add_done_callback(follow)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._simulator:
            self._simulator.shutdown(kill_workers=True)

    def wait(self, since: str, seconds: float) -> str:
        with self.changed:
            self.changed.wait_for(lambda: self.version != since, seconds)
            return self.version

    def page(self, path: str) -> tuple[bool, str]:
        """Whether there is such a page; and its HTML, with the problems and the script that reloads it."""
        with self.changed:
            pages, problems, proof = self.pages, (*self.diagnostics, *self._findings), None
            if pages and path in pages.pages:
                try:
                    with blaming_templates(self.folder):
                        self._last_good[path] = str(pages.view.render("main.html", **pages.context(path)))
                except TemplateFault as fault:
                    problems += (fault.diagnostic,)
                entry = pages.pages[path].context.get("entry")
                if isinstance(entry, Entry) and (form := self._printed_as(entry)):
                    proof = f"/_preview/{form}/{entry.address}.png"
            elif pages:
                self._last_good[path] = _BARE_PAGE.replace(
                    "</body>", '<p>No page is here now. <a href="/">Home</a></body>'
                )
            problems = tuple(sorted(problems, key=lambda found: found.severity != "error"))
            live = environment(BUNDLED / "site").get_template("preview/live.html")
            extra = live.render(
                diagnostics=problems, failed=not passes(problems, False), version=self.version, proof=proof
            )
            before, end, after = self._last_good.get(path, _BARE_PAGE).rpartition("</body>")
            return not pages or path in pages.pages, before + extra + end + after

    def _printed_as(self, entry: Entry) -> str | None:
        if entry.kind == "characters" or (entry.kind == "classes" and self.game and self.game.rules.rolls):
            return "sheet"
        return "card" if self.game and entry.kind in self.game.kinds and self.game.kinds[entry.kind].cards else None

    def file(self, path: str) -> bytes | None:
        """Only what a build would hold: a path is looked up, and never joined to a folder."""
        pages, game = self.pages, self.game
        if path in _THEME:
            return _THEME[path].read_bytes()
        if not (pages and game):
            return None
        try:
            with blaming_templates(self.folder):
                if path.startswith(("downloads/", "_preview/")):
                    return self._print(path, game)
                make = (made_assets(pages) | game_files(pages)).get(path)
                return make() if make else None
        except (TemplateFault, OSError):
            return None

    def _print(self, path: str, game: Game) -> bytes | None:
        name = path.removeprefix("downloads/")
        entry = game.entries.get(path.split("/", 2)[-1].removesuffix(".png"))
        print_jobs: list[PrintJob] = []
        if path.startswith("downloads/"):
            output = output_making(name)
            print_jobs = [one for one in output.print_jobs(game) if one.name == name] if output else []
        elif entry and self._printed_as(entry):
            print_job, name = proof_job(game, entry)
            print_jobs = [print_job]
        with printing(game, print_jobs, DiskCache(), Report()) as printed:
            pdf = next((finished.files.get(name) for finished in printed), None)
        with self._printing:  # PDFium allows one thread at a time
            return pdf and (as_picture(pdf) if path.startswith("_preview/") else pdf)
