"""How to get Pango on this system."""

import shutil
import sys

from builder.outputs.pango.places import conda_folder

CONDA_ROUTE = (
    "install Miniforge, and in its prompt go to the folder that you downloaded Hexwright into, and run:\n"
    "conda env create --file environment.yml\n"
    "conda activate hexwright"
)
_COMMANDS = {
    "linux": {
        "apt-get": "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
        "dnf": "sudo dnf install pango",
        "pacman": "sudo pacman -S pango",
    },
    "darwin": {"brew": "brew install pango"},
}


def how_to_get_pango() -> str:
    """A hint, with each command on a line of its own."""
    if conda_folder():
        return "run:\nconda install --channel conda-forge pango harfbuzz fontconfig glib"
    for manager, command in _COMMANDS.get(sys.platform, {}).items():
        if shutil.which(manager):
            return f"run:\n{command}"
    return CONDA_ROUTE
