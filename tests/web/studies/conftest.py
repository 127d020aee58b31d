import pytest

from tests.commands.driving import files_of
from tests.web.studies.driving import Study


@pytest.fixture(scope="session")
def made_once(server):
    return Study(server.user("studious")).cast().with_apology().run()


@pytest.fixture
def finished(server, made_once):
    """With one variant. Tests share it in any order, so one that changes it fails here."""
    folder = server.home / "server" / "projects" / made_once.id
    before = files_of(folder), made_once.get("/log")
    yield made_once
    assert (files_of(folder), made_once.get("/log")) == before
