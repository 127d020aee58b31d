"""The fitted term: a Gaussian process over the differences between the arms of each past test.

A test's own level says more of its story and its day than of its words, so it is left out. With
few tests or few clicks the term stays near 0, and the general model stands.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, log
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from folkmoot.casting.response.history import PastTest
from folkmoot.casting.response.likeness import Likeness, Matrix, Messages, Respect, likeness_in
from folkmoot.casting.response.reading import Message
from folkmoot.core.numerics.cholesky import Cholesky

Number = TypeVar("Number", bound=np.floating)
Mix = Mapping[Respect, float]
MIXES: tuple[Mix, ...] = (
    {"style": 0.8, "words": 0.15, "form": 0.05},
    {"style": 0.3, "words": 0.6, "form": 0.1},
    {"style": 0.3, "words": 0.1, "form": 0.6},
)
"""The first is kept unless the tests clearly favour another."""

# All assumed. Variances are of the logarithm of the response.
_QUIRK = 0.15**2
"""The variance of an arm that its words do not explain."""
_USUAL_VARIANCE = 0.05
"""Of the fitted term. The tests may double or halve it, again and again."""
_DOUBLINGS = 2.0
"""How many of those are to be expected (standard deviation)."""
_NOISE_CREDIT = 20
"""The comparisons that it takes to half overrule the expected noise."""
_CLEARLY = 2.0
"""In log evidence."""
_MOST_ARMS = 6000
"""Time grows with the cube, so a longer history is fitted in parts, which are averaged."""


@dataclass(frozen=True)
class Estimate:
    """Of some messages, in logarithms of their response."""

    means: NDArray[np.float64]
    covariance: NDArray[np.float64]


@dataclass(frozen=True)
class _Solved:
    mix: Mix
    variance: float
    factor: Cholesky
    weights: NDArray[np.floating]
    noise: float
    evidence: float


@dataclass(frozen=True)
class _Part:
    tested: Messages
    contrasts: Sequence[Matrix]
    likenesses: Mapping[Respect, Likeness]
    solved: _Solved

    def estimate(self, messages: Messages) -> Estimate:
        solved = self.solved
        across = _compared(self.contrasts, self._prior(self.tested, messages))
        known = solved.factor.whiten(across)
        left = self._prior(messages, messages) - known.T @ known + _QUIRK * np.eye(len(messages))
        return Estimate(solved.weights.astype(np.float64) @ across, solved.noise * left)

    def _prior(self, these: Messages, those: Messages) -> Matrix:
        alike = {name: likeness(these, those) for name, likeness in self.likenesses.items()}
        return _mixed(alike, self.solved.mix, self.solved.variance)


class FittedTerm:
    """What past tests add to the draw of a message's wording. With none, that is nothing."""

    def __init__(
        self,
        tests: Sequence[PastTest],
        messages: Mapping[str, Message],
        mixes: Sequence[Mix] = MIXES,
    ) -> None:
        count = min(ceil(sum(len(test.arms) for test in tests) / _MOST_ARMS), len(tests))
        self._parts = [_fit(tests[at::count], messages, mixes) for at in range(count)]

    def draw(self, messages: Messages) -> Estimate:
        """The general draw and the fitted one. A study's appeals are its own, and come apart."""
        general = np.array([message.draw for message in messages])
        if not self._parts:
            return Estimate(general, (_USUAL_VARIANCE + _QUIRK) * np.eye(len(messages)))
        found = [part.estimate(messages) for part in self._parts]
        return Estimate(
            general + np.mean([each.means for each in found], axis=0),
            np.mean([each.covariance for each in found], axis=0),
        )


def counting_noise(test: PastTest) -> NDArray[np.float64]:
    """For each arm, the variance that chance gives to the logarithm of its rate."""
    impressions, rate = np.array([arm.impressions for arm in test.arms], float), _rate(test)
    return np.asarray((1 - rate) / (impressions * rate), np.float64)


def _rate(test: PastTest) -> float:
    return sum(arm.clicks for arm in test.arms) / sum(arm.impressions for arm in test.arms)


def _fit(tests: Sequence[PastTest], messages: Mapping[str, Message], mixes: Sequence[Mix]) -> _Part:
    tested = [messages[arm.text] for test in tests for arm in test.arms]
    contrasts = [*map(_contrasts, tests)]
    expected = np.array([message.appeal + message.draw for message in tested])
    surprise = _compared(contrasts, np.concatenate([*map(_log_rates, tests)]) - expected)
    likenesses = {respect: likeness_in(respect, tested) for respect in mixes[0]}
    alike = {
        respect: _compared(contrasts, _compared(contrasts, likeness(tested, tested)).T)
        for respect, likeness in likenesses.items()
    }
    return _Part(tested, contrasts, likenesses, _likeliest(alike, mixes, surprise))


def _log_rates(test: PastTest) -> NDArray[np.float64]:
    """Each arm is given one more click, at the test's own rate."""
    return np.log([(arm.clicks + 1) / (arm.impressions + 1 / _rate(test)) for arm in test.arms])


def _contrasts(test: PastTest) -> Matrix:
    """Comparisons of the arms that are blind to the test's level, each with a noise of 1."""
    sureness = (counting_noise(test) + _QUIRK) ** -0.5
    blind = np.linalg.svd(sureness[np.newaxis]).Vh[1:]
    return np.asarray(blind * sureness, np.float32)


def _compared(contrasts: Sequence[Matrix], by_arm: NDArray[Number]) -> NDArray[Number]:
    """From a row for each arm to a row for each comparison. Each test takes its own arms."""
    found = np.empty((sum(map(len, contrasts)), *by_arm.shape[1:]), by_arm.dtype)
    row = arm = 0
    for own in contrasts:
        rows, arms = own.shape
        np.matmul(own, by_arm[arm : arm + arms], out=found[row : row + rows])
        row, arm = row + rows, arm + arms
    return found


def _likeliest(
    alike: Mapping[Respect, Matrix], mixes: Sequence[Mix], surprise: NDArray[np.float64]
) -> _Solved:
    """The variance, and then the mix, under which these tests were most to be expected."""
    best = usual = _solve(alike, mixes[0], _USUAL_VARIANCE, surprise)
    for step in (2.0, 0.5):
        while (tried := _solve(alike, best.mix, best.variance * step, surprise)).evidence > (
            best.evidence
        ):
            best = tried
        if best is not usual:
            break
    others = (_solve(alike, mix, best.variance, surprise) for mix in mixes[1:])
    rival = max(others, key=lambda solved: solved.evidence, default=best)
    return rival if rival.evidence > best.evidence + _CLEARLY else best


def _solve(
    alike: Mapping[Respect, Matrix], mix: Mix, variance: float, surprise: NDArray[np.float64]
) -> _Solved:
    covariance = _mixed(alike, mix, variance)
    covariance[np.diag_indices_from(covariance)] += 1
    factor = Cholesky(covariance)
    weights = factor.solve(surprise)
    count = len(surprise) + _NOISE_CREDIT
    noise = (float(surprise @ weights) + _NOISE_CREDIT) / count
    fit = -count / 2 * log(noise) - factor.log_determinant / 2
    oddness = (log(variance / _USUAL_VARIANCE, 2) / _DOUBLINGS) ** 2 / 2
    return _Solved(mix, variance, factor, weights, noise, fit - oddness)


def _mixed(alike: Mapping[Respect, Matrix], mix: Mix, variance: float) -> Matrix:
    total = np.zeros_like(next(iter(alike.values())))
    for respect, share in mix.items():
        total += share * variance * alike[respect]
    return total
