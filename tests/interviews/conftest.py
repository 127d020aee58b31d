import shutil

import pytest

from tests.chat.conftest import server  # noqa: F401
from tests.interviews.ferry import STATEMENTS, with_arms
from tests.study.cases import CHINESE, ENGLISH, document, publish


@pytest.fixture(autouse=True)
def _no_model_named(monkeypatch):
    monkeypatch.delenv("FOLKMOOT_MODEL", raising=False)


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """A mock study in each language. Tests must not change them."""
    folders = {}
    for language, words in (("en", ENGLISH), ("zh", CHINESE)):
        folders[language] = tmp_path_factory.mktemp("ferry") / language
        case = with_arms(words, language, STATEMENTS[language])
        publish(folders[language], case, [document(words, language)], model="mock", mock=True)
        (folders[language] / "inputs.json").write_text('{"model": "mock", "given": {}}')
    return folders


@pytest.fixture
def study(published, tmp_path):
    return shutil.copytree(published["en"], tmp_path / "moved")


@pytest.fixture
def chinese(published, tmp_path):
    return shutil.copytree(published["zh"], tmp_path / "搬过")
