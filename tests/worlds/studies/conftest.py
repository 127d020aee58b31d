import shutil

import pytest

import folkmoot
from folkmoot.registry import get_registry
from tests.worlds.studies.drift import SIZE, VARIED, drift_config


@pytest.fixture(autouse=True)
def _no_model_and_no_leftovers(monkeypatch):
    monkeypatch.delenv("FOLKMOOT_MODEL", raising=False)
    yield
    get_registry().clear_custom_modules()


@pytest.fixture(scope="session")
def config(tmp_path_factory):
    return drift_config(tmp_path_factory.mktemp("workspace"))


@pytest.fixture(scope="session")
def swept(config, tmp_path_factory):
    """A study with an arm and a sweep, and its results. Tests must not change it."""
    folder = tmp_path_factory.mktemp("swept") / "study"
    return folder, folkmoot.simulate_world(config, out=folder, model="local", **SIZE, **VARIED)


@pytest.fixture
def study(swept, tmp_path):
    return shutil.copytree(swept[0], tmp_path / "moved")
