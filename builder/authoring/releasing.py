"""`release`: keeps the game as it stands, in a file that belongs in git."""

import re
from pathlib import Path

import msgspec

from builder.authoring.atomic_writes import write_whole
from builder.diagnostics import WrongCall
from builder.load.folder import is_a_playtest_file
from builder.load.releases import RELEASE_FORMAT, RELEASES, Release, picture_hashes, read_release, releases_in
from builder.load.snapshots import texts_of
from builder.model.game import Game
from builder.model.names import fold, portable
from builder.source.files import inside


def release_file(game: Game, replace: bool) -> Path:
    """Say where the release will go, or refuse, before any time is spent on it."""
    version = game.settings.version
    if not version:
        raise WrongCall('a release needs a version; add a line such as version: "1.0" to game.yaml')
    stem = re.sub(r"[^\w.+-]+", "-", version).strip(".-")[:80] or "version"
    path = game.folder / RELEASES / portable(f"{stem}.json")
    if not inside(game.folder, path):
        raise WrongCall(f"{RELEASES} is a link to something outside the game; copy the folder in")
    for other, heading in releases_in(game.folder).items():
        if fold(heading.version) != fold(version):
            if fold(other.name) == fold(path.name):
                raise WrongCall(f'"{version}" would take the file of release {heading.version}; choose another version')
        elif replace or _is_unchanged(read_release(other), game):
            return other
        else:
            raise WrongCall(
                f"version {version} has been released, and the game has changed since; "
                "give it a new version in game.yaml, or add --replace if nobody has that release"
            )
    return path


def write_release(game: Game, path: Path, ratings: dict[str, str] | None) -> None:
    earlier = releases_in(game.folder)
    last_number = max((heading.number for heading in earlier.values()), default=0)
    release = Release(
        format=RELEASE_FORMAT,
        version=game.settings.version,
        number=earlier[path].number if path in earlier else last_number + 1,
        title=game.settings.title,
        ratings=ratings,
        pictures=picture_hashes(game),
        files=_lines_of(game),
    )
    write_whole(path, msgspec.json.format(msgspec.json.encode(release), indent=1) + b"\n")


def _lines_of(game: Game) -> dict[str, list[str]]:
    return {name: text.split("\n") for name, text in texts_of(game).items()}


def _is_unchanged(release: Release, game: Game) -> bool:
    files = {name: lines for name, lines in release.files.items() if not is_a_playtest_file(name, game.kinds)}
    return files == _lines_of(game) and release.pictures == picture_hashes(game)
