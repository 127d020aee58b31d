import pytest

from tests.chat.server import ScriptedServer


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
