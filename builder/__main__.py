"""Where the `hexwright` command starts."""

from collections.abc import Callable

from builder.cli.interrupts import run_interruptibly


def _load() -> Callable[[], None]:
    from builder.cli.main import main

    return main


def run() -> None:
    run_interruptibly(_load)


if __name__ == "__main__":
    run()
