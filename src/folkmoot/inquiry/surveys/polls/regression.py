"""Gaussian process regression over dials, with the weight of each likeness fitted to the polls."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.numerics.cholesky import Cholesky
from folkmoot.core.numerics.descent import minimise
from folkmoot.inquiry.respondents.minds import Floats
from folkmoot.inquiry.surveys.polls.likeness import Rows, likenesses

_DOUBT = 1.0
"""The standard deviation of the logarithm of a weight, before any poll is seen (assumed)."""
_STEADYING = 5
"""As many dials of the usual size as this are added to each series, to steady its own size."""
_MOST_FITTED = 300
_STRETCHES = 10


@dataclass(frozen=True)
class Series:
    """What one group did, beyond what was expected, at some of the past rows."""

    at: NDArray[np.int64]
    values: Floats
    noise: Floats


@dataclass(frozen=True)
class Belief:
    """About one question's dials."""

    mean: Floats
    covariance: Floats


def regress(
    past: Rows | None, series: Sequence[Series], asked: Rows, usual: Floats
) -> tuple[list[list[Belief]], list[Belief]]:
    """For each series, a belief about each asked question; then the same for an unpolled group."""
    sizes = _sizes(series, usual)
    weights = _fit(past, series, sizes, usual) if past and series else usual**2
    questions = [np.flatnonzero(asked.question == q) for q in range(asked.question[-1] + 1)]
    priors = [_covariance(rows, rows, weights) for rows in map(asked.__getitem__, questions)]
    unseen = [Belief(np.zeros(len(prior)), prior) for prior in priors]
    if not (past and series):
        return [], unseen
    within, across = _covariance(past, past, weights), _covariance(past, asked, weights)
    beliefs = []
    for each, size in zip(series, sizes, strict=True):
        root = Cholesky(within[np.ix_(each.at, each.at)] + np.diag(each.noise / size**2))
        told = root.whiten(across[each.at])
        means = told.T @ root.whiten(each.values)
        beliefs.append(
            [
                Belief(means[at], size**2 * (prior - told[:, at].T @ told[:, at]))
                for at, prior in zip(questions, priors, strict=True)
            ]
        )
    return beliefs, unseen


def _covariance(a: Rows, b: Rows, weights: Floats) -> Floats:
    return np.asarray(sum(w * way for w, way in zip(weights, likenesses(a, b), strict=True)))


def _sizes(series: Sequence[Series], usual: Floats) -> Floats:
    """How far each group strays, against the others: parties differ more than sexes do."""
    if not series:
        return np.zeros(0)
    pooled = np.mean(np.concatenate([each.values for each in series]) ** 2) + usual.min() ** 2
    own = [(s.values @ s.values + _STEADYING * pooled) / (len(s.at) + _STEADYING) for s in series]
    return np.asarray(np.sqrt(np.array(own) / np.mean(own)))


def _fit(past: Rows, series: Sequence[Series], sizes: Floats, usual: Floats) -> Floats:
    """The likeliest weights, held near the usual ones. Groups polled alike are solved together."""
    kept = _sample(len(past.level))
    rows = past[kept]
    ways = np.array(list(likenesses(rows, rows)))
    alike: dict[tuple[int, ...], list[Floats]] = defaultdict(list)
    for each, size in zip(series, sizes, strict=True):
        _, places, own = np.intersect1d(kept, each.at, return_indices=True)
        if len(own):
            alike[tuple(places)].append(
                np.array([each.values[own] / size, each.noise[own] / size**2])
            )
    blocks = [(np.ix_(at, at), np.array(columns)) for at, columns in alike.items()]
    centre = 2 * np.log(usual)

    def cost(logs: Floats) -> tuple[float, Floats]:
        whole = np.tensordot(np.exp(logs), ways, 1)
        total, pull = 0.0, np.zeros_like(whole)
        for at, columns in blocks:
            values, noise = columns[:, 0].T, columns[:, 1].mean(axis=0)
            root = Cholesky(whole[at] + np.diag(noise))
            inverse = root.inverse()
            solved = inverse @ values
            total += ((solved * values).sum() + len(columns) * root.log_determinant) / 2
            pull[at] += (len(columns) * inverse - solved @ solved.T) / 2
        away = (logs - centre) / _DOUBT
        return total + away @ away / 2, np.exp(logs) * np.tensordot(ways, pull, 2) + away / _DOUBT

    return np.exp(minimise(cost, centre, reach=8 * _DOUBT))


def _sample(count: int) -> NDArray[np.int64]:
    """All the rows, or evenly spaced stretches of them, which keep batteries together."""
    if count <= _MOST_FITTED:
        return np.arange(count)
    length = _MOST_FITTED // _STRETCHES
    starts = np.linspace(0, count - length, _STRETCHES).astype(np.int64)
    return np.unique(starts[:, np.newaxis] + np.arange(length))
