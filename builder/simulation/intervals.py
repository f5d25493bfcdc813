"""95% intervals from integer tallies."""

from math import sqrt

from builder.model import Frozen

Z = 1.959964


class Estimate(Frozen, frozen=True):
    """A simulated figure with its 95% interval."""

    value: float
    low: float
    high: float


def share(hits: int, fights: int) -> Estimate:
    """Estimate a chance by Wilson's interval, which stays honest when all fights, or none, are hits."""
    found = hits / fights
    spread = Z * Z / fights
    middle = (found + spread / 2) / (1 + spread)
    half_width = sqrt(spread * found * (1 - found) + spread * spread / 4) / (1 + spread)
    low = max(0.0, min(found, middle - half_width))
    high = min(1.0, max(found, middle + half_width))
    return Estimate(found, low, high)


def mean(total: float, squares: float, fights: int, scale: float = 1) -> Estimate:
    """Estimate a mean, in units of `scale`, from the sum of the values and the sum of their squares."""
    found = total / fights
    variance = max(0.0, squares / fights - found * found)
    half_width = Z * sqrt(variance / max(fights - 1, 1))
    return Estimate(found / scale, low=(found - half_width) / scale, high=(found + half_width) / scale)


def margin(figure: Estimate) -> float:
    """Give the wider side of an interval."""
    return max(figure.high - figure.value, figure.value - figure.low)


def doubled(figure: Estimate) -> Estimate:
    """Make an interval twice as wide, for what a few trials must leave in no doubt."""
    return Estimate(value=figure.value, low=2 * figure.low - figure.value, high=2 * figure.high - figure.value)


def stretch(samples: int) -> float:
    """Work out how much wider an interval must be if its spread is judged from this few samples.

    It is Student's t over Z, by Fisher's series, which is within 1% from four samples up.
    """
    freedom = samples - 1
    terms = (
        (Z**2 + 1) / 4,
        (5 * Z**4 + 16 * Z**2 + 3) / 96,
        (3 * Z**6 + 19 * Z**4 + 17 * Z**2 - 15) / 384,
    )
    return 1 + sum(term / freedom**power for power, term in enumerate(terms, 1))
