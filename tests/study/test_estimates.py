import numpy as np
import pytest

from folkmoot.study.estimates import band, estimate, find_estimate
from folkmoot.study.running import run_study
from folkmoot.study.sensitivity import notable_runs, telling_draws
from tests.study.cases import scenario


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    return run_study(tmp_path_factory.mktemp("study"), scenario(repeats=60)).baseline


def test_an_interval_is_two_percentiles_of_the_runs(runs):
    values = [outcome.metrics["support"] for outcome in runs.outcomes]
    found = estimate(runs, "support")
    assert found.values.tolist() == values
    assert [found.low, found.high] == np.percentile(values, [5, 95]).tolist()
    assert found.mean == pytest.approx(sum(values) / 60)


def test_segments_add_up_to_the_crowd(runs):
    overall, by_round = estimate(runs, "support"), band(runs, "support")
    assert (by_round.mean[-1], by_round.low[-1]) == pytest.approx((overall.mean, overall.low))
    assert by_round.mean[0] == pytest.approx(estimate(runs, "start-support").mean)


def test_change_is_paired_within_a_run(runs):
    start, end, change = (
        estimate(runs, name, "others") for name in ("start-support", "support", "support-change")
    )
    assert change.values == pytest.approx(end.values - start.values)
    assert change.high - change.low < (end.high - end.low) / 2


def test_an_id_finds_its_estimate_again(runs):
    for parts in [("support",), ("gap", "commuters.night"), ("support-when-low", "share.night")]:
        found = estimate(runs, *parts)
        assert find_estimate(runs, found.id).values.tolist() == found.values.tolist()


def test_the_most_doubtful_leaning_explains_the_unusual_runs(runs):
    notable, support = notable_runs(runs), estimate(runs, "support")
    assert support.values[notable["lowest"]] == support.values.min()
    assert support.low < support.values[notable["typical"]] < support.high
    assert telling_draws(runs, notable["lowest"])["leaning.others"] is False
    assert telling_draws(runs, notable["highest"])["leaning.others"] is True
    share = estimate(runs, "set-by-start")
    assert 0.5 < share.low < share.mean < share.high < 1
