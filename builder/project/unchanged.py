"""Skips a build whose game, flags and output are all as they were after the last one."""

import os
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

from builder.check.folder import BUILD_MARK
from builder.diagnostics import Outcome
from builder.model.work import Progress
from builder.project.cache import Cache
from builder.project.delivery.mark import LOCK, STAGING, aside_of

_READ_UP_TO = 1_000_000  # a larger file is known by its size and its dates


def _fingerprint(path: Path) -> bytes:
    try:
        status = path.stat()
        small = path.is_file() and status.st_size <= _READ_UP_TO
        content = path.read_bytes() if small else f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}".encode()
    except OSError:
        content = b"missing"
    return sha256(os.fsencode(os.path.realpath(path)) + content).digest()


def _inputs(folder: Path, out: Path) -> Iterator[bytes]:
    for root, folders, files in os.walk(folder):
        made = ("site", "cards", "sheets") if Path(root) == out != folder else ()
        folders[:] = sorted(name for name in folders if name not in (".git", ".venv", "node_modules", *made))
        links = [name for name in folders if Path(root, name).is_symlink()]
        ours = (
            (BUILD_MARK, "game.json", "site.zip", "reference.pdf", "rulebook.pdf", "rulebook-print.pdf") if made else ()
        )
        yield from (
            os.fsencode(name) + _fingerprint(Path(root, name)) for name in sorted(files + links) if name not in ours
        )


def _outputs(out: Path, files: tuple[str, ...]) -> list[bytes]:
    return [_fingerprint(out / name) for name in (BUILD_MARK, *files)]


def _is_at_rest(out: Path) -> bool:
    """False while another build is at work, and after one was killed: this one must then wait, or tidy up."""
    return not any(map(os.path.lexists, (out / LOCK, out / STAGING, aside_of(out))))


def build_if_changed(folder: Path, out: Path, options: dict[str, Any], progress: Progress) -> Outcome:
    place = Path(os.path.realpath(out))
    inputs = list(_inputs(folder.resolve(), place)) if (folder / "game.yaml").is_file() else None
    key = ("build", inputs, os.fsencode(place), options)
    last = inputs and Cache().recall(key, tuple[Outcome, list[bytes]])
    if last and _is_at_rest(place) and _outputs(out, last[0].files) == last[1]:
        return last[0]
    from builder.project.building import build  # slow to import

    outputs: list[bytes] = []
    outcome = build(
        folder, out, progress=progress, written=lambda files: outputs.extend(_outputs(out, files)), **options
    )
    # Pango may be installed by next time; and a file saved during the build may or may not be in it.
    settled = inputs and inputs == list(_inputs(folder.resolve(), place))
    small = sum(len(found.span.source) for found in outcome.diagnostics) <= _READ_UP_TO  # each holds its whole line
    if outcome.ok and settled and small and not any(found.code == "no-pango" for found in outcome.diagnostics):
        Cache().keep(key, (outcome, outputs))
    return outcome
