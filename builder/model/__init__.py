"""The game as frozen objects. Nothing here reads a file or knows a rule."""

from pathlib import Path

import msgspec

BUNDLED = Path(__file__).parent.parent / "bundled"


class Frozen(msgspec.Struct, frozen=True, kw_only=True):
    pass
