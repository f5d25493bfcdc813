"""`build`: check, publish into a staging folder, and move the result into place if all is well."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path

from builder.balance.lab import Lab
from builder.balance.survey import survey
from builder.check.silence import unsilenced
from builder.diagnostics import Outcome, Report, WrongCall, suggest
from builder.model.game import Game
from builder.model.work import Progress, silent
from builder.project.cache import Cache
from builder.project.checking import check, passes
from builder.project.delivery.place import refuse_if_read
from builder.project.editions import check_edition, in_edition
from builder.project.output import commit, report_unwritable, staging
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
    edition: str = "full",
    zipped: bool = False,
    progress: Progress = silent,
    written: Callable[[tuple[str, ...]], None] | None = None,
) -> Outcome:
    """`written` is told the files once they are in place, before another build can have its turn."""
    for part in only:
        if part not in PARTS:
            raise WrongCall(f'a build has no part called "{part}"; {suggest(part, PARTS)}')
    if zipped and "site" not in only:
        raise WrongCall("--zip packs the site, so --only must include site")
    check_edition(edition)
    if folder.is_dir():
        refuse_if_read(folder, out)
    checked = check(folder, overrides, balance, progress)
    if checked.game is None or not passes(checked.diagnostics, strict):
        return Outcome(False, checked.diagnostics)
    report = Report()
    report.add(*checked.diagnostics)
    game, files = checked.game, tuple[str, ...]()
    if balance:
        lab = Lab(game.without(lambda entry: entry.draft), Cache(), progress=progress)
        game = replace(game, rated=survey(lab, by_size="site" in only and edition == "full"))
    game = in_edition(game, edition)
    try:
        with staging(out, progress) as stage, blaming_templates(game.folder):
            _publish(game, stage, only, zipped, report, progress)
            no_pdfs = any(found.code == "no-pango" for found in report.diagnostics)
            made = tuple(start for part in only if not no_pdfs or part in ("site", "data") for start in PARTS[part])
            if ok := bool(made) and passes(unsilenced(report.diagnostics, game), strict):
                files = commit(stage, edition, lambda name: name.startswith(made), game.folder)
                if written:
                    written(files)
    except TemplateFault as fault:
        ok = False
        report.add(fault.diagnostic)
    except OSError as error:
        ok = False
        report_unwritable(error, out, report)
    return Outcome(ok, unsilenced(report.diagnostics, game), files)


def _publish(game: Game, stage: Path, only: Collection[str], zipped: bool, report: Report, progress: Progress) -> None:
    # Imported here, so that a check waits for none of this, and a build only for the parts that it makes.
    from builder.publish.data import game_json
    from builder.publish.glyphs import check_glyphs
    from builder.publish.orders import orders_for
    from builder.publish.pdf.press import printing

    orders, downloads = orders_for(game, only), dict[str, Path]()
    if orders:
        check_glyphs(game, report)
    with printing(game, orders, Cache(), report) as printed:
        for done, files in enumerate(printed, 1):
            progress("Typesetting", done, len(orders))
            for name, content in files.items():
                (stage / name).parent.mkdir(parents=True, exist_ok=True)
                (stage / name).write_bytes(content)
            downloads |= {order.name: stage / order.name for order in orders if order.name in files}
    downloads.pop("rulebook-print.pdf", None)
    if "data" in only:
        (stage / "game.json").write_bytes(game_json(game))
    if "site" in only:
        from builder.publish.site import write_site, zip_site

        progress("Writing the site", 0, 1)
        write_site(game, stage / "site", downloads, report)
        if zipped:
            zip_site(stage / "site", report)
