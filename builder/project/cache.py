"""The user's cache folder."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("HEXWRIGHT_CACHE") or user_cache_path("hexwright"))
