"""What is refused before Ray is so much as imported."""

import sys

import pytest

import folkmoot
from folkmoot.core.errors import InputError
from tests.commands.driving import SCENARIO


@pytest.fixture(autouse=True)
def _without_ray(monkeypatch):
    """Whatever breaks here, Ray cannot start."""
    monkeypatch.setitem(sys.modules, "ray", None)


@pytest.mark.parametrize("address", ["local", "auto", "", "ray://head:10001", "head", "head:80"])
def test_only_a_host_and_a_port_name_a_cluster(tmp_path, address):
    with pytest.raises(InputError, match="Give the HOST:PORT"):
        folkmoot.simulate(SCENARIO, out=tmp_path / "study", ray=address)
    assert not (tmp_path / "study").exists()


def test_without_ray_the_extra_is_named(tmp_path):
    with pytest.raises(InputError, match=r'pip install "\.\[ray\]"'):
        folkmoot.simulate(SCENARIO, out=tmp_path / "study", ray="127.0.0.1:6379")


def test_runs_that_call_a_model_stay_here(tmp_path):
    with pytest.raises(InputError, match="Leave out --ray"):
        folkmoot.simulate(SCENARIO, out=tmp_path, ray="127.0.0.1:6379", voice="live", model="mock")
