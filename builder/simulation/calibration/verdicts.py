"""What a calibration comes to, in a designer's words."""

from builder.diagnostics import counted
from builder.dice.chances import percent
from builder.simulation.calibration.calibrating import Calibration
from builder.simulation.calibration.fitting import FEWEST_RECORDS, Fit, Misfit

_HEADLINES = {
    "too-few": "There are too few records to tell how careful this table is.",
    "cannot-tell": "These fights cannot tell how careful this table is.",
    "unexplained": "No value of slips explains these records.",
    "more-careful": "This table is more careful than assumed.",
    "less-careful": "This table is less careful than assumed.",
    "as-assumed": "This table is about as careful as assumed.",
}
# By figure, what is seen if it is too low, and if it is too high.
_MISFITS = {
    "won": ("the party lost more often", "the party won more often"),
    "down": ("characters went down less often", "characters went down more often"),
    "rounds": ("the fights were shorter", "the fights were longer"),
    "toll": ("the toll was lower", "the toll was higher"),
}


def verdict_in_words(calibration: Calibration) -> list[str]:
    """Write the verdict, and then the paragraphs that explain it."""
    fit = calibration.fit
    headline = _HEADLINES[fit.verdict]
    if fit.verdict == "unexplained":
        return [headline, *_unexplained(fit)]
    if fit.verdict == "cannot-tell":
        return [headline, f"They go much the same however carefully they are played. {_better_records(calibration)}"]
    if fit.slips is None or fit.records < FEWEST_RECORDS:
        so_far = f"It takes at least {FEWEST_RECORDS}, and {fit.records} can be used."
        return [headline, f"{so_far} {_more_records(calibration)}"]
    assumed = f"The ratings assume that {percent(calibration.assumed)} of {calibration.wording.careless}"
    between = f"from {percent(fit.slips.low)} to {percent(fit.slips.high)}"
    records = counted(fit.records, "record")
    if not fit.supports_a_figure:
        found = f"These {records} fit anything {between}."
        return [headline, f"{assumed} (slips: {calibration.assumed:g}). {found} {_more_records(calibration)}"]
    found = (
        f"These {records} fit {percent(fit.slips.value)} best (slips: {fit.slips.value:g}), "
        f"and anything {between} could be the truth."
    )
    return [headline, f"{assumed} (slips: {calibration.assumed:g}). {found}"]


def _more_records(calibration: Calibration) -> str:
    if calibration.fit.needed is None:
        return _better_records(calibration)
    return f"About {calibration.fit.needed} records like these, in all, should give a figure."


def _better_records(calibration: Calibration) -> str:
    advice = f"{calibration.wording.telling} tell the most"
    if any("toll" not in one.playtest.values for one in calibration.held):
        return f"{advice}, and so do records that give the toll."
    return f"{advice}."


def _unexplained(fit: Fit) -> list[str]:
    seen = [_misfit_in_words(misfit) for misfit in fit.misfits]
    if fit.unheard_of:
        seen.append(f"{counted(len(fit.unheard_of), 'record')} ended as hardly any simulated fight does.")
    causes = (
        "So this table differs from the simulated one in more than care. Check that the records are right, and that "
        "the fights have not changed since. The party may have started hurt, or used what the simulator cannot "
        "count. The GM may have been kinder or crueller than one who picks at random."
    )
    return [" ".join(seen), causes]


def _misfit_in_words(misfit: Misfit) -> str:
    where = f"In {misfit.title}" if misfit.title else "Over all the records"
    return f"{where}, {_MISFITS[misfit.figure][misfit.is_too_high]} than the best fit allows."
