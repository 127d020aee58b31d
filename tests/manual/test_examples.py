"""Every `sh` and `python` block of the README and docs/ runs, or says why it cannot.

A page's blocks run in order, with the real local models, in a scratch folder that holds a copy of
examples/. A command must end with status 0, or with that of its `# exit status N` comment, and a
Python block must print the `text` block that follows it. A block under a file's name is saved as
that file, and a TOML block whose first comment names a file in out/ is added to it.

To fit in a few minutes, the examples do NOT run at the size that the pages give: `following.py`
shrinks crowds, repeats, worlds' steps and a fit's trials. All run in this process, each model is
loaded once, and no text is put to it twice. The README's study, out/recall, is made once and
copied for each page that names it.

A block under `<!-- not run: REASON -->` is only checked: its `folkmoot` commands are parsed by the
real command line, and its Python is compiled.
"""

import os
import shutil
from functools import cache

import pytest

from folkmoot.models.local.judge import LocalJudge
from folkmoot.registry import get_registry
from tests.manual.following import follow, parse_commands, run_shell, shrink_functions
from tests.manual.pages import PAGES, ROOT, blocks_of, name_of
from tests.needs import local_judge

RECALL = "out/recall"


def scripts(page):
    return [block for block in blocks_of(page) if block.language in ("sh", "python")]


def enter(folder, monkeypatch):
    shutil.copytree(ROOT / "examples", folder / "examples")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("FOLKMOOT_HOME", str(folder / "home"))
    monkeypatch.delenv("FOLKMOOT_MODEL", raising=False)


@pytest.fixture(scope="module")
def _models_once():
    judge, load = local_judge(), LocalJudge._answerer
    answerer = cache(lambda method: cache(load(judge, method)))
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(LocalJudge, "_answerer", lambda _, method: answerer(method))
        yield
    answerer.cache_clear()
    judge.close()


@pytest.fixture(scope="module")
def recall(_models_once, tmp_path_factory):
    (block,) = [block for block in scripts(ROOT / "README.md") if RECALL in block.code]
    folder = tmp_path_factory.mktemp("recall")
    with pytest.MonkeyPatch.context() as monkeypatch:
        enter(folder, monkeypatch)
        run_shell(block.code.partition("\nfolkmoot ")[0])
    return folder / RECALL


@pytest.mark.usefixtures("_models_once")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(not b.excuse for b in scripts(page))], ids=name_of
)
def test_a_pages_examples_run(page, request, tmp_path, monkeypatch):
    if any(RECALL in block.code for block in scripts(page)):
        shutil.copytree(request.getfixturevalue("recall"), tmp_path / RECALL)
    enter(tmp_path, monkeypatch)
    shrink_functions(monkeypatch)
    request.addfinalizer(get_registry().clear_custom_modules)
    for block in blocks_of(page):
        if not block.excuse:
            os.chdir(tmp_path)
            follow(block, str(page))


@pytest.mark.parametrize(
    "block",
    [
        pytest.param(block, id=f"{name_of(page)}:{block.line}")
        for page in PAGES
        for block in scripts(page)
        if block.excuse
    ],
)
def test_an_example_that_is_not_run_is_well_formed(block):
    if block.language == "python":
        compile(block.code, "the block", "exec")
    else:
        parse_commands(block.code)


def test_no_block_escapes_under_another_name():
    languages = {block.language for page in PAGES for block in blocks_of(page)}
    assert languages <= {"sh", "python", "text", "toml", "yaml", "json", "csv", "markdown"}


@pytest.mark.parametrize(
    "script", ["folkmoot run a.pdf --asks Why --out b", "A=1 .venv/bin/folkmoot serv"]
)
def test_a_wrong_command_is_noticed_whether_or_not_it_runs(script, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Exception, match=r"--asks|serv"):
        parse_commands(script)
    with pytest.raises(AssertionError):
        run_shell(script)
