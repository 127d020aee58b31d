from contextlib import contextmanager

import folkmoot
from folkmoot.api.making import studies
from folkmoot.core.progress import Silent
from folkmoot.models.backends import open_backend
from tests.commands.driving import ARTICLE, QUESTION


def test_the_model_is_closed_before_the_runs_begin(tmp_path, monkeypatch):
    happened = []

    @contextmanager
    def watched(*arguments):
        with open_backend(*arguments) as backend:
            yield backend
        happened.append("closed")

    class Watcher(Silent):
        def advance(self, task, done, total):
            happened.append(task)

    monkeypatch.setattr(studies, "open_backend", watched)
    size = {"crowd": 100, "rounds": 2, "repeats": 2, "workers": 1}
    folkmoot.run(ARTICLE, ask=QUESTION, out=tmp_path, model="mock", progress=Watcher(), **size)
    assert happened.count("closed") == 1
    assert happened.index("closed") < happened.index("Simulating")
