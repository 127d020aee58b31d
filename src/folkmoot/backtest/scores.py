"""Scores with intervals. Related cases err together, so whole groups are resampled."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

from folkmoot.backtest.folds import numbered
from folkmoot.backtest.result import Better, Difference, Measure, Range, Unit, Verdict
from folkmoot.backtest.wording import Wording
from folkmoot.core.draws import below, keyed, name_key
from folkmoot.core.numerics.normal import normal_below
from folkmoot.core.numerics.student import critical_t
from folkmoot.study.contrasts import FALSE_ALARM

_RESAMPLES = 2000
_FEWEST_GROUPS = 6
"""Fewer fall all on one side by luck more than once in twenty."""


def measure(
    key: str,
    name: Wording,
    values: Mapping[str, ArrayLike],
    groups: Iterable[Hashable],
    *,
    better: Better = "lower",
    unit: Unit = "number",
    aim: float | None = None,
    weights: ArrayLike | None = None,
) -> Measure:
    """Each method's mean over the same units, and the first's difference from each other one."""
    group = numbered(groups)
    weight = np.ones(len(group)) if weights is None else np.asarray(weights, float)
    table = np.array([np.asarray(each, float) for each in values.values()])
    if not len(group) or table.shape[1:] != group.shape or not np.isfinite(table).all():
        raise ValueError(f"{key} needs a finite value from each method for each of its units")
    sums = np.array([np.bincount(group, row * weight) for row in (*table, 1)])
    count = int((sums[-1] > 0).sum())
    sums = sums[:, sums[-1] > 0]
    means = sums[:-1].sum(axis=1) / sums[-1].sum()
    totals = np.array([sums[:, picks].sum(axis=1) for picks in _picks(count, _RESAMPLES)]).T
    again = totals[:-1] / totals[-1]

    scores = {method: _range(means[at], again[at], count) for at, method in enumerate(values)}
    if unit == "share":
        scores = {method: _widened(score, count) for method, score in scores.items()}
    differences = {}
    for at, other in list(enumerate(values))[1:]:
        gap = _range(means[0] - means[at], again[0] - again[at], count)
        differences[other] = Difference(
            **gap.model_dump(),
            ratio=means[0] / means[at] if means[at] else None,
            verdict=_verdict(gap, better, count),
        )
    return Measure(
        key=key,
        name=name,
        better=better,
        unit=unit,
        aim=aim,
        count=len(group),
        scores=scores,
        differences=differences,
    )


def resampled(
    statistic: Callable[[NDArray[np.intp]], float], groups: Iterable[Hashable], times: int = 400
) -> Range:
    """Any statistic of the units at the given places."""
    group = numbered(groups)
    order, sizes = np.argsort(group, kind="stable"), np.bincount(group)
    starts = sizes.cumsum() - sizes
    again = []
    for picks in _picks(len(sizes), times):
        taken = sizes[picks]
        shifts = np.repeat(starts[picks] - (taken.cumsum() - taken), taken)
        again.append(statistic(order[shifts + np.arange(taken.sum())]))
    return _range(statistic(np.arange(len(group))), np.array(again, float), len(sizes))


def _picks(count: int, times: int) -> Iterator[NDArray[np.int64]]:
    for key in keyed(name_key("bootstrap"), np.arange(times)):
        yield below(keyed(key, np.arange(count)), count)


def _range(value: float, again: NDArray[np.float64], groups: int) -> Range:
    again = again[np.isfinite(again)]
    if groups < 2 or not len(again):
        return Range(mean=value)
    # Plain percentiles are too narrow for few groups, so the tails follow Student's t.
    tail = float(normal_below(-sqrt(groups / (groups - 1)) * critical_t(groups - 1, FALSE_ALARM)))
    low, high = np.quantile(again, [tail, 1 - tail])
    return Range(mean=value, low=low, high=high)


def _widened(share: Range, groups: int) -> Range:
    """Resampling finds no doubt where every case ends alike, so the exact bound stands in."""
    bound = (FALSE_ALARM / 2) ** (1 / groups)
    if share.low == share.high == 1:
        return Range(mean=1, low=bound, high=1)
    return Range(mean=0, low=0, high=1 - bound) if share.low == share.high == 0 else share


def _verdict(gap: Range, better: Better, groups: int) -> Verdict | None:
    if better == "neither":
        return None
    if groups < _FEWEST_GROUPS or gap.low is None or gap.high is None or gap.low <= 0 <= gap.high:
        return "unclear"
    return "better" if (gap.mean > 0) == (better == "higher") else "worse"
