"""Run what a study lacks, and nothing that it has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory

from folkmoot.core.files import write_whole
from folkmoot.core.keys import content_key
from folkmoot.core.progress import Progress, Silent
from folkmoot.core.tasks import Backend
from folkmoot.store.study import StoredArm, StoredLog, StudyStore, open_study
from folkmoot.study.actions import file_digest, write_log
from folkmoot.study.cluster import check_cluster
from folkmoot.study.cores import Sharing, share_out
from folkmoot.study.executor import Executor, open_executor
from folkmoot.study.folder import ACTIONS, STUDY, log_file
from folkmoot.study.live import performer_for, run_live
from folkmoot.study.replay import replay
from folkmoot.study.runs import Runs, Study, pack_outcome, study_of, with_repeats
from folkmoot.study.sensitivity import notable_runs
from folkmoot.study.stopping import check_stopping, looks, stopping
from folkmoot.study.units import Unit, make_groups, missing_units
from folkmoot.worlds.platforms.arms import BASELINE, arm_scenarios
from folkmoot.worlds.platforms.branching import run_arms
from folkmoot.worlds.platforms.live.script import LIVE_VERSION
from folkmoot.worlds.platforms.own_network import with_graph
from folkmoot.worlds.platforms.priors import priors_of
from folkmoot.worlds.platforms.run import ENGINE_VERSION, Run, run_once
from folkmoot.worlds.platforms.scenario import Scenario, Size

_MOST_LOGS = 3
"""Of an arm: its typical, lowest and highest runs."""


def run_study(
    folder: Path,
    scenario: Scenario,
    *,
    workers: int = 1,
    ray: str | None = None,
    progress: Progress | None = None,
    backend: Backend | None = None,
) -> Study:
    """Freeze the scenario in the folder, then make its arms' missing runs and action logs.

    Live voices need the `backend`. The caller holds the folder's lock.
    """
    check_stopping(scenario)
    check_cluster(ray, calls_a_model=scenario.voice == "live")
    progress = progress or Silent()
    # The usual priors are written out too, so that they are in the keys and in the folder.
    whole = with_graph(scenario, folder).model_copy(update={"priors": priors_of(scenario)})
    scenarios = arm_scenarios(whole)
    performer = performer_for(scenarios.values(), backend) if scenario.voice == "live" else None
    voices = [backend.spec, LIVE_VERSION] if backend and performer else []

    @cache
    def arms(repeats: int) -> list[StoredArm]:
        return [_frozen(n, with_repeats(each, repeats), voices) for n, each in scenarios.items()]

    cap, plan = scenario.size.repeats, scenario.model_dump_json()
    series = {arm.series: scenarios[arm.name] for arm in arms(cap)}
    folder.mkdir(parents=True, exist_ok=True)
    with open_study(folder / STUDY) as store:
        missing = missing_units(store, series, cap)
        # Which runs are notable is known only at the end, but of so few, most will be.
        logged = cap <= _MOST_LOGS and not ray
        sharing = share_out(
            series.values(),
            len({repeat for _, repeat in missing}),
            len(missing),
            # Live runs wait for the model, and their calls are already concurrent.
            1 if performer or ray else workers,
            progress,
            branching=not (logged or ray),
        )
        names = {arm.series: arm.name for arm in reversed(arms(cap))}
        work = _Work(scenarios[BASELINE], series, names, folder.absolute() if logged else None)
        with open_executor(sharing.processes, ray, progress) as executor:
            for repeats in looks(scenario.size.until, cap):
                if missing := missing_units(store, series, repeats):
                    store.freeze(plan, arms(cap))  # Until it stops, the study reads as unfinished.
                if performer:
                    run_live(store, series, missing, performer, progress, backend)
                elif missing:
                    _make(store, executor, sharing, work, missing, repeats * len(series), progress)
                study = study_of(store, scenario, arms(repeats))
                if (stop := stopping(study)) and stop.reason != "cap":
                    break
            store.freeze(plan, arms(repeats))
            _keep_logs(folder.absolute(), store, study, executor, sharing, progress)
    return study


@dataclass(frozen=True)
class _Work:
    """Makes runs of one repeat, perhaps on another machine."""

    baseline: Scenario
    scenarios: Mapping[str, Scenario]
    arms: Mapping[str, str]
    """The name of the first arm of each series."""
    logs_in: Path | None
    threads: int = 1

    def __call__(self, group: Sequence[Unit]) -> list[tuple[bytes, StoredLog | None]]:
        series, repeat = group[0]
        arms = [self.scenarios[each] for each, _ in group]
        if len(arms) > 1:
            outcomes = run_arms(self.baseline, arms, repeat, self.threads)
            return [(pack_outcome(outcome), None) for outcome in outcomes]
        if self.logs_in is None:
            return [(pack_outcome(run_once(arms[0], repeat, threads=self.threads)), None)]
        run = Run(arms[0], repeat, log=True, threads=self.threads)
        log = _written(self.logs_in, run, self.arms[series], series)
        return [(pack_outcome(run.outcome()), log)]


def _make(
    store: StudyStore,
    executor: Executor,
    sharing: Sharing,
    work: _Work,
    missing: Sequence[Unit],
    total: int,
    progress: Progress,
) -> None:
    def outcome_of(made: tuple[bytes, StoredLog | None]) -> bytes:
        outcome, log = made
        if log:
            store.add_log(log)
        return outcome

    if sharing.processes > 1:
        _compile(work.baseline)
    kin = itemgetter(1) if sharing.together else itemgetter(0, 1)
    groups = [list(group) for _, group in groupby(missing, kin)]
    work = replace(work, threads=sharing.threads(len(groups)))
    make_groups(store, executor, work, groups, total, progress, outcome_of=outcome_of)


def _compile(scenario: Scenario) -> None:
    """Fill the compiler's cache once, or each worker would compile the kernel."""
    tiny = Size(crowd=50 + len(scenario.segments), rounds=1)
    run_once(scenario.model_copy(update={"size": tiny, "network": None}), 0)


