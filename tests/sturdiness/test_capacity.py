import os
import resource
import subprocess
import sys

import pytest

import folkmoot
from folkmoot.core.progress import Silent
from tests.commands.driving import ARTICLE, EXAMPLES, QUESTION, SCENARIO

WORLD = next((EXAMPLES / "worlds" / "public_goods").rglob("init_config.json"))


class BegunError(Exception):
    pass


class UpToTheRuns(Silent):
    def __init__(self):
        self.notes = []

    def note(self, message):
        self.notes.append(message)

    def advance(self, task, done, total):
        if task == "Simulating":
            raise BegunError


@pytest.fixture(autouse=True)
def _sixteen_gigabytes(monkeypatch):
    monkeypatch.setenv("FOLKMOOT_MEMORY_GB", "16")
    monkeypatch.setenv("FOLKMOOT_MODEL", "mock")


@pytest.mark.parametrize(
    ("config", "options", "said"),
    [
        (SCENARIO, {"crowd": 20_000_001}, "crowd"),
        (SCENARIO, {"rounds": 10_001}, "rounds"),
        (SCENARIO, {"repeats": 100_001}, "repeats"),
        (SCENARIO, {"crowd": 20_000_000, "rounds": 10_000}, r"needs about .* GB.* 16\.0 GB.*crowd"),
        (SCENARIO, {"crowd": 100, "rounds": 10_000, "repeats": 100_000}, "Lower --repeats"),
        (SCENARIO, {"variants": {f"a{n}": f"We regret {n}." for n in range(101)}}, "101 arms"),
        (WORLD, {"repeats": 100_001}, "repeats are too many"),
        (WORLD, {"steps": 10**12}, "steps are too many"),
        (WORLD, {"sweep": {"public_goods_env.initial_endowment": range(1, 1002)}}, "1000"),
        (
            WORLD,
            {"repeats": 100_000, "sweep": {"public_goods_env.initial_endowment": range(1, 30)}},
            "needs about",
        ),
    ],
)
def test_too_much_is_refused_before_anything_is_written(tmp_path, config, options, said):
    options = {"steps": 2} | options if config == WORLD else options
    with pytest.raises(folkmoot.InputError, match=said):
        folkmoot.simulate(config, out=tmp_path / "out", progress=UpToTheRuns(), **options)
    assert not (tmp_path / "out").exists()


def test_too_large_a_cast_is_refused(tmp_path):
    with pytest.raises(folkmoot.InputError, match="1,001 principals"):
        folkmoot.run(ARTICLE, ask=QUESTION, out=tmp_path, cast=1001)


def test_ten_million_people_begin_in_sixteen_gigabytes_with_fewer_workers(tmp_path):
    progress = UpToTheRuns()
    with pytest.raises(BegunError):
        folkmoot.simulate(SCENARIO, out=tmp_path, crowd=10**7, workers=8, progress=progress)
    assert any(note.endswith("of the 8.") for note in progress.notes)


def test_an_edit_that_cannot_fit_leaves_the_published_study(tmp_path):
    folkmoot.simulate(SCENARIO, out=tmp_path, crowd=123, rounds=7, repeats=2, workers=1)
    file, report = tmp_path / "scenario.toml", (tmp_path / "report.html").read_bytes()
    text = file.read_text("utf-8").replace("crowd = 123", "crowd = 20000000")
    file.write_text(text.replace("rounds = 7", "rounds = 9000"), "utf-8")
    with pytest.raises(folkmoot.InputError, match="needs about"):
        folkmoot.simulate(file, out=tmp_path, progress=UpToTheRuns())
    assert (tmp_path / "report.html").read_bytes() == report


def test_the_process_s_own_cap_counts(tmp_path, monkeypatch):
    def capped():
        resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    monkeypatch.delenv("FOLKMOOT_MEMORY_GB")
    words = ["simulate", SCENARIO, "--crowd", "10000000", "--out", tmp_path]
    done = subprocess.run(
        [sys.executable, "-m", "folkmoot", *words],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=capped,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 2
    assert "the machine allows 2.0 GB" in done.stderr
