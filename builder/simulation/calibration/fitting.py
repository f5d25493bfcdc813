"""Fits `slips` to some records by likelihood, and judges what the fit can be trusted to say."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil, sqrt
from typing import Literal, NamedTuple

import numpy as np

from builder.simulation.calibration.fights import Outcome
from builder.simulation.calibration.likelihood import SLIPS, FightModel, Standing
from builder.simulation.intervals import Estimate, Z

Verdict = Literal["too-few", "cannot-tell", "unexplained", "more-careful", "less-careful", "as-assumed"]
FEWEST_RECORDS = 5
WIDEST_USEFUL = 0.5  # of an interval that supports a figure
_MOST_TO_ASK_FOR = 150  # records; fights that would need more cannot tell
_MOST_UNHEARD_OF = 0.2  # of the records
# A figure is unexplained if its records' ranks are this many standard errors out, and by enough to matter.
_FAR_OUT = 3.6
_MATTERS = 0.05


class Observation(NamedTuple):
    model: FightModel
    outcome: Outcome
    title: str  # of its fight


class Misfit(NamedTuple):
    """A figure that is too high, or too low, for the best fit: in the fight with this title, or else in all."""

    figure: str
    is_too_high: bool
    title: str = ""


class Fit(NamedTuple):
    """`unheard_of` are the places of the observations that were left out. `needed` records would give a figure."""

    verdict: Verdict
    records: int
    slips: Estimate | None = None
    unheard_of: frozenset[int] = frozenset()
    needed: int | None = None
    misfits: tuple[Misfit, ...] = ()

    @property
    def supports_a_figure(self) -> bool:
        is_conclusive = self.verdict in ("more-careful", "less-careful", "as-assumed")
        return is_conclusive and self.slips is not None and _is_narrow(self.slips)


def fit_slips(observations: Sequence[Observation], assumed: float) -> Fit:
    unheard_of = frozenset(at for at, one in enumerate(observations) if one.model.is_unheard_of(one.outcome))
    kept = [one for at, one in enumerate(observations) if at not in unheard_of]
    fit = Fit(verdict="too-few", records=len(kept), unheard_of=unheard_of)
    if kept:
        slips = _likeliest(kept)
        fit = fit._replace(slips=slips, needed=_records_needed(kept), misfits=_misfits(kept, slips.value))
    return fit._replace(verdict=_verdict(fit, assumed))


def _likeliest(observations: Sequence[Observation]) -> Estimate:
    """Find the likeliest value. Its interval has every value that a likelihood-ratio test would not reject."""
    total = np.sum([one.model.log_chances(one.outcome) for one in observations], axis=0)
    # Rounded, so that the last digit of a machine's arithmetic cannot choose between two values.
    total = total.round(6)
    plausible = np.flatnonzero(total >= total.max() - Z * Z / 2)
    # Each end truly lies between the last plausible value and the next.
    low = max(0, plausible[0] - 1)
    high = min(len(SLIPS) - 1, plausible[-1] + 1)
    return Estimate(value=float(SLIPS[total.argmax()]), low=float(SLIPS[low]), high=float(SLIPS[high]))


def _is_narrow(slips: Estimate) -> bool:
    return round(slips.high - slips.low, 2) <= WIDEST_USEFUL


def _records_needed(observations: Sequence[Observation]) -> int | None:
    """Estimate how many such records would give a narrow enough interval, or give None if too many would be needed."""
    each = np.mean([one.model.information(one.outcome) for one in observations])
    wanted = (2 * Z / WIDEST_USEFUL) ** 2
    if each * max(_MOST_TO_ASK_FOR, len(observations)) < wanted:
        return None
    needed = max(wanted / each, 1.25 * len(observations), FEWEST_RECORDS)
    return 5 * ceil(needed / 5)


def _misfits(observations: Sequence[Observation], slips: float) -> tuple[Misfit, ...]:
    """List what the best fit leaves unexplained in all the fights together, or else in any one of them."""
    if len(observations) < FEWEST_RECORDS:
        return ()
    in_all = defaultdict[tuple[str, str], list[Standing]](list)
    in_each = defaultdict[tuple[str, str], list[Standing]](list)
    for one in observations:
        for figure, (name, value) in enumerate(one.outcome._asdict().items()):
            if value is not None:
                standing = one.model.standing(figure, value, slips)
                in_all[name, ""].append(standing)
                in_each[name, one.title].append(standing)
    return _far_out(in_all) or _far_out(in_each)


def _far_out(groups: dict[tuple[str, str], list[Standing]]) -> tuple[Misfit, ...]:
    misfits = []
    for (figure, title), standings in groups.items():
        total = sum(one.rank for one in standings)
        # The two additions keep one rare event, such as a loss, from counting as a pattern.
        error = sqrt(sum(one.variance + 0.0025 for one in standings))
        limit = max(0.25 + _FAR_OUT * error, _MATTERS * len(standings))
        if abs(total) > limit and len(standings) >= FEWEST_RECORDS:
            misfits.append(Misfit(figure, is_too_high=total > 0, title=title))
    return tuple(misfits)


def _verdict(fit: Fit, assumed: float) -> Verdict:
    odd = len(fit.unheard_of)
    are_many_odd = odd > 1 and odd > _MOST_UNHEARD_OF * (fit.records + odd)
    has_enough_to_judge = max(fit.records, odd) >= FEWEST_RECORDS
    if fit.misfits or (are_many_odd and has_enough_to_judge):
        return "unexplained"
    if fit.slips is None or fit.records < FEWEST_RECORDS:
        return "too-few"
    if fit.needed is None and not _is_narrow(fit.slips):
        return "cannot-tell"
    if fit.slips.high < assumed:
        return "more-careful"
    if fit.slips.low > assumed:
        return "less-careful"
    return "as-assumed" if _is_narrow(fit.slips) else "too-few"
