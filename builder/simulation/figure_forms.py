"""Simulated figures as JSON and as CSV, and the differences between two sets of them."""

from collections.abc import Sequence
from typing import Any

from builder.simulation.intervals import Estimate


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


def beyond_sampling_error(before: object, after: object, names: Sequence[str]) -> list[str]:
    """Name the figures whose intervals do not overlap."""
    old = _named(before, names)
    new = _named(after, names)
    return [name for name in names if old[name].high < new[name].low or new[name].high < old[name].low]


def _named(figures: object, names: Sequence[str]) -> dict[str, Estimate]:
    return {name: getattr(figures, name) for name in names}
