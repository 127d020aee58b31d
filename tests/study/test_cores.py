import os
from functools import partial

import pytest

from folkmoot.core.progress import Silent
from folkmoot.study import cores, running
from folkmoot.study.cores import share_out
from folkmoot.study.executor import open_executor
from folkmoot.study.running import run_study
from folkmoot.worlds.platforms import run
from tests.platforms.scenarios import numbers, town
from tests.platforms.test_arms import statement
from tests.study.cases import scenario, snapshot

ARMS = [statement("a", 0.8), statement("b", -0.8, round=12)]


def made(folder, case, workers):
    study = run_study(folder, case, workers=workers)
    outcomes = {name: list(map(numbers, runs.outcomes)) for name, runs in study.arms.items()}
    return outcomes, {name: kept[0] for name, kept in snapshot(folder / "actions").items()}


@pytest.mark.parametrize(
    ("crowd", "repeats", "runs", "processes", "threads", "together"),
    [
        (10_000, 100, 300, 8, 1, True),
        (10_000, 2, 6, 6, 1, False),
        (10_000, 1, 1, 1, 1, False),
        (1_000_000, 1, 1, 1, 8, False),
        (1_000_000, 2, 2, 2, 4, False),
        (1_000_000, 100, 300, 8, 1, True),
        (2_000_000, 100, 300, 8, 1, False),
        (10_000_000, 100, 300, 2, 4, False),
        (20_000_000, 100, 300, 1, 8, False),
    ],
)
def test_eight_cores_stay_busy_within_sixteen_gigabytes(
    monkeypatch, crowd, repeats, runs, processes, threads, together
):
    monkeypatch.setenv("FOLKMOOT_MEMORY_GB", "16")
    sharing = share_out([town(crowd)], repeats, runs, 8, Silent(), branching=True)
    assert (sharing.processes, sharing.threads(runs)) == (processes, threads)
    assert sharing.together == together


def test_threads_give_the_same_numbers_and_the_same_files(tmp_path, monkeypatch):
    crews = []
    monkeypatch.setattr(cores, "_PEOPLE_A_THREAD", 100)
    monkeypatch.setattr(run, "Crew", lambda w, n, crew=run.Crew: crews.append(n) or crew(w, n))
    case = scenario(repeats=1)
    assert made(tmp_path / "one", case, 1) == made(tmp_path / "three", case, 3)
    assert crews == [3]


def test_arms_share_their_history_after_a_resume_too_and_nothing_changes(tmp_path, monkeypatch):
    groups = []

    def run_arms(baseline, arms, *more, real=running.run_arms):
        groups.append(len(arms))
        return real(baseline, arms, *more)

    monkeypatch.setattr(running, "run_arms", run_arms)
    run_study(tmp_path / "together", scenario(repeats=2))
    together = made(tmp_path / "together", scenario(repeats=5, arms=ARMS), 1)
    assert groups == [2, 2, 3, 3, 3]

    monkeypatch.setenv("FOLKMOOT_MEMORY_GB", "0.1")
    assert made(tmp_path / "alone", scenario(repeats=5, arms=ARMS), 1) == together
    assert len(groups) == 5


def test_a_study_of_few_repeats_plays_no_run_twice(tmp_path, monkeypatch):
    monkeypatch.delattr(running, "replay")
    outcomes, logs = made(tmp_path, scenario(repeats=2, arms=ARMS), 1)
    assert len(logs) == len(outcomes) == 3


def test_large_work_reaches_a_worker_once():
    def count(load, calls, task):
        calls.append(task)
        return os.getpid(), len(calls), len(load)

    with open_executor(2) as executor:
        seen = list(executor.map(partial(count, bytes(2**21), []), range(8)))
    assert len(set(seen)) == 8
    assert {size for *_, size in seen} == {2**21}
