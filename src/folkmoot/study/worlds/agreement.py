"""The runs, set beside what the config expected of them."""

from math import inf

from folkmoot.study.contrasts import FALSE_ALARM, mean_interval
from folkmoot.study.decision import Frozen
from folkmoot.study.worlds.plan import Expected, Plan
from folkmoot.study.worlds.runs import WorldStudy
from folkmoot.worlds.builtin.known import CONFIDENCE, KnownResult, Measured


class Agreement(Frozen):
    """`low` and `high` are an interval of the mean, not percentiles of the runs."""

    metric: str
    arm: str
    source: str
    expected_low: float | None
    expected_high: float | None
    confidence: float
    mean: float | None = None
    """`None` if no such arm was run, or it gave no such metric."""
    low: float | None = None
    high: float | None = None
    agrees: bool | None = None
    """Whether the interval meets what was expected. `None` with fewer than two runs."""


def confidence_of(plan: Plan) -> float:
    """As for the known results, unless the runs stopped by the interval that `until` watches."""
    return 1 - FALSE_ALARM if plan.until else CONFIDENCE


def agreements(study: WorldStudy) -> list[Agreement]:
    return [_agreement(study, each) for each in study.plan.expected]


def _agreement(study: WorldStudy, expected: Expected) -> Agreement:
    asked = Agreement(
        **expected.model_dump(include={"metric", "arm", "source"}),
        expected_low=expected.low,
        expected_high=expected.high,
        confidence=confidence_of(study.plan),
    )
    metric = study.metric_slugs.get(expected.metric)
    found = study.estimate(expected.arm, metric) if metric and expected.is_run else None
    if found is None:
        return asked
    if len(found.values) < 2:
        return asked.model_copy(update={"mean": found.mean})
    if study.plan.until:
        ours = Measured(found.mean, *mean_interval(found), len(found.values))
    elif set(found.values) <= {0, 1} and study.varies(expected.arm):
        ours = Measured.share(map(bool, found.values))
    else:
        ours = Measured.over(found.values)
    low, high = expected.low, expected.high
    span = (-inf if low is None else low, inf if high is None else high)
    known = KnownResult(
        claim=expected.metric,
        source=expected.source,
        kind="analytic",
        reference=span,
        decimals=0,
        ours=ours,
    )
    ends = {"mean": ours.mean, "low": ours.low, "high": ours.high}
    return asked.model_copy(update=ends | {"agrees": known.agrees})
