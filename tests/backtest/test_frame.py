import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkmoot import Backtest, InputError
from folkmoot.api.forecasts.checks import check_out
from folkmoot.api.forecasts.publishing import publish
from folkmoot.backtest.folds import grouped_folds, held_out, linked
from folkmoot.backtest.plots import chance_calibration, interval_calibration
from folkmoot.backtest.result import Method, Split
from folkmoot.backtest.scores import measure, resampled
from tests.backtest.wordings import verbatim

NAME = verbatim("Error")


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(st.sets(st.integers(0, 40), min_size=1, max_size=3), max_size=25), st.integers(2, 6)
)
def test_no_key_is_on_both_sides_of_a_fold(keys, count):
    keys = [*keys, {"one"}, {"two"}]

    def others_seen(cases):
        def forecast(train, test):
            return [set().union(*train)] * len(test)

        return held_out(cases, grouped_folds(linked(cases), count), forecast)

    seen = others_seen(keys)
    assert all(known and known.isdisjoint(own) for own, known in zip(keys, seen, strict=True))
    assert others_seen(keys[::-1]) == seen[::-1]


def test_the_seed_changes_the_folds_and_one_group_is_refused():
    first, second = (grouped_folds(range(40), seed=seed)[0].test.tolist() for seed in (0, 1))
    assert len(first) == len(second) == 8
    assert first != second
    with pytest.raises(InputError, match="one group"):
        grouped_folds("aaa")


def test_intervals_hold_the_truth_though_cases_of_a_group_err_together():
    generator, groups, held = np.random.default_rng(0), np.repeat(np.arange(12), 10), []
    for _ in range(60):
        values = generator.normal(size=12)[groups] + 0.1 * generator.normal(size=120)
        score = measure("error", NAME, {"ours": values}, groups).scores["ours"]
        held.append(score.low <= 0 <= score.high)
    assert 0.87 <= np.mean(held) < 1


def test_a_difference_is_paired_and_a_loss_is_called_one():
    ours = np.random.default_rng(0).normal(10, 3, 50)
    values = {"ours": ours, "weaker": ours + 0.1, "stronger": ours - 0.1, "same": ours}
    found = measure("error", NAME, values, range(50))
    assert found.scores["ours"].high > found.scores["weaker"].low
    assert [each.verdict for each in found.differences.values()] == ["better", "worse", "unclear"]
    higher = measure("hits", NAME, values, range(50), better="higher")
    assert higher.differences["weaker"].verdict == "worse"


def test_few_groups_give_no_verdict_and_one_gives_no_interval():
    values = {"ours": [1, 2, 6], "other": [2, 3, 7]}
    assert measure("error", NAME, values, "abc").differences["other"].verdict == "unclear"
    alone = measure("error", NAME, values, "aaa", weights=[2, 2, 1]).scores["ours"]
    assert (alone.mean, alone.low) == (2.4, None)


def test_a_few_hits_in_a_row_leave_doubt():
    score = measure("hits", NAME, {"ours": [1] * 8}, range(8), unit="share").scores["ours"]
    assert (score.mean, score.low) == pytest.approx((1, 0.63), abs=0.01)


def test_any_statistic_is_resampled_as_a_mean_is():
    values, groups = np.random.default_rng(0).normal(size=90), np.arange(90) % 23
    found = resampled(lambda at: values[at].mean(), groups, times=2000)
    expected = measure("error", NAME, {"ours": values}, groups).scores["ours"]
    assert found.model_dump() == pytest.approx(expected.model_dump())


def test_calibration_shows_a_forecaster_that_is_too_sure():
    generator = np.random.default_rng(0)
    chances = generator.random(4000)
    outcomes = generator.random(4000) < 0.25 + chances / 2
    points = chance_calibration({NAME: (chances, outcomes)}).series[0].points
    assert points[-1] == pytest.approx((0.95, 0.725), abs=0.05)


def test_the_folder_holds_the_result_and_a_page_on_which_names_stay_text(tmp_path):
    hostile = verbatim("<script>alert(1)</script>")
    result = Backtest(
        kind="spread",
        title=NAME,
        data="<img src=x>.csv",
        cases=8,
        mock=True,
        split=Split(by=verbatim("story"), folds=2, groups=8),
        methods=[
            Method(key="ours", name=hostile, role="method"),
            Method(key="weak", name=verbatim("weak"), role="baseline"),
            Method(key="strong", name=verbatim("strong"), role="baseline"),
        ],
        measures=[
            measure("error", NAME, {"ours": [2] * 8, "weak": [3] * 8, "strong": [1] * 8}, range(8))
        ],
        calibration=interval_calibration({hostile: {0.5: [True, False], 0.9: [True, True]}}),
    )
    publish(result, tmp_path, "zh")
    assert Backtest.model_validate_json((tmp_path / "backtest.json").read_bytes()) == result
    page = (tmp_path / "backtest.html").read_text("utf-8")
    assert "不如最强的基线。Error：2.00，strong为 1.00" in page
    assert "MOCK" in page
    assert (tmp_path / "calibration.svg").read_text("utf-8") in page
    assert "<script" not in page
    assert "<img" not in page
    with pytest.raises(InputError, match=r"backtest\.json is a file"):
        check_out(tmp_path / "backtest.json" / "more")
