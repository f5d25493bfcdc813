"""What `calibrate` says: each record beside what was expected, and then the verdict."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean
from textwrap import fill
from typing import Any

from builder.diagnostics import counted, listing
from builder.dice.chances import percent
from builder.model.answers import Answer, Form, Json, Part, Table
from builder.model.playtests import PLAYTESTS, Playtest
from builder.simulation.calibration.calibrating import Calibration, HeldRecord
from builder.simulation.calibration.fights import Outcome, outcome_of
from builder.simulation.calibration.likelihood import ROUNDS, TOLL
from builder.simulation.calibration.verdicts import verdict_in_words

_WIDTH = 100
_UNHEARD_OF = "hardly any simulated fight ends like this one, however it is played; check the record"


def calibration_answer(
    calibration: Calibration, form: Form, *, settings: Mapping[tuple[str, ...], str], write: bool, example: str
) -> Answer:
    """Report a calibration.

    `settings` would put its figure in game.yaml, and are empty if it has none. `example` shows the form of a record.
    """
    written = settings if write else {}
    if form == "json":
        return Answer([Json(_as_data(calibration) | {"written": bool(written)})], settings=written)
    if not calibration.held and not calibration.left_out:
        return Answer([_first_steps(example)])
    parts: list[Part] = [*_tables(calibration), *_left_out_in_words(calibration)]
    paragraphs = [*_remarks(calibration), *verdict_in_words(calibration)]
    if outcome := _about_writing(calibration, settings, write):
        paragraphs.append(outcome)
    parts.append("\n\n".join(fill(paragraph, _WIDTH) for paragraph in paragraphs))
    return Answer(parts, settings=written)


def _first_steps(example: str) -> str:
    return (
        "This game has no playtests, so there are too few records to tell how careful your table is.\n"
        f"After each real fight, add a record of this form to {PLAYTESTS}.yaml, beside game.yaml:\n\n"
        f"{example}\n\n"
        "A spreadsheet with those headings serves too: hexwright import FILE --kind playtests"
    )


def _place(playtest: Playtest) -> str:
    span = playtest.origin.span()
    return f"{span.file}:{span.line}"


def _tables(calibration: Calibration) -> list[Table]:
    by_fight = defaultdict[tuple[str, bytes], list[HeldRecord]](list)
    for one in calibration.held:
        by_fight[one.fight.title, one.fight.key].append(one)
    return [_table(records, calibration.assumed) for records in by_fight.values()]


def _table(records: list[HeldRecord], assumed: float) -> Table:
    outcomes = [outcome_of(one.playtest) for one in records]
    rows = []
    for one, outcome in zip(records, outcomes, strict=True):
        rows.append([_place(one.playtest), one.playtest.values.get("date", ""), *_cells(outcome)])
    if len(records) > 1:
        rows.append(["Your table", "", *_mean_cells(outcomes)])
    first = records[0]
    expected = first.expected
    means = [percent(expected.win.value), percent(expected.down.value), f"{expected.rounds.value:.1f}"]
    rows.append(["Expected", "", *means, percent(expected.toll.value)])
    fewest, most = first.model.usual_range(ROUNDS, assumed)
    lowest, highest = first.model.usual_range(TOLL, assumed)
    rows.append(["  in 8 fights of 10", "", "", "", f"{fewest:g} to {most:g}", f"{lowest:.0%} to {highest:.0%}"])
    headings = ["Record", "Date", "Won", "Anyone down", "Rounds", "Toll"]
    if not any(row[1] for row in rows):
        for row in (headings, *rows):
            del row[1]
    return Table(first.fight.title, headings, rows, left=headings.index("Won"))


def _cells(outcome: Outcome) -> list[str]:
    words = {True: "yes", False: "no", None: ""}
    toll = "" if outcome.toll is None else percent(outcome.toll)
    return [words[outcome.won], words[outcome.down], str(outcome.rounds), toll]


def _mean_cells(outcomes: list[Outcome]) -> list[str]:
    cells = []
    for figure, values in enumerate(zip(*outcomes, strict=True)):
        known = [value for value in values if value is not None]
        if not known:
            cells.append("")
        elif figure == ROUNDS:
            cells.append(f"{fmean(known):.1f}")
        else:
            cells.append(percent(fmean(known)))
    return cells


def _left_out(calibration: Calibration) -> list[tuple[Playtest, str]]:
    unheard_of = [(calibration.held[at].playtest, _UNHEARD_OF) for at in sorted(calibration.fit.unheard_of)]
    return [*calibration.left_out, *unheard_of]


def _left_out_in_words(calibration: Calibration) -> list[str]:
    left_out = _left_out(calibration)
    if not left_out:
        return []
    by_reason = defaultdict[str, list[str]](list)
    for playtest, reason in left_out:
        by_reason[reason].append(_place(playtest))
    lines = [f"Left out of the fit: {counted(len(left_out), 'record')}"]
    for reason, places in by_reason.items():
        line = f"{listing(places, most=6)}: {reason}"
        lines.append(fill(line, _WIDTH, initial_indent="  ", subsequent_indent="    "))
    return ["\n".join(lines) + "\n"]


def _remarks(calibration: Calibration) -> list[str]:
    remarks = list(dict.fromkeys(one.fight.remark for one in calibration.held if one.fight.remark))
    unversioned = sum(not one.playtest.version for one in calibration.held)
    if unversioned:
        records_are = counted(unversioned, "record is", "records are")
        remarks.append(
            f'With no "version", {records_are} held against the game as it is now. '
            "If a fight has changed since it was played, its records will mislead."
        )
    return remarks


def _about_writing(calibration: Calibration, settings: Mapping[tuple[str, ...], str], write: bool) -> str:
    lines = listing(f'"{path[-1]}: {value}"' for path, value in settings.items())
    if write and settings:
        return f"Wrote {lines} to game.yaml. Run hexwright check, to see whether any rating has moved."
    if write:
        return "Nothing was written, as the records do not support a figure."
    if settings and calibration.fit.verdict != "as-assumed":
        return f"To rate the fights for this table, run this again with --write, which puts {lines} in game.yaml."
    return ""


def _as_data(calibration: Calibration) -> dict[str, Any]:
    fit = calibration.fit
    return {
        "records": fit.records,
        "slips": fit.slips.value if fit.slips else None,
        "interval": [fit.slips.low, fit.slips.high] if fit.slips else [0.0, 1.0],
        "assumed": calibration.assumed,
        "verdict": fit.verdict,
        "supported": fit.supports_a_figure,
        "needed": None if fit.supports_a_figure else fit.needed,
        "message": " ".join(verdict_in_words(calibration)),
        "playtests": [_record_as_data(one, at not in fit.unheard_of) for at, one in enumerate(calibration.held)],
        "left_out": [_place_as_data(playtest) | {"reason": reason} for playtest, reason in _left_out(calibration)],
    }


def _place_as_data(playtest: Playtest) -> dict[str, Any]:
    span = playtest.origin.span()
    return {"file": span.file, "line": span.line}


def _record_as_data(record: HeldRecord, is_used: bool) -> dict[str, Any]:
    figures = record.expected
    expected = {"win": figures.win, "down": figures.down, "rounds": figures.rounds, "toll": figures.toll}
    outcome = outcome_of(record.playtest)
    return {
        **_place_as_data(record.playtest),
        **record.fight.names,
        "date": record.playtest.values.get("date"),
        "version": record.playtest.version or None,
        **outcome._asdict(),
        "toll": None if outcome.toll is None else round(outcome.toll, 6),
        "expected": {name: round(figure.value, 6) for name, figure in expected.items()},
        "used": is_used,
        "remark": record.fight.remark,
    }
