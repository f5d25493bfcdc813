"""Simulated figures as JSON and as CSV, and the differences between two sets of them."""

from collections.abc import Sequence
from typing import Any

from builder.simulation.intervals import Estimate
from builder.simulation.wording import as_printed

STAR_MEANS = "* is beyond sampling error, and at least 1 point or 0.1 rounds."
_NOTICEABLE_SHARE = 0.01
_NOTICEABLE_ROUNDS = 0.1


def values_of(figures: object, names: Sequence[str]) -> dict[str, float]:
    return {name: round(figure.value, 6) for name, figure in _named(figures, names).items()}


def intervals_of(figures: object, names: Sequence[str]) -> dict[str, list[float]]:
    return {name: [round(figure.low, 6), round(figure.high, 6)] for name, figure in _named(figures, names).items()}


def as_row(result: dict[str, Any]) -> dict[str, Any]:
    """Turn a result's JSON into a row of CSV, with a column for each end of an interval."""
    row = {key: value for key, value in result.items() if key not in ("ratings", "intervals")}
    for name, (low, high) in result["intervals"].items():
        row[f"{name}_low"] = low
        row[f"{name}_high"] = high
    return row


def real_differences(before: object, after: object, names: Sequence[str]) -> list[str]:
    """Name the figures that have moved enough to notice, and whose intervals do not meet as they are printed."""
    old = _named(before, names)
    new = _named(after, names)
    return [name for name in names if _differs(old[name], new[name], share=name != "rounds")]


def _differs(old: Estimate, new: Estimate, share: bool) -> bool:
    old_low, old_high = as_printed(old, share)
    new_low, new_high = as_printed(new, share)
    are_apart = old_high < new_low or new_high < old_low
    return are_apart and abs(new.value - old.value) >= (_NOTICEABLE_SHARE if share else _NOTICEABLE_ROUNDS)


def _named(figures: object, names: Sequence[str]) -> dict[str, Estimate]:
    return {name: getattr(figures, name) for name in names}
