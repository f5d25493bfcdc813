"""A game's texts apart from its folder, which can be read again as a game."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from builder.diagnostics import Report
from builder.load.folder import MARKDOWN, YAML, is_a_playtest_file, is_asset, list_files
from builder.model.game import Game
from builder.model.kinds import CHAPTERS
from builder.model.names import slug
from builder.pictures.blanks import blank_for
from builder.source.files import read_text

# A snapshot has no fonts, and nothing else depends on them.
_ABOUT_FONTS = ("missing-font", "bad-font")


def texts_of(game: Game) -> dict[str, str]:
    """Read each file that says what the game is, by its name in the folder. Its playtests do not."""
    texts = {}
    for name in list_files(game.folder, Report()):
        is_wanted = _is_part_of_the_game(name) and not is_a_playtest_file(name, game.kinds)
        if is_wanted and (file := read_text(game.folder, name, Report())):
            texts[name] = file.text
    return texts


def _is_part_of_the_game(name: str) -> bool:
    path = PurePosixPath(name.lower())
    if path.parts[0] == "templates":
        return path.suffix in (".html", ".md", ".css")
    if path.suffix in MARKDOWN or path.name == "_category_.json":
        return slug(path.parts[0] if len(path.parts) > 1 else path.stem) == CHAPTERS
    return path.suffix in YAML and not is_asset(name)


def picture_names(game: Game) -> list[str]:
    return sorted(path for paths in game.pictures.values() for path in paths)


@contextmanager
def unpacked(texts: Mapping[str, str], pictures: Iterable[str]) -> Iterator[Path]:
    """Make a scratch folder of these texts, with a blank for each picture."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        files = {name: blank_for(name) for name in pictures}
        files |= {name: text.encode() for name, text in texts.items()}
        for parent in {(folder / name).parent for name in files}:
            parent.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
        yield folder


def without_faults_of_unpacking(report: Report) -> Report:
    kept = Report()
    kept.add(*(found for found in report.diagnostics if found.code not in _ABOUT_FONTS))
    return kept
