"""How often each of several ways of playing is taken, and how far another seed could move that.

To take only the best way would make figures jump: two ways can score alike, and differ much in all else.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from builder.simulation import intervals, streams

FIRST_COUNT = 125  # fights for each way, before any drops out
_GROUPS = 25  # of fights, left out in turn to see how much the shares hang on the dice
# A way is taken e times less often for each step that its score falls short. A step is this part of the spread of one
# fight's score, so that a tense fight and a safe one need about as many fights to settle their shares.
_STEP = 0.06
_LEAST_SPREAD = 0.15  # or a rare loss would decide the shares in a safe fight
_ROUGH_STEP = 0.03  # picks the ways whose spread counts
_HOPELESS = 4  # steps behind
_UNSEEN_LOSSES = 0.5  # for each way: in a safe fight, a few fights may by luck show none
# Now and then a search ends far from the others, and a small sample may miss it. Student's t allows for no such
# outliers, so an interval is widened by the share of the sample that this many searches make up.
_FOR_OUTLIERS = 3.2
_STREAMS_FOR_DRAWS = 1 << 60


class Shares(NamedTuple):
    """The share of each way, and their covariance over seeds.

    The covariance is only estimated, so it is stretched as far as a 95% interval then needs.
    """

    each: Any
    covariance: Any


def even_shares(count: int) -> Shares:
    """Share evenly among the answers of independent searches. Their mean is as uncertain as that of any sample."""
    each = np.full(count, 1 / count)
    if count == 1:
        return Shares(each, np.zeros((1, 1)))
    covariance = (np.eye(count) - 1 / count) / (count * (count - 1))
    stretch = intervals.stretch(count) * (1 + _FOR_OUTLIERS / count)
    return Shares(each, covariance * stretch**2)


def shares_by_score(scores: Sequence[Any], liking: Any = 1) -> Shares:
    """Share among some ways by their scores, each on the first fights of the same dice.

    `liking` has the odds of ways that score alike. The covariance is the jackknife's.
    """
    by_group = [own.reshape(-1, _GROUPS) for own in scores]
    means = np.array([own.mean(axis=0) for own in by_group]).T
    squares = np.array([np.square(own).mean(axis=0) for own in by_group]).T
    each = _softly_best(means.mean(axis=0), squares.mean(axis=0), liking)
    without_one = _softly_best(_leaving_out_each(means), _leaving_out_each(squares), liking)
    moves = without_one - without_one.mean(axis=0)
    covariance = np.einsum("gi,gj->ij", moves, moves) * (_GROUPS - 1) / _GROUPS
    step = _step(means.mean(axis=0), squares.mean(axis=0))
    by_one_loss = (np.diag(each) - np.outer(each, each)) / (step * np.array([len(own) for own in scores]))
    covariance += _UNSEEN_LOSSES * np.einsum("iw,jw->ij", by_one_loss, by_one_loss)
    return Shares(each, covariance * intervals.stretch(_GROUPS) ** 2)


def _leaving_out_each(means: Any) -> Any:
    return (means.sum(axis=0) - means) / (_GROUPS - 1)


def _softly_best(means: Any, squares: Any, liking: Any) -> Any:
    return _softmax(means / _step(means, squares), liking)


def _step(means: Any, squares: Any) -> Any:
    variances = squares - np.square(means)
    variance = (_softmax(means / _ROUGH_STEP) * variances).sum(axis=-1, keepdims=True)
    return _STEP * np.sqrt(variance + _LEAST_SPREAD**2)


def _softmax(steps: Any, liking: Any = 1) -> Any:
    odds = np.multiply(liking, np.exp(steps - steps.max(axis=-1, keepdims=True)))
    return odds / odds.sum(axis=-1, keepdims=True)


def contest(play: Callable[[int, int, int], Any], ways: int, fights: int, liking: Any = 1) -> Shares:
    """Try some ways on the same dice, and double the fights of each until it has this many, or is hopeless.

    `play(way, first, count)` scores each of some fights.
    """
    count = FIRST_COUNT
    scores = [play(way, 0, count) for way in range(ways)]
    running = list(range(ways))
    while count < fights:
        running = _hopeful(scores, running)
        if len(running) == 1:
            break
        for way in running:
            scores[way] = np.concatenate([scores[way], play(way, count, count)])
        count *= 2
    return shares_by_score(scores, liking)


def _hopeful(scores: list[Any], running: list[int]) -> list[int]:
    rows = np.array([scores[way] for way in running])
    means = rows.mean(axis=1)
    behind = rows[means.argmax()] - rows
    least_behind = behind.mean(axis=1) - 2 * behind.std(axis=1) / np.sqrt(rows.shape[1])
    limit = _HOPELESS * _step(means, np.square(rows).mean(axis=1))
    return [way for way, is_near in zip(running, least_behind < limit, strict=True) if is_near]


def draw(shares: Any, seed: int, numbers: Any, purpose: int = 0) -> Any:
    """Draw a way for each of these fights, by its number. Draws for different purposes are independent."""
    if len(shares) == 1:
        return np.zeros(len(numbers), np.int64)
    chances = streams.number_from(streams.stream_for(seed, numbers + _STREAMS_FOR_DRAWS), purpose)
    return np.searchsorted(np.cumsum(shares)[:-1], chances, side="right")
