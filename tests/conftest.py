"""What holds for the whole suite."""

import os

import pytest
from hypothesis import HealthCheck, settings

# Each worker has one core, on which a library's spare threads would only spin.
for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ.setdefault(name, "1")

# A property test passes or fails alike on every machine, however busy.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# Begun first, so that no worker is left alone with one of them at the end.
_LONGEST = (
    "tests/chat/test_llama.py",
    "tests/openclaw/test_gateway.py",
    "tests/manual/",
    "tests/cluster/",
    "tests/test_packaging.py",
    "tests/workbench/",
    "tests/web/",
    "tests/mcp/",
    "tests/sturdiness/",
    "tests/worlds/",
)


def pytest_collection_modifyitems(items):
    def place(item):
        found = (n for n, start in enumerate(_LONGEST) if item.nodeid.startswith(start))
        return next(found, len(_LONGEST))

    items.sort(key=place)


@pytest.fixture
def cli(capfd):
    """Give a command in this process, check its exit status, and return what it printed."""
    from folkmoot.cli import main

    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as ending:
            main([*map(str, arguments)])
        said = capfd.readouterr()
        assert ending.value.code == status, said.out + said.err
        return said

    return run
