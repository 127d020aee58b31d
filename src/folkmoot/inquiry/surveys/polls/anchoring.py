"""Past polls set where a study's crowd starts, and the runs say how far it has moved since."""

from collections.abc import Sequence

import numpy as np

from folkmoot.inquiry.respondents.minds import Floats
from folkmoot.inquiry.respondents.roster import Party
from folkmoot.inquiry.surveys.groups import Tallies
from folkmoot.inquiry.surveys.polls.forecasting import Forecast, Outlook
from folkmoot.inquiry.surveys.result import Shares
from folkmoot.worlds.platforms.scenario import Segment

_STRAYS = 0.01
"""The share taken to answer at random, so that a poll can raise an option that nobody picked."""
_PASSES = 200


def anchored(
    tallies: Tallies,
    groups: Sequence[Party],
    before: Tallies,
    segments: Sequence[Segment],
    told: Forecast,
    columns: Sequence[int],
) -> Tallies:
    """Reweighs each option, alike in every arm and round, until the start agrees with the polls.

    `before` holds the `segments` at the start. `columns` gives the place in the tallies of each of
    the forecast's options. A segment that no poll asked keeps its simulated gap from the others.
    """
    starts = np.array([each.mean(axis=(0, 1)) for each in before.shares])
    sizes = np.array([each.mean() for each in before.sizes])
    sizes /= sizes.sum()

    def aim(simulated: Floats, outlook: Outlook) -> Floats:
        return simulated + told.known * (outlook.shares[np.argsort(columns)] - simulated)

    weights = np.ones_like(starts)
    polled = np.array([segment.name in told.polled for segment in segments])
    for place in np.flatnonzero(polled):
        outlook = told.segments[segments[place].name]
        weights[place] = aim(starts[place], outlook) / _reweighed(starts[place], weights[place])
    goal = aim(sizes @ starts, told.everyone)
    common = np.ones(len(goal))
    for _ in range(_PASSES):
        common *= goal / np.maximum(sizes @ _reweighed(starts, common), 1e-12)
    weights[~polled] = common
    by_id = {segment.id: each for segment, each in zip(segments, weights, strict=True)}
    shares = [
        _reweighed(each, by_id[group.id]) if isinstance(group, Segment) else each
        for group, each in zip(groups, tallies.shares, strict=True)
    ]
    return Tallies(shares, tallies.sizes)


def from_polls(outlook: Outlook) -> Shares:
    """No run has a part in these."""
    low, high = outlook.interval()
    return Shares(shares=outlook.shares.tolist(), low=low.tolist(), high=high.tolist(), runs=0)


def _reweighed(shares: Floats, weights: Floats) -> Floats:
    weighed = (shares + _STRAYS / shares.shape[-1]) * weights
    return np.asarray(weighed / weighed.sum(axis=-1, keepdims=True))
