"""`check`, `build` and `serve`."""

import json
import signal
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from builder.cli.options import GameFolder, Json, NoBalance, Overrides, Strict, folder_of
from builder.diagnostics import counted
from builder.outputs.listed import PARTS

Edition = Annotated[str, typer.Option(metavar="full|players", help="The players' edition leaves out what is the GM's.")]


def check(
    game: GameFolder = None,
    strict: Strict = False,
    no_balance: NoBalance = False,
    overrides: Overrides = None,
    as_json: Json = False,
) -> None:
    """Show every error and warning in a game."""
    from builder.cli.printing import print_diagnostics, showing_progress
    from builder.pipeline import checking

    with showing_progress() as progress:
        checked = checking.check(folder_of(game), overrides or (), not no_balance, progress)
    print_diagnostics(checked.diagnostics, as_json)
    if checked.game and not checked.diagnostics and not as_json:
        print(
            f"{checked.game.settings.title}: no problems in {counted(len(checked.game.entries), 'entry', 'entries')}."
        )
    raise typer.Exit(not checking.passes(checked.diagnostics, strict))


def build(
    game: GameFolder = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.")] = Path("build"),
    only: Annotated[str, typer.Option(metavar="PARTS", help="The parts to build.")] = ",".join(PARTS),
    paper: Annotated[str | None, typer.Option(metavar="a4|letter", help="The paper to print on.")] = None,
    edition: Edition = "full",
    zipped: Annotated[bool, typer.Option("--zip", help="Also pack the site into site.zip, for itch.io.")] = False,
    book: Annotated[str | None, typer.Option(metavar="a4|letter|a5|6x9", help="The book's page size.")] = None,
    press: Annotated[bool, typer.Option("--press", help="Also make the book's print edition, with bleed.")] = False,
    printer: Annotated[
        str | None, typer.Option(metavar="lulu|drivethrurpg|drivethrucards", help="Also make this printer's files.")
    ] = None,
    spine: Annotated[str | None, typer.Option(metavar="0.25in", help="The width of the cover's spine.")] = None,
    theme: Annotated[str | None, typer.Option(metavar="classic|modern|ink", help="The look.")] = None,
    cards: Annotated[str | None, typer.Option(metavar="ID,TAG", help="Print only these cards.")] = None,
    card_size: Annotated[str | None, typer.Option(metavar="poker|tarot|jumbo|63x88mm")] = None,
    card_layout: Annotated[str | None, typer.Option(metavar="fronts|duplex|fold")] = None,
    card_art: Annotated[str | None, typer.Option(metavar="auto|top|bottom|left|right|full|none")] = None,
    card_ink: Annotated[str | None, typer.Option(metavar="light|full")] = None,
    card_formats: Annotated[str | None, typer.Option(metavar="sheets,single,png,tts")] = None,
    strict: Strict = False,
    no_balance: NoBalance = False,
    overrides: Overrides = None,
    as_json: Json = False,
) -> None:
    """Check a game, then make its site, rulebook, sheets, cards and game.json."""
    from builder.cli.printing import print_diagnostics, showing_progress
    from builder.pipeline.unchanged import build_if_changed

    settings = {"print.paper": paper, "print.book": book, "print.press": press, "theme.name": theme}
    settings |= {"print.cards.size": card_size, "print.cards.layout": card_layout}
    settings |= {"print.cards.art": card_art, "print.cards.ink": card_ink}
    settings |= {"print.printer": printer, "print.spine": spine}
    lists = {"print.cards.only": cards, "print.cards.formats": card_formats}
    settings |= {key: json.dumps(words.split(","), ensure_ascii=False) for key, words in lists.items() if words}
    options: dict[str, Any] = {
        "only": [part.strip().lower() for part in only.split(",")],
        "overrides": [*(overrides or ()), *(f"{key}={value}" for key, value in settings.items() if value)],
        "strict": strict,
        "edition": edition.lower(),
        "zipped": zipped,
        "balance": not no_balance,
    }
    with showing_progress() as progress:
        outcome = build_if_changed(folder_of(game), out, options, progress)
    print_diagnostics(outcome.diagnostics, as_json, files=outcome.files)
    if not as_json:
        print(_summary(out, outcome.files) if outcome.ok else "Nothing was written.")
    raise typer.Exit(not outcome.ok)


def serve(
    game: GameFolder = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    edition: Edition = "full",
    no_balance: NoBalance = False,
    overrides: Overrides = None,
) -> None:
    """Preview the site while you write. It reloads whenever you save."""
    from builder.serve.preview import Preview
    from builder.serve.server import serving

    with serving(Preview(folder_of(game), overrides or (), edition.lower(), not no_balance), port) as server:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        print(f"Open http://127.0.0.1:{server.server_port}/ in your browser. Ctrl-C stops.", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()


def _summary(out: Path, files: tuple[str, ...]) -> str:
    tops = dict.fromkeys(name.partition("/")[0] for name in files)
    shown = [out / ("site/index.html" if top == "site" else top) for top in tops]
    return "\n".join(["Built:", *(f"  {path}" for path in shown)]) if shown else "This game has nothing of that kind."
