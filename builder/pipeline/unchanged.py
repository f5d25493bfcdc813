"""Skips a build whose game, flags and output are all as they were after the last one."""

import os
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any

from builder.diagnostics import Outcome, Report
from builder.load.folder import BUILD_MARK, list_files
from builder.model import Frozen
from builder.model.work import Progress
from builder.pipeline.cache import DiskCache
from builder.pipeline.delivery.mark import LOCK, STAGING, aside_of, read_mark
from builder.pipeline.ingredients import BUILDS

_READ_UP_TO = 1_000_000  # a larger file is known by its size and its dates
_MAY_TURN_UP = ("no-pango", "missing-picture")  # by next time, and where no walk of the game would notice


def _fingerprint(path: Path) -> bytes:
    try:
        status = path.stat()
        small = path.is_file() and status.st_size <= _READ_UP_TO
        content = path.read_bytes() if small else f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}".encode()
    except OSError:
        content = b"missing"
    return sha256(os.fsencode(os.path.realpath(path)) + content).digest()


def _fingerprints(paths: Iterable[str | Path]) -> dict[bytes, bytes]:
    return {os.fsencode(path): _fingerprint(Path(path)) for path in paths}


def _inputs(folder: Path, out: Path) -> list[bytes]:
    """The output folder may be inside the game's."""
    report = Report()
    paths = [folder / name for name in list_files(folder, report)]
    ours = {out / name for name in read_mark(out).files}
    files = [os.fsencode(path) + _fingerprint(path) for path in paths if path not in ours]
    return files + [os.fsencode(found.span.file) for found in report.diagnostics]


def _is_at_rest(out: Path) -> bool:
    """False while another build is at work, and after one was killed: this one must then wait, or tidy up."""
    return not any(map(os.path.lexists, (out / LOCK, out / STAGING, aside_of(out))))


class _LastBuild(Frozen, frozen=True):
    """`watched` has what it wrote, and the pictures and fonts that it read, which a hidden folder may hold too."""

    outcome: Outcome
    watched: dict[bytes, bytes]


def build_if_changed(folder: Path, out: Path, options: dict[str, Any], progress: Progress) -> Outcome:
    game, place = folder.resolve(), Path(os.path.realpath(out))
    inputs = _inputs(game, place) if (folder / "game.yaml").is_file() else None
    key = ("build", inputs, os.fsencode(place), options)
    cache = DiskCache(BUILDS)
    last = inputs and cache.recall(key, _LastBuild)
    if last and _is_at_rest(place) and _fingerprints(map(os.fsdecode, last.watched)) == last.watched:
        return last.outcome
    from builder.pipeline.building import build  # slow to import

    watched: dict[bytes, bytes] = {}

    def watch(written: tuple[str, ...], read: set[str]) -> None:
        watched.update(_fingerprints(place / name for name in (BUILD_MARK, *written)))
        watched.update(_fingerprints(game / name for name in read))

    outcome = build(folder, out, progress=progress, written=watch, **options)
    # A file that was saved during the build may or may not be in it.
    settled = inputs and inputs == _inputs(game, place)
    small = sum(len(found.span.source) for found in outcome.diagnostics) <= _READ_UP_TO  # each holds its whole line
    if outcome.ok and settled and small and not any(found.code in _MAY_TURN_UP for found in outcome.diagnostics):
        cache.keep(key, _LastBuild(outcome, watched))
    return outcome
