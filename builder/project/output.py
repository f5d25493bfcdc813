"""The output folder. Everything is staged first, and only our own files are ever replaced or removed."""

import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import gettempdir

from filelock import FileLock

from builder.check.folder import BUILD_MARK
from builder.source.files import inside

_STAGE = ".hexwright-staging"


class InTheWay(OSError):
    """Something that we did not write stands where a file of ours must go."""


@contextmanager
def staging(out: Path) -> Iterator[Path]:
    """An empty folder on the same disk as `out`, held by one build at a time."""
    out = out.resolve()
    with FileLock(Path(gettempdir(), f"hexwright-{sha256(os.fsencode(out)).hexdigest()}.lock")):
        made = [folder for folder in (out, *out.parents) if not folder.exists()]
        stage = out / _STAGE
        shutil.rmtree(stage, ignore_errors=True)  # a killed build leaves one
        try:
            stage.mkdir(parents=True)
            yield stage
        finally:
            shutil.rmtree(stage, ignore_errors=True)
            _remove_if_empty(made)


def commit(stage: Path, edition: str, replaces: Callable[[str], bool]) -> tuple[str, ...]:
    """Move the staged files into place. `replaces` says which of our earlier files this build supersedes.

    Another edition's are all superseded, so that nothing of the GM's stays among the players' files.
    """
    out = stage.parent
    new = {path.relative_to(stage).as_posix() for path in stage.rglob("*") if path.is_file()}
    old, was = _read_mark(out)
    for name in sorted(new):
        _check_room(out, name, ours=name in old)
    stale = {name for name in old - new if replaces(name) or was != edition}
    # Claimed before they are moved, so that the build after a kill still knows them as ours.
    _write_mark(stage, old | new, was)
    for name in stale:
        if (out / name).is_file():
            (out / name).unlink()
        _remove_if_empty([out / folder for folder in Path(name).parents[:-1]])
    for name in new:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
    for name in new:
        (stage / name).replace(out / name)
    _write_mark(stage, (old | new) - stale, edition)
    return tuple(sorted(new))


def _check_room(out: Path, name: str, ours: bool) -> None:
    path = out / name
    if path.is_dir() or (os.path.lexists(path) and not ours):
        raise InTheWay(0, "it was not written by Hexwright, and is left as it is", str(path))
    for folder in (out / folder for folder in Path(name).parents[:-1]):
        if folder.is_symlink() or (folder.exists() and not folder.is_dir()):
            raise InTheWay(0, "it is not an ordinary folder", str(folder))


def _read_mark(out: Path) -> tuple[set[str], str]:
    try:
        mark = json.loads((out / BUILD_MARK).read_bytes())
        ours = {name for name in mark["files"] if inside(out, out / name) and ".." not in Path(name).parts}
        return ours, mark.get("edition", "")
    except (OSError, ValueError, LookupError, TypeError):
        return set(), ""


def _write_mark(stage: Path, names: set[str], edition: str) -> None:
    (stage / BUILD_MARK).write_text(json.dumps({"edition": edition, "files": sorted(names)}, indent=0))
    (stage / BUILD_MARK).replace(stage.parent / BUILD_MARK)


def _remove_if_empty(folders: list[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


def write_whole(path: Path, content: bytes) -> None:
    """The file has either its old content or all of the new, whenever the writing stops."""
    part = path.with_name(f".{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with part.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, part)
        part.replace(path)
    finally:
        with suppress(OSError):
            part.unlink()
