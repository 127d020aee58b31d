import pytest

from tests.retesting.bench import Bench


@pytest.fixture(scope="session")
def first(tmp_path_factory):
    """A finished study of two drafts, and its results. Tests must not change it."""
    bench = Bench(tmp_path_factory.mktemp("first") / "study")
    return bench, bench.run()


@pytest.fixture
def bench(first, tmp_path):
    return first[0].copy(tmp_path / "study")
