import pytest

from folkmoot.core.progress import Silent
from folkmoot.models.local.judge import LocalJudge
from folkmoot.store.ledger import Ledger
from tests.needs import local_judge


class Recorder:
    def __init__(self):
        self.notes = []
        self.steps = []

    def advance(self, task, done, total):
        self.steps.append((task, done, total))

    def note(self, message):
        self.notes.append(message)


@pytest.fixture
def recorder():
    return Recorder()


@pytest.fixture(scope="session")
def models():
    local_judge()


@pytest.fixture(scope="module")
def judge(models):
    judge = LocalJudge(Ledger(None), Silent())
    yield judge
    judge.close()
