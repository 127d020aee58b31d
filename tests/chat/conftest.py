from types import SimpleNamespace

import pytest

from tests.chat import studies
from tests.chat.server import ScriptedServer

PRICES = {"price_input": 2, "price_output": 10}


@pytest.fixture
def server(monkeypatch):
    """A server of the test's own, with every provider's address pointing at it."""
    with ScriptedServer() as scripted:
        for name, value in scripted.environment.items():
            monkeypatch.setenv(name, value)
        yield scripted


@pytest.fixture(params=["openai:scripted", "ollama:scripted", "anthropic:scripted"])
def spec(request):
    return request.param


@pytest.fixture(scope="session")
def reference(tmp_path_factory):
    """A live study on a sound server, with its dry run. Tests must not change it."""
    folder = tmp_path_factory.mktemp("reference") / "study"
    with ScriptedServer() as scripted, pytest.MonkeyPatch.context() as patch:
        for name, value in scripted.environment.items():
            patch.setenv(name, value)
        cost = studies.dry_run(folder, **PRICES)
        results = studies.run(folder, **PRICES)
    return SimpleNamespace(folder=folder, cost=cost, results=results, server=scripted)
