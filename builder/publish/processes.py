"""Worker processes, for PDFs and for the preview's simulations."""

import os
import signal
import time
from threading import Thread
from typing import Any


def start_workers(count: int) -> Any:
    from loky import ProcessPoolExecutor

    return ProcessPoolExecutor(count, initializer=_begin, initargs=(os.getpid(),))


def _begin(build: int) -> None:
    """Ctrl-C is the build's to handle; and a worker must not outlive a build that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == build or os.name == "nt":
            time.sleep(0.5)
        os._exit(1)

    Thread(target=watch, daemon=True).start()
