"""`doctor`."""

from textwrap import indent

import typer

from builder import __version__
from builder.cli.options import Json


def doctor(as_json: Json = False) -> None:
    """Say what this install lacks, and how to get it."""
    import platform

    from builder.cli.printing import print_json
    from builder.doctor.needs import needs

    listed = needs()
    ok = all(need.found for need in listed if need.required)
    python, system = platform.python_version(), f"{platform.system()} {platform.machine()}"
    if as_json:
        about = {"hexwright": __version__, "python": python, "system": system}
        print_json({"ok": ok, **about, "needs": [need._asdict() for need in listed]})
        raise typer.Exit(not ok)
    print(f"Hexwright {__version__}, with Python {python} on {system}\n")
    for need in listed:
        state = "ok" if need.found else "MISSING" if need.required else "missing"
        print(f"{state:9}{need.name}, for {need.purpose}{': ' if need.detail else ''}{need.detail}")
        if need.hint:
            print(indent("hint: " + need.hint.replace("\n", "\n      "), " " * 9))
    print("\nAll that Hexwright needs is here." if ok else "\nFollow the hints, and run hexwright doctor again.")
    raise typer.Exit(not ok)
