"""Real servers and workers are paused and killed, and nothing is lost or done twice."""

import sqlite3
import sys
import threading
from collections import Counter
from contextlib import closing

import pytest

import folkmoot
from folkmoot.study.folder import LEDGER
from tests.chat.server import Says, ScriptedServer
from tests.chat.studies import MODEL, findings
from tests.commands.driving import ARTICLE, QUESTION
from tests.needs import local_judge
from tests.web.studies.driving import (
    LAST_NAME,
    Study,
    alone,
    at_once,
    eventually,
    kill_worker,
    workers_of,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="workers are found in /proc")

LIVE = {"crowd": 200, "rounds": 3, "repeats": 2, "voice": "live", "cast": 3}


class Gates:
    """Holds the model's answer to chosen calls, so that a kill falls where it is meant to."""

    def __init__(self):
        self._holds, self._opened = (lambda call: False), threading.Event()
        self._lock = threading.Lock()
        self.held = []

    def __call__(self, call):
        with self._lock:
            opened = self._opened if self._holds(call) else None
            if opened:
                self.held.append(call)
        if opened:
            opened.wait()
        if call.data["task"] == "write_findings" and call.body["seed"] > 1:
            sentences = call.answer()["sentences"]  # A fresh sample is told by its first word.
            return Says({"sentences": [s | {"text": f"Again: {s['text']}"} for s in sentences]})
        return None

    def hold(self, holds):
        """Those that were held so far are answered."""
        with self._lock:
            self._opened.set()
            self._holds, self._opened, self.held = holds, threading.Event(), []

    def hold_the_rest_too(self):
        self._holds = lambda call: True

    def reached(self):
        eventually(lambda: self.held)


def task(name, having=""):
    return lambda call: call.data["task"] == name and having in call.prompt


def prompts(calls):
    return Counter((call.instructions, call.prompt, call.body["seed"]) for call in calls)


def replies_kept(server, study):
    """Those of the chat model. The local encoder's cost no tokens."""
    ledger = server.home / "server" / "projects" / study.id / "study" / LEDGER
    with closing(sqlite3.connect(ledger, timeout=60)) as database:
        return database.execute("SELECT count(*) FROM replies WHERE output_tokens").fetchone()[0]


def test_a_kill_in_each_stage_loses_and_doubles_nothing(tmp_path, monkeypatch):
    local_judge()
    gates, lost = Gates(), Counter()
    with (
        ScriptedServer(gates) as model,
        alone(tmp_path / "home", "--model", MODEL, env=model.environment) as server,
    ):

        def all_answers_are_kept():
            answered = prompts(list(model.calls)) - lost - prompts(list(gates.held))
            return replies_kept(server, study) == len(answered)

        def crash(stage, then, *, worker_too=True):
            gates.reached()
            eventually(lambda: study.get()["stage"] == stage)
            if worker_too:
                gates.hold_the_rest_too()
                eventually(all_answers_are_kept)
            server.kill()
            if worker_too:
                kill_worker(server)
                lost.update(prompts(gates.held))
            gates.hold(then)
            server.start()

        study = Study(server.admin, **LIVE)
        assert study.get("/cost")["host"] == model.host
        assert model.calls == []
        gates.hold(task("find_mentions", LAST_NAME))
        study.post("/read")
        gates.reached()
        sketch = eventually(lambda: (graph := study.get("/graph"))["nodes"] and graph)
        crash("evidence", task("word_lines"))
        gates.reached()
        whole = study.get("/graph")
        assert not whole["complete"]
        assert [LAST_NAME in str(graph) for graph in (sketch, whole)] == [False, True]
        crash("cast", task("take_turns"))
        study.at_rest("ready")

        study.post("/run")
        crash("run", task("write_findings"), worker_too=False)
        gates.reached()
        eventually(lambda: study.get("/report")["chapters"][0]["tool_calls"])
        report = study.get("/report")
        assert report["layout"]["sections"]
        assert [each["state"] for each in report["chapters"]] == ["writing", "waiting"]
        assert report["chapters"][0]["tool_calls"][1]["call"]["tool"] == "panorama"
        crash("report", lambda call: False)
        study.at_rest("done")
        assert study.sittings() == 5
        survived = study.export(tmp_path / "survived")
        bought = prompts(model.calls)

        before = study.get("/report")["chapters"]
        at_once(2, lambda: study.post("/report/chapters/0/retry", attempt=0))
        study.at_rest("done")
        study.post("/report/chapters/0/retry", attempt=0)
        after = study.get("/report")["chapters"]
        assert study.sittings() == 6
        assert (after[0]["attempt"], after[1]) == (1, before[1])
        assert "Again:" not in str(before)
        assert "Again:" in str(after[0]["claims"])
        assert "Again:" in study.client.get(f"{study.path}/files/report.html").text
        assert folkmoot.verify(study.export(tmp_path / "retried")) == []

    with ScriptedServer() as calm:
        for name, value in calm.environment.items():
            monkeypatch.setenv(name, value)
        folkmoot.run(ARTICLE, ask=QUESTION, out=tmp_path / "calm", model=MODEL, workers=1, **LIVE)
    assert findings(survived) == findings(tmp_path / "calm")
    needed = prompts(calm.calls)
    assert needed <= bought <= needed + lost


def test_a_run_outlasts_a_pause_a_dead_worker_and_a_stop(tmp_path):
    size = {"crowd": 3000, "rounds": 30}
    with alone(tmp_path / "home") as server:
        study = Study(server.admin, repeats=2000, **size).cast()
        study.post("/run")
        eventually(lambda: study.finished() >= 3)
        first = study.get("/bands")["arms"][0]["first_run"]
        assert study.get("/timeline", run=first)["total"] > 0
        assert study.edit(409, size={"seed": 1})["code"] == "not_ready"
        assert {each["state"] for each in at_once(2, lambda: study.post("/pause"))} == {"paused"}
        eventually(lambda: not workers_of(server))
        study.edit(409, size={"seed": 1})
        early = study.get("/bands")["arms"][0]

        server.kill()
        server.start()
        assert (study.get()["state"], study.finished()) == ("paused", early["finished"])
        at_once(2, lambda: study.post("/resume"))
        eventually(lambda: study.finished() >= early["finished"] + 1)
        stream = study.events()
        kill_worker(server)
        *_, (_, _, dead), _ = stream
        assert (dead["state"], "resume" in dead["can"]) == ("interrupted", True)
        assert str(tmp_path) not in dead["error"]
        assert study.finished() > early["finished"]

        study.post("/resume")
        repeats = 4 * early["finished"] + 20
        eventually(lambda: study.finished() >= repeats)
        assert study.post("/stop")["state"] == "stopped"
        late = study.get("/bands")["arms"][0]
        widths = [
            e["support"]["mean_high"][-1] - e["support"]["mean_low"][-1] for e in (early, late)
        ]
        assert widths[1] < widths[0]

        study.edit(size={"repeats": repeats})
        study.run()
        assert study.sittings() == 5
        survived = study.export(tmp_path / "survived")

        study.edit(size={"repeats": 2000})
        study.post("/run")
        assert server.admin.delete(study.path).status_code == 204
        eventually(lambda: not workers_of(server))
        assert not list((server.home / "server" / "projects").iterdir())

    calm = tmp_path / "calm"
    folkmoot.run(ARTICLE, ask=QUESTION, out=calm, model="mock", repeats=repeats, workers=1, **size)
    assert findings(survived) == findings(calm)
