import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.needs import missing


@pytest.fixture(scope="module")
def licences():
    if sys.platform != "linux":
        missing("the page is written on Linux, where every extra installs")
    return SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[1] / ".ci/licences.py")))


def test_nothing_is_under_the_gpl(licences):
    groups = [*licences.python_packages().values(), *licences.npm_packages().values()]
    every = {name: licence for group in groups for name, licence in group.items()}
    every |= {name: licence for name, licence, _ in licences.weights()}
    assert {"numpy", "rapidocr", "ray", "react", "`dslim/bert-base-NER`"} <= every.keys()
    assert {name: licence for name, licence in every.items() if licences.is_gpl(licence)} == {}


def test_the_gpl_is_known_by_its_usual_names(licences):
    names = ("GPLv2+", "MIT AND AGPL-3.0-only", "GNU Affero General Public License v3")
    assert all(map(licences.is_gpl, names))
    assert not licences.is_gpl("LGPL-2.1")


def test_the_page_is_not_stale(licences):
    is_fresh = licences.PAGE.read_text("utf-8") == licences.page()
    assert is_fresh, "the dependencies have changed; run: python .ci/licences.py"
