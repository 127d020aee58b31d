"""Trees of posts, from a run or from a real platform, and their shapes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from folkmoot.worlds.platforms.kernel.state import FORUM, NOBODY, QUOTE, REPLY, REPOST
from folkmoot.worlds.platforms.outcome import ActionLog

Counts = NDArray[np.int64]
Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Cascades:
    """Many trees, end to end. Each begins with its first post."""

    starts: Counts
    """[trees + 1]: their bounds."""
    minutes: Numbers
    """[posts]: since the tree's first post."""
    parents: Counts
    """[posts]: a place within the tree, or NOBODY for its first post."""
    platforms: Counts
    """[trees]: of the first post. This and the next three are NOBODY, except from a run."""
    began: Numbers
    """[trees]: the minute of the run."""
    reposts: Counts
    """[trees]: of the first post."""
    authors: Counts
    """[trees]: of the first post, as `ActionLog.actor`."""

    @classmethod
    def of(cls, trees: Iterable[tuple[Sequence[float], Sequence[int]]]) -> "Cascades":
        """From the times and parents of each. A post whose parent is lost hangs on the first."""
        minutes: list[float] = []
        above: list[int] = []
        starts = [0]
        for times, parents in trees:
            if not 0 < len(times) == len(parents) > max(parents):
                raise ValueError(f"Tree {len(starts)} needs a time and a parent for each post.")
            minutes += [time - times[0] for time in times]
            above += [NOBODY, *(max(0, parent) for parent in parents[1:])]
            starts.append(len(minutes))
        unknown = np.full(len(starts) - 1, NOBODY, np.int64)
        posts = np.array(minutes, np.float64), np.array(above, np.int64)
        return cls(np.array(starts), *posts, unknown, unknown.astype(np.float64), unknown, unknown)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def tree(self, index: int) -> tuple[Numbers, Counts]:
        """Its minutes and parents."""
        posts = slice(self.starts[index], self.starts[index + 1])
        return self.minutes[posts], self.parents[posts]

    def where(self, kept: NDArray[np.bool_]) -> "Cascades":
        posts = kept[self._trees]
        return Cascades(
            np.concatenate([[0], np.cumsum(self.sizes[kept])]),
            self.minutes[posts],
            self.parents[posts],
            self.platforms[kept],
            self.began[kept],
            self.reposts[kept],
            self.authors[kept],
        )

    @property
    def sizes(self) -> Counts:
        return np.diff(self.starts)

    @property
    def depths(self) -> Counts:
        """Steps from the first post to the furthest."""
        deepest = np.zeros(len(self), np.int64)
        np.maximum.at(deepest, self._trees, self._climbed[0])
        return deepest

    @property
    def viralities(self) -> Numbers:
        """The mean distance between two of its posts (Goel et al. 2016); 0 for a lone post."""
        sizes, branches = self.sizes, self._climbed[1]
        # The tie above a branch of k posts lies on k * (size - k) paths.
        paths = np.bincount(self._trees, branches * (sizes[self._trees] - branches), len(self))
        means: Numbers = paths / np.maximum(1, sizes * (sizes - 1) / 2)
        return means

    @property
    def delays(self) -> Numbers:
        """[posts]: minutes since the parent, and 0 for a first post."""
        return np.where(self.parents == NOBODY, 0, self.minutes - self.minutes[self._above])

    @cached_property
    def _trees(self) -> Counts:
        return np.repeat(np.arange(len(self)), self.sizes)

    @cached_property
    def _above(self) -> Counts:
        return np.where(self.parents == NOBODY, NOBODY, self.parents + self.starts[self._trees])

    @cached_property
    def _climbed(self) -> tuple[Counts, Counts]:
        """Each post's depth, and the size of the branch that it heads."""
        depths, branches = np.zeros_like(self.parents), np.ones_like(self.parents)
        climbers = reached = np.arange(len(self.parents))
        for _ in range(self.sizes.max(initial=1)):
            reached = self._above[reached]
            climbers, reached = climbers[reached != NOBODY], reached[reached != NOBODY]
            if not len(climbers):
                return depths, branches
            depths[climbers] += 1
            np.add.at(branches, reached, 1)
        raise ValueError(f"The parents of tree {self._trees[climbers[0]] + 1} run in a circle.")


def spreads(log: ActionLog, minutes_per_round: float) -> Cascades:
    """Each post with all the replies, quotes and reposts below it, on both platforms."""
    rows = np.flatnonzero(log.move <= QUOTE)
    return _gathered(log, rows, _places(log, rows, log.target[rows]), minutes_per_round)


def threads(log: ActionLog, minutes_per_round: float, platform: int) -> Cascades:
    """Trees of replies: under a post on the microblog, and under a top-level reply on the forum."""
    here = log.platform == platform
    rows = np.flatnonzero(here & (log.move == REPLY if platform == FORUM else log.move <= QUOTE))
    targets = np.where(log.move[rows] == REPLY, log.target[rows], NOBODY)
    return _gathered(log, rows, _places(log, rows, targets), minutes_per_round)


def _places(log: ActionLog, rows: Counts, items: Counts) -> Counts:
    """Where among the rows each item was written, or NOBODY."""
    if not len(rows):
        return np.full(len(items), NOBODY)
    written = log.item[rows]
    order = np.argsort(written)
    found = order[np.searchsorted(written[order], items).clip(max=len(rows) - 1)]
    return np.where(written[found] == items, found, NOBODY)


def _gathered(log: ActionLog, rows: Counts, above: Counts, minutes_per_round: float) -> Cascades:
    is_first = above == NOBODY
    firsts = np.where(is_first, np.arange(len(rows)), above)
    while not is_first[firsts].all():
        firsts = firsts[firsts]
    order = np.argsort(firsts, kind="stable")
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    minutes = log.round[rows] * float(minutes_per_round)
    reposted = _places(log, rows, log.target[log.move == REPOST])
    return Cascades(
        starts=np.append(places[is_first], len(rows)),
        minutes=(minutes - minutes[firsts])[order],
        parents=np.where(is_first, NOBODY, places[above] - places[firsts])[order],
        platforms=log.platform[rows[is_first]].astype(np.int64),
        began=minutes[is_first],
        reposts=np.bincount(reposted[reposted != NOBODY], minlength=len(rows))[is_first],
        authors=log.actor[rows[is_first]].astype(np.int64),
    )
