"""A study keeps its modules' parameters, so a key may not be among them."""

import json

import pytest

import folkmoot
from folkmoot.registry import get_registry
from tests.commands.driving import files_of
from tests.worlds.registry.workspaces import write

KEY = "planted-0123456789"
WELL = """
import os

from folkmoot.modules import EnvBase, tool

class WellEnv(EnvBase):
    '''A well.'''

    def __init__(self, api_key: str = os.environ["WELL_KEY"], source: str = "", more: dict = {}):
        super().__init__()
        self.is_open = bool(api_key)

    @tool(readonly=True, kind="observe")
    def look(self, agent_id: int) -> str:
        '''Look in.'''
        return "water"

    def metrics(self):
        return {"open": float(self.is_open)}

    async def step(self, tick, t):
        pass
"""


@pytest.fixture
def simulate(tmp_path, monkeypatch):
    monkeypatch.setenv("WELL_KEY", KEY)
    write(tmp_path, {"custom/envs/well.py": WELL})

    def simulate(kwargs, **options):
        config = {
            "env_modules": [{"module_type": "WellEnv", "kwargs": kwargs}],
            "agents": [{"agent_id": 1, "agent_type": "observer_agent", "kwargs": {"id": 1}}],
        }
        (file := tmp_path / "init_config.json").write_text(json.dumps(config))
        small = {"steps": 1, "repeats": 1, "workers": 1, "model": "mock"}
        return folkmoot.simulate(file, out=tmp_path / "out", workspace=tmp_path, **small, **options)

    yield simulate
    get_registry().clear_custom_modules()


@pytest.mark.parametrize(
    ("kwargs", "options"),
    [
        ({"api_key": KEY}, {}),
        ({"more": {"headers": {"X-API-Key": KEY}}}, {}),
        ({"more": {"accessTokens": [KEY]}}, {}),
        ({"source": f"https://ann:{KEY}@wells.example/"}, {}),
        ({"source": f"sk-{KEY}{KEY}"}, {}),
        ({}, {"settings": {"api_key": KEY}}),
        ({}, {"arms": {"other": {"api_key": KEY}}}),
        ({}, {"sweep": {"api_key": [KEY, "another"]}}),
    ],
)
def test_a_key_is_refused_however_it_is_given(simulate, tmp_path, kwargs, options):
    with pytest.raises(folkmoot.InputError, match="environment variable") as refusal:
        simulate(kwargs, **options)
    assert KEY not in str(refusal.value)
    assert not (tmp_path / "out").exists()


def test_a_key_from_the_environment_is_used_and_not_stored(simulate, tmp_path):
    results = simulate({"source": "https://wells.example:8443/a@b"})
    assert results.metrics["open"]["baseline"].mean == 1
    assert [p for p, held in files_of(tmp_path / "out").items() if KEY.encode() in held] == []
