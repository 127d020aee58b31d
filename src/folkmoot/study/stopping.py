"""When a study has repeats enough. The answer follows from the runs alone, in their order."""

from collections.abc import Iterator, Sequence
from math import isfinite
from typing import Literal

from folkmoot.core.errors import InputError
from folkmoot.study.contrasts import FALSE_ALARM, Comparison, compare, mean_interval
from folkmoot.study.decision import Frozen, Range, metric_name
from folkmoot.study.estimates import Estimate, estimate
from folkmoot.study.ranking import SMALLEST_LEAD, STEADY, measure_of, rank
from folkmoot.study.runs import Study
from folkmoot.study.sequential import surely_rarer
from folkmoot.worlds.platforms.scenario import Scenario, Until

BATCH = 10
"""The repeats before the first look, and the fewest between two."""

Reason = Literal["decided", "tied", "narrow", "cap"]


class Stopping(Frozen):
    until: Until
    cap: int
    repeats: int
    reason: Reason
    """`cap` where the aim is not met."""
    metric: str | None
    """The one that was watched."""
    margin: float | None
    """How far the widest watched interval reaches either way; `None` where it has no end."""
    mean: Range | None
    """Where there is no comparison: the mean of the metric, with its 95% interval."""


def looks(until: Until | None, cap: int) -> Iterator[int]:
    """The repeats after each batch. Batches grow, so that looking costs little."""
    repeats = BATCH
    while until and repeats < cap:
        yield repeats
        repeats += max(BATCH, repeats // 4)
    yield cap


def check_until(until: Until | None, cap: int, *, compares: bool) -> None:
    if until and cap < BATCH:
        raise InputError(
            f"--until first looks after {BATCH} repeats, and --repeats caps them at {cap}. Give "
            f"--repeats {BATCH} or more."
        )
    if until == "decided" and not compares:
        raise InputError(
            "--until decided needs something to compare. Add an arm, or give a margin, as in "
            "--until 0.01."
        )


def check_stopping(scenario: Scenario) -> None:
    check_until(scenario.size.until, scenario.size.repeats, compares=bool(scenario.arms))


def stopping(study: Study) -> Stopping | None:
    """`None` for a study whose repeats were fixed."""
    size, measure = study.scenario.size, measure_of(study)
    if size.until is None:
        return None
    compared = compare(study, measure)
    return judged(
        size.until,
        study.written.size.repeats,
        size.repeats,
        metric=metric_name(measure),
        compared=compared,
        alone=None if compared else estimate(study.baseline, measure),
        decision=_decision(study, compared) if compared else "cap",
    )


def judged(
    until: Until,
    cap: int,
    repeats: int,
    *,
    metric: str | None,
    compared: Sequence[Comparison],
    alone: Estimate | None,
    decision: Reason,
) -> Stopping:
    """`alone` is watched where there is no comparison."""
    ends = [(each.contrast.low, each.contrast.high) for each in compared]
    ends += [mean_interval(alone)] if alone else []
    margin = max(((high - low) / 2 for low, high in ends), default=float("inf"))
    mean = None
    if alone and isfinite(margin):
        mean = Range(mean=alone.mean, low=ends[-1][0], high=ends[-1][1])
    return Stopping(
        until=until,
        cap=cap,
        repeats=repeats,
        reason=decision if until == "decided" else "narrow" if margin <= until else "cap",
        metric=metric,
        margin=margin if isfinite(margin) else None,
        mean=mean,
    )


def _decision(study: Study, compared: Sequence[Comparison]) -> Reason:
    ranking = rank(study)
    if ranking.withheld:
        return "cap"
    if ranking.winner:
        return "decided"
    by_pair = {frozenset((each.contrast.arm, each.contrast.against)): each for each in compared}
    ties = (by_pair[frozenset((ranking.leader, rival))] for rival in ranking.tied[1:])
    return "tied" if all(map(_stays_tied, ties)) else "cap"


def _stays_tied(comparison: Comparison) -> bool:
    """The lead is surely too small to count, or surely too unsteady."""
    values = comparison.contrast.values
    ahead = int(max((values > 0).sum(), (values < 0).sum()))
    is_small = max(-comparison.joint_low, comparison.joint_high) < SMALLEST_LEAD
    return is_small or surely_rarer(ahead, len(values), STEADY, FALSE_ALARM)
