"""What the manual points to exists, and so do the pages that the code points to."""

import re
from urllib.parse import unquote, urlsplit

import pytest

from tests.manual.pages import PAGES, ROOT, anchors_of, links_of, name_of

INDEX = ROOT / "docs" / "README.md"


def targets(page):
    for link in map(urlsplit, links_of(page)):
        if not link.scheme:
            file = (page.parent / unquote(link.path)).resolve() if link.path else page
            yield file, unquote(link.fragment)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_a_pages_links_anchors_and_paths_exist(page):
    broken = [
        f"{name_of(file)}#{anchor}"
        for file, anchor in targets(page)
        if not file.exists() or (anchor and anchor not in anchors_of(file))
    ]
    paths = re.findall(
        r"(?<![\w/.])(?:examples|benchmarks|src/folkmoot|tests|\.ci)/[\w/.*-]*[\w*]",
        page.read_text("utf-8"),
    )
    assert broken + [path for path in paths if not any(ROOT.glob(path))] == []


def test_the_index_lists_every_page():
    listed = {file for file, _ in targets(INDEX)}
    assert set(PAGES) - listed <= {ROOT / "README.md", INDEX}


def test_the_pages_that_code_names_exist():
    named = {
        page
        for folder in ("src", "benchmarks", "examples")
        for pattern in ("*.py", "*.toml")
        for file in (ROOT / folder).rglob(pattern)
        for page in re.findall(r"\bdocs/[\w/.-]+\.md", file.read_text("utf-8"))
    }
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []
