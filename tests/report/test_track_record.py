import shutil

import pytest

import folkmoot
from folkmoot.backtest.result import Range, Split
from folkmoot.backtest.track_record import Check, Line, TrackRecord
from folkmoot.backtest.wording import Wording
from folkmoot.report import figures
from folkmoot.report.write import write_report
from folkmoot.store.usage import Usage
from folkmoot.worlds.platforms.priors import pinned
from tests.backtest.wordings import verbatim
from tests.report.test_verify import sql
from tests.study.cases import publish, scenario


def invented(error):
    def check(part, model, ours, verdict):
        line = Line(
            measure=Wording(en="Error", zh="误差"),
            better="lower" if verdict else "neither",
            unit="number",
            ours=Range(mean=ours, low=ours - 0.01, high=ours + 0.01),
            against=Wording(en="a guess", zh="猜测"),
            theirs=Range(mean=0.5),
            verdict=verdict,
        )
        return Check(
            id=f"{part}.invented",
            part=part,
            task=Wording(en=f"The {part} task", zh=f"{part}任务"),
            data=verbatim("invented"),
            model=model,
            split=Split(by=verbatim("story"), folds=5, groups=9),
            command=f"folkmoot backtest {part} FILE",
            lines=(line,),
        )

    return TrackRecord(
        checks=(
            check("spread", None, error, "better"),
            check("messages", "local", 0.777, "worse"),
            check("network", None, 0.333, None),
        )
    )


@pytest.fixture(scope="module")
def earlier(tmp_path_factory):
    """A study of a release that shipped another record."""
    folder = tmp_path_factory.mktemp("earlier")
    with pytest.MonkeyPatch.context() as release:
        release.setattr(figures, "shipped_track_record", lambda: invented(0.123))
        publish(folder, scenario())
    return folder


@pytest.fixture
def study(earlier, tmp_path, monkeypatch):
    monkeypatch.setattr(figures, "shipped_track_record", lambda: invented(0.456))
    return shutil.copytree(earlier, tmp_path / "study")


def section(folder):
    report = (folder / "report.md").read_text("utf-8")
    return report.partition("## Track record")[2].partition("\n## ")[0]


def test_it_shows_wins_losses_and_what_was_never_checked(study):
    rows = [line for line in section(study).splitlines() if "task" in line and "|" in line]
    assert [row.split("|")[-2].strip() for row in rows] == ["better", "worse", "too low"]
    assert "0.123 (0.113 to 0.133)" in rows[0]
    assert "Worse than a plain baseline: The messages task." in section(study)
    assert "Never checked against real outcomes: how opinions change" in section(study)
    assert "any outcome in Chinese" in section(study)


def test_a_study_keeps_its_record_under_a_later_release(study):
    assert folkmoot.verify(study) == []
    note = folkmoot.cite(study, "backtest 2")
    assert (note.id, note.assumed) == ("bkt-spread.invented", False)
    assert "0.123" in note.text
    assert note.text.endswith("folkmoot backtest spread FILE")
    assert "0.123" in folkmoot.ask(study, "这个预测准不准？", model="mock").answer
    write_report(study, model="none", mock=False, usage=Usage())
    assert "0.123" in section(study)


def test_verify_finds_a_figure_that_is_not_the_records(study):
    sql(study / "study.db", """UPDATE edition SET record = replace(record, ':0.777', ':0.111')""")
    assert "bkt-messages.invented gives 0.111" in folkmoot.verify(study)[0]


@pytest.mark.parametrize(
    ("model", "shown", "hidden"),
    [("ollama:any", "any chat back end", "messages task"), ("mock", "no track record", "task")],
)
def test_another_back_end_does_not_borrow_it(study, model, shown, hidden):
    write_report(study, model=model, mock=model == "mock", usage=Usage())
    assert shown in section(study)
    assert hidden not in section(study)


def test_own_priors_do_not_borrow_it(study):
    publish(study, scenario().model_copy(update={"priors": pinned({"visits": 9.0})}))
    assert "priors of its own" in section(study)
    assert "spread task" not in section(study)
    assert "messages task" in section(study)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("How accurate is this?", "Never checked"),
        ("Has this been tested against real outcomes?", "Never checked"),
        ("What is your track record?", "Never checked"),
        ("这个预测有多准？", "从未用真实结果检验过"),
        ("有沒有回測記錄？", "messages任務"),
    ],
)
def test_ask_answers_how_accurate_it_is(study, question, expected):
    reply = folkmoot.ask(study, question, model="mock")
    assert expected in reply.answer
    assert {"bkt-spread.invented", "bkt-messages.invented"} <= set(reply.cites)
    assert all(folkmoot.cite(study, each).text for each in reply.cites)
