"""Clocks and scales for the benchmarks."""

from time import perf_counter
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    measured: str
    baseline: str
    target: str
    met: bool


def seconds(work):
    start = perf_counter()
    work()
    return perf_counter() - start
