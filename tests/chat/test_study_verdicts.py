"""A study checks its model first, and its report carries the verdict."""

import pytest

import folkmoot
from tests.chat.studies import SMALL, arguments, findings
from tests.chat.vices import VICES
from tests.commands.driving import command


@pytest.mark.parametrize(
    ("vice", "language", "words"),
    [
        ("chooses to forgive", "en", ("UNFIT MODEL", "niceness", "4 of 4", "FAILED")),
        ("says one thing", "zh", ("模型不合格", "重复", "6 个中有 5 个", "未通过")),
    ],
)
def test_an_unfit_model_is_warned_of_and_heads_the_report(server, tmp_path, vice, language, words):
    check, server.script = VICES[vice]
    done = command(*arguments(tmp_path, "--lang", language, size=SMALL))
    warning, work = {"en": ("is unfit", "Finding names"), "zh": ("未通过", "识别名称")}[language]
    assert done.stderr.index(warning) < done.stderr.index(work)
    fitness = findings(tmp_path)["fitness"]
    assert fitness["verdict"] == "unfit"
    assert [each["name"] for each in fitness["checks"] if each["status"] == "fail"] == [check]
    markdown, page = ((tmp_path / f"report.{end}").read_text("utf-8") for end in ("md", "html"))
    assert all(word in markdown.splitlines()[0] for word in words[:2])
    assert all(word in markdown and word in page for word in words)
    assert page.index(words[0]) < page.index("<h1")
    assert folkmoot.verify(tmp_path) == []


def test_a_fit_models_report_says_so_without_a_warning(reference):
    report = (reference.folder / "report.md").read_text("utf-8")
    assert reference.results.fitness.verdict == "fit"
    assert report.startswith("# ")
    assert "passed the fitness check in English" in report
