"""`results.json`. Estimates are keyed by arm."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from folkmoot.core.language import Language
from folkmoot.store.ledger import Usage
from folkmoot.study.estimates import estimate
from folkmoot.study.runs import Runs
from folkmoot.study.sensitivity import correlations
from folkmoot.worlds.platforms.outcome import METRICS

_OF_SEGMENTS = ("start-support", "support", "opposition", "support-change", "opposition-change")
_OF_THE_CROWD = (*METRICS, "undecided", "support-change", "opposition-change")
_OF_NARRATIVES = ("reach", "carried")


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Range(_Frozen):
    """The mean over runs, with their 5th and 95th percentiles."""

    mean: float
    low: float
    high: float


class Metric(Range):
    runs: list[float]


class Contrast(_Frozen):
    """A mean paired difference, with its 95% interval."""

    metric: str
    arm: str
    against: str
    mean: float
    low: float
    high: float


class Breakdown(_Frozen):
    name: str
    metrics: dict[str, dict[str, Range]]


class CitedClaim(_Frozen):
    text: str
    cites: list[str]


class NotableRun(_Frozen):
    arm: str
    role: str
    repeat: int
    actions: str


class Seconds(_Frozen):
    simulate: float


class Results(_Frozen):
    format: Literal[1] = 1
    question: str
    proposal: str
    language: Language
    model: str
    mock: bool
    answer: str
    engine: str
    seed: int
    settings: dict[str, int | float]
    metrics: dict[str, dict[str, Metric]]
    contrasts: list[Contrast]
    segments: dict[str, Breakdown]
    narratives: dict[str, Breakdown]
    assumptions: dict[str, dict[str, float]]
    """The correlation of each drawn assumption with final support."""
    notable_runs: list[NotableRun]
    claims: list[CitedClaim]
    usage: Usage
    agent_steps: int
    seconds: Seconds

    def to_json(self) -> str:
        return self.model_dump_json(indent=2) + "\n"


def measured(runs: Runs) -> dict[str, Any]:
    """The fields of `Results` that follow from the stored runs alone, as JSON values."""
    scenario = runs.scenario

    def table(quantities: tuple[str, ...], subject: str = "") -> dict[str, Any]:
        rows = {}
        for quantity in quantities:
            found = estimate(runs, quantity, subject)
            row: dict[str, Any] = {"mean": found.mean, "low": found.low, "high": found.high}
            if not subject:
                row["runs"] = found.values.tolist()
            rows[quantity.replace("-", "_")] = {runs.arm: row}
        return rows

    return {
        "question": scenario.question,
        "proposal": scenario.proposal,
        "language": scenario.language,
        "engine": runs.engine,
        "seed": scenario.size.seed,
        "settings": scenario.settings.model_dump() | scenario.size.model_dump(exclude={"seed"}),
        "metrics": table(_OF_THE_CROWD),
        "contrasts": [],
        "segments": {
            each.id: {"name": each.name, "metrics": table(_OF_SEGMENTS, each.id)}
            for each in scenario.segments
        },
        "narratives": {
            each.id: {"name": each.name, "metrics": table(_OF_NARRATIVES, each.id)}
            for each in scenario.narratives
        },
        "assumptions": {name: {runs.arm: tie} for name, tie in correlations(runs).items()},
        "agent_steps": sum(outcome.agent_steps for outcome in runs.outcomes),
        "seconds": {"simulate": runs.seconds},
    }
