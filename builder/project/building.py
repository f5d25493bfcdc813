"""`build`: check, publish into a staging folder, and move the result into place if all is well."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from builder.balance.lab import Lab
from builder.balance.survey import survey
from builder.check.silence import unsilenced
from builder.diagnostics import Outcome, Report, Span, WrongCall, suggest
from builder.model.game import Game
from builder.model.work import Progress, silent
from builder.project.cache import Cache
from builder.project.checking import check, passes
from builder.project.output import commit, staging
from builder.views.templates import TemplateFault, blaming_templates

# Each part, with how the names of its files begin.
PARTS = {
    "site": ("site",),
    "book": ("rulebook", "reference"),
    "cards": ("cards/",),
    "sheets": ("sheets/",),
    "data": ("game.json",),
}


def build(
    folder: Path,
    out: Path,
    *,
    only: Collection[str] = tuple(PARTS),
    overrides: Sequence[str] = (),
    strict: bool = False,
    balance: bool = True,
    progress: Progress = silent,
) -> Outcome:
    for part in only:
        if part not in PARTS:
            raise WrongCall(f'a build has no part called "{part}"; {suggest(part, PARTS)}')
    checked = check(folder, overrides, balance, progress)
    if checked.game is None or not passes(checked.diagnostics, strict):
        return Outcome(False, checked.diagnostics)
    report = Report()
    report.add(*checked.diagnostics)
    game, files = checked.game.without(lambda entry: entry.draft), tuple[str, ...]()
    if balance:
        game = replace(game, rated=survey(Lab(game, Cache(), progress=progress), by_size="site" in only))
    try:
        with staging(out) as stage, blaming_templates(game.folder):
            _publish(game, stage, only, report, progress)
            no_pdfs = any(found.code == "no-pango" for found in report.diagnostics)
            made = tuple(start for part in only if not no_pdfs or part in ("site", "data") for start in PARTS[part])
            if ok := bool(made) and passes(unsilenced(report.diagnostics, game), strict):
                files = commit(stage, lambda name: name.startswith(made))
    except TemplateFault as fault:
        ok = False
        report.add(fault.diagnostic)
    except OSError as error:
        ok, hint = False, "move it away, free some space, or choose another folder with --out"
        report.error("cannot-write", Span(str(error.filename or out)), f"cannot write here: {error.strerror}", hint)
    return Outcome(ok, unsilenced(report.diagnostics, game), files)


def _publish(game: Game, stage: Path, only: Collection[str], report: Report, progress: Progress) -> None:
    # Imported here, so that a check does not wait for MkDocs and the PDF libraries.
    from builder.publish.book import book_orders
    from builder.publish.cards import card_orders
    from builder.publish.data import game_json
    from builder.publish.glyphs import check_glyphs
    from builder.publish.pdf.jobs import Loose
    from builder.publish.pdf.press import printing
    from builder.publish.sheets import sheet_orders
    from builder.publish.site import write_site
    from builder.views.view import View

    orders = book_orders(game) if "book" in only else []
    orders += card_orders(View(game, Loose())) if "cards" in only else []
    orders += sheet_orders(View(game, Loose())) if "sheets" in only else []
    if orders:
        check_glyphs(game, report)
    with printing(game, orders, Cache(), report) as printed:
        if "site" in only:
            progress("Writing the site", 0, 1)
            write_site(game, stage / "site", report)
        if "data" in only:
            (stage / "game.json").write_bytes(game_json(game))
        for done, files in enumerate(printed, 1):
            progress("Typesetting", done, len(orders))
            for name, content in files.items():
                (stage / name).parent.mkdir(parents=True, exist_ok=True)
                (stage / name).write_bytes(content)
