"""The platforms' spread with the people summed out: a branching process.

The first post draws reactions from its audience. Each reaction is a post, and draws further ones.
Every post fades by the kernel's law. A cascade's own values are unknown, so all is worked out on a
grid of them, whose axes are: way of fading, branching, audience.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from folkmoot.worlds.platforms.rules import unanswered

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]

FADINGS = np.array(list(product(np.geomspace(0.4, 1500, 10), np.geomspace(0.08, 4, 6))))
"""Pairs of the minutes for which a post is fresh, and the steepness of its fall after them."""
BRANCHING = np.array([0.05, 0.14, 0.3, 0.5, 0.7, 0.86, 0.95])
"""Further reactions that a reaction draws, on average."""
NO_BRANCHING = np.zeros(1)
AUDIENCE_STEP = 0.3
_AUDIENCES = np.arange(-13, 6) * AUDIENCE_STEP
"""In logs, around the audience that would alone explain what was seen."""
_LIFETIME = 30 * 1440
"""Minutes around which even the slowest fading ends. Assumed."""
_SPELL = 0.5
"""Time is cut into spells, each longer than the last by this, in logs."""
_SLICES = 4
_RIPPLE = 0.25
"""How far a spell's attention strays from the smooth curve, as a share of it. Assumed.

Without it, a thousand reactions would pin the values down more tightly than any model deserves.
"""


def drawn_by(age: Floats) -> Floats:
    """The share of its reactions that a post has drawn at each age, for each way of fading."""
    lived = np.maximum(age, 0)
    lived = lived / (1 + lived / _LIFETIME)
    shares = []
    for fresh, steepness in FADINGS:
        law = fresh * (2 ** (1 / steepness) - 1), steepness
        shares.append((1 - unanswered(lived, *law)) / (1 - unanswered(_LIFETIME, *law)))
    return np.array(shares)


@dataclass(frozen=True)
class Sighting:
    """What some minutes of a cascade say about its values."""

    count: int
    """Posts, with the first."""
    slices: Floats
    """Reactions in each slice of time."""
    log_audience: Singles
    """By fading and audience: the reactions that the first post itself draws, in its life."""
    log_likelihood: Singles


class Window:
    """The minutes from the first post up to a moment."""

    def __init__(self, minutes: float, interaction: bool) -> None:
        self.minutes, self.branching = minutes, BRANCHING if interaction else NO_BRANCHING
        self._edges = _cut(0, minutes, _SPELL, _SLICES)
        self._middles = (self._edges[1:] + self._edges[:-1]) / 2
        spells = self._edges[::_SLICES]
        self._from_first = np.diff(drawn_by(spells))
        passed = np.diff(drawn_by(spells - self._middles[:, None]))
        same = np.arange(len(self._middles))[:, None] // _SLICES == np.arange(len(spells) - 1)
        self._from_earlier = np.where(same, 0, passed)
        self._within = np.where(same, passed, 0).sum(axis=1) / _SLICES

    def see(self, times: tuple[float, ...]) -> Sighting:
        reactions = np.asarray(times[1:], dtype=float)
        slices = np.histogram(reactions[reactions <= self.minutes], self._edges)[0].astype(float)
        count = int(slices.sum()) + 1
        seen = self._from_first.sum(axis=1, keepdims=True)
        # The added terms keep the grid sensible when next to no time has passed.
        log_audience = np.log(count / (seen + 0.001 + 0.05 / count)) + _AUDIENCES
        counts = slices.reshape(-1, _SLICES).sum(axis=1)
        direct = np.exp(log_audience) * self._from_first.T[..., None]
        onward = (slices @ self._from_earlier).T[..., None] * self.branching + 1e-9
        echo = self._within.T[..., None] * self.branching
        likelihood = _log_chance(
            counts.astype("f4")[:, None, None, None],
            direct.astype("f4")[:, :, None, :] + onward.astype("f4")[..., None],
            echo.astype("f4")[..., None],
        )
        return Sighting(count, slices, log_audience.astype("f4"), likelihood.sum(axis=0))

    def ahead(self, horizon: float) -> "Future":
        edges = _cut(self.minutes, horizon, _SPELL / _SLICES, 1)
        middles = (edges[1:] + edges[:-1]) / 2
        onward = np.diff(drawn_by(edges - middles[:, None]))
        # A reaction's family by the horizon is itself, and the families of those that it draws.
        system = np.eye(len(middles)) - self.branching[:, None, None] * onward[:, None]
        family = np.linalg.solve(system, np.ones((*system.shape[:-1], 1)))[..., 0]
        owed = np.diff(drawn_by(edges - np.append(0, self._middles)[:, None]))
        return Future(self.branching, owed.sum(axis=-1), family @ owed.transpose(0, 2, 1))


@dataclass(frozen=True)
class Future:
    """What the first post, and a reaction in each slice, will still draw by the horizon."""

    branching: Floats
    direct: Floats
    with_families: Floats

    def expected(self, seen: Sighting) -> tuple[Floats, Floats]:
        """On the grid: the further reactions to posts that were seen, and all further ones."""
        audience = np.exp(seen.log_audience.astype(float))[:, None, :]
        direct, everything = (
            audience * owed[..., :1] + (self.branching * (owed[..., 1:] @ seen.slices))[..., None]
            for owed in (self.direct[:, None, :], self.with_families)
        )
        return direct + 1e-12, everything + 1e-12


@lru_cache(maxsize=8)
def window(minutes: float, interaction: bool) -> Window:
    return Window(minutes, interaction)


@lru_cache(maxsize=8)
def future(observed: float, horizon: float, interaction: bool) -> Future:
    return window(observed, interaction).ahead(horizon)


def _cut(start: float, end: float, step: float, parts: int) -> Floats:
    first, last = np.log1p(start), np.log1p(end)
    steps = min(max(round((last - first) / step), 1), 100)
    edges: Floats = np.expm1(np.linspace(first, last, steps * parts + 1))
    edges[[0, -1]] = start, end
    return edges


def _log_chance(counts: Singles, prompted: Singles, echo: Singles) -> Singles:
    """Of a spell's count, less a constant: Poisson arrivals with their families (Consul's law).

    `echo` is the number that a reaction draws within its own spell. The ripple widens it.
    """
    mean = prompted / (1 - echo)
    calm = 1 / np.sqrt(1 / (1 - echo) ** 2 + _RIPPLE**2 * mean)
    arrivals = mean * calm
    total = arrivals + (1 - calm) * counts
    chance: Singles = np.log(arrivals / total) + counts * np.log(total / np.maximum(counts, 1))
    chance += counts - total
    return chance
