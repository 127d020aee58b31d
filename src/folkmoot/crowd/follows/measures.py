"""The shape of a graph, real or generated. Direction is ignored, and a tie counts once."""

from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.inequality import gini

Numbers = NDArray[np.integer[Any]]


@dataclass(frozen=True)
class Ties:
    """What each person adds to the measures, so that they can be taken on any sample of people."""

    degrees: NDArray[np.int64]
    triangles: NDArray[np.int64]
    groups: NDArray[np.int64]
    at_home: NDArray[np.int64]
    """Their ties within their own group."""

    def of(self, people: Numbers) -> "Ties":
        return Ties(*(column[people] for column in vars(self).values()))

    @property
    def mean_degree(self) -> float:
        return float(self.degrees.mean())

    @property
    def gini(self) -> float:
        return gini(self.degrees) if self.degrees.any() else 0.0

    @property
    def clustering(self) -> float:
        """The mean share of a person's pairs of ties that close. With no pair it is 0."""
        pairs = self.degrees * (self.degrees - 1) / 2
        return float(np.mean(self.triangles / np.maximum(pairs, 1)))

    @property
    def homophily(self) -> float:
        """The share of ties that stay inside a group."""
        return float(self.at_home.sum() / max(1, self.degrees.sum()))

    @property
    def assortativity(self) -> float:
        """Homophily beyond chance (Newman 2003): 0 if groups do not matter, 1 if no tie leaves."""
        shares = np.bincount(self.groups, self.degrees) / max(1, self.degrees.sum())
        chance = float(shares @ shares)
        return (self.homophily - chance) / (1 - chance) if chance < 1 else 0.0


def edges_of(follows: NDArray[np.uint32]) -> tuple[Numbers, Numbers]:
    """Followers and those whom they follow, from a table in which vacant places name nobody."""
    followers, places = np.nonzero(follows < len(follows))
    return followers, follows[followers, places]


def ties_of(sources: Numbers, targets: Numbers, groups: Numbers) -> Ties:
    """`groups` has a number for each person, whether or not they have a tie."""
    people, groups = len(groups), groups.astype(np.int64)
    sources, targets = sources.astype(np.int64), targets.astype(np.int64)
    pairs = np.minimum(sources, targets) * people + np.maximum(sources, targets)
    lower, higher = np.divmod(np.unique(pairs[sources != targets]), people)

    def ends(weights: NDArray[np.bool_] | None = None) -> NDArray[np.int64]:
        both = np.bincount(lower, weights, people) + np.bincount(higher, weights, people)
        return both.astype(np.int64)

    degrees = ends()
    triangles = _triangles(lower, higher, degrees)
    return Ties(degrees, triangles, groups, ends(groups[lower] == groups[higher]))


def _triangles(one: Numbers, other: Numbers, degrees: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each tie points to its better-connected end, so that a hub's pairs are never listed."""
    rising = degrees[one] <= degrees[other]
    tails, heads = np.where(rising, one, other), np.where(rising, other, one)
    people = len(degrees)
    ties = np.sort(one * people + other)
    tails, heads = np.divmod(np.sort(tails * people + heads), people)
    triangles, firsts = np.zeros(people, np.int64), np.arange(len(ties))
    tails = np.append(tails, -1)
    # Each pair of one person's ties lies some way apart in the sorted list.
    for gap in count(1):
        firsts = firsts[tails[firsts] == tails[firsts + gap]]
        if not len(firsts):
            break
        closing = heads[firsts] * people + heads[firsts + gap]
        closed = firsts[ties.take(np.searchsorted(ties, closing), mode="clip") == closing]
        np.add.at(triangles, np.concatenate([tails[closed], heads[closed], heads[closed + gap]]), 1)
    return triangles
