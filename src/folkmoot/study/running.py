"""Run what a study lacks, and nothing that it has."""

import os
from functools import partial
from pathlib import Path

from folkmoot.core.keys import content_key
from folkmoot.core.progress import Progress, Silent
from folkmoot.store.study import StoredArm, StoredLog, StoredRun, StudyStore, open_study
from folkmoot.study.actions import file_digest, write_log
from folkmoot.study.executor import Executor, open_executor
from folkmoot.study.folder import ACTIONS, BASELINE, STUDY, log_file
from folkmoot.study.runs import Runs, load_runs, pack_outcome
from folkmoot.study.sensitivity import notable_runs
from folkmoot.worlds.platforms.run import ENGINE_VERSION, run_once
from folkmoot.worlds.platforms.scenario import Scenario, Size


def run_study(
    folder: Path, scenario: Scenario, *, workers: int = 1, progress: Progress | None = None
) -> Runs:
    """Freeze the scenario in the folder, then make its missing runs and action logs.

    The caller holds the folder's lock.
    """
    progress = progress or Silent()
    arm = _frozen(BASELINE, scenario)
    repeats = scenario.size.repeats
    folder.mkdir(parents=True, exist_ok=True)
    with open_study(folder / STUDY) as store:
        store.freeze(arm)
        missing = sorted(set(range(repeats)) - store.finished(arm.series))
        finished = repeats - len(missing)
        workers = min(workers, len(missing))
        if missing:
            progress.advance("Simulating", finished, repeats)
        if workers > 1:
            # Fill the compiler's cache once, or each worker would compile the kernel.
            tiny = Size(crowd=50 + len(scenario.segments), rounds=1)
            run_once(scenario.model_copy(update={"size": tiny}), 0)
        with open_executor(workers) as executor:
            work = partial(_run, scenario, arm.series, store.next_sitting())
            for done, run in enumerate(executor.map(work, missing), start=finished + 1):
                store.add_run(run)
                progress.advance("Simulating", done, repeats)
            runs = load_runs(store, arm.name)
            _keep_logs(folder.absolute(), store, runs, executor, progress)
    return runs


def _frozen(arm: str, scenario: Scenario) -> StoredArm:
    # A run does not depend on how many others there are, so more repeats reuse the first.
    content = scenario.model_dump(mode="json", exclude={"size": {"repeats"}})
    engine = str(ENGINE_VERSION)
    return StoredArm(arm, content_key(content, engine), engine, scenario.model_dump_json())


def _run(scenario: Scenario, series: str, sitting: int, repeat: int) -> StoredRun:
    outcome = pack_outcome(run_once(scenario, repeat))
    return StoredRun(series, repeat, sitting, str(os.getpid()), outcome)


def _log(folder: Path, scenario: Scenario, arm: str, series: str, repeat: int) -> StoredLog:
    file = log_file(arm, repeat)
    log = run_once(scenario, repeat, log=True).log
    assert log is not None
    write_log(folder / file, log, scenario, arm, repeat)
    return StoredLog(file, series, file_digest(folder / file))


def _keep_logs(
    folder: Path, store: StudyStore, runs: Runs, executor: Executor, progress: Progress
) -> None:
    """Leave whole logs of the notable runs, regenerated from their keys, and no others."""
    wanted = {log_file(runs.arm, repeat): repeat for repeat in notable_runs(runs).values()}
    for scrap in (folder / ACTIONS).glob(".*.partial"):
        scrap.unlink(missing_ok=True)  # Left by a process that was killed.
    for log in store.logs():
        path = folder / log.file
        if log.file in wanted and (log.series, log.digest) == (runs.series, file_digest(path)):
            del wanted[log.file]
        else:
            if path.parent == folder / ACTIONS:
                path.unlink(missing_ok=True)
            store.drop_log(log.file)
    work = partial(_log, folder, runs.scenario, runs.arm, runs.series)
    for done, log in enumerate(executor.map(work, wanted.values()), start=1):
        store.add_log(log)
        progress.advance("Logging actions", done, len(wanted))
