"""The pairs of arms that met in a test, and how each came out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from folkmoot.casting.response.fitting import Estimate, counting_noise
from folkmoot.casting.response.history import PastTest
from folkmoot.core.numerics.normal import normal_below

_SIGNIFICANT = 1.959964
_LEVEL = 1e-9
"""Scores this close are a tie."""


@dataclass(frozen=True)
class Pairs:
    """Pairs whose rates are equal have no right order, and are left out."""

    tests: Sequence[PastTest]
    winners: list[NDArray[np.intp]]
    losers: list[NDArray[np.intp]]
    """For each test, places among its arms."""
    clear: NDArray[np.bool_]
    """For each pair: whether it differs at p < 0.05, by a two-sided test of two proportions."""

    @classmethod
    def of(cls, tests: Sequence[PastTest]) -> "Pairs":
        winners, losers, clear = [], [], []
        for test in tests:
            shown, clicks = np.array([arm[1:] for arm in test.arms], float).T
            rates = clicks / shown
            won, lost = np.nonzero(np.greater.outer(rates, rates))
            pooled = (clicks[won] + clicks[lost]) / (shown[won] + shown[lost])
            error = np.sqrt(pooled * (1 - pooled) * (1 / shown[won] + 1 / shown[lost]))
            winners.append(won)
            losers.append(lost)
            clear.append(rates[won] - rates[lost] > _SIGNIFICANT * error)
        return cls(tests, winners, losers, np.concatenate(clear))

    def each(self, by_test: ArrayLike) -> NDArray[np.generic]:
        return np.repeat(by_test, [len(won) for won in self.winners])

    def ordered(self, scores: Iterable[NDArray[np.float64]]) -> NDArray[np.float64]:
        """1 where the winner has the higher score, and a half for a tie."""
        sides = zip(scores, self.winners, self.losers, strict=True)
        leads = np.concatenate([own[won] - own[lost] for own, won, lost in sides])
        return np.where(np.abs(leads) < _LEVEL, 0.5, leads > 0)

    def chances(self, estimates: Iterable[Estimate]) -> NDArray[np.float64]:
        """The chance that the winner was given, in a test of this size."""
        found = []
        for test, estimate, won, lost in zip(
            self.tests, estimates, self.winners, self.losers, strict=True
        ):
            spread = estimate.covariance + np.diag(counting_noise(test))
            variance = spread[won, won] + spread[lost, lost] - 2 * spread[won, lost]
            lead = estimate.means[won] - estimate.means[lost]
            found.append(normal_below(lead / np.sqrt(variance)))
        return np.concatenate(found)
