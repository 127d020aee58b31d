"""`results.json`. Estimates are keyed by arm."""

from dataclasses import asdict
from itertools import product
from operator import not_
from typing import Any, Literal

from pydantic import Field

from folkmoot.core.fitness import Fitness
from folkmoot.core.language import Language
from folkmoot.store.usage import Usage
from folkmoot.study.decision import (
    ArmSummary,
    Contrast,
    Decision,
    Frozen,
    RaisedObjection,
    Range,
    arm_summaries,
    as_range,
    contrasts,
    decision,
    metric_name,
    objections,
)
from folkmoot.study.estimates import estimate
from folkmoot.study.hinges import Hinge, deciding_pairs, hinges
from folkmoot.study.ranking import measure_of
from folkmoot.study.runs import Runs, Study
from folkmoot.study.sensitivity import correlations
from folkmoot.study.stopping import Stopping, stopping
from folkmoot.worlds.platforms.outcome import METRICS
from folkmoot.worlds.platforms.scenario import Voice

_OF_SEGMENTS = ("start-support", "support", "opposition", "support-change", "opposition-change")
_OF_THE_CROWD = (*METRICS, "undecided", "support-change", "opposition-change", "margin")
_OF_POSTERS = ("posters", "poster-support", "poster-opposition")
_OF_NARRATIVES = ("reach", "carried")


class Metric(Range):
    runs: list[float]


class Breakdown(Frozen):
    name: str
    metrics: dict[str, dict[str, Range]]


class SegmentBreakdown(Breakdown):
    contrasts: list[Contrast]


class CitedClaim(Frozen):
    text: str
    cites: list[str]
    by: Literal["code", "model"] = "code"


class NotableRun(Frozen):
    arm: str
    role: str
    repeat: int
    actions: str


class Timing(Frozen):
    share: float
    """Of the runs, those in which it happened."""
    minutes: Range | None
    """From the start, in those runs."""


class Disclosure(Frozen):
    """One secret in one arm."""

    out: Timing
    leaked: float
    """The share of the runs in which it was out before its embargo lifted."""
    crowd: Range
    principals: dict[str, Timing]


class Seconds(Frozen):
    simulate: float


class StudyResults(Frozen):
    def to_json(self) -> str:
        return self.model_dump_json(indent=2) + "\n"


class Results(StudyResults):
    format: Literal[1] = 1
    question: str
    proposal: str
    language: Language
    model: str
    mock: bool
    voice: Voice
    answer: str
    engine: str
    seed: int
    settings: dict[str, int | float]
    arms: dict[str, ArmSummary]
    decision: Decision | None
    stopping: Stopping | None = Field(default=None, exclude_if=not_)
    metrics: dict[str, dict[str, Metric]]
    contrasts: list[Contrast]
    objections: list[RaisedObjection]
    segments: dict[str, SegmentBreakdown]
    narratives: dict[str, Breakdown]
    secrets: dict[str, dict[str, Disclosure]] = Field(default={}, exclude_if=not_)
    promises: dict[str, dict[str, float]] = Field(default={}, exclude_if=not_)
    """The share of the runs in which each was kept."""
    assumptions: dict[str, dict[str, float]]
    """The correlation of each drawn assumption with final support."""
    hinges: list[Hinge]
    notable_runs: list[NotableRun]
    claims: list[CitedClaim]
    usage: Usage
    fitness: Fitness | None = None
    agent_steps: int
    seconds: Seconds


def measured(study: Study) -> dict[str, Any]:
    """The fields of `Results` that follow from the stored runs alone, as JSON values."""
    scenario, measure = study.scenario, measure_of(study)

    def table(quantities: tuple[str, ...], subject: str = "") -> dict[str, Any]:
        rows: dict[str, Any] = {}
        for quantity, runs in product(quantities, study.arms.values()):
            found = estimate(runs, quantity, subject)
            row = as_range(found) | ({} if subject else {"runs": found.values.tolist()})
            rows.setdefault(metric_name(quantity), {})[runs.arm] = row
        return rows

    overall = tuple(dict.fromkeys((*_OF_THE_CROWD, measure, *_OF_POSTERS)))
    ids = [each.id for each in scenario.segments]
    by_segment = contrasts(study, ("support", "opposition", measure), ids)
    assumptions: dict[str, dict[str, float]] = {}
    for runs in study.arms.values():
        for name, tie in correlations(runs).items():
            assumptions.setdefault(name, {})[runs.arm] = tie
    # Identical arms share their runs, which were stepped once.
    stepped = {runs.series: runs for runs in study.arms.values()}.values()
    return {
        "question": scenario.question,
        "proposal": scenario.proposal,
        "language": scenario.language,
        "voice": scenario.voice,
        "engine": study.baseline.engine,
        "seed": scenario.size.seed,
        "settings": scenario.settings.model_dump()
        | scenario.size.model_dump(exclude={"seed", "until"}),
        "arms": arm_summaries(study),
        "decision": decision(study),
        "metrics": table(overall),
        "contrasts": contrasts(study, overall)[""],
        "objections": objections(study),
        "segments": {
            each.id: {
                "name": each.name,
                "metrics": table((*_OF_SEGMENTS, measure), each.id),
                "contrasts": by_segment[each.id],
            }
            for each in scenario.segments
        },
        "narratives": {
            each.id: {"name": each.name, "metrics": table(_OF_NARRATIVES, each.id)}
            for each in scenario.narratives
        },
        "assumptions": assumptions,
        "hinges": [asdict(each) for pair in deciding_pairs(study) for each in hinges(study, *pair)],
        "agent_steps": sum(outcome.agent_steps for runs in stepped for outcome in runs.outcomes),
        "seconds": {"simulate": sum(runs.seconds for runs in stepped)},
        **_secrecy(study),
        **({"stopping": stop.model_dump()} if (stop := stopping(study)) else {}),
    }


def _secrecy(study: Study) -> dict[str, Any]:
    tables: dict[str, Any] = {"secrets": {}, "promises": {}}
    for runs in study.arms.values():
        for secret in (each.narrative for each in runs.scenario.secrets):
            tables["secrets"].setdefault(secret, {})[runs.arm] = {
                "out": _timing(runs, "out", secret),
                "leaked": estimate(runs, "leaked", secret).mean,
                "crowd": as_range(estimate(runs, "crowd-knows", secret)),
                "principals": {
                    each.id: _timing(runs, "learned", f"{secret}.{each.id}")
                    for each in runs.scenario.principals
                },
            }
        for promise in runs.scenario.promises:
            kept = estimate(runs, "promise-kept", promise.id).mean
            tables["promises"].setdefault(promise.id, {})[runs.arm] = kept
    return {name: table for name, table in tables.items() if table}


def _timing(runs: Runs, quantity: str, subject: str) -> dict[str, Any]:
    share = estimate(runs, quantity, subject).mean
    minutes = as_range(estimate(runs, f"{quantity}-after", subject)) if share else None
    return {"share": share, "minutes": minutes}
