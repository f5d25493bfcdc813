"""Work shared among threads, which ends early when nobody waits for it any more."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


class Stopped(Exception):
    """Ends a thread whose answer is no longer wanted."""


def side_by_side(
    work: Callable[[T], R],
    things: Iterable[T],
    stop: Event,
    count: Callable[[int], None] | None = None,
    cores: int | None = None,
) -> list[R]:
    """The answers, in order. `count` is told how many there are so far. Ctrl-C sets `stop` for the threads to see."""
    workers = ThreadPoolExecutor(cores or os.cpu_count())
    answers: list[R] = []
    try:
        for future in [workers.submit(work, thing) for thing in things]:
            while not future.done():
                wait([future], timeout=0.2)  # on Windows, Ctrl-C cannot end a wait
            answers.append(future.result())
            if count:
                count(len(answers))
    except KeyboardInterrupt:
        stop.set()
        raise
    finally:
        # A thread in which Numba is compiling cannot be stopped, and is not waited for.
        workers.shutdown(wait=not stop.is_set(), cancel_futures=True)
    return answers
