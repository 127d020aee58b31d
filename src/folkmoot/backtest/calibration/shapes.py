"""What is measured of a cascade, real or simulated, and the summaries that a fit must match."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from folkmoot.worlds.platforms.cascades import Cascades
from folkmoot.worlds.platforms.kernel.state import NOBODY

Floats = NDArray[np.float64]
Kind = Literal["microblog", "forum", "reposts"]
"""Replies to a well-known account, replies under a top-level comment, or all that a post drew."""

HORIZON = 24 * 60
"""Minutes after its first post at which every cascade is cut."""
_EARLY = 60
WAITS = (10, 60, 360)
"""Minutes. Each is a whole number of rounds, so that rounding moves no reply across one."""
SHAPE = np.dtype(
    [
        ("size", "f8"),
        ("early", "f8"),  # posts in the first hour
        ("depth", "f8"),
        ("virality", "f8"),
        ("direct", "f8"),  # of the replies, the share that answer the first post
        ("since_parent", "f8", len(WAITS)),  # of the replies, the share within each wait
        ("since_first", "f8", len(WAITS)),
    ]
)
Shapes = NDArray[np.void]


@dataclass(frozen=True)
class Selection:
    """How a history's cascades were chosen, and so how simulated ones must be."""

    kind: Kind
    trees: bool
    """Whether it says what each post answers."""
    sized: bool = True
    """False where its cascades are far larger than a simulated crowd makes: only timing counts."""
    least_size: int = 1
    least_early: int = 1

    def of(self, shapes: Shapes) -> Shapes:
        return shapes[(shapes["size"] >= self.least_size) & (shapes["early"] >= self.least_early)]

    def summary(self, shapes: Shapes) -> Floats:
        """Of two cascades or more."""
        # Plain means: a run leaves few cascades, so a function of a mean would be biased.
        answered = shapes[shapes["size"] > 1]
        found = list(_mean(answered["since_parent" if self.trees else "since_first"]))
        if self.sized:
            found += _centre_and_spread(shapes["size"] - 1)
        if self.sized and self.trees:
            found += _centre_and_spread(shapes["depth"])
            found += [np.log1p(shapes["virality"]).mean(), _mean(answered["direct"])]
        return np.array(found, np.float64)


def shapes_of(cascades: Cascades) -> Shapes:
    cascades = _cut(cascades)
    shapes = np.zeros(len(cascades), SHAPE)
    trees = np.repeat(np.arange(len(cascades)), cascades.sizes)
    replies = cascades.parents != NOBODY

    def share(chosen: NDArray[np.bool_]) -> Floats:
        counts = np.bincount(trees[replies & chosen], minlength=len(cascades))
        return np.asarray(counts / np.maximum(1, cascades.sizes - 1))

    shapes["size"], shapes["depth"] = cascades.sizes, cascades.depths
    shapes["virality"] = cascades.viralities
    shapes["early"] = np.bincount(trees[cascades.minutes <= _EARLY], minlength=len(cascades))
    shapes["direct"] = share(cascades.parents == 0)
    for key, minutes in (("since_parent", cascades.delays), ("since_first", cascades.minutes)):
        shapes[key] = np.column_stack([share(minutes <= wait) for wait in WAITS])
    return shapes


def _cut(cascades: Cascades) -> Cascades:
    """A tree's posts are in order of time, so those that stay keep their places."""
    kept = cascades.minutes <= HORIZON
    starts = np.concatenate([[0], np.cumsum(kept)])[cascades.starts]
    return replace(
        cascades, starts=starts, minutes=cascades.minutes[kept], parents=cascades.parents[kept]
    )


def _centre_and_spread(counts: Floats) -> list[float]:
    return [np.log1p(counts).mean(), np.log1p(counts).std(ddof=1)]


def _mean(shares: Floats) -> Floats:
    return np.asarray(shares.sum(axis=0) / max(1, len(shares)))
