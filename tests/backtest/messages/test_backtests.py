import numpy as np
import pytest

import folkmoot
from tests.backtest.messages.audiences import as_csv, measured, past
from tests.commands.driving import answer


def backtest(tests, **options):
    return folkmoot.backtest_messages(tests, model="mock", **options)


def test_a_real_taste_is_found_and_set_beside_baselines_and_ablations():
    result = backtest(past(2.5))
    clear = result.measure("clear-pairs")
    assert clear.scores["folkmoot"].mean == 1
    # With no miss to resample, the interval is the exact binomial one over stories.
    assert clear.scores["folkmoot"].low == pytest.approx(0.025 ** (1 / result.split.groups))
    assert clear.differences["longer"].verdict == "better"
    assert result.measure("gain").scores["folkmoot"].mean == pytest.approx(3 / 7, abs=0.05)
    roles = {method.key: method.role for method in result.methods}
    assert roles["tf-idf"] == "baseline"
    assert roles["no-history"] == roles["no-model"] == "ablation"
    assert all(won > 0.9 for _, won in result.calibration.series[0].points)


@pytest.mark.parametrize("shared", ["story", "headline"])
def test_a_story_that_was_tested_again_cannot_give_its_answer_away(shared):
    random, tests = np.random.default_rng(1), []
    for story in range(60):
        words = ["".join(random.choice(list("bcdfghjklm"), 9)) for _ in range(2)]
        for again, mark in enumerate(["", "!", "."]):
            ending = f" {again}" if shared == "story" else mark
            name = f"{story}/{again}" if shared == "story" else f"{story}-{again}"
            tests.append(measured(name, [word + ending for word in words], 5000, (50, 150)))
    result = backtest(tests)
    assert result.split.groups == 60
    assert result.measure("clear-pairs").scores["folkmoot"].mean < 0.7


def test_only_pairs_that_differ_significantly_make_the_headline():
    def test(name, *clicks):
        return measured(name, [name * length for length in (1, 2, 3)], 1000, clicks)

    # In 1,000, 20 against 34 has p = 0.053, and 20 against 35 has p = 0.040.
    result = backtest([test("a", 20, 34, 35), test("b", 35, 35, 20)])
    clear, every = result.measure("clear-pairs"), result.measure("all-pairs")
    assert (clear.count, every.count) == (3, 5)
    assert clear.scores["longer"].mean == pytest.approx(1 / 3)
    assert every.scores["longer"].mean == pytest.approx(3 / 5)


def test_the_folds_and_their_seed_change_the_fit():
    tests = past(1.1)
    plots = [backtest(tests, **given).calibration for given in ({}, {"seed": 1}, {"folds": 2})]
    assert plots[0] == backtest(tests[::-1]).calibration
    assert plots[1] != plots[0] != plots[2]


def test_the_command_writes_a_page_in_chinese(tmp_path):
    (tmp_path / "测试.csv").write_text(as_csv(past(2, 8, "zh")), encoding="utf-8")
    out = tmp_path / "out"
    result = answer("backtest", "messages", tmp_path / "测试.csv", "--out", out, "--lang", "zh")
    assert (result["kind"], result["cases"], result["mock"]) == ("messages", 8, True)
    assert "排序正确" in (out / "backtest.html").read_text(encoding="utf-8")
    assert (out / "calibration.svg").exists()
