"""The finished runs of a study's arms, and the form in which they are stored."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np

from folkmoot.core.errors import FolkmootError, InputError
from folkmoot.store.study import StoredArm, StoredRun, StudyStore
from folkmoot.study.folder import NO_SCENARIO, STUDY
from folkmoot.worlds.platforms.arms import BASELINE
from folkmoot.worlds.platforms.outcome import Outcome
from folkmoot.worlds.platforms.scenario import Scenario

_UNFINISHED = "The study is unfinished{}. Run the same command again to resume it."
_DAMAGED = f"{STUDY} holds a damaged scenario or run. Restore it from a copy."


@dataclass(frozen=True)
class Runs:
    arm: str
    series: str
    engine: str
    scenario: Scenario
    """As this arm ran it: with the arm's own narratives, posts and events, and with no arms."""
    outcomes: tuple[Outcome, ...]
    """One for each repeat, in order."""
    seconds: float
    """Wall time of stepping: in each sitting, that of the busiest worker."""
    scripts: Mapping[int, bytes] = field(default_factory=dict)
    """Of live runs, by repeat, as they are stored."""


@dataclass(frozen=True)
class Study:
    scenario: Scenario
    """As `scenario.toml` had it, with its arms, but with the repeats that were made."""
    arms: dict[str, Runs]
    """The baseline first. The outcomes of one repeat are a matched set."""
    cap: int | None = None
    """The repeats that `scenario.toml` allowed."""
    plan: str | None = field(default=None, compare=False)
    """`written` as it is stored, and so without any field that a later version has added."""

    @property
    def written(self) -> Scenario:
        return with_repeats(self.scenario, self.cap) if self.cap else self.scenario

    @property
    def baseline(self) -> Runs:
        return self.arms[BASELINE]


def with_repeats(scenario: Scenario, repeats: int) -> Scenario:
    size = scenario.size.model_copy(update={"repeats": repeats})
    return scenario.model_copy(update={"size": size})


def outcome_fields(outcome: Outcome) -> dict[str, Any]:
    """All but the log and what the scenario has no use for, as JSON values."""
    values = {f.name: getattr(outcome, f.name) for f in fields(outcome) if f.name != "log"}
    given = {name: value for name, value in values.items() if value is not None}
    return {name: v.tolist() if isinstance(v, np.ndarray) else v for name, v in given.items()}


def pack_outcome(outcome: Outcome) -> bytes:
    return zlib.compress(json.dumps(outcome_fields(outcome)).encode())


def unpack_outcome(packed: bytes) -> Outcome:
    values: dict[str, Any] = json.loads(zlib.decompress(packed))
    values.update({name: np.array(v) for name, v in values.items() if isinstance(v, list)})
    return Outcome(**values)


def load_study(store: StudyStore) -> Study:
    scenario = frozen_scenario(store)
    if scenario is None:
        raise FolkmootError(_UNFINISHED.format(""))
    names = (BASELINE, *(arm.name for arm in scenario.arms))
    study = study_of(store, scenario, [frozen_arm(store, name) for name in names])
    return replace(study, plan=store.plan())


def study_of(store: StudyStore, scenario: Scenario, arms: Sequence[StoredArm]) -> Study:
    """The arms say how many repeats count, which with `until` can be fewer than the scenario's."""
    runs = {arm.name: _runs_of(store, arm) for arm in arms}
    made = runs[BASELINE].scenario.size.repeats
    return Study(with_repeats(scenario, made), runs, scenario.size.repeats)


def frozen_scenario(store: StudyStore) -> Scenario | None:
    """The scenario, with its arms, that the study last ran or began to run."""
    if holds_world(store):
        raise InputError(NO_SCENARIO)
    stored = store.plan()
    with reading_stored():
        return None if stored is None else Scenario.model_validate_json(stored)


def holds_world(store: StudyStore) -> bool:
    """Whether the study is of an `init_config.json`, and not of a scenario."""
    with reading_stored():
        plan = json.loads(store.plan() or "{}")
    return isinstance(plan, dict) and plan.get("kind") == "world"


@contextmanager
def reading_stored() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, zlib.error) as error:
        raise FolkmootError(_DAMAGED) from error


def frozen_arm(store: StudyStore, arm: str) -> StoredArm:
    if (frozen := store.arm(arm)) is None:
        raise FolkmootError(_UNFINISHED.format(""))
    return frozen


def all_runs(store: StudyStore, series: str, repeats: int) -> list[StoredRun]:
    stored = store.runs(series, repeats)
    if len(stored) < repeats:
        raise FolkmootError(_UNFINISHED.format(f" ({len(stored)} of {repeats} runs)"))
    return stored


def wall_seconds(stored: Sequence[StoredRun], seconds: Iterable[float]) -> float:
    """In each sitting, only the busiest worker counts."""
    busy: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for run, spent in zip(stored, seconds, strict=True):
        busy[run.sitting][run.worker] += spent
    return sum(max(workers.values()) for workers in busy.values())


def load_runs(store: StudyStore, arm: str = BASELINE) -> Runs:
    return _runs_of(store, frozen_arm(store, arm))


def _runs_of(store: StudyStore, frozen: StoredArm) -> Runs:
    with reading_stored():
        scenario = Scenario.model_validate_json(frozen.scenario)
        stored = all_runs(store, frozen.series, scenario.size.repeats)
        outcomes = tuple(unpack_outcome(run.outcome) for run in stored)
    seconds = wall_seconds(stored, (outcome.seconds for outcome in outcomes))
    scripts = {run.repeat: run.script for run in stored if run.script is not None}
    return Runs(frozen.name, frozen.series, frozen.engine, scenario, outcomes, seconds, scripts)
