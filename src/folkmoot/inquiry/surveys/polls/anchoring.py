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
    starts, sizes = np.array(before.shares), np.array(before.sizes).mean(axis=1)

    def fitted(chosen: slice, outlook: Outlook) -> Floats:
        def mean(shares: Floats) -> Floats:
            return np.asarray(np.average(shares.mean(axis=(1, 2)), 0, sizes[chosen]))

        simulated = mean(starts[chosen])
        goal = simulated + told.known * (outlook.shares[np.argsort(columns)] - simulated)
        weights = np.ones(len(goal))
        for _ in range(_PASSES):
            weights *= (goal + 1e-9) / mean(_reweighed(starts[chosen], weights))
        return weights

    common = fitted(slice(None), told.everyone)
    by_id = {
        segment.id: fitted(slice(at, at + 1), told.segments[segment.name])
        if segment.name in told.polled
        else common
        for at, segment in enumerate(segments)
    }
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
