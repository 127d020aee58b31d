import json
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from filelock import FileLock

import folkmoot
from tests.commands.driving import ARTICLE, QUESTION, answer, command, files_of, study_arguments

# Runs the command line, and kills it at the given call of a function of the given name.
KILLED = """
import os, signal, sys
from folkmoot.cli import main
name, left = sys.argv[1], int(sys.argv[2])
def watch(frame, event, _):
    global left
    if event == "call" and frame.f_code.co_name == name and "folkmoot" in frame.f_code.co_filename:
        left -= 1
        if not left:
            os.kill(os.getpid(), signal.SIGKILL)
sys.setprofile(watch)
main(sys.argv[3:])
"""


def finished_calls(folder):
    if not (folder / "ledger.db").exists():
        return 0
    with closing(sqlite3.connect(folder / "ledger.db")) as ledger:
        return ledger.execute("SELECT count(*) FROM replies").fetchone()[0]


@pytest.mark.parametrize(
    ("function", "call"),
    [
        ("write_inputs", 1),
        ("compile_scenario", 1),
        ("find_narratives", 1),
        ("save", 1),
        ("dump_scenario", 1),
        ("add_run", 3),
        ("add_log", 2),
        ("publish", 1),
        ("write_whole", 5),
    ],
)
def test_a_kill_at_any_stage_loses_nothing(finished, tmp_path, function, call):
    arguments = study_arguments(tmp_path)
    killed = subprocess.run(
        [sys.executable, "-c", KILLED, function, str(call), *map(str, arguments)],
        env=os.environ | {"FOLKMOOT_MODEL": "mock"},
        capture_output=True,
        check=False,
    )
    assert killed.returncode == -signal.SIGKILL
    paid = finished_calls(tmp_path)

    resumed = answer(*arguments)
    assert resumed["metrics"] == finished[1]["metrics"]
    assert paid + resumed["usage"]["calls"] == finished[1]["usage"]["calls"]
    assert folkmoot.verify(tmp_path) == []
    assert not list(tmp_path.rglob("*.partial*"))


def test_a_budget_pauses_and_the_same_command_resumes(finished, tmp_path):
    whole = finished[1]["usage"]["calls"]
    arguments = study_arguments(tmp_path, "--max-calls", whole * 2 // 3)
    assert "--max-calls" in command(*arguments, status=3).stderr
    assert 0 < finished_calls(tmp_path) <= whole * 2 // 3
    assert answer(*arguments)["metrics"] == finished[1]["metrics"]


def test_a_complete_study_is_not_made_again(finished, study):
    report = (study / "report.html").read_bytes()
    again = answer(*study_arguments(study))
    assert again["usage"]["calls"] == 0
    assert again | {"usage": None} == finished[1] | {"usage": None}
    assert (study / "report.html").read_bytes() == report


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"ask": "Will drivers accept the ban?"}, "question"),
        ({"files": ARTICLE.with_name("article.zh.md")}, "documents"),
        ({"seed": 1}, "seed"),
        ({"settings": {"activity": 0.1}}, "activity"),
        ({"model": "local"}, "model"),
    ],
)
def test_other_inputs_are_refused(study, change, named):
    before = files_of(study)
    same = {"files": ARTICLE, "ask": QUESTION, "model": "mock", "crowd": 400, "rounds": 12}
    with pytest.raises(folkmoot.InputError, match=rf"other inputs \({named}"):
        folkmoot.run(**same | change, repeats=6, out=study)
    assert files_of(study) == before


def test_replace_keeps_the_earlier_study_whole(finished, study):
    results = answer(*study_arguments(study, "--seed", 1, "--replace"))
    assert results["metrics"] != finished[1]["metrics"]
    assert results["usage"]["calls"] == 0
    earlier = study / "earlier" / "1"
    assert json.loads((earlier / "results.json").read_bytes()) == finished[1]
    assert folkmoot.verify(earlier) == folkmoot.verify(study) == []


def test_an_edit_to_the_scenario_is_run_and_kept(finished, study):
    file = study / "scenario.toml"
    edited = file.read_text(encoding="utf-8").replace("activity = 0.5", "activity = 0.9 # mine")
    file.write_text(edited, encoding="utf-8")
    results = answer(*study_arguments(study))
    assert results["agent_steps"] > finished[1]["agent_steps"]
    assert file.read_text(encoding="utf-8") == edited
    assert folkmoot.verify(study / "earlier" / "1") == folkmoot.verify(study) == []


def test_a_users_own_files_are_not_overwritten(tmp_path):
    (tmp_path / "report.md").write_text("My notes")
    assert "report.md" in command(*study_arguments(tmp_path, "--replace"), status=2).stderr
    assert (tmp_path / "report.md").read_text() == "My notes"


def test_one_command_works_in_a_folder_at_a_time(study):
    with FileLock(study / ".lock"):
        assert "Another command" in command(*study_arguments(study), status=1).stderr
