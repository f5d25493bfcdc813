"""`check`: every error and warning of a game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from builder.check.game import read_game
from builder.diagnostics import Diagnostic, Report, WrongCall
from builder.model.game import Game


@dataclass(frozen=True)
class Checked:
    """`game` is None unless the game is valid."""

    game: Game | None
    diagnostics: tuple[Diagnostic, ...]


def default_folder() -> Path:
    has_game = any(path.name.lower() in ("game.yaml", "game.yml") for path in Path().iterdir())
    return Path("content") if not has_game and Path("content").is_dir() else Path()


def passes(diagnostics: Iterable[Diagnostic], strict: bool) -> bool:
    return not any(strict or found.severity == "error" for found in diagnostics)


def check(folder: Path, overrides: Sequence[str] = ()) -> Checked:
    if folder.is_file():
        raise WrongCall(f'"{folder}" is a file; name the folder that holds game.yaml')
    if not folder.is_dir():
        raise WrongCall(f'there is no folder "{folder}"')
    report = Report()
    game = read_game(folder.resolve(), report, overrides)
    return Checked(None if report.has_errors else game, report.diagnostics)
