"""The rows of a roll table, however they were typed, and whether they cover each roll once."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from builder.check.record import Record
from builder.diagnostics import Report, Span, listing
from builder.model.entries import Table
from builder.model.game import Game, Origin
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
    sides = max([2, *(row["high"] for row in rows)])
    plain_66 = sides == 66 and any(row["low"] < 11 for row in rows)  # "d66" would mean tens and ones
    return {"rows": rows, "dice": dice or f"{'1' * plain_66}d{sides}"}


def _face(digits: str) -> int:
    """Percentile dice show 100 as 00."""
    return 10 ** len(digits) if len(digits) > 1 and int(digits) == 0 else int(digits)


def check_tables(game: Game, report: Report) -> None:
    for table in game.all("tables", Table):
        if game.origin(table).sound():
            _check_rows(table, game.origin(table), report)


def _check_rows(table: Table, origin: Origin, report: Report) -> None:
    rolls, owner = set(rolls_of(table.dice)), dict[int, Span]()
    for row, step in zip(table.rows, origin.steps("rows"), strict=False):
        span, covered = origin.key_span("rows", step), [roll for roll in rolls if row.low <= roll <= row.high]
        if row.low > row.high:
            report.error("wrong-form", span, "this range runs backwards", f"type {row.high}-{row.low}")
            return
        if not rolls >= {row.low, row.high}:
            message = f"{table.dice} cannot roll {row.high if row.low in rolls else row.low}"
            report.warn("table-range", span, message, f'it rolls {_ranges(rolls)}; change the row, or "dice"')
        if twice := [roll for roll in covered if roll in owner]:
            message = f"two rows cover {_ranges(twice)}"
            report.warn("table-overlap", span, message, "narrow one of them", also=owner[twice[0]])
        owner |= dict.fromkeys(covered, span)
    if missing := rolls - owner.keys():
        message = f"no row covers {_ranges(missing)} on {table.dice}"
        report.warn("table-gap", origin.key_span("rows"), message, "add a row, or widen one")


def _ranges(rolls: Iterable[int]) -> str:
    runs = [[roll for _, roll in run] for _, run in groupby(enumerate(sorted(rolls)), lambda pair: pair[1] - pair[0])]
    return listing((f"{run[0]}-{run[-1]}" if len(run) > 1 else run[0] for run in runs), most=8)