def _frozen(arm: str, scenario: Scenario, voices: Sequence[object]) -> StoredArm:
    # A run does not depend on how many others there are, so more repeats reuse the first.
    content = scenario.model_dump(mode="json", exclude={"size": {"repeats", "until"}})
    engine = str(ENGINE_VERSION)
    return StoredArm(arm, content_key(content, engine, *voices), engine, scenario.model_dump_json())


def _written(folder: Path, run: Run, arm: str, series: str) -> StoredLog:
    file = log_file(arm, run.repeat)
    write_log(folder / file, run, arm)
    return StoredLog(file, series, file_digest(folder / file))


def _log(folder: Path, threads: int, unit: tuple[Runs, int]) -> StoredLog:
    runs, repeat = unit
    run = replay(runs, repeat, rounds=0, log=True, threads=threads)
    return _written(folder, run, runs.arm, runs.series)


def _log_afar(unit: tuple[Runs, int]) -> tuple[StoredLog, bytes]:
    with TemporaryDirectory(prefix="folkmoot-") as scratch:
        log = _log(Path(scratch), 1, unit)
        return log, Path(scratch, log.file).read_bytes()


def _received(folder: Path, log: StoredLog, content: bytes) -> StoredLog:
    write_whole(folder / log.file, content)
    return log


def _keep_logs(
    folder: Path,
    store: StudyStore,
    study: Study,
    executor: Executor,
    sharing: Sharing,
    progress: Progress,
) -> None:
    """Leave whole logs of the notable runs, regenerated from their keys, and no others."""
    wanted = {
        # A worker is sent no outcomes, for it needs none.
        log_file(runs.arm, repeat): (replace(runs, outcomes=()), repeat)
        for runs in study.arms.values()
        for repeat in notable_runs(runs).values()
    }
    for scrap in (folder / ACTIONS).glob(".*.partial"):
        scrap.unlink(missing_ok=True)  # Left by a process that was killed.
    for log in store.logs():
        path = folder / log.file
        series = wanted[log.file][0].series if log.file in wanted else None
        if (log.series, log.digest) == (series, file_digest(path)):
            del wanted[log.file]
        else:
            if path.parent == folder / ACTIONS:
                path.unlink(missing_ok=True)
            store.drop_log(log.file)
    if executor.shares_disk:
        logs = executor.map(partial(_log, folder, sharing.threads(len(wanted))), wanted.values())
    else:
        logs = (_received(folder, *sent) for sent in executor.map(_log_afar, wanted.values()))
    for done, log in enumerate(logs, start=1):
        store.add_log(log)
        progress.advance("Logging actions", done, len(wanted))
