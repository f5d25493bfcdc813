"""Tells WeasyPrint of the places where conda and Homebrew put Pango, which it would not all look in."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

# Setting the variable ends the search of these, so it has to name them.
_USUAL_ON_MACOS = "/usr/local/lib:/usr/lib"


def conda_folder() -> Path | None:
    """The conda environment that this Python belongs to, whether or not it was activated."""
    return Path(sys.prefix) if Path(sys.prefix, "conda-meta").is_dir() else None


def point_to_pango() -> None:
    """Call this before any PDF worker starts, as each takes these variables with it."""
    machine = "" if sys.platform == "win32" else os.uname().machine
    os.environ.update(search_variables(sys.platform, machine, conda_folder(), os.environ))


def search_variables(system: str, machine: str, conda: Path | None, now: Mapping[str, str]) -> dict[str, str]:
    """The environment variables to set. A choice that the user has made comes first."""
    if system == "win32" and conda:
        folder = str(conda / "Library" / "bin")
        return {
            # In place of WeasyPrint's own list, so that the libraries of MSYS2 are not mixed with these.
            "WEASYPRINT_DLL_DIRECTORIES": now.get("WEASYPRINT_DLL_DIRECTORIES", folder),
            # A library with no dot in its name, such as harfbuzz, is looked for only here.
            "PATH": _joined(";", now.get("PATH", ""), folder),
        }
    if system == "darwin" and (conda or machine == "arm64"):
        folder = str(conda / "lib") if conda else "/opt/homebrew/lib"
        chosen = now.get("DYLD_FALLBACK_LIBRARY_PATH", "")
        return {"DYLD_FALLBACK_LIBRARY_PATH": _joined(":", chosen, folder, _USUAL_ON_MACOS)}
    return {}


def _joined(sign: str, *paths: str) -> str:
    return sign.join(dict.fromkeys(folder for path in paths for folder in path.split(sign) if folder))
