"""Run what a study lacks, and nothing that it has."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

from folkmoot.core.keys import content_key
from folkmoot.core.progress import Progress, Silent
from folkmoot.core.roles.performer import Performer
from folkmoot.core.tasks import Backend
from folkmoot.store.study import StoredArm, StoredLog, StoredRun, StudyStore, open_study
from folkmoot.study.actions import file_digest, write_log
from folkmoot.study.executor import Executor, open_executor
from folkmoot.study.folder import ACTIONS, STUDY, log_file
from folkmoot.study.live import check_room, pack_script, performer_of
from folkmoot.study.replay import replay
from folkmoot.study.runs import Runs, Study, load_study, pack_outcome
from folkmoot.study.sensitivity import notable_runs
from folkmoot.worlds.platforms.arms import arm_scenarios
from folkmoot.worlds.platforms.live.direction import Direction
from folkmoot.worlds.platforms.live.run import LiveRun
from folkmoot.worlds.platforms.live.script import LIVE_VERSION
from folkmoot.worlds.platforms.run import ENGINE_VERSION, run_once
from folkmoot.worlds.platforms.scenario import Scenario, Size

Unit = tuple[str, int]
"""A run, by its series and its repeat."""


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
    scenarios = arm_scenarios(scenario)
    performer = performer_of(backend) if scenario.voice == "live" else None
    for each in scenarios.values() if performer else ():
        check_room(each)
    voices = [backend.spec, LIVE_VERSION] if backend and performer else []
    arms = [_frozen(name, each, voices) for name, each in scenarios.items()]
    series = {arm.series: scenarios[arm.name] for arm in arms}
    total = scenario.size.repeats * len(series)
    folder.mkdir(parents=True, exist_ok=True)
    with open_study(folder / STUDY) as store:
        store.freeze(scenario.model_dump_json(), arms)
        finished = {key: store.finished(key) for key in series}
        # Repeat by repeat, so that the arms stay level wherever the work stops.
        missing = [
            (key, repeat)
            for repeat in range(scenario.size.repeats)
            for key in series
            if repeat not in finished[key]
        ]
        # Live runs wait for the model, and their calls are already concurrent.
        workers = 1 if performer else min(workers, len(missing))
        if workers > 1:
            # Fill the compiler's cache once, or each worker would compile the kernel.
            tiny = Size(crowd=50 + len(scenario.segments), rounds=1)
            run_once(scenario.model_copy(update={"size": tiny}), 0)
        with open_executor(workers) as executor:
            if performer:
                _run_live(store, series, missing, performer, progress)
            elif missing:
                progress.advance("Simulating", total - len(missing), total)
                work = partial(_run, series, store.next_sitting())
                for done, run in enumerate(executor.map(work, missing), total - len(missing) + 1):
                    store.add_run(run)
                    progress.advance("Simulating", done, total)
            study = load_study(store)
            _keep_logs(folder.absolute(), store, study, executor, progress)
    return study


def _frozen(arm: str, scenario: Scenario, voices: Sequence[object]) -> StoredArm:
    # A run does not depend on how many others there are, so more repeats reuse the first.
    content = scenario.model_dump(mode="json", exclude={"size": {"repeats"}})
    engine = str(ENGINE_VERSION)
    return StoredArm(arm, content_key(content, engine, *voices), engine, scenario.model_dump_json())


def _run(scenarios: Mapping[str, Scenario], sitting: int, unit: Unit) -> StoredRun:
    series, repeat = unit
    outcome = pack_outcome(run_once(scenarios[series], repeat))
    return StoredRun(series, repeat, sitting, str(os.getpid()), outcome)


def _run_live(
    store: StudyStore,
    scenarios: Mapping[str, Scenario],
    missing: Sequence[Unit],
    performer: Performer,
    progress: Progress,
) -> None:
    """A repeat's runs are stored together, so a pause leaves every arm with as many."""
    sitting, done, warned = store.next_sitting(), 0, False
    if missing:
        progress.note(
            f"Live voices call the model in every round of {len(missing)} runs. --dry-run gives "
            "the cost, and --max-calls caps it."
        )
    for repeat, units in groupby(missing, key=lambda unit: unit[1]):
        matched = []
        for series, _ in units:
            scenario = scenarios[series]
            run = LiveRun(scenario, repeat, Direction(scenario, repeat, performer))
            for now in range(scenario.size.rounds):
                run.play_until(now + 1)
                done += 1
                progress.advance("Voicing rounds", done, len(missing) * scenario.size.rounds)
            ended = run.outcome()
            if ended.failed_turns and not warned:
                warned = True
                progress.note(
                    f"The model gave no usable answer for {ended.failed_turns} of the "
                    f"{ended.voiced_turns} turns of a run. Such turns stay silent, and are counted "
                    "in the results. If they are many, choose a more capable model."
                )
            outcome, script = pack_outcome(ended), pack_script(run.script)
            matched.append(StoredRun(series, repeat, sitting, str(os.getpid()), outcome, script))
        store.add_runs(matched)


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
