import shutil

import pytest

from tests.commands.driving import answer, study_arguments


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """A whole mock study, and what `run --json` printed. Tests must not change it."""
    folder = tmp_path_factory.mktemp("finished") / "study"
    return folder, answer(*study_arguments(folder))


@pytest.fixture
def study(finished, tmp_path):
    return shutil.copytree(finished[0], tmp_path / "moved")
