"""The ferry dispute with two drafts, published with no model. Tests must change only a copy."""

import shutil

import pytest

from folkmoot.core.graph import Entity, Graph, Occurrence
from folkmoot.evidence.index import word_graph
from folkmoot.store.evidence import EvidenceStore
from tests.chat.conftest import server  # noqa: F401
from tests.study.cases import CHINESE, ENGLISH, document, publish
from tests.study.drafts import apology_and_denial, draft, with_arms


def _published(folder, arms, language="en"):
    words = ENGLISH if language == "en" else CHINESE
    entities = []
    for n, kind in enumerate(("person", "organization", "organization")):
        name = words["principals"][n]
        start = words["passages"][n + 1].index(name)
        named = (Occurrence(f"src-{n + 1}", start, start + len(name)),)
        entities.append(Entity(f"ent-{n}", name, kind, kind, ("Chairwoman",) * (n == 0), named))
    documents, graph = [document(words, language)], Graph((), tuple(entities), ())
    with EvidenceStore(folder / "evidence.db") as evidence:
        evidence.save(documents, graph, word_graph(documents, graph), {})
    publish(folder, with_arms(*arms, language=language, repeats=12))
    return folder


@pytest.fixture(scope="session")
def english(tmp_path_factory):
    return _published(tmp_path_factory.mktemp("english"), apology_and_denial())


@pytest.fixture(scope="session")
def chinese(tmp_path_factory):
    return _published(tmp_path_factory.mktemp("chinese"), apology_and_denial("zh"), "zh")


@pytest.fixture(scope="session")
def tied(tmp_path_factory):
    return _published(tmp_path_factory.mktemp("tied"), [draft("warm", 0.6), draft("kind", 0.6)])


@pytest.fixture
def copy(english, tmp_path):
    return shutil.copytree(english, tmp_path / "搬走 的 study")
