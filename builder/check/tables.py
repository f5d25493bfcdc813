"""The rows of a roll table, however they were typed."""

import re
from typing import Any

from builder.check.record import Record
from builder.rules.tables import rolls_of


def read_rows(record: Record) -> dict[str, Any]:
    data = record.kept()
    typed = data.get("rows", {})
    pairs = typed.items() if isinstance(typed, dict) else [(row.get("roll"), row.get("text", "")) for row in typed]
    dice = data.get("dice", "").replace("%", "100")
    rolls = rolls_of(dice) if dice else []
    rows: list[dict[str, Any]] = []
    for roll, text in pairs:
        last = rows[-1]["high"] if rows else 0
        following = next((possible for possible in rolls if possible > last), last + 1)
        numbers = [_face(number) for number in re.findall("[0-9]+", roll or "")] or [following]
        high = max(numbers[0], *rolls[-1:], 0) if (roll or "").endswith("+") else numbers[-1]
        rows.append({"low": numbers[0], "high": high, "text": text})
    return {"rows": rows, "dice": dice or f"d{max([2, *(row['high'] for row in rows)])}"}


def _face(digits: str) -> int:
    """Percentile dice show 100 as 00."""
    return 10 ** len(digits) if len(digits) > 1 and int(digits) == 0 else int(digits)
