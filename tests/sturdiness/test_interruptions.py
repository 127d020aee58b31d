"""Ctrl-C, closed pipes, and two commands in one folder."""

import json
import os
import subprocess
import sys

import pytest
from filelock import FileLock

import folkmoot
from tests.commands.driving import ARTICLE, EXAMPLES, QUESTION, SCENARIO, study_arguments

STOPPED = "Stopped. The same command goes on from here."
# Runs the command line, and presses Ctrl-C for its whole job when the named function is called.
PRESSED = """
import ctypes, importlib, os, signal, sys, time
from folkmoot.cli import interrupts, main

def press(*_, **__):
    time.sleep(0.1)  # Workers are then in the midst of starting.
    os.killpg(0, signal.SIGINT)
    time.sleep(60)

def rewrapped(*_, **__):
    try:
        press()
    except KeyboardInterrupt:
        raise ImportError("as a library might") from None

def dropped(*_, **__):
    ctypes.CFUNCTYPE(None)(press)()

def deaf(*_, **__):
    interrupts._GRACE_SECONDS = 0.2
    signal.signal(signal.SIGINT, lambda *_: None)
    press()

# As in a terminal. A suite that runs in the background would pass on an ignored Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)
manner, module, name = sys.argv[1:4]
setattr(importlib.import_module(f"folkmoot.{module}"), name, globals()[manner])
main(sys.argv[4:])
"""


def started(*words, **streams):
    return subprocess.run(
        [sys.executable, *map(str, words)],
        env=os.environ | {"FOLKMOOT_MODEL": "mock"},
        start_new_session=True,
        encoding="utf-8",
        check=False,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
    )


def assert_stopped(done):
    *progress, last = done.stderr.splitlines()
    assert (done.returncode, last) == (130, STOPPED)
    assert [line for line in progress if not line.endswith("...")] == []


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def test_ctrl_c_at_each_stage_then_a_closed_pipe_lose_nothing(tmp_path, closed_pipe):
    arguments = list(study_arguments(tmp_path / "study"))
    arguments[arguments.index("--workers") + 1] = 2
    for stage in ("api.making.settling compile_scenario", "study.executor wait"):
        assert_stopped(started("-c", PRESSED, "press", *stage.split(), *arguments))
    arguments[arguments.index("--workers") + 1] = 1
    assert_stopped(
        started("-c", PRESSED, "press", "api.making.studies", "write_report", *arguments)
    )

    done = started("-m", "folkmoot", *arguments, stdout=closed_pipe, stderr=closed_pipe)
    assert done.returncode == 141
    size = {"crowd": 400, "rounds": 12, "repeats": 6, "workers": 1}
    usual = folkmoot.run(ARTICLE, ask=QUESTION, out=tmp_path / "usual", model="mock", **size)
    results = json.loads((tmp_path / "study" / "results.json").read_bytes())
    assert results["metrics"] == usual.model_dump(mode="json")["metrics"]


@pytest.mark.parametrize("manner", ["press", "rewrapped", "dropped", "deaf"])
def test_ctrl_c_stops_a_command_whatever_a_library_does_with_it(tmp_path, manner):
    line = {"speaker": "Ines", "audience": ["Tom"], "text": "I will send it on Tuesday."}
    (messages := tmp_path / "messages.jsonl").write_text(json.dumps(line))
    arguments = ("social", "observe", messages, "--store", tmp_path / "social.db")
    assert_stopped(started("-c", PRESSED, manner, "social.circle", "received", *arguments))


def test_output_that_cannot_be_written_is_a_failure_with_one_line(closed_pipe):
    cut = started("-m", "folkmoot", "--help", stdout=closed_pipe)
    assert (cut.returncode, cut.stderr.count("\n")) == (141, 1)
    assert "closed the pipe" in cut.stderr
    with open("/dev/full", "w") as full:  # noqa: PTH123
        lost = started("-m", "folkmoot", "--help", stdout=full)
    assert (lost.returncode, lost.stderr.count("\n")) == (1, 1)
    assert "disk is full" in lost.stderr


def test_a_second_command_leaves_a_held_folder_alone(tmp_path):
    world = next((EXAMPLES / "worlds" / "trust").rglob("init_config.json"))
    with FileLock(tmp_path / ".lock"):
        for work in (
            lambda: folkmoot.simulate(SCENARIO, out=tmp_path, model="mock"),
            lambda: folkmoot.simulate(world, out=tmp_path, steps=1, model="mock"),
            lambda: folkmoot.run_panel(EXAMPLES / "panel" / "water.en.json", out=tmp_path),
        ):
            with pytest.raises(folkmoot.FolkmootError, match="Another command is working"):
                work()
        assert [path.name for path in tmp_path.iterdir()] == [".lock"]
