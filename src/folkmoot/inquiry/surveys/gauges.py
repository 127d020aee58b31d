"""From what is on people's minds to the share of them that picks each option.

A gauge gives a row of shares for each way in which it might be off, so that its own doubt widens
the intervals.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from folkmoot.inquiry.respondents.minds import FIRM, Flags, Floats, Minds
from folkmoot.inquiry.respondents.topics import Bearing
from folkmoot.worlds.platforms.kernel.constants import DECIDED

# People pick the nearest option, so these put the cuts at DECIDED and FIRM, as in the results.
_MILDEST = 2 * DECIDED
_STRONGEST = 2 * FIRM - _MILDEST
# All assumed.
INDIRECT = 0.2
"""How far off, on a scale of -1 to 1, an answer may be that only goes with what is simulated."""
_FLOOR = 0.1
_UNKNOWN_SCORES = (0.0, 0.3, 0.6)


class Gauge(Protocol):
    def shares(self, minds: Minds) -> Floats:
        """[ways, options]; each row adds up to 1."""


@dataclass(frozen=True)
class Reading:
    gauge: Gauge | None
    """None where the simulation has no bearing on the question."""
    bearing: Bearing
    summary: str
    read_as: tuple[str, ...]
    cites: tuple[str, ...] = ()
    recorded: bool = False
    """Whether the answers are facts of the runs, which no model need judge."""
    unread: tuple[str, ...] = ()


@dataclass(frozen=True)
class Axis:
    """Everyone has a place from -1 to 1, and picks the option nearest to it."""

    place: Callable[[Minds], Floats]
    positions: tuple[float | None, ...]
    """None for an option that nobody picks by their place."""
    doubt: float = 0
    unaware: tuple[int, Callable[[Minds], Flags]] | None = None
    """An option such as "never heard of it", and who picks it."""

    def shares(self, minds: Minds) -> Floats:
        rungs = sorted({position for position in self.positions if position is not None})
        options = np.array([[position == rung for position in self.positions] for rung in rungs])
        places, absent = self.place(minds), np.zeros(len(self.positions))
        if self.unaware:
            option, who = self.unaware
            places, absent[option] = places[~who(minds)], who(minds).mean()
        rows = [
            absent
            + len(places)
            / len(minds)
            * (respond(places + shift, cuts_between(rungs)) @ (options.T / options.sum(axis=1)).T)
            for shift in ((-self.doubt, 0, self.doubt) if self.doubt else (0,))
        ]
        return np.array(rows)


@dataclass(frozen=True)
class Pick:
    """The chance of an option rises with the square of its score."""

    scores: Callable[[Minds], Floats]
    """[accounts, options], from 0 to about 1; NaN where the simulation says nothing of it."""
    doubtful: bool = False
    """Whether the scores themselves may be off, each in turn."""

    def shares(self, minds: Minds) -> Floats:
        scores = self.scores(minds)
        guesses = _UNKNOWN_SCORES if np.isnan(scores).any() else (0.0,)
        ways = [np.nan_to_num(scores, nan=guess) for guess in guesses]
        if self.doubtful:
            ways = [way + INDIRECT * boost for way in ways for boost in np.eye(scores.shape[1])]
        return np.array([_tally((way + _FLOOR) ** 2) for way in ways])


@dataclass(frozen=True)
class Sorting:
    """Everyone is of exactly one kind."""

    kind: Callable[[Minds], NDArray[np.int64]]
    count: int

    def shares(self, minds: Minds) -> Floats:
        return np.bincount(self.kind(minds), minlength=self.count)[np.newaxis] / len(minds)


def respond(places: Floats, cuts: Floats) -> Floats:
    """The share of people on each rung of a scale, given their places and [..., rungs - 1] cuts.

    Someone who stands on a cut counts half on either side.
    """
    ranked = np.sort(places)
    below = (ranked.searchsorted(cuts, "left") + ranked.searchsorted(cuts, "right")) / 2
    return np.diff(below, prepend=0, append=len(places)) / max(len(places), 1)


def cuts_between(positions: Sequence[float]) -> Floats:
    """Everyone picks the nearest of these rising positions."""
    return np.add(positions[:-1], positions[1:], dtype=np.float64) / 2


def spaced(values: Sequence[float | None]) -> tuple[float | None, ...]:
    """Positions for options, keeping only their signs and their order of strength on each side."""

    def position(value: float) -> float:
        steps = sorted({abs(v) for v in values if v is not None and v * value > 0})
        reach = np.linspace(_MILDEST, _STRONGEST, len(steps))[steps.index(abs(value))]
        return float(np.sign(value) * reach)

    return tuple(position(value) if value else value for value in values)


def evenly(count: int) -> list[float]:
    """Positions for the points of a scale."""
    return [(2 * point - count + 1) / (count - 1) * _STRONGEST for point in range(count)]


def _tally(weights: Floats) -> Floats:
    shares: Floats = (weights / weights.sum(axis=1, keepdims=True)).mean(axis=0)
    return shares
