import re
from math import exp

import pytest

import folkmoot
from folkmoot.worlds.platforms.run import run_once
from tests.backtest.messages.audiences import as_csv, case, past
from tests.commands.driving import ARTICLE, QUESTION, command, study_arguments
from tests.platforms.scenarios import edited, gains, replaced, town
from tests.retesting.bench import DRAFTS, TINY, Bench, arms_of

DRAFT = "Sorry about the market on day 3."


def saved(folder, name, lift):
    (folder / name).write_text(as_csv(past(lift)), encoding="utf-8")
    return folder / name


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("plain") / "study")
    return bench, bench.run(variants={"sorry": DRAFT})


@pytest.fixture
def bench(plain, tmp_path):
    return plain[0].copy(tmp_path / "study")


def run(bench, **options):
    return bench.run(**{"variants": {"sorry": DRAFT}} | options)


def test_past_tests_change_the_reactions_to_a_draft_and_not_its_appeal(plain, bench, tmp_path):
    actions, draws = [], []
    for name, lift in (("cold.csv", 0.2), ("keen.csv", 5)):
        metric = run(bench, past_tests=saved(tmp_path, name, lift)).metrics["actions"]
        actions.append(metric["sorry"].mean - metric["baseline"].mean)
        draws.append(bench.scenario.arms[0].draw)
    assert draws[0] < 1 < draws[1]
    assert actions[0] < actions[1]
    assert bench.scenario.arms[0].appraisal == plain[0].scenario.arms[0].appraisal
    assert (bench.scenario.past_tests.name, bench.scenario.past_tests.tests) == ("keen.csv", 24)
    assert "24 past tests, from **keen.csv**" in (bench.folder / "report.md").read_text("utf-8")
    assert not bench.faults()


def test_a_study_and_a_forecast_learn_the_same_from_the_same_tests(bench, tmp_path):
    ratios, leads = [], []
    for name, lift in (("cold.csv", 0.5), ("keen.csv", 2)):
        run(bench, past_tests=(file := saved(tmp_path, name, lift)))
        narrative, arm = bench.scenario.narratives[0], bench.scenario.arms[0]
        (found,) = folkmoot.forecast_messages(
            [case(narrative.text, arm.text)], history=file, model="mock"
        )
        ratios.append(arm.draw / narrative.draw)
        leads.append(found.scores[1] - found.scores[0])
    assert ratios[1] / ratios[0] == pytest.approx(exp(leads[1] - leads[0]), abs=0.01)
    assert ratios[1] / ratios[0] > 1.2


def test_the_folder_remembers_the_tests_and_keeps_the_user_s_own_draw(bench, tmp_path):
    run(bench, past_tests=(file := saved(tmp_path, "keen.csv", 2)))
    assert run(bench, past_tests=file).usage.calls == 0
    file.unlink()
    narratives = bench.scenario.narratives
    bench.set("[[arms]]", "draw", "0.123")
    run(bench, variants={"blame": DRAFTS["blame"]})
    arms = arms_of(bench.scenario)
    assert arms["sorry"].draw == 0.123
    assert arms["blame"].draw is not None
    assert bench.scenario.narratives == narratives
    run(bench, variants={"blame": "Sorry about the market on day 2."})
    assert arms_of(bench.scenario)["blame"].draw > arms["blame"].draw


def test_deleting_the_record_restores_the_plain_study(plain, bench, tmp_path):
    file = saved(tmp_path, "keen.csv", 2)
    assert run(bench, past_tests=file).metrics != plain[1].metrics
    bench.file.write_text(re.sub(r"(?ms)^\[past_tests\].*?^usual.*?$", "", bench.text), "utf-8")
    assert run(bench, past_tests=file).metrics == plain[1].metrics
    assert "keen.csv: stays out" in bench.notes


def test_a_scenario_without_its_tests_runs_but_cannot_score_new_words(bench, tmp_path):
    fitted = run(bench, past_tests=saved(tmp_path, "keen.csv", 2))
    (bench.folder / "settled.json").unlink()
    options = {"model": "mock", "workers": 1}
    assert folkmoot.simulate(bench.file, out=tmp_path / "a", **options).metrics == fitted.metrics
    with pytest.raises(folkmoot.InputError, match="--past-tests"):
        folkmoot.simulate(bench.file, out=tmp_path / "b", variants={"new": "Hello."}, **options)


def test_a_dry_run_counts_the_reading_of_the_tests(tmp_path):
    options = {"ask": QUESTION, "out": tmp_path / "study", "model": "local", **TINY}
    files = (None, saved(tmp_path, "keen.csv", 2))
    usual, fitted = (folkmoot.dry_run(ARTICLE, past_tests=f, **options).calls for f in files)
    assert fitted.low - usual.low >= 2 * 48  # Each of two encoders reads each arm.


def test_the_option_reaches_a_chinese_report(tmp_path):
    file, out = saved(tmp_path, "keen.csv", 2), tmp_path / "study"
    command(*study_arguments(out, "--past-tests", file, "--lang", "zh"))
    assert "24 次以往测试" in (out / "report.md").read_text("utf-8")


def test_a_draw_brings_reactions():
    assert (gains(town(), edited(town(), "narratives", 0, draw=3), "actions") > 0).all()


def test_a_draw_persuades_nobody_where_it_cannot_change_who_reads():
    news = {"round": 0, "text": "News", "narrative": town().narratives[0].id, "reach": 1}
    offline = replaced(town(300, 4, activity=0), events=[news], principals=[], posts=[])
    usual, keen = (run_once(edited(offline, "narratives", 0, draw=d), 0) for d in (1, 5))
    assert usual.support[-1].tolist() != usual.support[0].tolist()
    assert keen.support.tolist() == usual.support.tolist()
