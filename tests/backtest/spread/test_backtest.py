from functools import cache

import numpy as np
import pytest

from folkmoot import InputError, backtest_spread, forecast_spread
from tests.backtest.spread.made_up import cascades, count
from tests.commands.driving import EXAMPLES, answer
from tests.needs import outside_data

QUICK, SLOW = cascades(25, delay=2), cascades(25, seed=1, delay=100)
STORIES = [case | {"event": "quick"} for case in QUICK] + [c | {"story": "slow"} for c in SLOW]


@cache
def scored(**options):
    return backtest_spread(STORIES, folds=2, **options)


def error(result, method="folkmoot"):
    return result.measure("msle").scores[method].mean


def test_it_scores_what_forecast_gives_with_the_other_event_as_history():
    ours, szabo, still = [], [], []
    for test, train in ((QUICK, SLOW), (SLOW, QUICK)):
        factor = np.exp(np.mean([np.log(count(case) / count(case, 60)) for case in train]))
        for case, each in zip(test, forecast_spread(test, history=train), strict=True):
            ours.append(each.median / count(case))
            szabo.append(each.seen * factor / count(case))
            still.append(each.seen / count(case))
    result = scored()
    assert (result.split.by.en, result.split.groups) == ("event", 2)
    for method, ratios in {"folkmoot": ours, "szabo-huberman": szabo, "no-growth": still}.items():
        assert error(result, method) == pytest.approx(np.mean(np.log(ratios) ** 2), rel=0.01)
    assert any("only 2 events" in note.en for note in result.notes)


def test_a_split_that_mixes_events_flatters_and_follows_its_seed():
    mixed = scored(split="cascade")
    assert mixed.split.groups == 50
    assert error(mixed, "szabo-huberman") < error(scored(), "szabo-huberman") / 2
    assert error(mixed) < error(mixed, "szabo-huberman")
    assert error(scored(split="cascade", seed=1)) != error(mixed)


def test_every_ablation_is_another_forecast():
    scores = scored().measure("msle").scores
    assert len({score.mean for score in scores.values()}) == len(scores) == 7


def test_copies_of_a_cascade_stay_in_one_fold():
    cases = [case for case in QUICK if len(case["times"]) >= 5][:6]
    copies = [case | {"id": f"copy of {case['id']}"} for case in cases]
    assert backtest_spread(cases + copies, folds=2).split.groups == 6


@pytest.mark.parametrize(
    ("cases", "options", "words"),
    [
        (QUICK[:1], {}, "Give more cases"),
        (QUICK, {"horizon": 60}, "nothing to forecast"),
        (QUICK, {"split": "day"}, "Give event or cascade"),
    ],
)
def test_what_cannot_be_scored_is_refused(cases, options, words):
    with pytest.raises(InputError, match=words):
        backtest_spread(cases, **options)


def test_the_command_writes_a_page_with_its_plots(tmp_path):
    history = EXAMPLES / "forecasts" / "spread_history.jsonl"
    options = ("--folds", 3, "--observed", 30, "--horizon", 600, "--lang", "zh")
    result = answer("backtest", "spread", history, *options, "--out", tmp_path)
    assert result["split"]["folds"] == 3
    assert (result["settings"]["observed"], result["settings"]["horizon"]) == (30, 600)
    assert "分支过程" in (tmp_path / "backtest.html").read_text("utf-8")
    assert (tmp_path / "calibration.svg").exists()


@pytest.mark.parametrize("name", ["twitter_seismic", "twitter_pheme", "reddit_ireland"])
def test_real_cascades_are_forecast_better_than_by_one_factor(name):
    result = backtest_spread(outside_data(f"cascades/{name}.jsonl"), folds=2)
    assert result.measure("msle").differences["szabo-huberman"].ratio < 0.95
    assert result.measure("width").differences["szabo-huberman"].ratio < 1
    if result.cases > 200:
        assert 0.85 <= result.measure("coverage").scores["folkmoot"].mean <= 0.95
