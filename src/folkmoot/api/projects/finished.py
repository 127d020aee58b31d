"""The runs that have ended so far, and the bands that they give."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from folkmoot.api.projects.memo import Memo, stamp
from folkmoot.api.projects.project import NotReadyError, StudyProject
from folkmoot.core.numerics.student import critical_t
from folkmoot.store.study import StoredArm, StoredRun, open_study
from folkmoot.study.estimates import Values, band_over
from folkmoot.study.folder import STUDY
from folkmoot.study.runs import frozen_arm, unpack_outcome, with_repeats
from folkmoot.worlds.platforms.arms import BASELINE
from folkmoot.worlds.platforms.run import ENGINE_VERSION
from folkmoot.worlds.platforms.scenario import Clock, Scenario

_MOST_POINTS = 200
_DIGITS = 4


@dataclass(frozen=True)
class FinishedRuns:
    scenario: Scenario
    """As it is being run, whatever has been edited since."""
    arms: dict[str, tuple[StoredArm, list[StoredRun]]]


class Curve(BaseModel, frozen=True):
    """A share of the crowd, at each of the bands' `rounds`."""

    mean: list[float]
    low: list[float]
    high: list[float]
    """Nine runs in ten lie between these. More repeats pin them down, and do not shrink them."""
    mean_low: list[float] | None
    mean_high: list[float] | None
    """The 95% interval of the mean, which tightens as repeats finish. It needs two runs."""


class ArmBands(BaseModel, frozen=True):
    arm: str
    finished: int
    first_run: int | None
    """The lowest that has ended."""
    support: Curve | None
    opposition: Curve | None


class Bands(BaseModel, frozen=True):
    repeats: int
    """Of each arm, when all have ended."""
    rounds: list[int]
    """Rounds played; 0 is the start."""
    clock: Clock
    arms: list[ArmBands]
    """The baseline first."""


_RUNS = Memo[FinishedRuns | None](20)
_ENGINES = Memo[str | None](200)
_BANDS = Memo[Bands](20)


def finished_runs(project: StudyProject) -> FinishedRuns:
    path = project.study / STUDY
    if (found := _RUNS.get(path, stamp(path), lambda: _read(path))) is None:
        raise NotReadyError("No run has begun. Start the run first.")
    return found


def is_of_older_engine(project: StudyProject) -> bool:
    """If so, nobody can be interviewed until the study is run again."""
    path = project.study / STUDY
    return _ENGINES.get(path, stamp(path), lambda: _engine(path)) not in (None, str(ENGINE_VERSION))


def _engine(path: Path) -> str | None:
    if not path.is_file():
        return None
    with open_study(path) as store:
        baseline = store.arm(BASELINE)
    return baseline.engine if baseline else None


def bands(project: StudyProject) -> Bands:
    path = project.study / STUDY
    return _BANDS.get(path, stamp(path), lambda: _bands(finished_runs(project)))


def _read(path: Path) -> FinishedRuns | None:
    if not path.is_file():
        return None
    with open_study(path) as store, store.unchanging():
        if (plan := store.plan()) is None:
            return None
        scenario = _parsed(plan)
        arms = [frozen_arm(store, name) for name in (BASELINE, *(a.name for a in scenario.arms))]
        scenario = with_repeats(scenario, _parsed(arms[0].scenario).size.repeats)  # See `until`.
        runs = {arm.name: (arm, store.runs(arm.series, scenario.size.repeats)) for arm in arms}
    return FinishedRuns(scenario, runs)


@lru_cache(maxsize=20)
def _parsed(plan: str) -> Scenario:
    return Scenario.model_validate_json(plan)


def _bands(finished: FinishedRuns) -> Bands:
    size = finished.scenario.size
    points = np.linspace(0, size.rounds, min(size.rounds + 1, _MOST_POINTS)).round().astype(int)
    arms = []
    for name, (_, runs) in finished.arms.items():
        sides = np.array([_sides(run.outcome)[:, points] for run in runs])
        arms.append(
            ArmBands(
                arm=name,
                finished=len(runs),
                first_run=runs[0].repeat if runs else None,
                support=_curve(sides[:, 0]) if runs else None,
                opposition=_curve(sides[:, 1]) if runs else None,
            )
        )
    return Bands(
        repeats=size.repeats, rounds=points.tolist(), clock=finished.scenario.clock, arms=arms
    )


@lru_cache(maxsize=4096)
def _sides(packed: bytes) -> Values:
    """[support or opposition, rounds + 1], in the whole crowd."""
    outcome = unpack_outcome(packed)
    by_segment = np.stack([outcome.support, outcome.opposition])
    return np.asarray(np.average(by_segment, axis=2, weights=outcome.segment_sizes))


def _curve(shares: Values) -> Curve:
    def listed(values: Values) -> list[float]:
        return [float(each) for each in values.clip(0, 1).round(_DIGITS)]

    band, runs, margin = band_over(shares), len(shares), None
    if runs > 1:
        margin = critical_t(runs - 1, 0.05) * shares.std(axis=0, ddof=1) / np.sqrt(runs)
    return Curve(
        mean=listed(band.mean),
        low=listed(band.low),
        high=listed(band.high),
        mean_low=None if margin is None else listed(band.mean - margin),
        mean_high=None if margin is None else listed(band.mean + margin),
    )
