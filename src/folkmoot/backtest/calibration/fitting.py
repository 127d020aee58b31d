"""From a table of trials and a history's summaries to a set of plausible draws.

A quadratic stands in for the kernel between the trials. It is fitted on all of them, and then
again on those near the answer. Chains of Metropolis steps draw from the posterior that it gives.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from folkmoot.backtest.calibration.shapes import Floats, Selection, Shapes
from folkmoot.backtest.calibration.trials import DIMENSIONS, DOUBTS, bearing_on, constants_at
from folkmoot.backtest.calibration.weights import effective, tempered
from folkmoot.core.errors import InputError
from folkmoot.worlds.platforms.scenario import Constant

DRAWS = 200
NARROWED = 0.7
"""A constant counts as narrowed if its spread falls below this share of what it was."""
_FEWEST_CASCADES = 3
_FEWEST_TRIALS = 100
_WORTH_OF_A_RUN = 60
"""Cascades. Those of one run share its luck, so no number of them tells more than this many."""
_WORTH_OF_THE_MODEL = 100
"""Cascades; assumed. The model is not the world, so no history pins it more tightly than this."""
_RIDGE = 2.0
_NEAR, _FEWEST_NEAR = 0.4, 250
"""The share of the trials that the second quadratic rests on, and their least number."""
_EDGE = 3.0
"""Standard deviations. Beyond this there are no trials, and so no draws."""
_STEPS, _BOOTSTRAPS = 400, 500


@dataclass(frozen=True)
class Table:
    """The trials that left enough cascades of one selection."""

    selection: Selection
    points: Floats
    summaries: Floats
    weights: Floats

    @classmethod
    def of(cls, selection: Selection, points: Floats, found: Sequence[Shapes]) -> "Table":
        counts = np.array([len(shapes) for shapes in found])
        kept = np.flatnonzero(counts >= _FEWEST_CASCADES)
        if len(kept) < _FEWEST_TRIALS:
            raise InputError(
                f"Only {len(kept)} of {len(found)} trials gave cascades as large as the smallest "
                "in this history. Add its smaller cascades, or give more --trials."
            )
        summaries = np.array([selection.summary(found[at]) for at in kept.tolist()])
        weights = 1 / (1 / counts[kept] + 1 / _WORTH_OF_A_RUN)
        return cls(selection, points[kept], summaries, weights)


def fit(tables: Sequence[Table], histories: Sequence[Shapes], seed: int = 0) -> Floats:
    """[DRAWS, DIMENSIONS]"""
    generator = np.random.default_rng(seed)
    targets = [
        _target(table.selection, shapes, generator)
        for table, shapes in zip(tables, histories, strict=True)
    ]
    draws = generator.standard_normal((DRAWS, DIMENSIONS)).clip(-_EDGE, _EDGE)
    for near in (False, True):
        misfits = [
            _Misfit(table, _near(table, draws) if near else table.weights, *target)
            for table, target in zip(tables, targets, strict=True)
        ]
        draws = _wander(draws, misfits, generator)
    return draws


def constants_of(draws: Floats, selections: Sequence[Selection]) -> tuple[Constant, ...]:
    """Without those of a platform that the history does not hold."""
    places = {place for each in selections for place in bearing_on(each.kind)}
    values = [constants_at(point) for point in draws]
    return tuple(
        Constant(
            name=name,
            narrowed=bool(draws[:, place].std() < NARROWED),
            draws=tuple(float(f"{each[name]:.3g}") for each in values),
        )
        for place, name in enumerate(DOUBTS)
        if place in places
    )


def _target(
    selection: Selection, shapes: Shapes, generator: np.random.Generator
) -> tuple[Floats, Floats]:
    """The history's summary, and the covariance within which a model should match it."""
    # The order of a file's rows must not matter.
    shapes = shapes[np.lexsort(shapes.view(np.float64).reshape(len(shapes), -1).T)]
    picks = generator.integers(len(shapes), size=(_BOOTSTRAPS, len(shapes)))
    sampling = np.cov([selection.summary(shapes[each]) for each in picks], rowvar=False)
    slack = np.diag(sampling) * len(shapes) / _WORTH_OF_THE_MODEL
    return selection.summary(shapes), sampling + np.diag(slack)


def _near(table: Table, draws: Floats) -> Floats:
    places = bearing_on(table.selection.kind)
    here, offsets = draws[:, places], table.points[:, places] - draws[:, places].mean(axis=0)
    # Only the directions that the data narrowed tell near from far.
    spreads, directions = np.linalg.eigh(np.cov(here, rowvar=False))
    distances = (offsets @ directions) ** 2 @ np.maximum(0, 1 / (spreads + 0.1) - 1)
    return tempered(table.weights, distances, max(_NEAR * len(distances), _FEWEST_NEAR))


class _Misfit:
    """Twice the negative log likelihood of one history, by a quadratic in the constants."""

    def __init__(self, table: Table, weights: Floats, target: Floats, covariance: Floats) -> None:
        self._places = bearing_on(table.selection.kind)
        self._pairs = np.triu_indices(len(self._places))
        terms, count = self._terms(table.points), effective(weights)
        weights = (weights * count / weights.sum())[:, np.newaxis]
        ridge = np.full(terms.shape[1], _RIDGE)
        ridge[: 1 + len(self._places)] = 1e-6
        products = terms.T @ (weights * terms)
        inverse = np.linalg.inv(products + np.diag(ridge))
        self._slopes = inverse @ terms.T @ (weights * table.summaries)
        residuals = table.summaries - terms @ self._slopes
        # What the trials' own luck leaves in the quadratic.
        freedom = np.trace(inverse @ products)
        error = residuals.T @ (weights * residuals) / max(1, count - freedom) * freedom / count
        whole = covariance + error + 1e-5 * np.eye(len(target))
        self._target, self._whitening = target, np.linalg.cholesky(np.linalg.inv(whole))

    def __call__(self, points: Floats) -> Floats:
        gaps = (self._terms(points) @ self._slopes - self._target) @ self._whitening
        return np.asarray((gaps**2).sum(axis=1))

    def _terms(self, points: Floats) -> Floats:
        own = points[:, self._places]
        squares = own[:, self._pairs[0]] * own[:, self._pairs[1]]
        return np.column_stack([np.ones(len(own)), own, squares])


def _wander(draws: Floats, misfits: Sequence[_Misfit], generator: np.random.Generator) -> Floats:
    """Each draw is a chain. Its steps follow the gaps between the others, and so their shape."""

    def misfit(points: Floats) -> Floats:
        return np.asarray(sum(each(points) for each in misfits))

    present = misfit(draws)
    for step in range(_STEPS):
        # The data come in by degrees, so that no chain is trapped far from the answer.
        heed = min(1.0, 1000 ** (2 * step / _STEPS - 1))
        gaps = draws[generator.permutation(DRAWS)] - draws[generator.permutation(DRAWS)]
        jitter = 0.02 * generator.standard_normal(draws.shape)
        tried = draws + generator.uniform(0.1, 0.6, (DRAWS, 1)) * gaps + jitter
        found = misfit(tried)
        loss = heed * (found - present) + (tried**2 - draws**2).sum(axis=1)
        taken: NDArray[np.bool_] = loss / 2 < generator.exponential(size=DRAWS)
        taken &= (np.abs(tried) <= _EDGE).all(axis=1)
        draws, present = (
            np.where(taken[:, np.newaxis], tried, draws),
            np.where(taken, found, present),
        )
    return draws
