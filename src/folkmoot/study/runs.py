"""The finished runs of one arm, and the form in which they are stored."""

import json
import zlib
from collections import defaultdict
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from folkmoot.core.errors import FolkmootError
from folkmoot.store.study import StudyStore
from folkmoot.study.folder import BASELINE, STUDY
from folkmoot.worlds.platforms.outcome import Outcome
from folkmoot.worlds.platforms.scenario import Scenario


@dataclass(frozen=True)
class Runs:
    arm: str
    series: str
    engine: str
    scenario: Scenario
    outcomes: tuple[Outcome, ...]
    """One for each repeat, in order."""
    seconds: float
    """Wall time of stepping: in each sitting, that of the busiest worker."""


def outcome_fields(outcome: Outcome) -> dict[str, Any]:
    """All but the log, as JSON values."""
    values = {f.name: getattr(outcome, f.name) for f in fields(outcome) if f.name != "log"}
    return {name: v.tolist() if isinstance(v, np.ndarray) else v for name, v in values.items()}


def pack_outcome(outcome: Outcome) -> bytes:
    return zlib.compress(json.dumps(outcome_fields(outcome)).encode())


def unpack_outcome(packed: bytes) -> Outcome:
    values: dict[str, Any] = json.loads(zlib.decompress(packed))
    values.update({name: np.array(v) for name, v in values.items() if isinstance(v, list)})
    return Outcome(**values)


def load_runs(store: StudyStore, arm: str = BASELINE) -> Runs:
    unfinished = "The study is unfinished{}. Run the same command again to resume it."
    frozen = store.arm(arm)
    if frozen is None:
        raise FolkmootError(unfinished.format(""))
    try:
        scenario = Scenario.model_validate_json(frozen.scenario)
        stored = store.runs(frozen.series, scenario.size.repeats)
        outcomes = tuple(unpack_outcome(run.outcome) for run in stored)
    except (ValueError, TypeError, zlib.error) as error:
        raise FolkmootError(
            f"{STUDY} holds a damaged scenario or run. Restore it from a copy."
        ) from error
    if len(outcomes) < scenario.size.repeats:
        raise FolkmootError(
            unfinished.format(f" ({len(outcomes)} of {scenario.size.repeats} runs)")
        )

    busy: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for run, outcome in zip(stored, outcomes, strict=True):
        busy[run.sitting][run.worker] += outcome.seconds
    seconds = sum(max(workers.values()) for workers in busy.values())
    return Runs(arm, frozen.series, frozen.engine, scenario, outcomes, seconds)
