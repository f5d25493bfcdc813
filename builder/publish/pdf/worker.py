"""Runs one job, in a process of its own."""

import gc
import io
from contextlib import redirect_stdout
from pathlib import Path

from builder.publish.pdf.fit import fit_cards
from builder.publish.pdf.jobs import Job, Printed


class NoPango(Exception):
    pass


def run(folder: Path, job: Job) -> Printed:
    try:
        with redirect_stdout(io.StringIO()):  # WeasyPrint prints advice of its own there
            from builder.publish.pdf.typeset import Typesetter, warnings_kept
    except OSError as error:
        raise NoPango from error
    gc.collect()
    gc.disable()  # layout makes millions of objects and frees few, so collecting meanwhile is wasted
    with warnings_kept() as warnings:
        typesetter = Typesetter(folder, job.css)
        lengths: tuple[int, ...] = ()
        if job.task == "cards":
            document, lengths = fit_cards(typesetter.layout, job.html, job.cards)
        else:
            document = typesetter.layout(job.html)
        pdf = document.write_pdf()
    told = (warning.replace("https://hexwright.invalid/game/", "") for warning in (*warnings, *typesetter.refused))
    return Printed(pdf, tuple(dict.fromkeys(told)), lengths)
