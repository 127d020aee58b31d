"""`results.json` of a world's study. Estimates are keyed by arm."""

import re
from math import isfinite, isnan
from operator import not_
from typing import Any, Literal

from pydantic import Field

from folkmoot.core.language import Language
from folkmoot.store.usage import Usage
from folkmoot.study.decision import Frozen, Range, as_range, contrast_row
from folkmoot.study.results import CitedClaim, Seconds, StudyResults
from folkmoot.study.stopping import Stopping
from folkmoot.study.worlds.agreement import Agreement, agreements
from folkmoot.study.worlds.outcome import Answer
from folkmoot.study.worlds.plan import BASELINE, Parameter
from folkmoot.study.worlds.runs import WorldStudy
from folkmoot.study.worlds.stopping import stopping
from folkmoot.worlds.remarks import translated

_ENDS = ("low", "high", "joint_low", "joint_high")


class WorldMetric(Range):
    runs: list[float | None]
    """One for each repeat; `None` where that run gave no number."""


class WorldContrast(Frozen):
    """As a scenario's contrast, but one pair of runs gives no interval: a metric has no bounds."""

    metric: str
    arm: str
    against: str
    mean: float
    low: float | None
    high: float | None
    joint_low: float | None
    joint_high: float | None
    p_holm: float
    won: float
    lost: float
    identical: bool


class WorldArm(Frozen):
    base: str
    changes: dict[str, str]
    point: dict[str, str]


class Tally(Frozen):
    """The share of the agents who made a choice, or with no choice, the mean of their numbers."""

    question: str
    step: int
    choice: str | None
    arms: dict[str, WorldMetric]


class WorldResults(StudyResults):
    format: Literal[1] = 1
    kind: Literal["world"] = "world"
    question: str
    language: Language
    model: str
    mock: bool
    answer: str
    seed: int
    settings: dict[str, int | str]
    parameters: list[Parameter]
    arms: dict[str, WorldArm]
    sweep: dict[str, list[str]]
    metrics: dict[str, dict[str, WorldMetric]]
    contrasts: list[WorldContrast]
    stopping: Stopping | None = Field(default=None, exclude_if=not_)
    expected: list[Agreement] = Field(default_factory=list, exclude_if=not_)
    tool_calls: dict[str, dict[str, WorldMetric]]
    questionnaires: list[Tally]
    answers: list[Answer]
    """Those of the baseline's first run."""
    acted_by: dict[str, list[int]]
    """The ids of the agents that acted by chat, mind or code, or were played by their world."""
    notes: list[str]
    claims: list[CitedClaim]
    usage: Usage
    agent_steps: int
    seconds: Seconds


def notes_of(study: WorldStudy) -> list[str]:
    """Where runs' notes differ only in their counts, those of the first run stand for all."""
    notes: list[str] = []
    told: set[str] = set()
    for outcome in study.outcomes:
        shapes = {note: re.sub(r"\d+", "0", note) for note in outcome.notes}
        notes += [note for note, shape in shapes.items() if shape not in told]
        told.update(shapes.values())
    return notes


def acted_by(study: WorldStudy) -> dict[str, list[int]]:
    agents: dict[str, set[int]] = {}
    for outcome in study.outcomes:
        for how, ids in outcome.acted_by.items():
            agents.setdefault(how, set()).update(ids)
    return {how: sorted(ids) for how, ids in agents.items() if ids}


def measured(study: WorldStudy) -> dict[str, Any]:
    """The fields of `WorldResults` that follow from the stored runs alone, as JSON values."""
    plan, metrics = study.plan, study.of_kind("metric")
    return {
        "question": plan.heading,
        "language": plan.language,
        "model": plan.model,
        "mock": plan.model == "mock",
        "seed": plan.seed,
        "settings": {**plan.settings, "steps": plan.steps, "repeats": plan.repeats},
        "parameters": [each.model_dump() for each in plan.parameters],
        "arms": {arm.name: arm.model_dump(exclude={"name"}) for arm in plan.arms},
        "sweep": plan.sweep,
        "metrics": {each.name: _by_arm(study, slug) for slug, each in metrics.items()},
        "contrasts": [row for slug in metrics for row in _contrasts(study, slug)],
        "expected": [each.model_dump() for each in agreements(study)],
        "tool_calls": {q.name: _by_arm(study, slug) for slug, q in study.of_kind("tool").items()},
        "questionnaires": [
            {"question": q.name, "step": q.step, "choice": q.choice, "arms": _by_arm(study, slug)}
            for slug, q in study.of_kind("answer").items()
        ],
        "answers": [each.model_dump() for each in study.arms[BASELINE].outcomes[0].answers],
        "acted_by": acted_by(study),
        "notes": [translated(note, plan.language) for note in notes_of(study)],
        "agent_steps": sum(outcome.agent_steps for outcome in study.outcomes),
        "seconds": {"simulate": sum(runs.seconds for runs in study.series)},
        **({"stopping": stop.model_dump()} if (stop := stopping(study)) else {}),
    }


def _by_arm(study: WorldStudy, quantity: str) -> dict[str, Any]:
    return {
        arm: as_range(found)
        | {"runs": [None if isnan(v) else v for v in study.by_run(arm, quantity).tolist()]}
        for arm in study.arms
        if (found := study.estimate(arm, quantity))
    }


def _contrasts(study: WorldStudy, quantity: str) -> list[dict[str, Any]]:
    return [
        row
        | {"metric": study.quantities[quantity].name}
        | {side: study.name_of[row[side]] for side in ("arm", "against")}
        | {end: None for end in _ENDS if not isfinite(row[end])}
        for row in map(contrast_row, study.compare(quantity))
    ]
