import json
import sys
import tarfile
from pathlib import Path

import pytest

from tests.released.stored import ARCHIVE, KNOWN

RELEASED = sorted(Path(__file__).parent.glob("format*"))


@pytest.fixture(params=RELEASED, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture
def stored(release, tmp_path):
    """A copy of all that was stored, in another place than where it was made."""
    with tarfile.open(release / ARCHIVE) as archive:
        archive.extractall(tmp_path / "旧 的", filter="data")
    return tmp_path / "旧 的"


@pytest.fixture
def known(release):
    return json.loads((release / KNOWN).read_bytes())


@pytest.fixture
def later_engine(monkeypatch):
    """As in a release whose simulations give other numbers for a seed."""
    import folkmoot.api.making.studies
    import folkmoot.api.projects.status
    import folkmoot.api.worlds.studies  # noqa: F401

    for name, module in list(sys.modules.items()):
        if name.startswith("folkmoot.") and "ENGINE_VERSION" in vars(module):
            monkeypatch.setattr(module, "ENGINE_VERSION", module.ENGINE_VERSION + 1)
    before = set(sys.modules)
    yield
    late = [name for name in sys.modules.keys() - before if name.startswith("folkmoot.")]
    assert not [name for name in late if "ENGINE_VERSION" in vars(sys.modules[name])]
