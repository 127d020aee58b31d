"""The generated follow graph: clustered, homophilous and heavy-tailed.

People are numbered segment by segment, and like minds have near numbers. Friends are near and
follow each other, which closes triangles. Other follows go one way, to the famous.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.compiled import kernel, part
from folkmoot.core.draws import Key, below, keyed, normal, uniform
from folkmoot.core.stretches import in_stretches

_TRIES = 8
"""After this many clashes anyone will do, so that a tiny segment cannot stall the search."""
_TICKETS = 2.0
"""Of an average person, in the draw for followers. Everyone has at least one."""
_SOCIABILITY, _COUNT, _FIRST_PLACE = range(3)


class NetworkShape(NamedTuple):
    """The defaults are fitted to LastFM Asia (Rozemberczki and Sarkar 2020)."""

    sociability_spread: float = 1.73
    """Standard deviation of the logarithm of sociability, whose mean is 1."""
    neighbourhood: int = 24
    """People on either side, among whom one finds friends."""
    friendliness: float = 0.75
    """The chance that two people side by side are friends, times both their sociabilities."""
    aloofness: float = 0.45
    """That chance falls as this power of their distance."""
    admired: float = 1.16
    """One-way follows, at a sociability of 1."""


class _Town(NamedTuple):
    key: Key
    people: NDArray[np.uint64]
    starts: NDArray[np.int64]
    sociability: NDArray[np.float32]
    tickets: NDArray[np.uint32]
    """Each person's number, as many times as they are famous."""
    ticket_starts: NDArray[np.int64]
    closeness: NDArray[np.float64]
    admired: float
    homophily: float


def lognormal(keys: NDArray[np.uint64], spread: float) -> NDArray[np.float64]:
    """With a mean of 1: a few people have most of it."""
    values: NDArray[np.float64] = np.exp(spread * normal(keys) - spread**2 / 2)
    return values


def follow_graph(
    key: Key,
    people: NDArray[np.uint64],
    starts: NDArray[np.int64],
    homophily: float,
    *,
    places: int,
    vacant: int,
    shape: NetworkShape | None = None,
    threads: int = 1,
) -> NDArray[np.uint32]:
    """[people, places]: at least one member of the crowd, none twice and never oneself.

    `people` holds each one's key, and `starts` the segments' bounds. `homophily` is the share of
    one-way follows drawn within the segment. Unused places come last, and hold `vacant`.
    Those beyond the last bound stand outside the crowd: they fill every place with its famous
    members, and have no followers.
    """
    if starts[-1] <= places:
        raise ValueError(f"{starts[-1]} people cannot each follow {places} others")
    town = _town(key, people, starts, float(homophily), shape or NetworkShape(), threads)
    follows = np.empty((len(people), places), np.uint32)
    in_stretches(len(people), lambda s: _fill(follows, town, vacant, s.start, s.stop), threads)
    return follows


def _town(
    key: Key,
    people: NDArray[np.uint64],
    starts: NDArray[np.int64],
    homophily: float,
    shape: NetworkShape,
    threads: int,
) -> _Town:
    crowd, spread = int(starts[-1]), shape.sociability_spread
    sociability = np.empty(crowd, np.float32)

    def draw(some: slice) -> None:
        sociability[some] = lognormal(keyed(people[some] ^ key, _SOCIABILITY), spread)

    in_stretches(crowd, draw, threads)
    fame = np.ceil(_TICKETS * sociability).astype(np.int64)
    distances = np.arange(1.0, shape.neighbourhood + 1)
    return _Town(
        key=key,
        people=people,
        starts=starts,
        sociability=sociability,
        tickets=np.repeat(np.arange(crowd, dtype=np.uint32), fame),
        ticket_starts=np.cumsum([0, *np.add.reduceat(fame, starts[:-1])]),
        closeness=shape.friendliness * distances**-shape.aloofness,
        admired=float(shape.admired),
        homophily=homophily,
    )


@kernel
def _fill(follows: NDArray[np.uint32], town: _Town, vacant: int, first: int, stop: int) -> None:
    """Each row depends on no other, so any stretch of people can be filled alone."""
    crowd, places, segment = len(town.sociability), follows.shape[1], 0
    for person in range(first, stop):
        row = follows[person]
        if person >= crowd:
            _admire(row, 0, places, town, person, -1)
            continue
        while person >= town.starts[segment + 1]:
            segment += 1
        chance = uniform(keyed(town.people[person] ^ town.key, _COUNT))
        admired = min(int(town.admired * town.sociability[person] + chance), places // 2)
        friends = _befriend(row, places - admired, town, person, segment)
        filled = max(1, friends + admired)
        _admire(row, friends, filled, town, person, segment)
        for place in range(filled, places):
            row[place] = vacant


@part
def _befriend(row: NDArray[np.uint32], most: int, town: _Town, person: int, segment: int) -> int:
    """The nearest come first. Both of a pair make the same draw, so friendship is mutual."""
    start, stop = town.starts[segment], town.starts[segment + 1]
    own, key, friends = town.sociability[person], town.people[person] ^ town.key, 0
    for distance in range(len(town.closeness)):
        for side in range(-1, 2, 2):
            other = person + side * (distance + 1)
            if start <= other < stop and friends < most:
                chance = town.closeness[distance] * (own * town.sociability[np.uint64(other)])
                row[np.uint64(friends)] = other
                friends += uniform(keyed(key ^ town.people[np.uint64(other)], 0)) < chance
    return friends


@part
def _admire(
    row: NDArray[np.uint32], first: int, stop: int, town: _Town, person: int, segment: int
) -> None:
    for place in range(first, stop):
        draw, tries = keyed(town.people[person] ^ town.key, _FIRST_PLACE + place), 0
        while True:
            if tries >= _TRIES:
                other = below(draw, len(town.sociability))
            else:
                start, end = 0, len(town.tickets)
                if segment >= 0 and uniform(keyed(draw, 1)) < town.homophily:
                    start, end = town.ticket_starts[segment], town.ticket_starts[segment + 1]
                other = np.int64(town.tickets[start + below(draw, end - start)])
            clash = other == person
            for earlier in range(place):
                clash |= row[earlier] == other
            if not clash:
                break
            draw = keyed(draw, 2)
            tries += 1
        row[place] = other
