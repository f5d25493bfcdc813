"""Runs the command in a process of its own, forked from one that has already paid for the imports."""

import multiprocessing
import os
import sys
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

_IMPORTED_ONCE = [
    "builder.cli.main",
    "builder.pipeline.building",
    "builder.outputs.site.mkdocs_build",
    "pytest",  # each new process imports its parent's main script
]


def run_forked(*arguments, memory=None):
    """Run `hexwright` to its end, with at most so many bytes of `memory`."""
    can_fork = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if can_fork else "spawn")
    if can_fork:
        context.set_forkserver_preload(_IMPORTED_ONCE)
    command = ["hexwright", *map(str, arguments)]
    with TemporaryDirectory() as folder:
        outputs = [Path(folder, "out"), Path(folder, "err")]
        process = context.Process(target=_run, args=(command, dict(os.environ), outputs, memory))
        process.start()
        process.join()
        return CompletedProcess(command, process.exitcode, *(path.read_text(encoding="utf-8") for path in outputs))


def _run(command, variables, outputs, memory):
    from builder.__main__ import run

    for descriptor, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), descriptor)
    if memory:
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    os.environ.clear()
    os.environ.update(variables)
    sys.argv = command
    run()
