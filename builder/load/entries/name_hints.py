"""Hints for a reference that was never meant as one name, so that adding an entry of that name would be no help."""

import re
from collections.abc import Collection

from builder.diagnostics import listing
from builder.model.names import Names, fold
from builder.schema.scalars import number

_BETWEEN_NAMES = re.compile(r"(?:^| )and |[,;&+/]", re.IGNORECASE)
_QUANTITIES = ("any", "all")
_MOST_SHOWN = 6


def hint_for_several(typed: str, names: Names, kinds: Collection[str]) -> str | None:
    """Give a hint for several names that are typed as one, as in "Ila and Amos"."""
    parts = [part.strip() for part in _BETWEEN_NAMES.split(typed) if part.strip()]
    if len(parts) < 2 or not all(names.find(part, kinds) for part in parts):
        return None
    return f"these are {len(parts)} names; where a list is allowed, type [{', '.join(parts)}]"


def hint_for_a_quantity(typed: str, names: Names, kinds: Collection[str], allows_any: bool) -> str | None:
    """Give a hint for a number, "any" or "all" in the place of a name."""
    is_number = number(typed) is not None
    if not is_number and fold(typed) not in _QUANTITIES:
        return None
    wrong = "a number" if is_number else f'"{typed}"'
    choices = ['"any"'] if allows_any else []
    choices += [entry.name for entry in names.entries if entry.kind in kinds]
    hint = f"a name is needed here, and not {wrong}"
    if not choices:
        return hint
    return f"{hint}; choose from {listing(choices, 'or', most=_MOST_SHOWN)}"
