"""Differences between arms. The runs of one repeat are a matched set, so each is taken there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import inf, sqrt

import numpy as np

from folkmoot.core.numerics.student import critical_t, t_beyond
from folkmoot.study import sequential
from folkmoot.study.estimates import COUNTS, NET, Estimate, estimate
from folkmoot.study.runs import Runs, Study
from folkmoot.worlds.platforms.arms import BASELINE

FALSE_ALARM = 0.05
"""The chance of a false finding that an interval, or a whole family of tests, allows."""

Pair = tuple[str, str]


@dataclass(frozen=True)
class Contrast(Estimate):
    """`values` are `arm` less `against`. `low` and `high` are a 95% interval of their mean."""

    against: str
    error: float
    """The standard error: 0 only for identical arms, and infinite for a single repeat."""
    widest: float
    """The interval never reaches beyond this, either way."""
    is_sequential: bool = False
    """Whether the results decided how many repeats there are, which the interval allows for."""

    @property
    def id(self) -> str:
        return "dif-" + ".".join(
            filter(None, (self.arm, self.against, self.quantity, self.subject))
        )

    @property
    def won(self) -> float:
        """The share of the repeats in which `arm` is the higher."""
        return float((self.values > 0).mean())

    @property
    def lost(self) -> float:
        return float((self.values < 0).mean())

    @property
    def p(self) -> float:
        """Of the two-sided paired t-test, or of its sequential form."""
        if self.error in (0, inf):
            return 1.0
        if self.is_sequential:
            return sequential.chance(len(self.values), self.mean / self.error)
        return t_beyond(len(self.values) - 1, self.mean / self.error)


@dataclass(frozen=True)
class Comparison:
    """A contrast, seen as one of many that were made."""

    contrast: Contrast
    p_holm: float
    joint_low: float
    joint_high: float
    """All the family's joint intervals hold at once, 95 times in 100 (Bonferroni)."""


def identical(first: Runs, second: Runs) -> bool:
    """The same runs: because the arms are equal, or because what differs changed nothing."""
    return first.series == second.series or all(
        ours.metrics == theirs.metrics and np.array_equal(ours.support, theirs.support)
        for ours, theirs in zip(first.outcomes, second.outcomes, strict=True)
    )


def originals(study: Study) -> dict[str, str]:
    """For each arm, the first arm that is identical to it, which is most often itself."""
    return {
        name: next(other for other, theirs in study.arms.items() if identical(runs, theirs))
        for name, runs in study.arms.items()
    }


def pairs(study: Study) -> list[Pair]:
    """Each arm against the baseline, then against each later arm."""
    names = [name for name in study.arms if name != BASELINE]
    return [(name, BASELINE) for name in names] + list(combinations(names, 2))


def contrast(study: Study, arm: str, against: str, quantity: str, subject: str = "") -> Contrast:
    ours, theirs = (
        replace(estimate(study.arms[each], quantity, subject), arm=each) for each in (arm, against)
    )
    counted = quantity in COUNTS
    same = identical(study.arms[arm], study.arms[against])
    widest = inf if counted else 2.0 if quantity in NET else 1.0
    if counted and len(ours.values) == 1 and not same:
        # A count has no ceiling, so its own size stands in.
        widest = max(ours.mean, theirs.mean, 1.0)
    grain = 1.0 if counted else 1 / study.scenario.size.crowd  # One action, or one person.
    looked = study.scenario.size.until is not None
    return paired(ours, theirs, same=same, grain=grain, widest=widest, is_sequential=looked)


def paired(
    ours: Estimate,
    theirs: Estimate,
    *,
    same: bool,
    grain: float,
    widest: float = inf,
    is_sequential: bool = False,
) -> Contrast:
    """`grain` is the least difference that a run can show: a few repeats can agree by luck."""
    values = ours.values - theirs.values
    if same:
        error = 0.0
    elif len(values) == 1:
        error = inf  # One repeat rules nothing out.
    else:
        spread = float(values.std(ddof=1))
        error = (spread if spread > 1e-12 else grain) / sqrt(len(values))
    mean = float(values.mean())
    low, high = _interval(mean, error, len(values), widest, FALSE_ALARM, is_sequential)
    return Contrast(
        ours.arm,
        ours.quantity,
        ours.subject,
        mean,
        low,
        high,
        values,
        theirs.arm,
        error,
        widest,
        is_sequential,
    )


def mean_interval(found: Estimate) -> tuple[float, float]:
    """The 95% interval of its mean, which holds at whatever repeat the runs stopped."""
    count = len(found.values)
    error = float(found.values.std(ddof=1)) / sqrt(count) if count > 1 else inf
    return _interval(found.mean, error, count, inf, FALSE_ALARM, is_sequential=True)


def find_contrast(study: Study, contrast_id: str) -> Contrast:
    arm, against, quantity, *subject = contrast_id.removeprefix("dif-").split(".", 3)
    return contrast(study, arm, against, quantity, *subject)


def compare(study: Study, quantity: str, subjects: Sequence[str] = ("",)) -> list[Comparison]:
    """Every pair of arms on every subject, as one family."""
    found = [contrast(study, *pair, quantity, each) for each in subjects for pair in pairs(study)]
    return as_family(found, originals(study))


def as_family(found: Sequence[Contrast], original: Mapping[str, str]) -> list[Comparison]:
    """A copy of an arm, which has the same `original`, adds no test."""

    def test_of(found: Contrast) -> tuple[str, frozenset[str]]:
        return found.subject, frozenset((original[found.arm], original[found.against]))

    tests = {test_of(each): each.p for each in found if each.error}
    adjusted = dict(zip(tests, holm(list(tests.values())), strict=True))
    level = FALSE_ALARM / max(len(tests), 1)
    return [
        Comparison(
            each,
            adjusted.get(test_of(each), 1.0),
            *_interval(
                each.mean, each.error, len(each.values), each.widest, level, each.is_sequential
            ),
        )
        for each in found
    ]


def holm(chances: Sequence[float]) -> list[float]:
    """P-values adjusted by Holm's step-down method, in the order given."""
    adjusted, floor = [1.0] * len(chances), 0.0
    for step, place in enumerate(np.argsort(chances, kind="stable")):
        floor = adjusted[place] = min(1.0, max(floor, (len(chances) - step) * chances[place]))
    return adjusted


def _interval(
    mean: float, error: float, repeats: int, widest: float, false_alarm: float, is_sequential: bool
) -> tuple[float, float]:
    if error in (0, inf):
        half = error
    elif is_sequential:
        half = error * sequential.critical(repeats, false_alarm)
    else:
        half = error * critical_t(repeats - 1, false_alarm)
    return max(mean - half, -widest), min(mean + half, widest)
