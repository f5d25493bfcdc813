"""Shares PDF jobs out among the cores."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from loky import ProcessPoolExecutor

from builder.diagnostics import Report, Span
from builder.publish.pdf import worker
from builder.publish.pdf.jobs import Order

MAX_WORKERS = 4  # each holds a laid-out document in memory
_INSTALL_PANGO = (
    "install it, and build again:\n"
    "Debian, Ubuntu: sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0\n"
    "macOS: brew install pango\n"
    "Windows: install MSYS2, then: pacman -S mingw-w64-x86_64-pango"
)


@contextmanager
def printing(folder: Path, orders: list[Order], report: Report) -> Iterator[Iterator[dict[str, bytes]]]:
    """Starts every job at once. The caller may do other work before it collects each order's files."""
    workers = ProcessPoolExecutor(min(os.cpu_count() or 1, MAX_WORKERS))
    started = [[workers.submit(worker.run, folder, job) for job in order.jobs] for order in orders]

    def collect() -> Iterator[dict[str, bytes]]:
        for order, jobs in zip(orders, started, strict=True):
            try:
                printed = [job.result() for job in jobs]
            except worker.NoPango:
                message = "no PDF was made, because the Pango library is not installed"
                report.warn("no-pango", Span(order.name), message, _INSTALL_PANGO)
                return
            for warning in (warning for part in printed for warning in part.warnings):
                report.warn("layout", Span(order.name), warning, "look at the PDF, and at the file that this names")
            yield order.finish(printed)

    try:
        yield collect()
    finally:
        workers.shutdown(kill_workers=True)
