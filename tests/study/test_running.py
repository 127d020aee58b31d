import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from folkmoot.core.errors import FolkmootError
from folkmoot.core.progress import Silent
from folkmoot.store.study import open_study
from folkmoot.study import replay, running, units
from folkmoot.study.results import measured
from folkmoot.study.running import run_study
from folkmoot.study.runs import Study
from folkmoot.study.sensitivity import notable_runs
from tests.needs import program
from tests.study.cases import scenario, snapshot

# As users write them: with no `__main__` guard.
SCRIPT = """
import sys, time
from pathlib import Path
from folkmoot.study.running import run_study
from folkmoot.study.runs import Study
from folkmoot.worlds.platforms.scenario import Scenario

class Stall:
    def advance(self, task, done, total):
        if done == 7:
            print("seven", flush=True)
            time.sleep(600)

folder = Path(sys.argv[1])
case = Scenario.model_validate_json((folder / "case.json").read_text())
run_study(folder, case, workers=2, progress=Stall())
"""


class Steps(Silent):
    def __init__(self):
        self.runs = []

    def advance(self, task, done, total):
        if task == "Simulating":
            self.runs.append(done)


def numbers(runs):
    return measured(Study(runs.scenario, {runs.arm: runs})) | {"seconds": None}


def is_running(pid):
    found = subprocess.run([program("ps"), "-o", "stat=", "-p", pid], capture_output=True)
    return found.stdout.strip()[:1] not in (b"", b"Z")


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("alone")
    return folder, run_study(folder, scenario(), workers=1).baseline


def test_two_workers_give_the_same_numbers_and_logs(alone, tmp_path):
    runs = run_study(tmp_path, scenario(), workers=2).baseline
    assert numbers(runs) == numbers(alone[1])
    logs = [{k: v[0] for k, v in snapshot(f / "actions").items()} for f in (tmp_path, alone[0])]
    assert len(logs[0]) == 3
    assert logs[0] == logs[1]


def test_seconds_are_those_of_the_busiest_worker(tmp_path, monkeypatch):
    pids = iter([1, 2] * 3)
    monkeypatch.setattr(units, "os", type("Os", (), {"getpid": pids.__next__, "environ": {}}))
    runs = run_study(tmp_path, scenario(repeats=6)).baseline
    seconds = [outcome.seconds for outcome in runs.outcomes]
    assert runs.seconds == pytest.approx(max(sum(seconds[::2]), sum(seconds[1::2])))


def test_a_kill_ends_the_workers_and_loses_no_finished_run(alone, tmp_path):
    (tmp_path / "case.json").write_text(scenario().model_dump_json())
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, tmp_path / "script.py", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        try:
            assert parent.stdout.readline().strip() == b"seven"
            children = subprocess.check_output([program("pgrep"), "-P", str(parent.pid)]).split()
        finally:
            parent.kill()
    assert len(children) >= 2
    deadline = time.monotonic() + 60
    while any(map(is_running, children)) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert not any(map(is_running, children))

    steps = Steps()
    resumed = run_study(tmp_path, scenario(), progress=steps).baseline
    assert steps.runs == list(range(7, 21))
    assert numbers(resumed) == numbers(alone[1])


def test_a_killed_worker_shows_its_cause_within_ten_seconds_and_loses_nothing(alone, tmp_path):
    class Killer(Silent):
        def advance(self, task, done, total):
            if done == 3:
                with open_study(tmp_path / "study.db") as store:
                    worker = store.runs(alone[1].series, total)[0].worker
                os.kill(int(worker), signal.SIGKILL)
                self.killed_at = time.monotonic()

    killer = Killer()
    with pytest.raises(FolkmootError, match="worker process was killed"):
        run_study(tmp_path, scenario(), workers=2, progress=killer)
    assert time.monotonic() - killer.killed_at < 10

    steps = Steps()
    resumed = run_study(tmp_path, scenario(), progress=steps).baseline
    assert steps.runs[0] >= 3
    assert numbers(resumed) == numbers(alone[1])


def test_a_complete_study_is_left_alone(alone):
    before, steps = snapshot(alone[0]), Steps()
    assert (
        run_study(alone[0], scenario(), workers=2, progress=steps).baseline.seconds
        == alone[1].seconds
    )
    assert steps.runs == []
    assert snapshot(alone[0]) == before


def test_more_repeats_reuse_the_first(alone, tmp_path):
    run_study(tmp_path, scenario(repeats=5))
    steps = Steps()
    runs = run_study(tmp_path, scenario(), progress=steps).baseline
    assert steps.runs[0] == 5
    assert numbers(runs) == numbers(alone[1])
    assert snapshot(tmp_path / "actions").keys() == snapshot(alone[0] / "actions").keys()


def test_another_scenario_or_engine_is_run_afresh_and_the_old_runs_stay(tmp_path, monkeypatch):
    first = run_study(tmp_path, scenario(repeats=2)).baseline
    edited = run_study(tmp_path, scenario(repeats=2, leanings=(-0.9, -0.9, -0.9))).baseline
    assert edited.outcomes[0].metrics["support"] < first.outcomes[0].metrics["support"]

    monkeypatch.setattr(running, "ENGINE_VERSION", "next")
    monkeypatch.setattr(replay, "ENGINE_VERSION", "next")
    steps = Steps()
    run_study(tmp_path, scenario(repeats=2), progress=steps)
    assert steps.runs == [0, 1, 2]
    with open_study(tmp_path / "study.db") as store:
        assert store.finished(first.series) == {0, 1}


def test_a_lost_log_is_regenerated(tmp_path):
    run_study(tmp_path, scenario(repeats=1))
    (log,) = (tmp_path / "actions").iterdir()
    whole = log.read_bytes()
    log.write_bytes(whole[:100])
    run_study(tmp_path, scenario(repeats=1))
    assert log.read_bytes() == whole


def test_a_log_holds_every_action_under_readable_names(alone):
    folder, runs = alone
    repeat = notable_runs(runs)["typical"]
    file = pq.ParquetFile(Path(folder, "actions", f"baseline-run-{repeat}.parquet"))
    rows = file.read().to_pylist()
    assert file.schema_arrow.metadata[b"folkmoot.format"] == b"1"
    assert file.metadata.row_group(0).column(0).compression == "ZSTD"
    assert [row["round"] for row in rows if row["actor"] == "news"][:1] == [5]
    assert len(rows) == pytest.approx(runs.outcomes[repeat].metrics["actions"], abs=2)
    opening = {key: rows[0][key] for key in ("round", "principal", "platform", "move", "narrative")}
    assert list(opening.values()) == [0, "varga", "microblog", "post", "boats"]
    crowd = [row for row in rows if row["actor"] == "crowd"]
    assert {row["segment"] for row in crowd} == {"commuters", "night", "others"}
    assert all(row["principal"] is None and row["person"] < 300 for row in crowd)
