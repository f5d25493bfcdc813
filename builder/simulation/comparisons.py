"""What `compare` makes of one fight's results, before and after a change."""

from collections.abc import Sequence
from typing import Protocol

from builder.simulation.bands import RatedFigures
from builder.simulation.figure_forms import real_differences

_RATED_BY = ("win", "toll", "down")


class RatedResult(Protocol):
    """A fight's figures, and all the ratings that their intervals allow."""

    @property
    def figures(self) -> RatedFigures: ...

    @property
    def ratings(self) -> tuple[str, ...]: ...


def differing_figures(before: RatedResult | None, after: RatedResult | None, names: Sequence[str]) -> list[str]:
    """Name the figures that get a star. A fight that one version lacks has none."""
    if before is None or after is None:
        return []
    return real_differences(before.figures, after.figures, names)


def is_rerated(before: RatedResult | None, after: RatedResult | None) -> bool:
    """Tell whether a rating has changed by more than luck.

    Where the two sides share a rating, as easy/standard and standard/hard do, a figure behind it must have a star.
    """
    if before is None or after is None or before.ratings == after.ratings:
        return False
    return set(before.ratings).isdisjoint(after.ratings) or bool(differing_figures(before, after, _RATED_BY))
