import pytest

from tests.chat.conftest import server  # noqa: F401


@pytest.fixture(autouse=True)
def _mock_unless_named(monkeypatch):
    monkeypatch.setenv("FOLKMOOT_MODEL", "mock")
