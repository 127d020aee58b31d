"""Run what a study lacks, and nothing that it has."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from folkmoot.core.keys import content_key
from folkmoot.core.progress import Progress, Silent
from folkmoot.core.tasks import Backend
from folkmoot.store.study import StoredArm, StoredLog, StudyStore, open_study
from folkmoot.study.actions import file_digest, write_log
from folkmoot.study.executor import Executor, open_executor
from folkmoot.study.folder import ACTIONS, STUDY, log_file
from folkmoot.study.live import performer_for, run_live
from folkmoot.study.replay import replay
from folkmoot.study.runs import Runs, Study, load_study, pack_outcome
from folkmoot.study.sensitivity import notable_runs
from folkmoot.study.units import make_units, missing_units
from folkmoot.worlds.platforms.arms import arm_scenarios
from folkmoot.worlds.platforms.live.script import LIVE_VERSION
from folkmoot.worlds.platforms.own_network import with_graph
from folkmoot.worlds.platforms.priors import priors_of
from folkmoot.worlds.platforms.run import ENGINE_VERSION, run_once
from folkmoot.worlds.platforms.scenario import Scenario, Size


def run_study(
    folder: Path,
    scenario: Scenario,
    *,
    workers: int = 1,
    progress: Progress | None = None,
    backend: Backend | None = None,
) -> Study:
    """Freeze the scenario in the folder, then make its arms' missing runs and action logs.

    Live voices need the `backend`. The caller holds the folder's lock.
    """
    progress = progress or Silent()
    # The usual priors are written out too, so that they are in the keys and in the folder.
    whole = with_graph(scenario, folder).model_copy(update={"priors": priors_of(scenario)})
    scenarios = arm_scenarios(whole)
    performer = performer_for(scenarios.values(), backend) if scenario.voice == "live" else None
    voices = [backend.spec, LIVE_VERSION] if backend and performer else []
    arms = [_frozen(name, each, voices) for name, each in scenarios.items()]
    series = {arm.series: scenarios[arm.name] for arm in arms}
    total = scenario.size.repeats * len(series)
    folder.mkdir(parents=True, exist_ok=True)
    with open_study(folder / STUDY) as store:
        store.freeze(scenario.model_dump_json(), arms)
        missing = missing_units(store, series, scenario.size.repeats)
        # Live runs wait for the model, and their calls are already concurrent.
        workers = 1 if performer else min(workers, len(missing))
        if workers > 1:
            # Fill the compiler's cache once, or each worker would compile the kernel.
            tiny = Size(crowd=50 + len(scenario.segments), rounds=1)
            run_once(scenario.model_copy(update={"size": tiny, "network": None}), 0)
        with open_executor(workers) as executor:
            if performer:
                run_live(store, series, missing, performer, progress, backend)
            else:
                make_units(store, executor, partial(_run, series), missing, total, progress)
            study = load_study(store)
            _keep_logs(folder.absolute(), store, study, executor, progress)
    return study


def _frozen(arm: str, scenario: Scenario, voices: Sequence[object]) -> StoredArm:
    # A run does not depend on how many others there are, so more repeats reuse the first.
    content = scenario.model_dump(mode="json", exclude={"size": {"repeats"}})
    engine = str(ENGINE_VERSION)
    return StoredArm(arm, content_key(content, engine, *voices), engine, scenario.model_dump_json())


def _run(scenarios: Mapping[str, Scenario], series: str, repeat: int) -> bytes:
    return pack_outcome(run_once(scenarios[series], repeat))


def _log(folder: Path, unit: tuple[Runs, int]) -> StoredLog:
    runs, repeat = unit
    file, run = log_file(runs.arm, repeat), replay(runs, repeat, log=True)
    write_log(folder / file, run.action_log(), run.scenario, runs.arm, repeat)
    return StoredLog(file, runs.series, file_digest(folder / file))


def _keep_logs(
    folder: Path, store: StudyStore, study: Study, executor: Executor, progress: Progress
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
    for done, log in enumerate(executor.map(partial(_log, folder), wanted.values()), start=1):
        store.add_log(log)
        progress.advance("Logging actions", done, len(wanted))
