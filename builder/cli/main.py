"""The `hexwright` command."""

import gc
import io
import sys
from collections.abc import Callable
from functools import cache
from typing import Annotated

import typer

from builder import __version__
from builder.cli import authoring, balance, build, calibrate, dice, doctor, revisions
from builder.cli.jobs import CommandsByJob
from builder.cli.progress import CLOCK
from builder.cli.typed_commands import ExplainedCommand
from builder.cli.windows_quotes import mend_arguments
from builder.diagnostics import WrongCall
from builder.outputs.pango import point_to_pango

app = typer.Typer(
    cls=CommandsByJob,
    help="Turn a tabletop game's text files into a rulebook, cards, sheets and a site.",
    epilog="To learn more about one command, add --help to it: hexwright build --help",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_COMMANDS = (
    authoring.new,
    authoring.add,
    build.check,
    build.build,
    build.publish,
    build.serve,
    dice.odds,
    dice.roll,
    balance.balance,
    balance.weigh,
    balance.tune,
    balance.compare,
    balance.playtest,
    calibrate.calibrate,
    revisions.rename,
    revisions.release,
    revisions.changes,
    authoring.import_,
    authoring.export,
    authoring.schemas,
    doctor.doctor,
)
for command in _COMMANDS:
    app.command(command.__name__.rstrip("_"), cls=ExplainedCommand)(command)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"hexwright {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    pass


@cache
def _command() -> Callable[..., object]:
    """Read the commands' signatures once, however many are run in this process."""
    return typer.main.get_command(app)


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # A command makes many objects and frees few, so collecting at the usual pace only costs time.
    gc.set_threshold(100_000, 20, 100)
    point_to_pango()
    mend_arguments()
    CLOCK.restart()
    try:
        _command()(arguments, prog_name="hexwright")
    except WrongCall as wrong:
        print(f"error: {wrong}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        print(f"error: {error.filename or 'a file'} cannot be used: {error.strerror}", file=sys.stderr)
        sys.exit(1)
