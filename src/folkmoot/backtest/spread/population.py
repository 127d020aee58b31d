"""How cascades differ from each other, and what that and its early posts say of one of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from folkmoot.backtest.spread.branching import (
    AUDIENCE_STEP,
    FADINGS,
    Floats,
    Future,
    Sighting,
    Singles,
)
from folkmoot.core.numerics.odds import log_odds

_ASSUMED_MEAN = np.array([np.log(15), np.log(0.7), -0.4, np.log(10)])
_ASSUMED_SPREAD = np.array([1.3, 0.8, 1.0, 2.0])
_ASSUMED_WEIGHT = 3
"""The assumed population counts as this many cascades."""
_FREEDOM = 4
"""Of the Student law of the log of audiences: a few first posts reach vastly more than most."""
_PASSES = 8


@dataclass(frozen=True)
class Momentum:
    """What the mechanism expects of one cascade, given what was seen."""

    count: int
    log_further: float
    doubt: float
    """The variance of `log_further`."""
    family: float
    """Further reactions for each direct one."""
    log_evidence: float
    """How well the population explains what was seen."""


@dataclass(frozen=True)
class Population:
    """Of the logs of fresh minutes, steepness, the odds of branching, and audience."""

    mean: Floats
    covariance: Floats
    branching: Floats

    def momentum(self, seen: Sighting, future: Future) -> Momentum:
        weights, evidence = self.weigh(seen.log_audience, seen.log_likelihood)
        direct, further = map(np.log, future.expected(seen))
        centre = float((weights * further).sum())
        doubt = float((weights * (further - centre) ** 2).sum())
        family = float(np.exp(centre - (weights * direct).sum()))
        return Momentum(seen.count, centre, doubt, family, float(evidence))

    def weigh(self, log_audience: Singles, log_likelihood: Singles) -> tuple[Singles, Singles]:
        """The posterior on the grid and the log of the evidence, of one cascade or of a stack."""
        prior, centre, width = self._prior
        grid = (-3, -2, -1)
        stray = log_audience[..., None, :] - centre
        weights = log_likelihood + prior - (_FREEDOM + 1) / 2 * np.log1p(stray**2 / width)
        top = weights.max(axis=grid, keepdims=True)
        weights = np.exp(np.maximum(weights - top, -60))
        total = weights.sum(axis=grid, keepdims=True)
        return weights / total, (top + np.log(total))[..., 0, 0, 0]

    @cached_property
    def _prior(self) -> tuple[Singles, Singles, float]:
        """The chance of each fading and branching, and the law of the audience given them."""
        away = _coordinates(self.branching) - self.mean[:3]
        inverse = np.linalg.inv(self.covariance[:3, :3])
        prior = -0.5 * (away @ inverse * away).sum(axis=-1, keepdims=True)
        slope = inverse @ self.covariance[:3, 3]
        width = float((self.covariance[3, 3] - slope @ self.covariance[:3, 3]) * (_FREEDOM - 1))
        prior += np.log(0.75 * AUDIENCE_STEP / np.sqrt(width) / np.exp(prior).sum())
        return prior.astype("f4"), (self.mean[3] + away @ slope)[..., None].astype("f4"), width


def assumed_population(branching: Floats) -> Population:
    return Population(_ASSUMED_MEAN, np.diag(_ASSUMED_SPREAD**2), branching)


def fit_population(lives: Sequence[Sighting], branching: Floats) -> Population:
    """Match the moments of the cascades' posteriors, over and over (expectation-maximisation)."""
    audience = np.stack([life.log_audience for life in lives])
    likelihood = np.stack([life.log_likelihood for life in lives])
    shapes = _coordinates(branching).reshape(-1, 3)
    assumed = population = assumed_population(branching)
    powers = audience[..., None] ** np.arange(3, dtype="f4")
    for _ in range(_PASSES):
        weights, _evidence = population.weigh(audience, likelihood)
        mass, first, second = (weights @ powers).mean(axis=0, dtype=float).reshape(-1, 3).T
        mean = np.append(mass @ shapes, first.sum())
        squares = np.empty((4, 4))
        squares[:3, :3], squares[3, 3] = shapes.T * mass @ shapes, second.sum()
        squares[3, :3] = squares[:3, 3] = first @ shapes
        trust = len(lives) / (len(lives) + _ASSUMED_WEIGHT)
        covariance = trust * (squares - np.outer(mean, mean)) + (1 - trust) * assumed.covariance
        # Audiences differ by orders of magnitude between platforms, so none is assumed.
        mean[:3] = trust * mean[:3] + (1 - trust) * assumed.mean[:3]
        population = Population(mean, covariance, branching)
    return population


def _coordinates(branching: Floats) -> Floats:
    odds = log_odds(branching) if branching.any() else _ASSUMED_MEAN[2:3]
    fresh, steepness = np.log(FADINGS).T[..., None]
    return np.stack(np.broadcast_arrays(fresh, steepness, odds), axis=-1)
