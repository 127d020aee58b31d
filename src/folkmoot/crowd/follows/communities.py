"""Who belongs together in a graph, by label propagation (Raghavan, Albert and Kumara 2007)."""

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.draws import keyed, name_key, uniform

Numbers = NDArray[np.int64]

_SWEEPS = 16
_MOVING = 0.7
"""Of the accounts, in a sweep. If all moved at once, two could swap their labels for ever."""


def communities(followers: Numbers, followed: Numbers, accounts: int) -> Numbers:
    """A label for each account, the same on every machine."""
    hearers, heard = np.concatenate([followers, followed]), np.concatenate([followed, followers])
    labels = np.arange(accounts)
    for sweep in range(_SWEEPS):
        moving = uniform(keyed(name_key("moving", sweep), np.arange(accounts)))[hearers] < _MOVING
        movers, chosen = commonest(hearers[moving], labels[heard[moving]])
        labels[movers] = chosen
    return labels


def commonest(owners: Numbers, values: Numbers) -> tuple[Numbers, Numbers]:
    """The distinct owners, and the value that each has most often. A keyed draw settles a tie."""
    if not len(owners):
        return owners, values
    width = values.max() + 1
    pairs, counts = np.unique(owners * width + values, return_counts=True)
    owners, scores = pairs // width, counts + uniform(keyed(name_key("tie"), pairs))
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    best = np.repeat(np.maximum.reduceat(scores, firsts), np.diff(firsts, append=len(pairs)))
    return owners[scores == best], pairs[scores == best] % width
