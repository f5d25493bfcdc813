"""Clocks and scales for the benchmarks."""

import os
import sys
from subprocess import DEVNULL
from time import perf_counter
from typing import NamedTuple

import psutil


class Row(NamedTuple):
    what: str
    measured: str
    baseline: str
    target: str
    met: bool | None


def seconds(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def _resident(process):
    try:
        return sum(one.memory_info().rss for one in (process, *process.children(recursive=True)))
    except psutil.Error:
        return 0


def command(*arguments, cache, **variables):
    """Seconds, and the most megabytes that the process and its workers held together."""
    start, most = perf_counter(), 0
    env = os.environ | {"HEXWRIGHT_CACHE": str(cache), "PYTHONDONTWRITEBYTECODE": ""} | variables
    process = psutil.Popen([sys.executable, *map(str, arguments)], env=env, stdout=DEVNULL, stderr=DEVNULL)
    while True:
        try:
            status = process.wait(0.005 if perf_counter() - start < 1.5 else 0.1)
            break
        except psutil.TimeoutExpired:
            if perf_counter() - start > 1.5:  # looking would slow a quick command down
                most = max(most, _resident(process))
    assert status == 0, arguments
    return perf_counter() - start, most / 1e6


def hexwright(*arguments, cache):
    return command("-m", "builder", *arguments, cache=cache)
