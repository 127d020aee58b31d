from functools import partial

import pytest

from folkmoot.registry import get_registry
from tests.worlds.registry.workspaces import MARKET, TRADER, write


@pytest.fixture(autouse=True)
def _fresh_registry(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    get_registry().clear_custom_modules()


@pytest.fixture
def workspace(tmp_path):
    files = {"custom/envs/market.py": MARKET, "custom/agents/deep/trader.py": TRADER}
    return write(tmp_path / "工作 区", files)


@pytest.fixture
def modules(cli):
    return partial(cli, "modules")
