"""Which arm does best, if any does. Saying nothing is one of the options."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from folkmoot.study.contrasts import FALSE_ALARM, Comparison, Pair, compare, originals
from folkmoot.study.estimates import estimate
from folkmoot.study.runs import Runs, Study

# All four are assumed.
FEWEST_TO_RANK = 5
"""Repeats. With fewer, the test would rest on little but the normal curve."""
SMALLEST_LEAD = 0.01
"""In net support. A smaller lead does not matter, however sure it is."""
STEADY = 0.75
"""The share of the repeats that a lead must hold in. More repeats do not ease this."""
MOST_FAILED = 0.1
"""The share of an arm's live turns that may fail before nothing is ranked."""

Verdict = Literal["winner", "too_close", "identical", "too_few_runs", "too_many_failures"]
Standing = Literal["clear", "chance", "small", "unsteady", "identical"]
"""A lead is clear, or else falls short for this reason."""


@dataclass(frozen=True)
class Ranking:
    measure: str
    segment: str
    order: tuple[str, ...]
    """The highest mean first."""
    standings: dict[Pair, Standing]
    """Of each arm's lead over each that follows it."""
    withheld: Verdict | None
    """Why no lead counts at all."""
    comparisons: int
    """How many tests were allowed for."""

    @property
    def leader(self) -> str:
        return self.order[0]

    def beats(self, arm: str, other: str) -> bool:
        return not self.withheld and self.standings.get((arm, other)) == "clear"

    def identical(self, arm: str, later: str) -> bool:
        return self.standings.get((arm, later)) == "identical"

    @property
    def tied(self) -> list[str]:
        """The leader, and all that it does not beat."""
        return [arm for arm in self.order if not self.beats(self.leader, arm)]

    @property
    def worse(self) -> list[str]:
        return [arm for arm in self.order if self.beats(self.leader, arm)]

    @property
    def verdict(self) -> Verdict:
        if self.withheld:
            return self.withheld
        rivals = {self.standings[self.leader, arm] for arm in self.tied[1:]}
        return "winner" if not rivals else "identical" if rivals == {"identical"} else "too_close"

    @property
    def winner(self) -> str | None:
        return self.leader if self.verdict == "winner" else None

    @property
    def rivals(self) -> list[str]:
        """Those behind the leader that are no copy of it, nor of each other."""
        return [
            arm for arm in self.order[1:] if not any(self.identical(o, arm) for o in self.order)
        ]


def measure_of(study: Study) -> str:
    """Net support; or net opposition, where every statement argues against the proposal."""
    stances = [arm.appraisal.stance for arm in study.scenario.arms if arm.text and arm.appraisal]
    return "counter-margin" if stances and max(stances) < 0 else "margin"


def rank(study: Study) -> Ranking:
    return _rankings(study, [""])[""]


def rank_by_segment(study: Study) -> dict[str, Ranking]:
    """All the segments' comparisons are one family."""
    return _rankings(study, [segment.id for segment in study.scenario.segments])


def turns(runs: Runs) -> tuple[int, int]:
    """The live turns of an arm that failed, and all that were asked for."""
    outcomes = runs.outcomes
    return sum(o.failed_turns for o in outcomes), sum(o.voiced_turns for o in outcomes)


def _withheld(study: Study) -> Verdict | None:
    if any(failed > MOST_FAILED * asked for failed, asked in map(turns, study.arms.values())):
        return "too_many_failures"
    return "too_few_runs" if study.scenario.size.repeats < FEWEST_TO_RANK else None


def _rankings(study: Study, segments: Sequence[str]) -> dict[str, Ranking]:
    measure, withheld = measure_of(study), _withheld(study)
    standings: dict[str, dict[Pair, Standing]] = {segment: {} for segment in segments}
    for each in compare(study, measure, segments):
        arm, against = each.contrast.arm, each.contrast.against
        standings[each.contrast.subject] |= dict.fromkeys(
            [(arm, against), (against, arm)], _standing(each)
        )
    distinct = len(set(originals(study).values()))
    tests = len(segments) * distinct * (distinct - 1) // 2
    rankings = {}
    for segment, both_ways in standings.items():
        means = {arm: estimate(runs, measure, segment).mean for arm, runs in study.arms.items()}
        order = tuple(sorted(means, key=lambda arm: -means[arm]))
        ahead = {(a, b): s for (a, b), s in both_ways.items() if order.index(a) < order.index(b)}
        rankings[segment] = Ranking(measure, segment, order, ahead, withheld, tests)
    return rankings


def _standing(comparison: Comparison) -> Standing:
    found = comparison.contrast
    if not found.error:
        return "identical"
    if comparison.p_holm > FALSE_ALARM:
        return "chance"
    if abs(found.mean) < SMALLEST_LEAD:
        return "small"
    return "clear" if (found.won if found.mean > 0 else found.lost) >= STEADY else "unsteady"
